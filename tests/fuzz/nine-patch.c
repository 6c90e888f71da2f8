#include "fuzz/fuzz.h"

#include "sheet/nine-patch.h"

/* The first byte is the width, and each other byte is a pixel. */
int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t colors[4][4] = {{0}, {0, 0, 0, 255}, {255, 255, 255, 255}, {9, 9, 9, 9}};
    const cel_context_t context = cel_context_resolve(fuzz_context());
    int width = size > 0 ? 1 + data[0] % 16 : 1, height = ((int)size - 1) / width;
    cel_image_t *image, *inside;
    cel_frame_t frame = {0};

    if (cel_image_create(&context, width, height, NULL, &image, NULL) != CEL_OK)
        return 0;
    for (int i = 0; i < width * height; i++)
        memcpy(cel_image_edit(image) + 4 * i, colors[data[1 + i] % 4], 4);
    if (cel_nine_patch_read(&context, "input", image, &frame, &inside, NULL) == CEL_OK) {
        REQUIRE(frame.slice.left >= 0 && frame.slice.right >= 0 &&
                frame.slice.left + frame.slice.right < cel_image_width(inside));
        REQUIRE(frame.slice.top >= 0 && frame.slice.bottom >= 0 &&
                frame.slice.top + frame.slice.bottom < cel_image_height(inside));
        cel_image_destroy(inside);
    }
    cel_image_destroy(image);
    return 0;
}
