#include "geom/path.h"
#include "fuzz/fuzz.h"
#include "geom/box.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    const cel_outline_t *path;

    if (cel_outline_parse(text, &path, NULL) == CEL_OK) {
        REQUIRE(path->count == 0 || path->segments[0].verb == CEL_MOVE);
        /* Numbers that overflow give the path a hull without end, and then it is not drawn. */
        for (size_t i = 0; cel_box_is_finite(path->hull) && i < path->count; i++)
            REQUIRE(cel_box_contains(cel_box_grow(path->hull, 1), path->segments[i].to));
        cel_shared_release(path);
    }
    free(text);
    return 0;
}
