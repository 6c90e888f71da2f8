#include "scene/font.h"
#include "fuzz/fuzz.h"

#include <math.h>

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size), family[CEL_FAMILY_SIZE];
    cel_font_t font;

    if (cel_font_parse(text, &font)) {
        REQUIRE(isfinite(font.size) && font.size >= 0 && font.weight >= 1 && font.weight <= 1000);
        while (cel_font_next_family(&font.families, family))
            REQUIRE(strlen(family) < sizeof family);
    }
    free(text);
    return 0;
}
