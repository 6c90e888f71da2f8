#ifndef CEL_IMAGE_IMAGE_H
#define CEL_IMAGE_IMAGE_H

#include <celtree/image.h>

#include "image/convert.h"
#include "image/profile.h"

/* A shared block (base/memory.h): cel_image_destroy() releases one owner. */
struct cel_image {
    int width, height;
    uint8_t *pixels;
    uint16_t *deep;               /* a 16-bit file's samples, which `pixels` round; else NULL */
    const cel_profile_t *profile; /* held; NULL for sRGB */
    /* A shared block with the file, if it is a JPEG that any viewer decodes to these pixels. */
    const cel_bytes_t *jpeg;
};

/* Refuses more pixels than a square at the side limit has. The context is resolved. */
cel_status_t cel_check_area(const cel_context_t *context, double width, double height,
                            cel_error_t *error);

/* For decoders: limited by area, with the pixels left to fill. The context is resolved. */
cel_status_t cel_image_allocate(const cel_context_t *context, int width, int height,
                                cel_image_t **image, cel_error_t *error);

/* Every image has these after its pixels, so that it can become a bitmap where it is. */
static inline size_t
cel_spare_row_bytes(int width)
{
    return 4 * ((size_t)width + 1);
}

/* Like cel_image_allocate() for a size that needs no checking, with `spare` more bytes after the
 * pixels. */
cel_status_t cel_image_reserve(int width, int height, size_t spare, cel_image_t **image,
                               cel_error_t *error);

/* Gives `image` 16-bit samples, equal to its pixels, unless it has them. */
cel_status_t cel_image_deepen(cel_image_t *image, cel_error_t *error);

/* Replaces the profile, and no stored value. */
void cel_image_set_profile(cel_image_t *image, const cel_profile_t *profile);

/* Converts the pixels from their profile, which goes, on all cores. */
cel_status_t cel_image_convert_to_srgb(cel_image_t *image, cel_error_t *error);

/* A copy of `region`, which lies inside `source`, with its profile and its depth. */
cel_status_t cel_image_crop(const cel_image_t *source, cel_rect_t region, cel_image_t **image,
                            cel_error_t *error);

static inline size_t
cel_image_bytes(const cel_image_t *image)
{
    return 4 * (size_t)image->width * (size_t)image->height;
}

static inline uint8_t *
cel_image_at(const cel_image_t *image, int x, int y)
{
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

static inline cel_pixel_block_t
cel_image_block(const cel_image_t *image)
{
    return (cel_pixel_block_t){image->pixels, image->width, image->height,
                               4 * (size_t)image->width};
}

static inline uint16_t *
cel_image_deep_at(const cel_image_t *image, int x, int y)
{
    return image->deep + (cel_image_at(image, x, y) - image->pixels);
}

/* The nearest 8-bit level. */
static inline uint8_t
cel_round_deep(uint16_t sample)
{
    return (uint8_t)((sample + 128) / 257);
}

#endif
