/* An animation's file holds each frame as a patch on the one before. */
#ifndef CEL_IMAGE_PATCH_H
#define CEL_IMAGE_PATCH_H

#include "base/error.h"
#include "image/image.h"

typedef struct cel_patch {
    cel_image_t *image; /* owned */
    int x, y;
    bool blends; /* it is drawn over what is there, rather than in its place */
} cel_patch_t;

/* How a frame differs from the one before. */
typedef struct cel_pixel_change {
    cel_rect_t area;     /* never empty; its corner is even, as WebP needs */
    cel_image_t *before; /* owned; the old pixels of `area`, or NULL for the first frame */
} cel_pixel_change_t;

/* Compares `image` with `*last`, which starts as NULL, and then makes that a copy of it. */
cel_status_t cel_change_find(cel_image_t **last, const cel_image_t *image,
                             cel_pixel_change_t *change, cel_error_t *error);

/* If it `may_blend` and that helps, the pixels that stay as they were are left transparent. */
cel_status_t cel_patch_cut(const cel_image_t *image, const cel_pixel_change_t *change,
                           bool may_blend, cel_patch_t *patch, cel_error_t *error);

/* What lies outside `canvas` is dropped. */
void cel_patch_apply(const cel_patch_t *patch, cel_image_t *canvas);

#endif
