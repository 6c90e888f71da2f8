/* Between straight RGBA bytes and Cairo's premultiplied ARGB32, rounding to nearest. Both work in
 * place. */
#ifndef CEL_IMAGE_CONVERT_H
#define CEL_IMAGE_CONVERT_H

#include <celtree/base.h>

void cel_premultiply(uint32_t *argb, const uint8_t *rgba, size_t count, bool avx2);

/* Colour under zero alpha becomes 0. */
void cel_unpremultiply(uint8_t *rgba, const uint32_t *argb, size_t count, bool avx2);

#endif
