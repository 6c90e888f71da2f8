/* What librsvg is given must be well formed, whatever the file was. */
#include "fuzz/fuzz.h"
#include "svg/translate.h"

#include <expat.h>

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const cel_context_t context = cel_context_resolve(fuzz_context());
    const cel_svg_source_t source = {&context, "input.svg", true, (const char *)data, size};
    cel_svg_text_t text;

    cel_svg_recognise(source.data, size);
    if (cel_svg_translate(&source, &text, NULL) == CEL_OK) {
        XML_Parser parser = XML_ParserCreate(NULL);
        REQUIRE(parser && XML_Parse(parser, text.xml.data, (int)text.xml.size, XML_TRUE));
        REQUIRE(!(text.size.x < 0 || text.size.y < 0));
        XML_ParserFree(parser);
    }
    cel_buffer_finish(&text.xml);
    cel_strings_finish(&text.links);
    return 0;
}
