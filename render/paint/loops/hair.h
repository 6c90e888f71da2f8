/* Hairlines of one colour, straight onto their pixels. */
#ifndef CEL_PAINT_LOOPS_HAIR_H
#define CEL_PAINT_LOOPS_HAIR_H

#include "paint/loops/pixels.h"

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
