/* The loops of span-portable.c, eight pixels at a time. */
#include "paint/span.h"

#if CEL_HAVE_AVX2

#define VECTOR CEL_AVX2 static inline __attribute__((always_inline))

/* A shuffle that fills both halves of each pixel with one 16-bit lane, counted in its half of the
 * vector. */
#define PAIR_OF(lane) (0x01000100 + 0x02020202 * (lane))
#define PAIRS_OF(a, b, c, d, e, f, g, h)                                                           \
    _mm256_setr_epi32(PAIR_OF(a), PAIR_OF(b), PAIR_OF(c), PAIR_OF(d), PAIR_OF(e), PAIR_OF(f),      \
                      PAIR_OF(g), PAIR_OF(h))

/* Eight pixels with 16 bits to a channel: blue and red, then green and alpha. */
typedef struct pairs {
    __m256i even, odd;
} pairs_t;

VECTOR pairs_t
split(__m256i pixels)
{
    return (pairs_t){_mm256_and_si256(pixels, _mm256_set1_epi16(255)),
                     _mm256_srli_epi16(pixels, 8)};
}

VECTOR __m256i
in_both_halves(__m256i value)
{
    return _mm256_or_si256(value, _mm256_slli_epi32(value, 16));
}

/* from · 256 + (to - from) · amount wraps to the same 16 bits as the sum of two products. */
VECTOR __m256i
mix_pair(__m256i from, __m256i to, __m256i amount)
{
    __m256i base = _mm256_or_si256(_mm256_slli_epi16(from, 8), _mm256_set1_epi16(128));

    return _mm256_srli_epi16(
        _mm256_add_epi16(base, _mm256_mullo_epi16(_mm256_sub_epi16(to, from), amount)), 8);
}

VECTOR pairs_t
mix(pairs_t from, pairs_t to, __m256i amount)
{
    return (pairs_t){mix_pair(from.even, to.even, amount), mix_pair(from.odd, to.odd, amount)};
}

VECTOR __m256i
scale_pair(__m256i pair, __m256i level)
{
    return _mm256_mulhi_epu16(
        _mm256_add_epi16(_mm256_mullo_epi16(pair, level), _mm256_set1_epi16(128)),
        _mm256_set1_epi16(257));
}

VECTOR __m256i
over(pairs_t source, __m256i backdrop, __m256i weight)
{
    pairs_t below = split(backdrop);

    source = mix(split(_mm256_setzero_si256()), source, weight);
    __m256i rest = _mm256_xor_si256(
        _mm256_shuffle_epi8(source.odd, PAIRS_OF(1, 3, 5, 7, 1, 3, 5, 7)), _mm256_set1_epi16(255));
    return _mm256_or_si256(
        _mm256_add_epi16(source.even, scale_pair(below.even, rest)),
        _mm256_slli_epi16(_mm256_add_epi16(source.odd, scale_pair(below.odd, rest)), 8));
}

VECTOR __m256
coverage(__m256 at, float size, float sharpness)
{
    __m256 half = _mm256_set1_ps(0.5F), factor = _mm256_set1_ps(sharpness);
    __m256 before = _mm256_min_ps(_mm256_mul_ps(at, factor), half),
           after =
               _mm256_min_ps(_mm256_mul_ps(_mm256_sub_ps(_mm256_set1_ps(size), at), factor), half);

    return _mm256_max_ps(_mm256_add_ps(before, after), _mm256_setzero_ps());
}

VECTOR __m256
clamp_to_texels(__m256 at, float shift, int size)
{
    return _mm256_min_ps(
        _mm256_max_ps(_mm256_sub_ps(at, _mm256_set1_ps(shift)), _mm256_setzero_ps()),
        _mm256_set1_ps((float)(size - 1)));
}

VECTOR __m256
load_neighbours(const uint32_t *row, const uint32_t *index)
{
    __m128 low = _mm_loadh_pi(_mm_castsi128_ps(_mm_loadu_si64(row + index[0])),
                              (const void *)(row + index[1]));
    __m128 high = _mm_loadh_pi(_mm_castsi128_ps(_mm_loadu_si64(row + index[4])),
                               (const void *)(row + index[5]));

    return _mm256_set_m128(high, low);
}

/* Each texel mixed with the one to its right. Plain loads beat the gather instructions here. */
VECTOR pairs_t
mix_across(const uint32_t *row, const uint32_t *index, __m256i amount)
{
    __m256 first = load_neighbours(row, index), second = load_neighbours(row, index + 2);

    return mix(split(_mm256_castps_si256(_mm256_shuffle_ps(first, second, 0x88))),
               split(_mm256_castps_si256(_mm256_shuffle_ps(first, second, 0xdd))), amount);
}

VECTOR pairs_t
sample(const cel_sampler_t *sampler, __m256 u, __m256 v)
{
    const cel_texels_t *texels = &sampler->texels;
    __m256i stride = _mm256_set1_epi32(texels->stride), fraction = _mm256_set1_epi32(255);
    uint32_t index[8];

    u = clamp_to_texels(u, sampler->shift_u, texels->width);
    v = clamp_to_texels(v, sampler->shift_v, texels->height);
    if (sampler->nearest)
        return split(_mm256_i32gather_epi32(
            (const int *)texels->pixels,
            _mm256_add_epi32(_mm256_mullo_epi32(_mm256_cvttps_epi32(v), stride),
                             _mm256_cvttps_epi32(u)),
            4));
    __m256i x = _mm256_cvtps_epi32(_mm256_mul_ps(u, _mm256_set1_ps(256))),
            y = _mm256_cvtps_epi32(_mm256_mul_ps(v, _mm256_set1_ps(256)));
    __m256i across = in_both_halves(_mm256_and_si256(x, fraction)),
            down = in_both_halves(_mm256_and_si256(y, fraction));
    _mm256_storeu_si256((void *)index,
                        _mm256_add_epi32(_mm256_madd_epi16(_mm256_srli_epi32(y, 8), stride),
                                         _mm256_srli_epi32(x, 8)));
    return mix(mix_across(texels->pixels, index, across),
               mix_across(texels->pixels + texels->stride, index, across), down);
}

VECTOR __m256i
first_lanes(int count)
{
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

VECTOR __m256i
load(const uint32_t *pixels, int count)
{
    return count >= 8 ? _mm256_loadu_si256((const void *)pixels)
                      : _mm256_maskload_epi32((const int *)pixels, first_lanes(count));
}

VECTOR void
store(uint32_t *pixels, int count, __m256i value)
{
    if (count >= 8)
        _mm256_storeu_si256((void *)pixels, value);
    else
        _mm256_maskstore_epi32((int *)pixels, first_lanes(count), value);
}

CEL_AVX2 void
cel_span_sample_avx2(uint32_t *pixels, int count, const cel_sampler_t *shared, float u, float v,
                     int skipped)
{
    /* A copy, which the compiler knows that no store to the pixels can change. */
    const cel_sampler_t sampler = *shared;
    __m256 lanes =
        _mm256_add_ps(_mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_ps((float)skipped));

    for (; count > 0; count -= 8, pixels += 8) {
        __m256 at_u =
            _mm256_add_ps(_mm256_set1_ps(u), _mm256_mul_ps(lanes, _mm256_set1_ps(sampler.step_u)));
        __m256 at_v =
            _mm256_add_ps(_mm256_set1_ps(v), _mm256_mul_ps(lanes, _mm256_set1_ps(sampler.step_v)));
        __m256 weight = _mm256_set1_ps(sampler.weight);
        if (sampler.soft_edges)
            weight = _mm256_mul_ps(
                weight,
                _mm256_mul_ps(coverage(at_u, (float)sampler.texels.width, sampler.sharpness_u),
                              coverage(at_v, (float)sampler.texels.height, sampler.sharpness_v)));
        store(pixels, count,
              over(sample(&sampler, at_u, at_v), load(pixels, count),
                   in_both_halves(_mm256_cvtps_epi32(weight))));
        lanes = _mm256_add_ps(lanes, _mm256_set1_ps(8));
    }
}

VECTOR __m256i
running_sums(__m256i cells)
{
    cells = _mm256_add_epi32(cells, _mm256_slli_si256(cells, 4));
    cells = _mm256_add_epi32(cells, _mm256_slli_si256(cells, 8));
    return _mm256_add_epi32(
        cells, _mm256_shuffle_epi32(_mm256_permute2x128_si256(cells, cells, 0x08), 0xff));
}

CEL_AVX2 void
cel_span_sum_avx2(uint16_t *weights, int count, const int32_t *cells)
{
    __m256i carried = _mm256_setzero_si256();

    for (; count > 0; count -= 8, weights += 8, cells += 8) {
        __m256i local = running_sums(_mm256_loadu_si256((const void *)cells)),
                sums = _mm256_add_epi32(local, carried);
        __m256i weight = _mm256_min_epi32(
            _mm256_srli_epi32(_mm256_add_epi32(_mm256_abs_epi32(sums), _mm256_set1_epi32(128)), 8),
            _mm256_set1_epi32(256));
        carried =
            _mm256_add_epi32(carried, _mm256_permutevar8x32_epi32(local, _mm256_set1_epi32(7)));
        _mm_storeu_si128((void *)weights, _mm_packus_epi32(_mm256_castsi256_si128(weight),
                                                           _mm256_extracti128_si256(weight, 1)));
    }
}

VECTOR __m256i
load_weights(const uint16_t *weights)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)weights)),
                               PAIRS_OF(0, 1, 2, 3, 4, 5, 6, 7));
}

CEL_AVX2 void
cel_span_color_avx2(uint32_t *pixels, int count, const uint16_t *weights, uint32_t color)
{
    pairs_t source = split(_mm256_set1_epi32((int)color));
    size_t x = 0;

    for (; x < (size_t)count / 8 * 8; x += 8)
        store(pixels + x, 8, over(source, load(pixels + x, 8), load_weights(weights + x)));
    if (count % 8)
        store(pixels + x, count % 8,
              over(source, load(pixels + x, count % 8), load_weights(weights + x)));
}

CEL_AVX2 void
cel_span_colors_avx2(uint32_t *pixels, int count, const uint16_t *weights, const uint32_t *colors)
{
    for (; count > 0; count -= 8, pixels += 8, weights += 8, colors += 8)
        store(pixels, count,
              over(split(load(colors, count)), load(pixels, count), load_weights(weights)));
}

CEL_AVX2 void
cel_span_blend_avx2(uint32_t *pixels, int count, const uint32_t *texels, uint32_t weight)
{
    for (; count > 0; count -= 8, pixels += 8, texels += 8)
        store(pixels, count,
              over(split(load(texels, count)), load(pixels, count),
                   _mm256_set1_epi16((short)weight)));
}

#endif
