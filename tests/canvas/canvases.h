/* Canvases for tests. */
#ifndef CEL_TESTS_CANVAS_CANVASES_H
#define CEL_TESTS_CANVAS_CANVASES_H

#include <celtree/canvas.h>
#include <celtree/render.h>

#include "support/scenes.h"

#define TEST_FONT "tests/render/scenes/art/five-letters.ttf"

#define assert_canvas_ok(canvas, call)                                                             \
    ck_assert_msg((call) == CEL_OK, "%s: %s", #call, cel_canvas_message(canvas))

/* `rgba` is 0xRRGGBBAA. */
#define assert_pixel(canvas, x, y, rgba)                                                           \
    ck_assert_msg(test_pixel(canvas, x, y) == (rgba), "pixel %d,%d is %08x, not %08x", x, y,       \
                  test_pixel(canvas, x, y), rgba)

static inline cel_canvas_t *
test_canvas_with(int width, int height, cel_canvas_options_t options)
{
    cel_canvas_t *canvas = NULL;

    options.size = sizeof options;
    assert_ok(cel_canvas_create(width, height, &options, &canvas, &test_error));
    return canvas;
}

static inline cel_canvas_t *
test_canvas(void)
{
    return test_canvas_with(100, 100, cel_canvas_options_defaults());
}

static inline uint32_t
test_pixel(cel_canvas_t *canvas, int x, int y)
{
    uint8_t rgba[4];

    assert_canvas_ok(canvas, cel_canvas_get_image_data(canvas, x, y, 1, 1, rgba));
    return (uint32_t)rgba[0] << 24 | (uint32_t)rgba[1] << 16 | (uint32_t)rgba[2] << 8 | rgba[3];
}

static inline cel_image_t *
test_canvas_image(cel_canvas_t *canvas)
{
    cel_image_t *image = NULL;

    assert_canvas_ok(canvas, cel_canvas_to_image(canvas, &image));
    return image;
}

/* How many bytes differ. It destroys both. */
static inline size_t
test_count_changes(cel_image_t *first, cel_image_t *second)
{
    size_t size = 4 * (size_t)cel_image_width(first) * (size_t)cel_image_height(first), changes = 0;

    ck_assert_int_eq(cel_image_width(first), cel_image_width(second));
    ck_assert_int_eq(cel_image_height(first), cel_image_height(second));
    for (size_t i = 0; i < size; i++)
        changes += cel_image_pixels(first)[i] != cel_image_pixels(second)[i];
    cel_image_destroy(first);
    cel_image_destroy(second);
    return changes;
}

static inline cel_image_t *
test_render_at(cel_renderer_t *renderer, cel_scene_t *scene, double scale)
{
    cel_render_options_t options = cel_render_options_defaults();
    cel_image_t *image = NULL;

    options.scale = scale;
    assert_ok(cel_render(renderer, scene, &options, &image, &test_error));
    return image;
}

/* The canvas after it is saved as a scene, and drawn from that by a new renderer. */
static inline cel_image_t *
test_render_saved(cel_canvas_t *canvas, double scale)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_scene_t *scene = NULL;

    assert_canvas_ok(canvas, cel_canvas_save_scene(canvas, "out/saved.json"));
    assert_ok(cel_scene_load("out/saved.json", NULL, &scene, &test_error));
    cel_image_t *image = test_render_at(renderer, scene, scale);
    cel_scene_destroy(scene);
    cel_renderer_destroy(renderer);
    return image;
}

#endif
