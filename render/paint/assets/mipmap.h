/* Smaller copies of a texture, so that shrinking it skips no texel. They are Chromium's. */
#ifndef CEL_PAINT_ASSETS_MIPMAP_H
#define CEL_PAINT_ASSETS_MIPMAP_H

#include "paint/drawing.h"

/* Lets `texture` be shrunk through mipmaps, which it keeps from their first use on. */
bool cel_texture_allow_mipmaps(cel_texture_t *texture);
void cel_mipmaps_destroy(struct cel_mipmaps *mipmaps);

/*
 * "high" smoothing is cubic where it enlarges, and otherwise goes through mipmaps as plain
 * smoothing does. Texels that have no mipmaps are averaged by Cairo instead.
 */
static inline cel_drawing_t
cel_drawing_for_texels(const cel_drawing_t *drawing, const cel_target_t *target,
                       cel_texels_t texels, cel_matrix_t matrix)
{
    cel_drawing_t result = *drawing;

    if (drawing->smoothing == CEL_SMOOTHING_HIGH && texels.texture && !target->vector &&
        cel_min(matrix.a * matrix.a + matrix.b * matrix.b,
                matrix.c * matrix.c + matrix.d * matrix.d) < 1)
        result.smoothing = CEL_SMOOTHING_BILINEAR;
    return result;
}

/* A vector file's viewer does its own shrinking. */
static inline bool
cel_uses_mipmaps(const cel_drawing_t *drawing, const cel_target_t *target)
{
    return drawing->smoothing == CEL_SMOOTHING_BILINEAR && !target->vector;
}

/*
 * The level for `texels` that are drawn under `matrix`: the smallest copy that is at least as large
 * as they are shown, on both axes. It is 0, the texels themselves, if their texture has no mipmaps.
 */
int cel_mipmap_level(cel_texels_t texels, cel_matrix_t matrix);

/*
 * Level `level`, from 1, of `texels`: each level has half the sides of the one before, rounded up.
 * A part of a texture has its own, so that its neighbours do not bleed in. Any thread may call
 * this. The caller releases the result, which is NULL when out of memory.
 */
const cel_texture_t *cel_mipmap_get(cel_texels_t texels, int level);

#endif
