/* Gradients. Each colour is computed from its own ramp, so no table rounds it. */
#ifndef CEL_PAINT_LOOPS_SHADE_H
#define CEL_PAINT_LOOPS_SHADE_H

#include "paint/loops/pixels.h"

/* The last circle through each point whose radius is not negative. Where none is, `seen` is 0. */
VECTOR floats_t
find_circles(const cel_gradient_t *gradient, floats_t x, floats_t y, ints_t *seen)
{
    const float dx = gradient->drift_x, dy = gradient->drift_y, radius = gradient->radius,
                growth = gradient->growth, a = dx * dx + dy * dy - growth * growth;

    if (dx == 0 && dy == 0)
        return (square_root(x * x + y * y) - radius) * (1 / growth);
    floats_t b = x * dx + y * dy + radius * growth, c = x * x + y * y - radius * radius;
    floats_t discriminant = b * b - a * c, root = square_root(magnitude(discriminant));
    /* This form of the two roots loses no digits where the circles all but touch. */
    floats_t q = b + (floats_t)((ints_t)root | ((ints_t)b & INT32_MIN)), first = c / q,
             second = fabsf(a) > 1e-7F ? q * (1 / a) : first;
    floats_t later = greater(first, second), earlier = lesser(first, second),
             offset = choose(radius + later * growth >= 0, later, earlier);
    /* One circle inside the other leaves no point out, whatever the rounding. */
    if (a >= -1e-7F)
        *seen = (discriminant >= 0) & (radius + offset * growth >= 0) & (q != 0);
    return offset;
}

/* The angle of each point, in turns. The polynomial is within a millionth of one. */
VECTOR floats_t
find_turns(floats_t x, floats_t y)
{
    floats_t across = magnitude(x), down = magnitude(y);
    floats_t slope = lesser(across, down) / greater(greater(across, down), all(1e-30F)),
             s = slope * slope;
    floats_t turns =
        slope *
        (0.15915088F +
         s * (-0.05292988F +
              s * (0.03075430F + s * (-0.01841878F + s * (0.00826804F + s * -0.00182478F)))));

    turns = choose(down > across, 0.25F - turns, turns);
    turns = choose(x < 0, 0.5F - turns, turns);
    return choose(y < 0, 1 - turns, turns);
}

VECTOR const cel_ramp_t *
find_ramp(const cel_gradient_t *gradient, float offset)
{
    const cel_ramp_t *ramp = gradient->ramps;

    for (size_t count = gradient->ramp_count; count > 1; count -= count / 2)
        ramp += ramp[count / 2].from <= offset ? count / 2 : 0;
    return ramp;
}

VECTOR words_t
ramp_colors(const cel_ramp_t *ramp, floats_t offsets)
{
    floats_t passed = greater(offsets - ramp->start, all(0)),
             opacity = ramp->color[0] + passed * ramp->slope[0];
    channels_t color = {255 * opacity};

    FOR_EACH_COLOR (i)
        color.rgb[i] = (ramp->color[i + 1] + passed * ramp->slope[i + 1]) * opacity;
    return pack(color);
}

/* Neighbours mostly share a ramp, so `ramp` is tried first, and is left as the last one used. */
VECTOR words_t
colors_at(const cel_gradient_t *gradient, const cel_ramp_t **ramp, floats_t offsets)
{
    words_t colors = {0};

    for (unsigned left = (1U << LANES) - 1;;) {
        ints_t is_on = (offsets >= (*ramp)->from) & (offsets < (*ramp)->to);
        colors |= (words_t)is_on & ramp_colors(*ramp, (floats_t)((ints_t)offsets & is_on));
        left &= ~lanes_of(is_on);
        if (__builtin_expect(!left, 1))
            return colors;
        float each[LANES];
        store(each, (words_t)offsets);
        *ramp = find_ramp(gradient, each[__builtin_ctz(left)]);
    }
}

VECTOR void
shade_span(uint32_t *restrict colors, int count, const cel_gradient_t *shared, int x, int y,
           cel_paint_kind_t kind)
{
    const cel_gradient_t gradient = *shared;
    const cel_matrix_t *matrix = &gradient.from_pixels;
    const float u = (float)(matrix->c * y + matrix->tx), v = (float)(matrix->d * y + matrix->ty);
    const cel_ramp_t *ramp = gradient.ramps;
    floats_t columns = to_floats(lane_numbers() + x);

    for (int i = 0; i < count; i += LANES, columns += LANES) {
        floats_t at_u = u + columns * (float)matrix->a, at_v = v + columns * (float)matrix->b;
        ints_t seen = ~(ints_t){0};
        floats_t offsets = kind == CEL_PAINT_RADIAL  ? find_circles(&gradient, at_u, at_v, &seen)
                           : kind == CEL_PAINT_CONIC ? find_turns(at_u, at_v)
                                                     : at_u;
        store(colors + i, (words_t)clamp(offsets, gradient.least, gradient.most) | (words_t)~seen);
    }
    /* Two short chains of arithmetic beat one long one. An unseen offset is not a number. */
    const cel_ramp_t only = *ramp;
    for (int i = 0; gradient.ramp_count == 1 && i < count; i += LANES) {
        words_t offsets = load(colors + i);
        store(colors + i, ramp_colors(&only, (floats_t)offsets) & (words_t)(offsets != UINT32_MAX));
    }
    for (int i = 0; gradient.ramp_count > 1 && i < count; i += LANES) {
        words_t offsets = load(colors + i);
        store(colors + i,
              colors_at(&gradient, &ramp, greater((floats_t)offsets, all(gradient.least))) &
                  (words_t)(offsets != UINT32_MAX));
    }
}

LOOP void
shade_row(uint32_t *colors, int count, const cel_gradient_t *gradient, int x, int y)
{
    if (gradient->kind == CEL_PAINT_RADIAL)
        shade_span(colors, count, gradient, x, y, CEL_PAINT_RADIAL);
    else if (gradient->kind == CEL_PAINT_CONIC)
        shade_span(colors, count, gradient, x, y, CEL_PAINT_CONIC);
    else
        shade_span(colors, count, gradient, x, y, CEL_PAINT_LINEAR);
}

#endif
