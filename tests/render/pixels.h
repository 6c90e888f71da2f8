/* Rendering for tests, and reading the result. */
#ifndef CEL_TESTS_RENDER_PIXELS_H
#define CEL_TESTS_RENDER_PIXELS_H

#include <celtree/render.h>

#include "support/scenes.h"

static inline cel_image_t *
test_render(cel_scene_t *scene, const cel_render_options_t *options)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_image_t *image = NULL;

    assert_ok(cel_render(renderer, scene, options, &image, &test_error));
    cel_renderer_destroy(renderer);
    return image;
}

/* As 0xrrggbbaa. */
static inline uint32_t
test_pixel(const cel_image_t *image, int x, int y)
{
    const uint8_t *rgba = cel_image_pixels(image) + 4 * (y * cel_image_width(image) + x);

    return (uint32_t)rgba[0] << 24 | (uint32_t)rgba[1] << 16 | (uint32_t)rgba[2] << 8 | rgba[3];
}

static inline uint32_t
test_scene_pixel(cel_scene_t *scene, const cel_render_options_t *options, int x, int y)
{
    cel_image_t *image = test_render(scene, options);
    uint32_t pixel = test_pixel(image, x, y);

    cel_image_destroy(image);
    return pixel;
}

static inline bool
test_pixels_agree(uint32_t first, uint32_t second, int levels)
{
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(first >> shift & 255) - (int)(second >> shift & 255)) > levels)
            return false;
    return true;
}

#define assert_pixel(actual, expected)                                                             \
    do {                                                                                           \
        uint32_t got = (actual);                                                                   \
        ck_assert_msg(test_pixels_agree(got, expected, 2), "%08x is not %08x", got, expected);     \
    } while (0)

#endif
