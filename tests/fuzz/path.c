#include "geom/path.h"
#include "fuzz/fuzz.h"

#include <math.h>

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    const cel_path_t *path;

    if (cel_path_parse(text, &path, NULL) == CEL_OK) {
        REQUIRE(path->count == 0 || path->segments[0].verb == CEL_MOVE);
        for (size_t i = 0; i < path->count; i++)
            REQUIRE(isfinite(path->segments[i].to.x) && isfinite(path->segments[i].to.y));
        cel_shared_release(path);
    }
    free(text);
    return 0;
}
