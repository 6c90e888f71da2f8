#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cel_atlas_t *atlas;

    if (cel_atlas_parse(fuzz_context(), (const char *)data, size, "input", &atlas, NULL) != CEL_OK)
        return 0;
    for (size_t i = 0; i < cel_atlas_frame_count(atlas); i++) {
        const cel_frame_t *frame = cel_atlas_frame(atlas, i);
        REQUIRE(cel_atlas_find(atlas, frame->name, NULL));
        REQUIRE(frame->region.x >= 0 && frame->region.y >= 0 && frame->region.width >= 0 &&
                frame->region.height >= 0);
    }
    cel_atlas_destroy(atlas);
    return 0;
}
