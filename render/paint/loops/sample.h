/* Texels under any matrix. */
#ifndef CEL_PAINT_LOOPS_SAMPLE_H
#define CEL_PAINT_LOOPS_SAMPLE_H

#include "paint/loops/pixels.h"

/* One axis of a sampler, for one row of pixels. */
typedef struct track {
    float origin, step, start, end, sharpness, shift;
    float size, per_size; /* the latter is 0 unless the texels repeat */
} track_t;

/* Whole repeats are taken off in doubles, so that floats can hold the rest. */
VECTOR track_t
begin_track(const cel_sampler_axis_t *axis, int size, double origin, double step)
{
    double skipped = axis->repeats ? floor(origin / size) * size : 0;

    return (track_t){(float)(origin - skipped),
                     (float)step,
                     (float)(axis->start - skipped),
                     (float)(axis->end - skipped),
                     axis->sharpness,
                     axis->shift,
                     (float)size,
                     axis->repeats ? 1 / (float)size : 0};
}

/* How much of a pixel lies between two opposite edges. */
VECTOR floats_t
edge_coverage(const track_t *track, floats_t at)
{
    return greater(lesser((at - track->start) * track->sharpness, all(0.5F)) +
                       lesser((track->end - at) * track->sharpness, all(0.5F)),
                   all(0));
}

VECTOR floats_t
wrap(const track_t *track, floats_t at, bool may_repeat)
{
    return may_repeat ? at - round_down(at * track->per_size) * track->size : at;
}

VECTOR ints_t
texel_at(const track_t *track, floats_t at, bool may_repeat)
{
    return to_ints(clamp(wrap(track, at, may_repeat), 0, track->size - 1));
}

/* In 256ths of a texel. Only texels that repeat are mixed past the last one. */
VECTOR ints_t
place_at(const track_t *track, floats_t at, bool may_repeat)
{
    float most = 256 * track->size - (may_repeat && track->per_size > 0 ? 1 : 256);

    return to_ints(clamp(wrap(track, at, may_repeat) * 256 + 0.5F, 0, most));
}

VECTOR pairs_t
sample_bilinear(const cel_texels_t *texels, ints_t x, ints_t y, bool may_repeat)
{
    const ints_t stride = (ints_t){0} + texels->stride;
    ints_t column = x >> 8, row = y >> 8, above = small_product(row, stride);
    ints_t ends_across = column == texels->width - 1, ends_down = row == texels->height - 1;
    words_t corners[4];

    if (may_repeat && lanes_of(ends_across | ends_down)) {
        ints_t next = (column + 1) & ~ends_across, below = (above + stride) & ~ends_down;
        corners[0] = gather(texels->pixels, above + column);
        corners[1] = gather(texels->pixels, above + next);
        corners[2] = gather(texels->pixels, below + column);
        corners[3] = gather(texels->pixels, below + next);
    } else {
        gather_pairs(texels->pixels, above + column, &corners[0], &corners[1]);
        gather_pairs(texels->pixels + texels->stride, above + column, &corners[2], &corners[3]);
    }
    halves_t across = in_both_halves(x & 255);
    return partway(partway(split(corners[0]), split(corners[1]), across),
                   partway(split(corners[2]), split(corners[3]), across), in_both_halves(y & 255));
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_TAP(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < 4; (i)++)

/* The four texels around each place, and their shares in Mitchell and Netravali's filter. */
VECTOR void
find_taps(const track_t *track, floats_t at, ints_t texels[4], floats_t shares[4])
{
    const bool repeats = track->per_size > 0;

    at = clamp(wrap(track, at, repeats), -2, track->size + 2);
    floats_t first = round_down(at), t = at - first, s = 1 - t;
    FOR_EACH_TAP(i)
    texels[i] = texel_at(track, first + ((float)i - 0.5F), repeats);
    shares[0] = s * s * (s * (7.0F / 18) - 1.0F / 3);
    shares[1] = t * t * (t * (7.0F / 6) - 2) + 8.0F / 9;
    shares[2] = s * s * (s * (7.0F / 6) - 2) + 8.0F / 9;
    shares[3] = t * t * (t * (7.0F / 18) - 1.0F / 3);
}

VECTOR channels_t
add_share(channels_t sum, channels_t color, floats_t share)
{
    sum.alpha += color.alpha * share;
    FOR_EACH_COLOR (i)
        sum.rgb[i] += color.rgb[i] * share;
    return sum;
}

VECTOR channels_t
mix_taps(const words_t taps[4], const floats_t shares[4])
{
    channels_t sum = {0};

    FOR_EACH_TAP(i)
    sum = add_share(sum, unpack(taps[i]), shares[i]);
    return sum;
}

VECTOR void
gather_taps(const uint32_t *texels, ints_t row, const ints_t columns[4], words_t taps[4])
{
    if (!lanes_of((columns[1] != columns[0] + 1) | (columns[3] != columns[2] + 1))) {
        gather_pairs(texels, row + columns[0], &taps[0], &taps[1]);
        gather_pairs(texels, row + columns[2], &taps[2], &taps[3]);
        return;
    }
    for (int i = 0; i < 4; i++)
        taps[i] = gather(texels, row + columns[i]);
}

VECTOR pairs_t
sample_cubic(const cel_texels_t *texels, const track_t tracks[2], floats_t u, floats_t v)
{
    ints_t columns[4], rows[4];
    floats_t across[4], down[4];
    channels_t sum = {0};

    find_taps(&tracks[0], u, columns, across);
    find_taps(&tracks[1], v, rows, down);
    for (int y = 0; y < 4; y++) {
        words_t taps[4];
        gather_taps(texels->pixels, small_product(rows[y], (ints_t){0} + texels->stride), columns,
                    taps);
        sum = add_share(sum, mix_taps(taps, across), down[y]);
    }
    return split(pack_clamped(sum));
}

enum {
    BATCH = 64 / LANES
};

/* What a vector of pixels needs to know before it reads a texel. */
typedef struct places {
    ints_t x, y; /* in texels or 256ths of them; or for the cubic filter, floats */
    halves_t weight;
} places_t;

VECTOR ints_t
locate(const track_t *track, floats_t at, cel_texel_filter_t filter, bool may_repeat)
{
    at -= track->shift;
    return filter == CEL_SAMPLE_BILINEAR  ? place_at(track, at, may_repeat)
           : filter == CEL_SAMPLE_NEAREST ? texel_at(track, at, may_repeat)
                                          : (ints_t)at;
}

VECTOR pairs_t
sample(const cel_texels_t *texels, const track_t tracks[2], ints_t x, ints_t y,
       cel_texel_filter_t filter, bool may_repeat)
{
    if (filter == CEL_SAMPLE_BILINEAR)
        return sample_bilinear(texels, x, y, may_repeat);
    if (filter == CEL_SAMPLE_CUBIC)
        return sample_cubic(texels, tracks, (floats_t)x, (floats_t)y);
    return split(gather(texels->pixels, small_product(y, (ints_t){0} + texels->stride) + x));
}

/* Places are found a batch ahead, since one long chain of arithmetic leaves the processor idle. */
VECTOR void
sample_span(uint32_t *restrict out, int count, const cel_sampler_t *sampler, int x, int y,
            cel_texel_filter_t filter, bool may_repeat, bool paints)
{
    const cel_matrix_t *matrix = &sampler->from_pixels;
    const cel_texels_t texels = sampler->texels;
    const track_t tracks[] = {
        begin_track(&sampler->axes[0], texels.width, matrix->c * y + matrix->tx, matrix->a),
        begin_track(&sampler->axes[1], texels.height, matrix->d * y + matrix->ty, matrix->b)};
    const float alpha = sampler->alpha;
    const bool has_edges = sampler->has_edges, fades = has_edges || alpha < 256;
    floats_t columns = to_floats(lane_numbers() + x);
    places_t batch[BATCH];

    while (count > 0) {
        places_t *end = batch + (count < BATCH * LANES ? (count + LANES - 1) / LANES : BATCH);
        for (places_t *places = batch; places < end; places++, columns += LANES) {
            floats_t u = tracks[0].origin + columns * tracks[0].step,
                     v = tracks[1].origin + columns * tracks[1].step, weight = all(alpha);
            if (has_edges)
                weight *= edge_coverage(&tracks[0], u) * edge_coverage(&tracks[1], v);
            *places = (places_t){locate(&tracks[0], u, filter, may_repeat),
                                 locate(&tracks[1], v, filter, may_repeat),
                                 in_both_halves(to_ints(weight + 0.5F))};
        }
        for (const places_t *places = batch; places < end; places++, out += LANES, count -= LANES) {
            pairs_t color = sample(&texels, tracks, places->x, places->y, filter, may_repeat);
            if (fades)
                color = fade(color, places->weight);
            if (paints)
                store_first(out, count,
                            texels.opaque && !fades ? join(color)
                                                    : over(color, load_first(out, count)));
            else
                store(out, join(color));
        }
    }
}

VECTOR void
sample_any(uint32_t *out, int count, const cel_sampler_t *sampler, int x, int y, bool paints)
{
    bool repeats = sampler->axes[0].repeats || sampler->axes[1].repeats;

    if (sampler->sampling == CEL_SAMPLE_BILINEAR && !repeats)
        sample_span(out, count, sampler, x, y, CEL_SAMPLE_BILINEAR, false, paints);
    else if (sampler->sampling == CEL_SAMPLE_BILINEAR)
        sample_span(out, count, sampler, x, y, CEL_SAMPLE_BILINEAR, true, paints);
    else if (sampler->sampling == CEL_SAMPLE_CUBIC)
        sample_span(out, count, sampler, x, y, CEL_SAMPLE_CUBIC, true, paints);
    else if (!repeats)
        sample_span(out, count, sampler, x, y, CEL_SAMPLE_NEAREST, false, paints);
    else
        sample_span(out, count, sampler, x, y, CEL_SAMPLE_NEAREST, true, paints);
}

#endif
