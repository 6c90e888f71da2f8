/* Between straight RGBA bytes and Cairo's premultiplied ARGB32, rounding to nearest. */
#ifndef CEL_IMAGE_CONVERT_H
#define CEL_IMAGE_CONVERT_H

#include <celtree/base.h>

/* Both work in place too. */
void cel_premultiply(uint32_t *argb, const uint8_t *rgba, size_t count, bool avx2);

/* Colour under zero alpha becomes 0. */
void cel_unpremultiply(uint8_t *rgba, const uint32_t *argb, size_t count, bool avx2);

/* A rectangle of pixels of four bytes each. */
typedef struct cel_pixel_block {
    void *pixels;
    int width, height;
    size_t stride; /* in bytes */
} cel_pixel_block_t;

typedef enum cel_pixel_transfer {
    CEL_COPY,
    CEL_ERASE, /* which reads no pixels */
    CEL_PREMULTIPLY,
    CEL_DROP_ALPHA, /* from RGBA to ARGB32 that is opaque */
    CEL_UNPREMULTIPLY
} cel_pixel_transfer_t;

/* Writes `from` at `to`, whose rows are `stride` bytes apart; a large block on `jobs` threads. */
void cel_transfer_pixels(cel_pixel_transfer_t transfer, cel_pixel_block_t from, void *to,
                         size_t stride, int jobs);

typedef enum cel_opacity {
    CEL_OPAQUE,
    CEL_CUT_OUT,    /* each pixel is opaque or all zeros, so premultiplying loses nothing */
    CEL_TRANSLUCENT /* any other */
} cel_opacity_t;

cel_opacity_t cel_find_opacity(cel_pixel_block_t rgba, int jobs);

#endif
