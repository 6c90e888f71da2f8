/* Any calls on a canvas, whose scene must then be one that can be saved and read. */
#include "fuzz/fuzz.h"
#include "selftest/canvas-player.h"

enum {
    MAX_INPUT = 1024
};

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static cel_renderer_t *renderer;
    cel_canvas_options_t options = cel_canvas_options_defaults();
    cel_canvas_t *canvas;
    cel_image_t *image = NULL;

    if (size == 0 || size > MAX_INPUT)
        return 0;
    renderer = renderer ? renderer : cel_renderer_create();
    options.renderer = renderer;
    options.context = fuzz_context();
    options.jobs = 1;
    options.opaque = data[0] & 1;
    options.max_nodes = data[0] & 2 ? 5 : 0;
    REQUIRE(cel_canvas_create(data[0] >> 2, 70, &options, &canvas, NULL) == CEL_OK);
    if (cel_canvas_play((cel_canvas_player_t){canvas, data + 1, data + size, .is_wild = true}) !=
        CEL_OK)
        REQUIRE(*cel_canvas_message(canvas));
    cel_canvas_to_image(canvas, &image);
    fuzz_pose_and_save(cel_canvas_scene(canvas));
    cel_image_destroy(image);
    cel_canvas_destroy(canvas);
    return 0;
}
