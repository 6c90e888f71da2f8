#include "format/bmfont/bmfont.h"
#include "fuzz/fuzz.h"

#include <math.h>

static cel_status_t
check_glyph(void *data, const cel_bmglyph_t *glyph, cel_point_t top_left)
{
    const cel_bmtext_t *text = data;

    REQUIRE(isfinite(top_left.x) && isfinite(top_left.y));
    free(cel_bmfont_page_file(text->font, "fonts/a.fnt", glyph->page));
    return CEL_OK;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cel_bmtext_t text = {.text = "AB BA\nA\xe5\xad\x97?", .wrap_width = 20, .kerns = true};
    cel_error_t error = {0};

    if (cel_bmfont_parse((const char *)data, size, "a.fnt", &text.font, &error) != CEL_OK) {
        REQUIRE(strncmp(error.message, "a.fnt:", strlen("a.fnt:")) == 0);
        return 0;
    }
    for (size_t i = 0; i < text.font->glyphs.count; i++)
        REQUIRE(cel_bmfont_glyph(text.font, text.font->glyphs.items[i].code) ==
                &text.font->glyphs.items[i]);
    text.scale = 16 / text.font->size;
    text.line_height = text.font->line_height * text.scale;
    cel_bmtext_shrink(&text, 16, (cel_point_t){20, 40});
    cel_bmtext_place(&text, (cel_point_t){0, 0}, 20, 0.5, check_glyph, &text);
    cel_shared_release(text.font);
    return 0;
}
