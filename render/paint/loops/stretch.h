/*
 * Upright pictures. A row of texels is stretched once, for all the rows of pixels that show it. The
 * bytes are those that sample.h gives.
 */
#ifndef CEL_PAINT_LOOPS_STRETCH_H
#define CEL_PAINT_LOOPS_STRETCH_H

#include "paint/loops/sample.h"

typedef struct cel_stretched_row stretched_row_t;

/* In 256ths of a texel, whichever the filter. */
VECTOR ints_t
locate_finely(const cel_sampler_t *sampler, const track_t *track, floats_t at)
{
    return sampler->sampling == CEL_SAMPLE_NEAREST
               ? locate(track, at, CEL_SAMPLE_NEAREST, true) << 8
               : locate(track, at, CEL_SAMPLE_BILINEAR, true);
}

LOOP void
find_places(const cel_sampler_t *sampler)
{
    const cel_matrix_t *matrix = &sampler->from_pixels;
    const track_t track =
        begin_track(&sampler->axes[0], sampler->texels.width, matrix->tx, matrix->a);
    cel_stretch_t *stretch = sampler->stretch;

    for (int x = 0; x < stretch->width + LANES; x += LANES) {
        const floats_t u = track.origin + to_floats(lane_numbers() + x) * track.step;
        store(stretch->places + x, (words_t)locate_finely(sampler, &track, u));
        store(stretch->coverage + x, (words_t)edge_coverage(&track, u));
    }
    stretch->has_places = true;
}

VECTOR void
stretch_span(uint32_t *restrict colors, int count, const int32_t *places, const uint32_t *texels,
             int width, bool mixes)
{
    /* The column after the last may be read, but only as a pair's second. */
    const int last_start = width - (LANES > 4 ? 2 * LANES : LANES) - mixes;

    for (int x = 0; x < count; x += LANES) {
        const ints_t place = (ints_t)load(places + x), column = place >> 8;
        int start = (places[x] < places[x + LANES - 1] ? places[x] : places[x + LANES - 1]) >> 8;
        words_t left, right;
        start = start < last_start ? start : last_start;
        if (start >= 0 && are_near(column - start)) {
            left = pick_near(texels + start, column - start);
            right = mixes ? pick_near(texels + start + 1, column - start) : left;
        } else if (mixes) {
            uint32_t index[LANES];
            store(index, (words_t)column);
            gather_pairs(texels, index, &left, &right);
            right = choose_words(column == width - 1, (words_t){0} + texels[0], right);
        } else {
            left = right = gather(texels, column);
        }
        store(colors + x,
              mixes ? join(between(split(left), split(right), in_both_halves(place & 255))) : left);
    }
}

/* Gives the colours of a row of texels from pixel `x` on, and leaves those of row `other` alone. */
LOOP const uint32_t *
stretched_row(const cel_sampler_t *sampler, int row, int other, int x, int count)
{
    cel_stretch_t *stretch = sampler->stretch;
    const cel_texels_t *texels = &sampler->texels;
    const uint32_t *from = texels->pixels + (size_t)row * (size_t)texels->stride;
    stretched_row_t *kept = stretch->rows;

    kept += kept[0].row != row && (kept[1].row == row || kept[0].row == other);
    if (kept->row == row && kept->start <= x && x + count <= kept->end)
        return kept->colors + x;
    if (sampler->sampling == CEL_SAMPLE_NEAREST)
        stretch_span(kept->colors + x, count, stretch->places + x, from, texels->width, false);
    else
        stretch_span(kept->colors + x, count, stretch->places + x, from, texels->width, true);
    *kept = (stretched_row_t){kept->colors, row, x, x + count};
    return kept->colors + x;
}

/* One row of pixels, between two stretched rows of texels. */
typedef struct mixture {
    const uint32_t *upper, *lower;
    const float *coverage_across;
    uint16_t lower_share;
    float alpha, coverage_down;
} mixture_t;

VECTOR void
mix_rows(uint32_t *restrict out, int count, mixture_t mixture, bool mixes, bool fades, bool paints)
{
    for (int x = 0; x < count; x += LANES) {
        pairs_t color = split(load(mixture.upper + x));
        if (mixes)
            color =
                between(color, split(load(mixture.lower + x)), (halves_t){0} + mixture.lower_share);
        if (fades) {
            const floats_t coverage =
                (floats_t)load(mixture.coverage_across + x) * mixture.coverage_down;
            color = fade(color, in_both_halves(to_ints(mixture.alpha * coverage + 0.5F)));
        }
        store_first(out + x, count - x,
                    paints ? over(color, load_first(out + x, count - x)) : join(color));
    }
}

LOOP void
stretch_row(uint32_t *out, int count, const cel_sampler_t *sampler, int x, int y, bool paints)
{
    const cel_matrix_t *matrix = &sampler->from_pixels;
    const int height = sampler->texels.height;
    const track_t track = begin_track(&sampler->axes[1], height, matrix->d * y + matrix->ty, 0);
    const int place = locate_finely(sampler, &track, all(track.origin))[0], row = place >> 8,
              next = row + 1 < height ? row + 1 : 0;
    const bool mixes = place & 255, fades = sampler->has_edges || sampler->alpha < 256;

    if (!sampler->stretch->has_places)
        find_places(sampler);
    const mixture_t mixture = {stretched_row(sampler, row, next, x, count),
                               mixes ? stretched_row(sampler, next, row, x, count) : NULL,
                               sampler->stretch->coverage + x,
                               (uint16_t)(place & 255),
                               sampler->alpha,
                               edge_coverage(&track, all(track.origin))[0]};
    if (fades || (paints && !sampler->texels.opaque))
        mix_rows(out, count, mixture, mixes, fades, paints);
    else if (mixes)
        mix_rows(out, count, mixture, true, false, false);
    else
        memcpy(out, mixture.upper, (size_t)count * sizeof *out);
}

LOOP void
sample_row(uint32_t *colors, int count, const cel_sampler_t *sampler, int x, int y)
{
    if (sampler->stretch)
        stretch_row(colors, count, sampler, x, y, false);
    else
        sample_any(colors, count, sampler, x, y, false);
}

LOOP void
sample_over_row(uint32_t *pixels, int count, const cel_sampler_t *sampler, int x, int y)
{
    if (sampler->stretch)
        stretch_row(pixels, count, sampler, x, y, true);
    else
        sample_any(pixels, count, sampler, x, y, true);
}

#endif
