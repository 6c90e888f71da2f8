/* An image's rows as PNG compresses them: a filter's number, then each byte less its prediction. */
#ifndef CEL_IMAGE_PNG_FILTER_H
#define CEL_IMAGE_PNG_FILTER_H

#include "image/image.h"
#include "image/png.h"

typedef struct cel_png_rows {
    const cel_image_t *image;
    int channels;  /* 3 drops alpha */
    size_t stride; /* the bytes of one filtered row */
    bool avx2;
} cel_png_rows_t;

/* Without alpha if the image is opaque, unless `keep_alpha`. */
cel_png_rows_t cel_png_rows(const cel_image_t *image, bool keep_alpha);

/* Writes `rows->stride` bytes. */
void cel_png_filter_row(const cel_png_rows_t *rows, int y, cel_png_filter_t filter, uint8_t *out);

#endif
