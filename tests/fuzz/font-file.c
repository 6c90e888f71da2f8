#include "fuzz/fuzz.h"

/* A short input is an entry's descriptors, and a longer one is a font. */
int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cel_renderer_t *renderer = cel_renderer_create();
    char *text = fuzz_text(data, size < 64 ? size : 0);
    const char *value = text + (*text != '\0');
    const cel_font_source_t font = {sizeof font, .data = data, .data_size = size, .family = "F"},
                            described = {sizeof described,
                                         "bars.ttf",
                                         .weight = *text == 'w' ? value : NULL,
                                         .style = *text == 'i' ? value : NULL,
                                         .stretch = *text == 's' ? value : NULL,
                                         .unicode_range = *text == 'u' ? value : NULL};
    cel_canvas_t *canvas;
    cel_image_t *image;

    if (cel_canvas_add_font(renderer, *text ? &described : &font, NULL, NULL) == CEL_OK) {
        cel_canvas_options_t options = cel_canvas_options_defaults();
        options.context = fuzz_context();
        options.renderer = renderer;
        REQUIRE(cel_canvas_create(64, 32, &options, &canvas, NULL) == CEL_OK);
        cel_canvas_set_font(canvas, "italic bold 9px F");
        cel_canvas_fill_text(canvas, "aaI bcdefghijklmnopqrstuvwxyz", 0, 20, 64);
        if (cel_canvas_to_image(canvas, &image) == CEL_OK)
            cel_image_destroy(image);
        cel_canvas_destroy(canvas);
    }
    free(text);
    cel_renderer_destroy(renderer);
    return 0;
}
