/* Coverage as the sum of the exact areas to the right of each line. */
#ifndef CEL_PAINT_LOOPS_AREA_H
#define CEL_PAINT_LOOPS_AREA_H

#include "paint/loops/vector.h"

/* The integral of clamp(s, 0, 1). */
VECTOR floats_t
ramp_area(floats_t s)
{
    floats_t rising = clamp(s, 0, 1);

    return rising * (s - 0.5F * rising);
}

/* A glyph is narrow, so doing a whole row costs less than finding the part that needs it. */
LOOP void
add_area(float *restrict areas, int width, cel_point_t from, cel_point_t to)
{
    const float thinnest = 1.0F / 256, sign = from.y < to.y ? 256 : -256;
    const float top = (float)cel_min(from.y, to.y), bottom = (float)cel_max(from.y, to.y),
                start = (float)(from.y < to.y ? from.x : to.x),
                slope = (float)((to.x - from.x) / (to.y - from.y));

    for (int row = (int)top; (float)row < bottom; row++) {
        const float upper = top > (float)row ? top : (float)row,
                    lower = bottom < (float)(row + 1) ? bottom : (float)(row + 1);
        const float span = fabsf((lower - upper) * slope) + thinnest,
                    left = start + ((upper - top) + (lower - top)) / 2 * slope - span / 2,
                    scale = sign * (lower - upper) / span;
        floats_t sides = to_floats(lane_numbers() + 1);
        for (int x = 0; x < width; x += LANES, sides += LANES) {
            floats_t past = lesser(sides - left, all(span + 1));
            store(areas + row * width + x,
                  (words_t)((floats_t)load(areas + row * width + x) +
                            (ramp_area(past) - ramp_area(past - span)) * scale));
        }
    }
}

LOOP void
weigh_areas(uint16_t *restrict weights, const float *restrict areas, int count)
{
    typedef uint16_t narrow_t __attribute__((vector_size(2 * LANES)));

    for (int i = 0; i < count; i += LANES) {
        narrow_t some = __builtin_convertvector(
            to_ints(lesser(magnitude((floats_t)load(areas + i)) + 0.5F, all(256))), narrow_t);
        memcpy(weights + i, &some, sizeof some);
    }
}

#endif
