/* The coverage of discs, rings, lines and boxes with round corners; see raster/round.c. */
#ifndef CEL_PAINT_LOOPS_ROUND_H
#define CEL_PAINT_LOOPS_ROUND_H

#include "paint/loops/pixels.h"

/*
 * How much of a pixel lies inside a straight edge that is `depth` past its centre. `longer` and
 * `shorter` are the parts of the edge's normal, whose length is the unit of `depth` too.
 */
VECTOR floats_t
share_inside(floats_t depth, floats_t longer, floats_t shorter, floats_t scale)
{
    const floats_t beyond = greater((longer + shorter) * 0.5F - magnitude(depth), all(0)),
                   corner = lesser(beyond, shorter),
                   lesser_part =
                       ((beyond - corner) * (shorter + shorter) + corner * corner) * scale;

    return choose(depth > 0, 256 - lesser_part, lesser_part);
}

/* `value`, which is at least 0, with the sign of `other`. */
VECTOR floats_t
signed_as(floats_t value, floats_t other)
{
    return (floats_t)((ints_t)value | ((ints_t)other & INT32_MIN));
}

/* For pixels whose centres are at `x`, `y` from the shape's middle. */
VECTOR ints_t
weigh_round(const cel_round_t *shape, floats_t x, float y, bool is_turned)
{
    const floats_t along = is_turned ? x * shape->cosine + y * shape->sine : x,
                   aside = is_turned ? y * shape->cosine - x * shape->sine : all(y),
                   past_end = magnitude(along) - shape->half_width,
                   past_side = magnitude(aside) - shape->half_height;
    /* The way from the nearest point of the core, which is also the edge's normal. */
    floats_t across = greater(past_end, all(0)), down = greater(past_side, all(0));

    if (is_turned) {
        const floats_t first = signed_as(across, along), second = signed_as(down, aside);
        across = magnitude(first * shape->cosine - second * shape->sine);
        down = magnitude(first * shape->sine + second * shape->cosine);
    }
    const floats_t longer = greater(greater(across, down), all(1e-3F)),
                   shorter = greater(lesser(across, down), all(1e-6F)),
                   distance = square_root(longer * longer + shorter * shorter),
                   scale = 128 / (longer * shorter);
    const ints_t is_curved = lesser(past_end, past_side) >= 0;
    floats_t covered = share_inside(
        (choose(is_curved, all(shape->outer_arc), all(shape->outer)) - distance) * distance, longer,
        shorter, scale);

    if (shape->inner > 0)
        covered -= share_inside(
            (choose(is_curved, all(shape->inner_arc), all(shape->inner)) - distance) * distance,
            longer, shorter, scale);
    return to_ints(clamp(covered + 0.5F, 0, 256));
}

/* The same for a turned core alone. Where two sides cross a pixel, it may be 3% out. */
VECTOR ints_t
weigh_core(const cel_round_t *shape, floats_t x, float y)
{
    const floats_t cosine = magnitude(all(shape->cosine)), sine = magnitude(all(shape->sine)),
                   longer = greater(cosine, sine),
                   shorter = greater(lesser(cosine, sine), all(1e-6F)),
                   scale = 128 / (longer * shorter);
    const floats_t along = magnitude(x * shape->cosine + y * shape->sine),
                   aside = magnitude(y * shape->cosine - x * shape->sine);

    return to_ints(share_inside(shape->half_width - along, longer, shorter, scale) *
                       share_inside(shape->half_height - aside, longer, shorter, scale) / 256 +
                   0.5F);
}

LOOP void
weigh_round_runs(uint16_t *restrict weights, const cel_round_t *shared, const cel_rect_t *runs,
                 size_t count)
{
    const cel_round_t shape = *shared;

    for (const cel_rect_t *run = runs; run < runs + count; run++) {
        for (int row = run->y; row < run->y + run->height; row++) {
            const float y = (float)row + shape.shift_y;
            for (int i = 0; i < run->width; i += LANES) {
                const floats_t x = to_floats(lane_numbers() + (run->x + i)) + shape.shift_x;
                store_as_weights(weights + i, shape.outer == 0  ? weigh_core(&shape, x, y)
                                              : shape.sine != 0 ? weigh_round(&shape, x, y, true)
                                                                : weigh_round(&shape, x, y, false));
            }
            weights += cel_with_overrun(run->width);
        }
    }
}

#endif
