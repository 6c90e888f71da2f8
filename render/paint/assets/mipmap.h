/* Smaller copies of a texture, so that shrinking it skips no texel. */
#ifndef CEL_PAINT_ASSETS_MIPMAP_H
#define CEL_PAINT_ASSETS_MIPMAP_H

#include "paint/drawing.h"

/* Lets `texture` be shrunk through mipmaps, which it keeps from their first use on. */
bool cel_texture_allow_mipmaps(cel_texture_t *texture);
void cel_mipmaps_destroy(struct cel_mipmaps *mipmaps);

/* Which copy: a level from 1, or else the texels averaged to a size. All zeros stand for none. */
typedef struct cel_mipmap {
    int level; /* each has half the sides of the one before, rounded up, as in Chromium */
    int width, height;
} cel_mipmap_t;

static inline bool
cel_mipmap_is_wanted(cel_mipmap_t mipmap)
{
    return mipmap.level > 0 || mipmap.width > 0;
}

/*
 * The copy for `texels` that are drawn under `matrix`: the smallest level that is as large as they
 * are shown on both axes, or for "high" smoothing, one of just that size. Whatever is shrunk is
 * then sampled bilinearly, and `smoothing` is changed to say so. Texels whose texture has no
 * mipmaps get no copy, and Cairo averages them if their smoothing is "high".
 */
cel_mipmap_t cel_mipmap_choose(cel_smoothing_t *smoothing, const cel_target_t *target,
                               cel_texels_t texels, cel_matrix_t matrix);

/*
 * A part of a texture has its own copies, so that its neighbours do not bleed in. Any thread may
 * call this. The caller releases the result, which is NULL when out of memory.
 */
const cel_texture_t *cel_mipmap_get(cel_texels_t texels, cel_mipmap_t mipmap);

#endif
