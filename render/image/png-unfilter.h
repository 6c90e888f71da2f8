/* The reverse of png-filter.h, for processors with AVX2. */
#ifndef CEL_IMAGE_PNG_UNFILTER_H
#define CEL_IMAGE_PNG_UNFILTER_H

#include "image/png-filter.h"

enum {
    CEL_PNG_UNFILTER_ROWS = 16,    /* done at once, and so the least height */
    CEL_PNG_UNFILTER_OVERREAD = 64 /* bytes that must be readable after `filtered` */
};

/*
 * Fills `rows->image`, or returns false at an unknown filter. `filtered` may share its memory, if
 * each filtered row starts after the pixels of the fifteen rows below it end. If the image
 * `continues` another, the row above its first lies just before its pixels.
 */
bool cel_png_unfilter(const cel_png_rows_t *rows, const uint8_t *filtered, bool continues);

#endif
