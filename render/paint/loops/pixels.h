/* A vector of pixels, taken apart for arithmetic in integers or in floats. */
#ifndef CEL_PAINT_LOOPS_PIXELS_H
#define CEL_PAINT_LOOPS_PIXELS_H

#include "paint/loops/vector.h"

/* 16 bits to a channel: blue and red, then green and alpha. */
typedef struct pairs {
    halves_t even, odd;
} pairs_t;

VECTOR pairs_t
split(words_t pixels)
{
    return (pairs_t){(halves_t)pixels & 255, (halves_t)pixels >> 8};
}

VECTOR words_t
join(pairs_t pixels)
{
    return (words_t)(pixels.even | pixels.odd << 8);
}

VECTOR halves_t
in_both_halves(ints_t value)
{
    return (halves_t)(value | value << 16);
}

VECTOR void
store_as_weights(uint16_t *weights, ints_t values)
{
    typedef uint16_t narrow_t __attribute__((vector_size(2 * LANES)));
    const narrow_t narrow = __builtin_convertvector(values, narrow_t);

    memcpy(weights, &narrow, sizeof narrow);
}

VECTOR halves_t
fade_channels(halves_t channels, halves_t weight)
{
#ifdef HAS_ROUNDED_PRODUCT
    return rounded_product(channels << 7, weight);
#else
    return (channels * weight + 128) >> 8;
#endif
}

VECTOR pairs_t
fade(pairs_t color, halves_t weight)
{
    return (pairs_t){fade_channels(color.even, weight), fade_channels(color.odd, weight)};
}

/* A weight that is known to be under 256 can be shifted once for all the channels. */
VECTOR halves_t
channels_between(halves_t from, halves_t to, halves_t weight, bool is_partial)
{
#ifdef HAS_ROUNDED_PRODUCT
    return from + (is_partial ? rounded_product(to - from, weight << 7)
                              : rounded_product((to - from) << 7, weight));
#else
    (void)is_partial;
    /* This wraps to the same 16 bits as the sum of two products. */
    return ((from << 8 | 128) + (to - from) * weight) >> 8;
#endif
}

VECTOR pairs_t
between(pairs_t from, pairs_t to, halves_t weight)
{
    return (pairs_t){channels_between(from.even, to.even, weight, false),
                     channels_between(from.odd, to.odd, weight, false)};
}

/* The same for a weight under 256. */
VECTOR pairs_t
partway(pairs_t from, pairs_t to, halves_t weight)
{
    return (pairs_t){channels_between(from.even, to.even, weight, true),
                     channels_between(from.odd, to.odd, weight, true)};
}

/* The nearest whole number, for at most 255 · 255. */
VECTOR halves_t
divide_by_255(halves_t value)
{
    return high_product(value + 128, (halves_t){0} + 257);
}

VECTOR words_t
over(pairs_t source, words_t backdrop)
{
    pairs_t below = split(backdrop);
    halves_t rest = spread_high(source.odd) ^ 255;

    return join((pairs_t){source.even + divide_by_255(below.even * rest),
                          source.odd + divide_by_255(below.odd * rest)});
}

/* From 0 to 255. */
typedef struct channels {
    floats_t alpha, rgb[3];
} channels_t;

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_COLOR(i) _Pragma("GCC unroll 3") for (int i = 0; (i) < 3; (i)++)

VECTOR channels_t
unpack(words_t pixels)
{
    return (channels_t){to_floats((ints_t)(pixels >> 24)),
                        {to_floats((ints_t)(pixels >> 16 & 255)),
                         to_floats((ints_t)(pixels >> 8 & 255)),
                         to_floats((ints_t)(pixels & 255))}};
}

VECTOR words_t
pack(channels_t color)
{
    words_t pixels = (words_t)to_ints(color.alpha + 0.5F);

    FOR_EACH_COLOR (i)
        pixels = pixels << 8 | (words_t)to_ints(color.rgb[i] + 0.5F);
    return pixels;
}

/* For arithmetic that may leave the range of premultiplied colours. */
VECTOR words_t
pack_clamped(channels_t color)
{
    color.alpha = clamp(color.alpha, 0, 255);
    FOR_EACH_COLOR (i)
        color.rgb[i] = lesser(greater(color.rgb[i], all(0)), color.alpha);
    return pack(color);
}

#endif
