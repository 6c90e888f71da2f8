#ifndef CEL_IMAGE_IMAGE_H
#define CEL_IMAGE_IMAGE_H

#include <celtree/image.h>

/* A shared block (base/memory.h): cel_image_destroy() releases one owner. */
struct cel_image {
    int width, height;
    uint8_t *pixels;
    void *allocation; /* which holds them */
};

/* As cel_image_create(), but the pixels are left for the caller to fill. */
cel_status_t cel_image_allocate(const cel_context_t *context, int width, int height,
                                cel_image_t **image, cel_error_t *error);

/* The same for a size that needs no checking, with `spare` bytes after the pixels. */
cel_status_t cel_image_reserve(int width, int height, size_t spare, cel_image_t **image,
                               cel_error_t *error);

/* A copy of `region`, which lies inside `source`. */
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

#endif
