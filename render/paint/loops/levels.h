/* Coverage in bytes, as glyphs' masks have it. */
#ifndef CEL_PAINT_LOOPS_LEVELS_H
#define CEL_PAINT_LOOPS_LEVELS_H

#include "paint/loops/pixels.h"

typedef uint8_t levels_t __attribute__((vector_size(CEL_LEVELS_AT_ONCE), aligned(1), may_alias));

VECTOR levels_t
capped_levels(levels_t a, levels_t b)
{
#ifdef X86
    return (levels_t)_mm_adds_epu8((__m128i)a, (__m128i)b);
#else
    return (a + b) | (levels_t)(a + b < a);
#endif
}

LOOP void
add_levels(uint8_t *restrict sums, size_t stride, const cel_levels_t *shared)
{
    typedef int8_t numbers_t __attribute__((vector_size(CEL_LEVELS_AT_ONCE)));
    const numbers_t numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const cel_levels_t levels = *shared;

    for (int x = 0; x < levels.width; x += CEL_LEVELS_AT_ONCE) {
        const int rest = levels.width - x;
        const levels_t kept =
            (levels_t)(numbers < (int8_t)(rest < CEL_LEVELS_AT_ONCE ? rest : CEL_LEVELS_AT_ONCE));
        const uint8_t *from = levels.first + x;
        uint8_t *to = sums + x;
        for (int y = 0; y < levels.height; y++, from += levels.stride, to += stride)
            *(levels_t *)to = capped_levels(*(levels_t *)to, *(const levels_t *)from & kept);
    }
}

/* One weight for each pixel, in both of its halves. */
VECTOR halves_t
load_levels(const uint8_t *levels)
{
#if LANES == 16
    const halves_t level =
        in_both_halves((ints_t)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)levels)));
#elif LANES == 8
    const words_t pairs = (words_t){0, 1, 2, 3, 4, 5, 6, 7} * 0x00010001 + 0x80008000;
    const halves_t level = (halves_t)_mm256_shuffle_epi8(
        _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)levels)), (native_t)pairs);
#elif defined(X86)
    const native_t eight = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)levels), (native_t){0});
    const halves_t level = (halves_t)_mm_unpacklo_epi16(eight, eight);
#else
    const halves_t level =
        (halves_t)((words_t){levels[0], levels[1], levels[2], levels[3]} * 0x10001);
#endif
    return level + (level >> 7);
}

VECTOR void
level_rows_over(uint32_t *restrict pixels, size_t stride, cel_levels_t levels, uint32_t color,
                uint16_t thickening)
{
    const pairs_t source = split((words_t){0} + color);

    for (int y = 0; y < levels.height; y++, pixels += stride, levels.first += levels.stride) {
        for (int start = 0; start < levels.width; start += CEL_LEVELS_AT_ONCE) {
            uint64_t halves[2];
            memcpy(halves, levels.first + start, sizeof halves);
            if (LANES < 16 && (halves[0] | halves[1]) == 0)
                continue;
#pragma GCC unroll 4
            for (int x = 0; x < CEL_LEVELS_AT_ONCE; x += LANES) {
                halves_t weight = load_levels(levels.first + start + x);
                if (thickening)
                    weight += high_product(weight * (256 - weight), (halves_t){0} + thickening);
                store(pixels + start + x, over(fade(source, weight), load(pixels + start + x)));
            }
        }
    }
}

LOOP void
levels_over(uint32_t *pixels, size_t stride, const cel_levels_t *levels, uint32_t color,
            uint16_t thickening)
{
    if (thickening)
        level_rows_over(pixels, stride, *levels, color, thickening);
    else
        level_rows_over(pixels, stride, *levels, color, 0);
}

#endif
