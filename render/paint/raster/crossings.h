/* What is done to the 16 scanlines of one pixel, in plain C and in AVX2. Both give the same. */
#ifndef CEL_PAINT_RASTER_CROSSINGS_H
#define CEL_PAINT_RASTER_CROSSINGS_H

#include "image/twins.h"
#include "paint/raster/scratch.h"

#include <stddef.h>
#include <stdlib.h>

enum {
    PIXEL = CEL_PLACES,
    SHORT_BITS = 4 /* of a short step, below a place */
};

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_LANE(lane) for (int lane = 0; (lane) < CEL_SCANLINES; (lane)++)

/* An edge on its way down, by lane. */
typedef struct slant {
    _Alignas(32) int16_t ramp[CEL_SCANLINES]; /* places from where it enters a row */
    int16_t direction[CEL_SCANLINES];
    int16_t since[CEL_SCANLINES],
        until[CEL_SCANLINES]; /* scanlines from its first, and to its last */
} slant_t;

static const int16_t lane_numbers[CEL_SCANLINES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                    8, 9, 10, 11, 12, 13, 14, 15};

CEL_INLINE int16_t
larger(int16_t a, int16_t b)
{
    return a > b ? a : b;
}

/* A negative number counts as larger than any other. */
CEL_INLINE int16_t
smaller(int16_t a, int16_t b)
{
    return (int16_t)((uint16_t)a < (uint16_t)b ? (uint16_t)a : (uint16_t)b);
}

CEL_INLINE int16_t
magnitude(int16_t value)
{
    return (int16_t)abs(value);
}

CEL_INLINE int16_t
all_bits_if(int condition)
{
    return (int16_t) - ((int16_t)condition != 0);
}

CEL_INLINE void
add_crossing(cel_crossings_t *restrict pixel, int lane, int16_t place, int16_t direction)
{
    int16_t inside = all_bits_if((uint16_t)place < PIXEL), turn = (int16_t)(direction & inside);

    pixel->turns[lane] = (int16_t)(pixel->turns[lane] + turn);
    pixel->moment[lane] = (int16_t)(pixel->moment[lane] + turn * place);
    pixel->first[lane] = smaller(pixel->first[lane], place);
    pixel->last[lane] = larger(pixel->last[lane], (int16_t)(place & inside));
}

CEL_INLINE void
add_to_pixel(cel_crossings_t *restrict pixel, int16_t *restrict places, int16_t direction)
{
    FOR_EACH_LANE (lane) {
        add_crossing(pixel, lane, places[lane], direction);
        places[lane] = (int16_t)(places[lane] - PIXEL);
    }
}

/* It crosses the scanlines from `first` up to `end`, by a short `step` from one to the next. */
static inline void
begin_slant(slant_t *slant, int16_t step, int16_t direction, int16_t first, int16_t end)
{
    FOR_EACH_LANE (lane) {
        slant->ramp[lane] = (int16_t)((int16_t)(lane_numbers[lane] * step) >> SHORT_BITS);
        slant->direction[lane] = direction;
        slant->since[lane] = (int16_t)(lane_numbers[lane] - first);
        slant->until[lane] = (int16_t)(end - 1 - lane_numbers[lane]);
    }
}

/*
 * Adds one row of it, which starts `origin` places into `pixel` and reaches `more` pixels further.
 * Adding nothing to a second pixel is cheaper than guessing wrongly whether there is one.
 */
static inline void
add_slant(slant_t *restrict slant, cel_crossings_t *restrict pixel, int16_t origin, ptrdiff_t more)
{
    const int16_t direction = slant->direction[0];
    int16_t places[CEL_SCANLINES];

    FOR_EACH_LANE (lane) {
        places[lane] = (int16_t)((origin + slant->ramp[lane]) |
                                 (slant->since[lane] | slant->until[lane]) >> 15);
        slant->since[lane] = (int16_t)(slant->since[lane] + CEL_SCANLINES);
        slant->until[lane] = (int16_t)(slant->until[lane] - CEL_SCANLINES);
    }
    add_to_pixel(pixel, places, direction);
    do
        add_to_pixel(++pixel, places, direction);
    while (--more > 0);
}

/* Empties `pixel` and carries the `windings` across it. Gives its weight, and that of what follows.
 */
static inline uint16_t
resolve(cel_crossings_t *restrict pixel, int16_t *restrict windings, bool even_odd,
        uint16_t *following)
{
    /* Above any sum of places, so that one sum holds both. */
    const uint16_t inside = PIXEL * (CEL_SCANLINES + 1);
    const int16_t inside_bits = even_odd ? 1 : -1;
    uint16_t sum = 0;

    FOR_EACH_LANE (lane) {
        int16_t before = windings[lane], after = (int16_t)(before + pixel->turns[lane]);
        int16_t first = pixel->first[lane], last = larger(pixel->last[lane], first),
                span = (int16_t)(last - first);
        /* The winding's integral from the first crossing to the last. */
        int16_t between = magnitude((int16_t)((after - (before & ~inside_bits)) * span -
                                              pixel->moment[lane] + pixel->turns[lane] * first));
        if (even_odd)
            between = smaller(between, magnitude((int16_t)(2 * span - between)));
        sum =
            (uint16_t)(sum + (first & all_bits_if(before & inside_bits)) + smaller(between, span) +
                       ((inside + PIXEL - last) & all_bits_if(after & inside_bits)));
        pixel->turns[lane] = pixel->moment[lane] = pixel->last[lane] = 0;
        pixel->first[lane] = PIXEL;
        windings[lane] = after;
    }
    *following = (uint16_t)(sum / inside * (256 / CEL_SCANLINES));
    return (uint16_t)((sum % inside + 4U) / (PIXEL * CEL_SCANLINES / 256));
}

#if CEL_HAVE_AVX2
#define LANES(array) (*(__m256i *)(void *)(array))

CEL_AVX2 static inline void
add_to_pixel_avx2(cel_crossings_t *pixel, __m256i places, __m256i direction)
{
    __m256i inside = _mm256_cmpeq_epi16(_mm256_srli_epi16(places, 7), _mm256_setzero_si256()),
            turn = _mm256_and_si256(direction, inside);

    LANES(pixel->turns) = _mm256_add_epi16(LANES(pixel->turns), turn);
    LANES(pixel->moment) = _mm256_add_epi16(LANES(pixel->moment), _mm256_mullo_epi16(turn, places));
    LANES(pixel->first) = _mm256_min_epu16(LANES(pixel->first), places);
    LANES(pixel->last) = _mm256_max_epi16(LANES(pixel->last), _mm256_and_si256(places, inside));
}

CEL_AVX2 static inline void
begin_slant_avx2(slant_t *slant, int16_t step, int16_t direction, int16_t first, int16_t end)
{
    const __m256i numbers = cel_load_avx2(lane_numbers);

    LANES(slant->ramp) =
        _mm256_srai_epi16(_mm256_mullo_epi16(numbers, _mm256_set1_epi16(step)), SHORT_BITS);
    LANES(slant->direction) = _mm256_set1_epi16(direction);
    LANES(slant->since) = _mm256_sub_epi16(numbers, _mm256_set1_epi16(first));
    LANES(slant->until) = _mm256_sub_epi16(_mm256_set1_epi16((int16_t)(end - 1)), numbers);
}

CEL_AVX2 static inline void
add_slant_avx2(slant_t *restrict slant, cel_crossings_t *restrict pixel, int16_t origin,
               ptrdiff_t more)
{
    const __m256i row = _mm256_set1_epi16(CEL_SCANLINES), direction = LANES(slant->direction);
    __m256i places = _mm256_or_si256(
        _mm256_add_epi16(_mm256_set1_epi16(origin), LANES(slant->ramp)),
        _mm256_srai_epi16(_mm256_or_si256(LANES(slant->since), LANES(slant->until)), 15));

    LANES(slant->since) = _mm256_add_epi16(LANES(slant->since), row);
    LANES(slant->until) = _mm256_sub_epi16(LANES(slant->until), row);
    add_to_pixel_avx2(pixel, places, direction);
    do
        add_to_pixel_avx2(++pixel, places = _mm256_sub_epi16(places, _mm256_set1_epi16(PIXEL)),
                          direction);
    while (--more > 0);
}

CEL_AVX2 static inline uint16_t
resolve_avx2(cel_crossings_t *restrict pixel, int16_t *restrict windings, bool even_odd,
             uint16_t *following)
{
    const __m256i zero = _mm256_setzero_si256(), whole = _mm256_set1_epi16(PIXEL),
                  one = _mm256_set1_epi16(1);
    const __m256i before = LANES(windings), turns = LANES(pixel->turns),
                  after = _mm256_add_epi16(before, turns), first = LANES(pixel->first),
                  last = _mm256_max_epi16(LANES(pixel->last), first),
                  span = _mm256_sub_epi16(last, first),
                  starts_outside =
                      _mm256_cmpeq_epi16(even_odd ? _mm256_and_si256(before, one) : before, zero),
                  ends_outside =
                      _mm256_cmpeq_epi16(even_odd ? _mm256_and_si256(after, one) : after, zero);
    __m256i between = _mm256_abs_epi16(_mm256_add_epi16(
        _mm256_mullo_epi16(
            even_odd ? _mm256_sub_epi16(after, _mm256_andnot_si256(one, before)) : after, span),
        _mm256_sub_epi16(_mm256_mullo_epi16(turns, first), LANES(pixel->moment))));

    if (even_odd)
        between = _mm256_min_epu16(
            between, _mm256_abs_epi16(_mm256_sub_epi16(_mm256_add_epi16(span, span), between)));
    __m256i sums = _mm256_sad_epu8(
        _mm256_add_epi16(_mm256_add_epi16(_mm256_andnot_si256(starts_outside, first),
                                          _mm256_min_epu16(between, span)),
                         _mm256_andnot_si256(ends_outside, _mm256_sub_epi16(whole, last))),
        zero);
    __m128i pair = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    LANES(pixel->turns) = LANES(pixel->moment) = LANES(pixel->last) = zero;
    LANES(pixel->first) = whole;
    LANES(windings) = after;
    *following = (uint16_t)(8 * __builtin_popcount(~(unsigned)_mm256_movemask_epi8(ends_outside)));
    return (uint16_t)(((unsigned)_mm_cvtsi128_si32(
                           _mm_add_epi32(pair, _mm_unpackhi_epi64(pair, pair))) +
                       4) /
                      8);
}
#endif

#endif
