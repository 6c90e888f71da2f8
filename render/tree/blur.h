#ifndef CEL_TREE_BLUR_H
#define CEL_TREE_BLUR_H

#include <celtree/base.h>

#include <cairo.h>
#include <math.h>

/* Chromium blurs no further either. */
enum {
    CEL_MAX_SIGMA = 532
};

/* How many pixels away a blur is felt. */
static inline double
cel_blur_reach(double sigma)
{
    return ceil(3 * sigma);
}

/* Blurs an ARGB32 or A8 image in place, as if it had transparent surroundings. False when out of
 * memory, or for Cairo's error surface. */
bool cel_blur(cairo_surface_t *surface, double sigma, bool avx2, int jobs);

/* Blurs along `length` steps of CEL_STRIP_BYTES each. False when out of memory. */
bool cel_blur_steps(uint8_t *steps, size_t length, double sigma, bool avx2);

#endif
