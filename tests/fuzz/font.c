#include "value/font.h"
#include "fuzz/fuzz.h"

#include <math.h>

static void
check_serialization(const cel_font_t *font)
{
    cel_buffer_t text = {0};
    cel_font_t again;

    cel_font_serialize(font, &text);
    REQUIRE(cel_font_parse(text.data, &again) && again.is_valid_css);
    cel_buffer_finish(&text);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size), family[CEL_FAMILY_SIZE];
    cel_font_t font;

    if (cel_font_parse(text, &font)) {
        REQUIRE(isfinite(font.size) && font.size >= 0 && font.weight >= 1 && font.weight <= 1000);
        check_serialization(&font);
        while (cel_font_next_family(&font.families, family))
            REQUIRE(strlen(family) < sizeof family);
    }
    free(text);
    return 0;
}
