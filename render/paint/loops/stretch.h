/*
 * Upright pictures. A row of texels is stretched once, for all the rows of pixels that show it. The
 * bytes are those that sample.h gives.
 */
#ifndef CEL_PAINT_LOOPS_STRETCH_H
#define CEL_PAINT_LOOPS_STRETCH_H

#include "paint/loops/sample.h"

typedef struct cel_stretched_row stretched_row_t;

VECTOR ints_t
locate_finely(const cel_sampler_t *sampler, const track_t *track, floats_t at)
{
    const bool repeats = track->per_size > 0;

    return sampler->sampling == CEL_SAMPLE_NEAREST
               ? locate(track, at, CEL_SAMPLE_NEAREST, repeats) << 8
               : locate(track, at, sampler->sampling, repeats);
}

VECTOR track_t
track_across(const cel_sampler_t *sampler)
{
    return begin_track(&sampler->axes[0], sampler->texels.width, sampler->from_pixels.tx,
                       sampler->from_pixels.a);
}

LOOP void
find_places(const cel_sampler_t *sampler)
{
    const track_t track = track_across(sampler);
    cel_stretch_t *stretch = sampler->stretch;

    for (int x = 0; x < stretch->width + LANES; x += LANES) {
        const floats_t u = track.origin + to_floats(lane_numbers() + x) * track.step;
        store(stretch->places + x, (words_t)locate_finely(sampler, &track, u));
        store(stretch->coverage + x, (words_t)edge_coverage(&track, u));
    }
    stretch->has_places = true;
}

/* Where pick_near() can read these columns from, and `reach` more; or a negative number. */
VECTOR int
start_near(ints_t columns, int first, int last, int reach, int width)
{
    const int least = first < last ? first : last,
              most = width - reach - (LANES > 4 ? 2 * LANES : LANES),
              start = least < most ? least : most;

    return start >= 0 && are_near(columns - start) ? start : -1;
}

/* Rows lie too far apart for the processor to foresee. */
VECTOR void
prefetch_below(const uint32_t *texel, int stride)
{
    const uintptr_t address = (uintptr_t)texel + 2 * (size_t)stride * sizeof *texel;

    /* NOLINTBEGIN(performance-no-int-to-ptr): it may lie past the texels. */
    __builtin_prefetch((const void *)address);
    if (LANES == 16)
        __builtin_prefetch((const void *)(address + 64));
    /* NOLINTEND(performance-no-int-to-ptr) */
}

VECTOR words_t
mix_pair(words_t left, words_t right, ints_t place)
{
    return join(partway(split(left), split(right), in_both_halves(place & 255)));
}

/* A row of a small sprite or tile is held whole in two vectors, if those can be shuffled. */
VECTOR bool
stretch_short_row(uint32_t *restrict colors, int count, const int32_t *places, cel_texels_t row,
                  bool mixes)
{
#if LANES > 4
    if (row.width > 2 * LANES)
        return false;
    const words_t low = load_exactly(row.pixels, row.width),
                  high =
                      row.width > LANES ? load_exactly(row.pixels + LANES, row.width - LANES) : low;
    for (int x = 0; x < count; x += LANES) {
        const ints_t place = (ints_t)load(places + x), column = place >> 8,
                     next = (column + 1) & (column + 1 < row.width);
        const words_t left = pick(low, high, column);
        store(colors + x, mixes ? mix_pair(left, pick(low, high, next), place) : left);
    }
    return true;
#else
    (void)colors, (void)count, (void)places, (void)row, (void)mixes;
    return false;
#endif
}

VECTOR void
stretch_span(uint32_t *restrict colors, int count, const int32_t *places, cel_texels_t row,
             bool mixes)
{
    if (stretch_short_row(colors, count, places, row, mixes))
        return;
    for (int x = 0; x < count; x += LANES) {
        const ints_t place = (ints_t)load(places + x), column = place >> 8;
        const int start =
            start_near(column, places[x] >> 8, places[x + LANES - 1] >> 8, mixes, row.width);
        words_t left, right;
        prefetch_below(row.pixels + (places[x] >> 8), row.stride);
        if (start >= 0) {
            left = pick_near(row.pixels + start, column - start);
            right = mixes ? pick_near(row.pixels + start + 1, column - start) : left;
        } else if (mixes) {
            gather_pairs(row.pixels, column, &left, &right);
            right = choose_words(column == row.width - 1, (words_t){0} + row.pixels[0], right);
        } else {
            left = right = gather(row.pixels, column);
        }
        store(colors + x, mixes ? mix_pair(left, right, place) : left);
    }
}

LOOP void
stretch_cubic(uint32_t *channels, int count, const int32_t *places, const uint32_t *row,
              const cel_sampler_t *sampler)
{
    const track_t track = track_across(sampler);
    const size_t length = cel_stretch_array_length(sampler->stretch->width);

    for (int x = 0; x < count; x += LANES, channels += LANES) {
        ints_t columns[4];
        floats_t shares[4];
        words_t taps[4];
        find_taps(&track, (floats_t)load(places + x), columns, shares);
        const int start =
            start_near(columns[0], columns[0][0], columns[0][LANES - 1], 3, sampler->texels.width);
        prefetch_below(row + columns[0][0], sampler->texels.stride);
        if (start >= 0 && !lanes_of(columns[3] != columns[0] + 3)) {
            FOR_EACH_TAP(i)
            taps[i] = pick_near(row + start + i, columns[0] - start);
        } else {
            gather_taps(row, (ints_t){0}, columns, taps);
        }
        const channels_t color = mix_taps(taps, shares);
        store(channels, (words_t)color.alpha);
        FOR_EACH_COLOR (i)
            store(channels + (size_t)(i + 1) * length, (words_t)color.rgb[i]);
    }
}

/* The place that holds `row`, or else one that holds none of the `count` rows that are needed. */
VECTOR stretched_row_t *
place_for(stretched_row_t *kept, int row, const int *needed, int count)
{
    stretched_row_t *spare = kept;

    FOR_EACH_TAP(i)
    {
        if (i >= count)
            break;
        if (kept[i].row == row)
            return &kept[i];
        if (kept[i].row != needed[0] && kept[i].row != needed[1] &&
            (count == 2 || (kept[i].row != needed[2] && kept[i].row != needed[3])))
            spare = &kept[i];
    }
    return spare;
}

/* Gives the colours of a row of texels from pixel `x` on. */
VECTOR const uint32_t *
stretched_row(const cel_sampler_t *sampler, stretched_row_t *kept, int row, int x, int count,
              bool is_cubic)
{
    const int32_t *places = sampler->stretch->places + x;
    const cel_texels_t texels =
        cel_texels_part(sampler->texels, (cel_rect_t){0, row, sampler->texels.width, 1});

    if (kept->row == row && kept->start <= x && x + count <= kept->end)
        return kept->colors + x;
    if (is_cubic)
        stretch_cubic(kept->colors + x, count, places, texels.pixels, sampler);
    else if (sampler->sampling == CEL_SAMPLE_NEAREST)
        stretch_span(kept->colors + x, count, places, texels, false);
    else
        stretch_span(kept->colors + x, count, places, texels, true);
    *kept = (stretched_row_t){kept->colors, row, x, x + count};
    return kept->colors + x;
}

/* What becomes of a row's colours once they are mixed. */
typedef struct finish {
    const float *coverage_across; /* NULL if there are no edges */
    float coverage_down, alpha;
    bool paints;
} finish_t;

VECTOR void
put_colors(uint32_t *restrict out, int count, int x, pairs_t color, finish_t finish)
{
    floats_t weight = all(finish.alpha);

    if (finish.coverage_across)
        weight *= (floats_t)load(finish.coverage_across + x) * finish.coverage_down;
    if (finish.coverage_across || finish.alpha < 256)
        color = fade(color, in_both_halves(to_ints(weight + 0.5F)));
    store_first(out + x, count - x,
                finish.paints ? over(color, load_first(out + x, count - x)) : join(color));
}

VECTOR void
mix_two_rows(uint32_t *out, int count, const cel_sampler_t *sampler, int start, int place,
             finish_t finish)
{
    const int rows[4] = {place >> 8,
                         (place >> 8) + 1 < sampler->texels.height ? (place >> 8) + 1 : 0};
    const halves_t share = (halves_t){0} + (uint16_t)(place & 255);
    const uint32_t *colors[2] = {0};
    const bool is_plain = !finish.paints && !finish.coverage_across && finish.alpha == 256;

    for (int i = 0; i < (place & 255 ? 2 : 1); i++)
        colors[i] = stretched_row(sampler, place_for(sampler->stretch->rows, rows[i], rows, 2),
                                  rows[i], start, count, false);
    if (is_plain && !colors[1]) {
        memcpy(out, colors[0], (size_t)count * sizeof *out);
        return;
    }
    const uint32_t *upper = colors[0], *lower = colors[1];
    for (int x = 0; x < count; x += LANES) {
        const pairs_t color = split(load(upper + x));
        put_colors(out, count, x, lower ? partway(color, split(load(lower + x)), share) : color,
                   finish);
    }
}

LOOP void
mix_four_rows(uint32_t *out, int count, const cel_sampler_t *sampler, int start,
              const track_t *track, finish_t finish)
{
    const size_t length = cel_stretch_array_length(sampler->stretch->width);
    const uint32_t *channels[4];
    floats_t shares[4];
    ints_t taps[4];

    find_taps(track, all(track->origin - track->shift), taps, shares);
    const int rows[] = {taps[0][0], taps[1][0], taps[2][0], taps[3][0]};
    for (int i = 0; i < 4; i++)
        channels[i] = stretched_row(sampler, place_for(sampler->stretch->rows, rows[i], rows, 4),
                                    rows[i], start, count, true);
    for (int x = 0; x < count; x += LANES) {
        channels_t sum = {0};
        FOR_EACH_TAP(i)
        {
            const uint32_t *at = channels[i] + x;
            const channels_t color = {(floats_t)load(at),
                                      {(floats_t)load(at + length), (floats_t)load(at + 2 * length),
                                       (floats_t)load(at + 3 * length)}};
            sum = add_share(sum, color, shares[i]);
        }
        put_colors(out, count, x, split(pack_clamped(sum)), finish);
    }
}

VECTOR void
stretch_one_row(uint32_t *out, int count, const cel_sampler_t *sampler, int x, int y, bool paints)
{
    const cel_matrix_t *matrix = &sampler->from_pixels;
    const track_t track =
        begin_track(&sampler->axes[1], sampler->texels.height, matrix->d * y + matrix->ty, 0);
    const bool is_opaque = sampler->texels.opaque && !sampler->has_edges && sampler->alpha == 256;
    const finish_t finish = {sampler->has_edges ? sampler->stretch->coverage + x : NULL,
                             sampler->has_edges ? edge_coverage(&track, all(track.origin))[0] : 1,
                             sampler->alpha, paints && !is_opaque};

    if (!sampler->stretch->has_places)
        find_places(sampler);
    if (sampler->sampling == CEL_SAMPLE_CUBIC)
        mix_four_rows(out, count, sampler, x, &track, finish);
    else
        mix_two_rows(out, count, sampler, x, locate_finely(sampler, &track, all(track.origin))[0],
                     finish);
}

LOOP void
stretch_row(uint32_t *out, int count, const cel_sampler_t *sampler, int x, int y, bool paints)
{
    stretch_one_row(out, count, sampler, x, y, paints);
}

LOOP void
stretch_over(uint32_t *pixels, size_t stride, cel_rect_t rect, const cel_sampler_t *shared)
{
    const cel_sampler_t sampler = *shared;

    for (int y = rect.y; y < rect.y + rect.height; y++, pixels += stride)
        stretch_one_row(pixels, rect.width, &sampler, rect.x, y, true);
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
