/* Reading a plain PNG file a few rows at a time, in memory that stays in the cache. */
#ifndef CEL_IMAGE_PNG_BANDS_H
#define CEL_IMAGE_PNG_BANDS_H

#include "image/image.h"

enum {
    CEL_PNG_BAND_ROWS = 32,
    CEL_PNG_BANDS_KEPT = 3
};

typedef struct cel_png_bands cel_png_bands_t;

/*
 * NULL unless the file is an upright still of 8-bit RGB or RGBA within the limits of the resolved
 * context. Nothing here says what is wrong with a file: cel_image_load() does.
 */
cel_png_bands_t *cel_png_bands_open(const cel_context_t *context, const char *path, int *width,
                                    int *height);
void cel_png_bands_close(cel_png_bands_t *bands);

/* Borrowed; NULL for sRGB. */
const cel_profile_t *cel_png_bands_profile(const cel_png_bands_t *bands);

/* The last band also has the rows that are left over. */
static inline int
cel_png_band_count(int height)
{
    return height / CEL_PNG_BAND_ROWS;
}

/*
 * Inflates a band in place of the oldest that is kept, and after the last reads the rest of the
 * file. Bands go in order, and one thread may inflate while another takes an earlier band's pixels.
 */
bool cel_png_bands_inflate(cel_png_bands_t *bands, int index);

/* Each inflated band goes through one of these two, in order. NULL at an unknown filter. */
const cel_image_t *cel_png_bands_unfilter(cel_png_bands_t *bands, int index);
void cel_png_bands_skip(cel_png_bands_t *bands, const cel_image_t *same_pixels);

/* Whether the next band of two files of one size is sure to give the same pixels. */
bool cel_png_bands_are_alike(const cel_png_bands_t *a, const cel_png_bands_t *b, int index);

#endif
