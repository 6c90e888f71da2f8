/* Making mipmaps. */
#ifndef CEL_PAINT_LOOPS_SHRINK_H
#define CEL_PAINT_LOOPS_SHRINK_H

#include "paint/loops/pixels.h"

/* One axis rounds and the other does not, so that levels do not pale. */
VECTOR words_t
halve(const uint32_t *upper, const uint32_t *lower, halves_t lower_share, halves_t share)
{
#define EVEN_LANE(lane) (2 * (lane))
#define ODD_LANE(lane) (2 * (lane) + 1)
    const words_t a = load(upper), b = load(upper + LANES), c = load(lower),
                  d = load(lower + LANES);
    const pairs_t first = partway(split(SHUFFLE(a, b, EACH_LANE(EVEN_LANE))),
                                  split(SHUFFLE(c, d, EACH_LANE(EVEN_LANE))), lower_share),
                  second = partway(split(SHUFFLE(a, b, EACH_LANE(ODD_LANE))),
                                   split(SHUFFLE(c, d, EACH_LANE(ODD_LANE))), lower_share);

    return (words_t)(((first.even << 8) + (second.even - first.even) * share) >> 8 |
                     (((first.odd << 8) + (second.odd - first.odd) * share) & 0xff00));
}

LOOP void
halve_row(uint32_t *out, int count, const uint32_t *upper, const uint32_t *lower,
          uint16_t lower_share, const uint16_t *shares)
{
    const halves_t down = (halves_t){0} + lower_share;

    /* The last vector overlaps the one before it. */
    for (int done = 0; count >= LANES && done < count; done += LANES) {
        const int x = done < count - LANES ? done : count - LANES;
        store(out + x,
              halve(upper + 2 * x, lower + 2 * x, down, load_first_weights(shares + x, LANES)));
    }
    if (count >= LANES)
        return;
    uint32_t rows[2][2 * LANES] = {0};
    memcpy(rows[0], upper, 2 * (size_t)count * sizeof *upper);
    memcpy(rows[1], lower, 2 * (size_t)count * sizeof *lower);
    store(rows[0], halve(rows[0], rows[1], down, load_first_weights(shares, count)));
    memcpy(out, rows[0], (size_t)count * sizeof *out);
}

VECTOR pairs_t
add_weighed(pairs_t sum, words_t texels, halves_t weight)
{
    const pairs_t color = split(texels);

    return (pairs_t){sum.even + color.even * weight, sum.odd + color.odd * weight};
}

VECTOR void
store_mean(uint32_t *out, int count, pairs_t sum)
{
    const words_t mean = (words_t)((sum.even + 128) >> 8 | ((sum.odd + 128) & 0xff00));

    if (count >= LANES)
        store(out, mean);
    else
        memcpy(out, &mean, (size_t)count * sizeof *out);
}

LOOP void
average_across(uint32_t *out, int count, const uint32_t *texels, const cel_footprints_t *shared)
{
    const cel_footprints_t footprints = *shared;

    for (int x = 0; x < count; x += LANES) {
        const ints_t firsts = (ints_t)load(footprints.firsts + x);
        const uint16_t *shares = footprints.shares + x;
        pairs_t sum = {0};
        for (int i = 0; i < footprints.length; i += 2, shares += 2 * footprints.stride) {
            words_t left, right;
            gather_pairs(texels + i, firsts, &left, &right);
            sum = add_weighed(sum, left, load_first_weights(shares, LANES));
            sum = add_weighed(sum, right, load_first_weights(shares + footprints.stride, LANES));
        }
        store_mean(out + x, count - x, sum);
    }
}

VECTOR void
average_columns(uint32_t *out, int count, const uint32_t *rows, size_t stride,
                const uint16_t *shares, int row_count)
{
    uint32_t texels[LANES] = {0};
    pairs_t sum = {0};

    for (int i = 0; i < row_count; i++) {
        memcpy(texels, rows + (size_t)i * stride, (size_t)count * sizeof *texels);
        sum = add_weighed(sum, load(texels), (halves_t){0} + shares[i]);
    }
    store_mean(out, count, sum);
}

LOOP void
average_rows(uint32_t *out, int count, const uint32_t *rows, size_t stride, const uint16_t *shares,
             int row_count)
{
    int x = 0;

    for (; x + LANES <= count; x += LANES)
        average_columns(out + x, LANES, rows + x, stride, shares, row_count);
    if (x < count)
        average_columns(out + x, count - x, rows + x, stride, shares, row_count);
}

#endif
