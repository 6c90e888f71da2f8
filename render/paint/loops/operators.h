/* The operators of Porter and Duff, in integers. */
#ifndef CEL_PAINT_LOOPS_OPERATORS_H
#define CEL_PAINT_LOOPS_OPERATORS_H

#include "paint/loops/pixels.h"

VECTOR pairs_t
source_at(const uint32_t *colors, int x, cel_blending_t mix)
{
    pairs_t source = split(mix.is_flat ? (words_t){0} + colors[0] : load(colors + x));

    return mix.alpha < 256 ? fade(source, (halves_t){0} + mix.alpha) : source;
}

/* Each caller gives constants, and gets a loop without the tests. */
VECTOR void
over_span(uint32_t *restrict pixels, int count, const uint16_t *weights, const uint32_t *colors,
          cel_blending_t mix)
{
    for (int x = 0; x < count; x += LANES) {
        pairs_t source = source_at(colors, x, mix);
        if (weights)
            source = fade(source, load_weights(weights + x));
        store_first(pixels + x, count - x, over(source, load(pixels + x)));
    }
}

/* Most of a layer or a photograph is clear or opaque, and needs no arithmetic. */
VECTOR void
over_picture(uint32_t *restrict pixels, int count, const uint32_t *colors)
{
    const cel_blending_t whole = {.alpha = 256};
    const int step = 4 * LANES;
    int x = 0;

    for (; x + step <= count; x += step) {
        const words_t a = load(colors + x), b = load(colors + x + LANES),
                      c = load(colors + x + 2 * LANES), d = load(colors + x + 3 * LANES);
        if (!lanes_of((a & b & c & d) >> 24 != 255))
            memcpy(pixels + x, colors + x, sizeof *pixels * 4 * LANES);
        else if (lanes_of((a | b | c | d) != 0))
            over_span(pixels + x, step, NULL, colors + x, whole);
    }
    over_span(pixels + x, count - x, NULL, colors + x, whole);
}

LOOP void
over_row(uint32_t *pixels, int count, const uint16_t *weights, const uint32_t *colors,
         cel_blending_t mix)
{
    const uint32_t color = colors[0];

    if (mix.alpha < 256)
        over_span(pixels, count, weights, colors, mix);
    else if (!mix.is_flat && weights)
        over_span(pixels, count, weights, colors, (cel_blending_t){.alpha = 256});
    else if (!mix.is_flat)
        over_picture(pixels, count, colors);
    else if (weights)
        over_span(pixels, count, weights, &color, (cel_blending_t){.alpha = 256, .is_flat = true});
    else if (color >> 24 < 255)
        over_span(pixels, count, NULL, &color, (cel_blending_t){.alpha = 256, .is_flat = true});
    else
        for (int x = 0; x < count; x += LANES)
            store_first(pixels + x, count - x, (words_t){0} + color);
}

/* What one side is multiplied by: the other's alpha, masked by `keep`, then flipped by `flip`. */
typedef struct factor {
    uint16_t keep, flip;
} factor_t;

/* clang-format off */
#define NONE {0, 0}
#define WHOLE {0, 255}
#define INSIDE {255, 0}
#define OUTSIDE {255, 255}
static const struct {
    factor_t source, backdrop;
} operators[] = {
    [CAIRO_OPERATOR_SOURCE] = {WHOLE, NONE},      [CAIRO_OPERATOR_ADD] = {WHOLE, WHOLE},
    [CAIRO_OPERATOR_IN] = {INSIDE, NONE},         [CAIRO_OPERATOR_DEST_IN] = {NONE, INSIDE},
    [CAIRO_OPERATOR_OUT] = {OUTSIDE, NONE},       [CAIRO_OPERATOR_DEST_OUT] = {NONE, OUTSIDE},
    [CAIRO_OPERATOR_ATOP] = {INSIDE, OUTSIDE},    [CAIRO_OPERATOR_DEST_ATOP] = {OUTSIDE, INSIDE},
    [CAIRO_OPERATOR_XOR] = {OUTSIDE, OUTSIDE},    [CAIRO_OPERATOR_DEST_OVER] = {OUTSIDE, WHOLE},
};
/* clang-format on */

VECTOR halves_t
weighted_sum(halves_t a, halves_t of_a, halves_t b, halves_t of_b)
{
    return divide_by_255(lesser_halves(capped_sum(a * of_a, b * of_b), (halves_t){0} + 255 * 255));
}

/* An operator that is unbounded changes a pixel only as far as the weight covers it. */
LOOP void
composite_row(uint32_t *restrict pixels, int count, const uint16_t *weights, const uint32_t *colors,
              cel_blending_t mix)
{
    const factor_t first = operators[mix.blend].source, second = operators[mix.blend].backdrop;
    const bool is_unbounded = cel_blend_is_unbounded(mix.blend);

    for (int x = 0; x < count; x += LANES) {
        pairs_t source = source_at(colors, x, mix), below = split(load(pixels + x));
        if (weights && !is_unbounded)
            source = fade(source, load_weights(weights + x));
        halves_t of_source = (spread_high(below.odd) & first.keep) ^ first.flip,
                 of_below = (spread_high(source.odd) & second.keep) ^ second.flip;
        pairs_t result = {weighted_sum(source.even, of_source, below.even, of_below),
                          weighted_sum(source.odd, of_source, below.odd, of_below)};
        if (weights && is_unbounded)
            result = between(below, result, load_weights(weights + x));
        store_first(pixels + x, count - x, join(result));
    }
}

/* Paints the whole vectors of a level line's inner steps, and gives the first step that is left. */
VECTOR int
level_hair_over(uint32_t *pixels, cel_hair_t hair, pairs_t source, int start)
{
    const int share = hair.place >> 8 & 255, end = start + (hair.count - 1 - start) / LANES * LANES;

    for (int side = 0, row = (hair.place >> 16) - 1; side < 2; side++, row++) {
        const int weight = side ? share : 256 - share;
        if (row < 0 || row >= hair.breadth || weight == 0)
            continue;
        const pairs_t ink = fade(source, in_both_halves((ints_t){0} + weight));
        uint32_t *line = pixels + (size_t)row * (size_t)hair.across;
        for (int x = start; x < end; x += LANES)
            store(line + x, over(ink, load(line + x)));
    }
    return end;
}

/* No two steps share a pixel, so a vector of them is gathered, painted and put back. */
LOOP void
hair_over(uint32_t *pixels, const cel_hair_t *shared, uint32_t color)
{
    const cel_hair_t hair = *shared;
    const pairs_t source = split((words_t){0} + color);
    ints_t steps = lane_numbers(), places = steps * hair.slope + hair.place;

    for (int done = 0; done < hair.count; done += LANES) {
        if (hair.slope == 0 && hair.along == 1 && done == LANES) {
            done = level_hair_over(pixels, hair, source, done);
            steps = lane_numbers() + done;
        }
        ints_t share = places >> 8 & 255;
        ints_t whole =
            (ints_t)choose_words(steps == 0, (words_t){0} + hair.first_weight,
                                 choose_words(steps == hair.count - 1,
                                              (words_t){0} + hair.last_weight, (words_t){0} + 256));
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            ints_t row = (places >> 16) + (side - 1);
            ints_t is_inside = (row >= 0) & (row < hair.breadth) & (steps < hair.count),
                   offsets = (small_product(row & is_inside, (ints_t){0} + hair.across) +
                              small_product(steps & is_inside, (ints_t){0} + hair.along));
            ints_t weight = small_product(side ? share : 256 - share, whole);
            /* A line along the pixels' centres, as in a grid, inks only one side. */
            if (hair.slope == 0 && !lanes_of(weight != 0))
                continue;
            words_t painted =
                over(fade(source, in_both_halves((weight + 128) >> 8)), gather(pixels, offsets));
            unsigned inside = lanes_of(is_inside);
            uint32_t index[LANES], values[LANES];
            store(index, (words_t)offsets);
            store(values, painted);
#pragma GCC unroll 8
            for (int lane = 0; lane < LANES; lane++)
                if (__builtin_expect(inside == (1U << LANES) - 1, 1) || inside >> lane & 1)
                    pixels[index[lane]] = values[lane];
        }
        steps += LANES;
        places += LANES * hair.slope;
    }
}

#endif
