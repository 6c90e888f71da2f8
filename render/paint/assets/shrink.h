/* Smaller copies of texels. Each is NULL when out of memory. */
#ifndef CEL_PAINT_ASSETS_SHRINK_H
#define CEL_PAINT_ASSETS_SHRINK_H

#include "paint/assets/texture.h"

enum {
    CEL_MOST_HALVINGS = 3
};

static inline int
cel_half(int side)
{
    return (side + 1) / 2;
}

/* Halves both sides `times` times in one pass, keeping none of the sizes between. */
cel_texture_t *cel_texels_halve(cel_texels_t texels, int times);

/* Each texel of the copy is the mean of the area that it covers. Neither side may grow. */
cel_texture_t *cel_texels_average(cel_texels_t texels, int width, int height);

#endif
