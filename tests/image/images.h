/* Making and comparing images in tests. */
#ifndef CEL_TESTS_IMAGE_IMAGES_H
#define CEL_TESTS_IMAGE_IMAGES_H

#include "image/image.h"
#include "support/support.h"

#include <stdlib.h>

static inline cel_image_t *
filled_image(int width, int height, cel_color_t color)
{
    cel_image_t *image;

    assert_ok(cel_image_create(NULL, width, height, NULL, &image, &test_error));
    for (size_t i = 0; i < cel_image_bytes(image); i += 4)
        memcpy(image->pixels + i, (uint8_t[]){color.r, color.g, color.b, color.a}, 4);
    return image;
}

/* Noise among runs and extremes, which is where predictions tie and sums overflow. */
static inline cel_image_t *
random_image(int width, int height, bool opaque)
{
    static const uint8_t edges[] = {0, 1, 2, 127, 128, 254, 255};
    cel_image_t *image = filled_image(width, height, (cel_color_t){0});

    for (size_t i = 0; i < cel_image_bytes(image); i++) {
        uint32_t roll = test_random_below(1024);
        if (opaque && i % 4 == 3)
            image->pixels[i] = 255;
        else if (roll < 512)
            image->pixels[i] = roll < 256 ? (uint8_t)roll : edges[roll % sizeof edges];
        else
            image->pixels[i] = i < 4 ? 0 : image->pixels[i - 4];
    }
    return image;
}

static inline void
assert_same_image(const cel_image_t *first, const cel_image_t *second)
{
    ck_assert_int_eq(first->width, second->width);
    ck_assert_int_eq(first->height, second->height);
    ck_assert(memcmp(first->pixels, second->pixels, cel_image_bytes(first)) == 0);
}

#define assert_rect(rect, ...)                                                                     \
    do {                                                                                           \
        cel_rect_t found = (rect), wanted = {__VA_ARGS__};                                         \
        ck_assert(memcmp(&found, &wanted, sizeof found) == 0);                                     \
    } while (0)

static inline void
allow_simd(bool allowed)
{
    ck_assert_int_eq(allowed ? unsetenv("CELTREE_NO_SIMD") : setenv("CELTREE_NO_SIMD", "1", 1), 0);
}

#endif
