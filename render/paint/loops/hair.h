/* The straight pieces of a hairline; see raster/hairline.c. */
#ifndef CEL_PAINT_LOOPS_HAIR_H
#define CEL_PAINT_LOOPS_HAIR_H

#include "paint/loops/pixels.h"

/* Fades the weights of the first and last step, and clears those past the last. */
VECTOR ints_t
fade_ends(const cel_hair_t *hair, ints_t steps, ints_t weights)
{
    const ints_t whole = (ints_t)choose_words(steps == 0, (words_t){0} + hair->first_weight,
                                              choose_words(steps == hair->count - 1,
                                                           (words_t){0} + hair->last_weight,
                                                           (words_t)(steps < hair->count) & 256));

    return (small_product(weights, whole) + 128) >> 8;
}

/* The steps from `start` up to `end` in one row, on `pixels` or else through the sink. */
VECTOR void
paint_level_run(const cel_hair_t *hair, int row, int start, int end, ints_t ramp, pairs_t color,
                uint32_t *pixels)
{
    ints_t places = ramp + (hair->place + start * hair->slope - (row + 1) * 65536);

    for (int x = start; x < end; x += LANES, places += LANES * hair->slope) {
        const ints_t off = places >> 8, sign = off >> 31;
        ints_t weights = 256 - ((off ^ sign) - sign);
        weights &= weights > 0;
        if (x == 0 || x + LANES >= hair->count)
            weights = fade_ends(hair, lane_numbers() + x, weights);
        if (pixels)
            store(pixels + x, over(fade(color, in_both_halves(weights)), load(pixels + x)));
        else
            store_as_weights(hair->weights + (x - start), weights);
    }
    if (!pixels)
        hair->sink->add(hair->sink, hair->x + start, hair->y + row, end - start, hair->weights);
}

/* Each row has one run, of the steps that pass within a pixel of it. */
VECTOR void
paint_level_hair(const cel_hair_t *hair, pairs_t color)
{
    const int32_t last_place = hair->place + (hair->count - 1) * hair->slope;
    const int top = MAX((MIN(hair->place, last_place) >> 16) - 1, 0),
              bottom = MIN((MAX(hair->place, last_place) - 256) >> 16, hair->breadth - 1);
    const ints_t ramp = lane_numbers() * hair->slope;
    /* In 65536ths of a step. All runs get one length, so that their loops end predictably. */
    const int64_t per_row = hair->slope ? ((int64_t)1 << 32) / hair->slope : 0,
                  reach = hair->slope ? MAX(per_row, -per_row) : (int64_t)hair->count << 16,
                  length = (2 * reach >> 16) + 3;
    int64_t first = (((top + 1) * (int64_t)65536 - hair->place) * per_row >> 16) - reach + 32768;

    for (int row = top; row <= bottom; row++, first += per_row) {
        const int start = (int)MIN(MAX(first >> 16, 0), hair->count),
                  end = (int)MIN(MAX((first >> 16) + length, 0), hair->count);
        uint32_t *pixels = hair->pixels ? hair->pixels + (size_t)row * hair->stride : NULL;
        if (pixels && hair->end - pixels >= end + LANES)
            paint_level_run(hair, row, start, end, ramp, color, pixels);
        else if (start < end)
            paint_level_run(hair, row, start, end, ramp, color, NULL);
    }
}

LOOP void
add_steep_step(const cel_hair_t *hair, int step)
{
    const int32_t place = hair->place + step * hair->slope, share = place >> 8 & 255;
    const int whole = step == 0                 ? hair->first_weight
                      : step == hair->count - 1 ? hair->last_weight
                                                : 256;
    const int column = (place >> 16) - 1, start = MAX(column, 0),
              end = MIN(column + 2, hair->breadth);
    uint16_t weights[2 + CEL_OVERRUN] = {(uint16_t)(((256 - share) * whole + 128) >> 8),
                                         (uint16_t)((share * whole + 128) >> 8)};

    if (start < end)
        hair->sink->add(hair->sink, hair->x + start, hair->y + step, end - start,
                        weights + (start - column));
}

VECTOR bool
has_both_pixels(const cel_hair_t *hair, int step)
{
    return (unsigned)(((hair->place + step * hair->slope) >> 16) - 1) < (unsigned)hair->breadth - 1;
}

/* A vector holds the two pixels of several steps. The last step stands in for those past it. */
VECTOR void
paint_steep_hair(const cel_hair_t *hair, pairs_t color)
{
    typedef uint64_t couples_t __attribute__((vector_size(4 * LANES)));
    enum {
        STEPS = LANES / 2
    };
    const ints_t numbers = lane_numbers() >> 1, is_left = (lane_numbers() & 1) - 1,
                 ramp = numbers * hair->slope;

    for (int first = 0; first < hair->count; first += STEPS) {
        const int last = MIN(first + STEPS, hair->count) - 1;
        if (!hair->pixels || !has_both_pixels(hair, first) || !has_both_pixels(hair, last)) {
            for (int step = first; step <= last; step++)
                add_steep_step(hair, step);
            continue;
        }
        const ints_t shares = (ramp + (hair->place + first * hair->slope)) >> 8 & 255;
        ints_t weights = (shares ^ is_left) + (is_left & 257);
        if (first == 0 || last == hair->count - 1)
            weights = fade_ends(hair, numbers + first, weights);
        uint32_t *at[STEPS];
        couples_t couples = {0};
#pragma GCC unroll 4
        for (int i = 0; i < STEPS; i++) {
            const int step = MIN(first + i, last);
            uint64_t couple;
            at[i] = hair->pixels + (size_t)step * hair->stride +
                    (((hair->place + step * hair->slope) >> 16) - 1);
            memcpy(&couple, at[i], sizeof couple);
            couples[i] = couple;
        }
        couples = (couples_t)over(fade(color, in_both_halves(weights)), (words_t)couples);
#pragma GCC unroll 4
        for (int i = STEPS - 1; i >= 0; i--)
            memcpy(at[i], &(uint64_t){couples[i]}, sizeof(uint64_t));
    }
}

LOOP void
paint_hair(const cel_hair_t *shared)
{
    /* A copy, which no store to the pixels can change. */
    const cel_hair_t hair = *shared;
    const pairs_t color = split((words_t){0} + hair.color);

    if (hair.is_steep)
        paint_steep_hair(&hair, color);
    else
        paint_level_hair(&hair, color);
}

#endif
