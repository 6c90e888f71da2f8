#include "geom/color.h"
#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size), written[CEL_COLOR_TEXT_SIZE];
    cel_color_t color, again;

    if (cel_color_parse(text, &color)) {
        cel_color_format(color, written);
        REQUIRE(cel_color_parse(written, &again) && cel_color_equal(color, again));
    }
    free(text);
    return 0;
}
