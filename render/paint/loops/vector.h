/*
 * The compiler's vector types, as wide as the processor's, and the few operations that C has no
 * operator for. Those name an instruction on x86 and on Arm, and are otherwise said lane by
 * lane. No result may depend on the number of lanes.
 */
#ifndef CEL_PAINT_LOOPS_VECTOR_H
#define CEL_PAINT_LOOPS_VECTOR_H

#include "paint/loops/loops.h"

#include <string.h>

#if defined(CEL_WIDEST_VECTORS)
#define LANES 16
#define LOOP CEL_AVX512 static
#define X86(name) _mm512_##name
typedef __m512i native_t;
#elif defined(CEL_WIDE_VECTORS)
#define LANES 8
#define LOOP CEL_AVX2 static
#define X86(name) _mm256_##name
typedef __m256i native_t;
#else
#define LANES 4
#define LOOP static
#if CEL_HAVE_AVX2
#define X86(name) _mm_##name
typedef __m128i native_t;
#elif defined(__aarch64__)
#define NEON
#include <arm_neon.h>
#endif
#endif

#define VECTOR LOOP inline __attribute__((always_inline))

typedef float floats_t __attribute__((vector_size(4 * LANES)));
typedef int32_t ints_t __attribute__((vector_size(4 * LANES)));
typedef uint32_t words_t __attribute__((vector_size(4 * LANES)));
/* These have twice the lanes. */
typedef int16_t shorts_t __attribute__((vector_size(4 * LANES)));
typedef uint16_t halves_t __attribute__((vector_size(4 * LANES)));
typedef uint8_t bytes_t __attribute__((vector_size(4 * LANES)));

#if LANES == 16
#define EACH_LANE(of)                                                                              \
    of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7), of(8), of(9), of(10), of(11), of(12),  \
        of(13), of(14), of(15)
#elif LANES == 8
#define EACH_LANE(of) of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7)
#else
#define EACH_LANE(of) of(0), of(1), of(2), of(3)
#endif

VECTOR ints_t
lane_numbers(void)
{
#define NUMBER_OF(lane) (lane)
    return (ints_t){EACH_LANE(NUMBER_OF)};
}

VECTOR words_t
load(const void *from)
{
    words_t value;

    memcpy(&value, from, sizeof value);
    return value;
}

VECTOR void
store(void *to, words_t value)
{
    memcpy(to, &value, sizeof value);
}

VECTOR words_t
choose_words(ints_t holds, words_t yes, words_t no)
{
    return ((words_t)holds & yes) | (~(words_t)holds & no);
}

/* Lanes of `a` and then `b`, by constant numbers. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

/* Defines `name`(a, b) as an x86 instruction, as `neon`, or as `expression` of lane `i`. */
#ifdef X86
#define DEFINE_OPERATION(type, name, native, instruction, neon, expression)                        \
    VECTOR type name(type a, type b)                                                               \
    {                                                                                              \
        return (type)X86(instruction)((native)a, (native)b);                                       \
    }
#elif defined(NEON)
#define DEFINE_OPERATION(type, name, native, instruction, neon, expression)                        \
    VECTOR type name(type a, type b)                                                               \
    {                                                                                              \
        return (type)(neon);                                                                       \
    }
#else
#define DEFINE_OPERATION(type, name, native, instruction, neon, expression)                        \
    VECTOR type name(type a, type b)                                                               \
    {                                                                                              \
        for (size_t i = 0; i < sizeof a / sizeof a[0]; i++)                                        \
            a[i] = (__typeof__(a[0]))(expression);                                                 \
        return a;                                                                                  \
    }
#endif

/* Where `a` is not a number, these two give `b`. */
DEFINE_OPERATION(floats_t, lesser, floats_t, min_ps, vbslq_f32(vcltq_f32(a, b), a, b),
                 a[i] < b[i] ? a[i] : b[i])
DEFINE_OPERATION(floats_t, greater, floats_t, max_ps, vbslq_f32(vcgtq_f32(a, b), a, b),
                 a[i] > b[i] ? a[i] : b[i])
DEFINE_OPERATION(shorts_t, lesser_shorts, native_t, min_epi16, vminq_s16(a, b),
                 a[i] < b[i] ? a[i] : b[i])
DEFINE_OPERATION(shorts_t, greater_shorts, native_t, max_epi16, vmaxq_s16(a, b),
                 a[i] > b[i] ? a[i] : b[i])
DEFINE_OPERATION(halves_t, high_product, native_t, mulhi_epu16,
                 vuzp2q_u16((uint16x8_t)vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                            (uint16x8_t)vmull_high_u16(a, b)),
                 (uint32_t)a[i] * b[i] >> 16)
DEFINE_OPERATION(halves_t, capped_sum, native_t, adds_epu16, vqaddq_u16(a, b),
                 a[i] + b[i] < UINT16_MAX ? a[i] + b[i] : UINT16_MAX)
DEFINE_OPERATION(bytes_t, capped_bytes, native_t, adds_epu8, vqaddq_u8(a, b),
                 a[i] + b[i] < 255 ? a[i] + b[i] : 255)
/* Both are from 0 to 32767. */
DEFINE_OPERATION(ints_t, small_product, native_t, madd_epi16, vmulq_s32(a, b), a[i] * b[i])
#if LANES >= 8 || !defined(X86)
DEFINE_OPERATION(halves_t, lesser_halves, native_t, min_epu16, vminq_u16(a, b),
                 a[i] < b[i] ? a[i] : b[i])
#else
VECTOR halves_t
lesser_halves(halves_t a, halves_t b)
{
    return a - (halves_t)_mm_subs_epu16((native_t)a, (native_t)b);
}
#endif

/* (a · b + 2^14) >> 15, which SSE2 lacks. */
#if LANES >= 8 || defined(NEON)
#define HAS_ROUNDED_PRODUCT
DEFINE_OPERATION(halves_t, rounded_product, native_t, mulhrs_epi16,
                 vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b), 0)
#endif

VECTOR floats_t
square_root(floats_t value)
{
#ifdef X86
    return X86(sqrt_ps)(value);
#elif defined(NEON)
    return vsqrtq_f32(value);
#else
    for (int i = 0; i < LANES; i++)
        value[i] = sqrtf(value[i]);
    return value;
#endif
}

/* For values that an int holds. */
VECTOR floats_t
round_down(floats_t value)
{
#if LANES == 16
    return _mm512_floor_ps(value);
#elif LANES == 8
    return _mm256_floor_ps(value);
#elif defined(NEON)
    return vrndmq_f32(value);
#else
    const ints_t whole = __builtin_convertvector(value, ints_t);
    return __builtin_convertvector(whole + (__builtin_convertvector(whole, floats_t) > value),
                                   floats_t);
#endif
}

/* A bit for each lane of a comparison. */
VECTOR unsigned
lanes_of(ints_t holds)
{
#if LANES == 16
    return _mm512_movepi32_mask((native_t)holds);
#elif defined(X86)
    return (unsigned)X86(movemask_ps)((floats_t)holds);
#elif defined(NEON)
    return (unsigned)vaddvq_s32(holds & (ints_t){1, 2, 4, 8});
#else
    unsigned bits = 0;
    for (int i = 0; i < LANES; i++)
        bits |= (unsigned)holds[i] & 1U << i;
    return bits;
#endif
}

#if LANES <= 8
/* The sum of lanes that are each below 256. */
VECTOR unsigned
sum_small(shorts_t value)
{
#ifdef X86
    ints_t sums = (ints_t)X86(sad_epu8)((native_t)value, (native_t){0});
#if LANES == 8
    __m128i pair = _mm_add_epi32(_mm256_castsi256_si128((native_t)sums),
                                 _mm256_extracti128_si256((native_t)sums, 1));
#else
    __m128i pair = (native_t)sums;
#endif
    return (unsigned)_mm_cvtsi128_si32(_mm_add_epi32(pair, _mm_unpackhi_epi64(pair, pair)));
#elif defined(NEON)
    return (unsigned)vaddvq_s16(value);
#else
    unsigned sum = 0;
    for (int i = 0; i < 2 * LANES; i++)
        sum += (unsigned)value[i];
    return sum;
#endif
}

/* How many lanes of a comparison hold. */
VECTOR unsigned
count_shorts(shorts_t holds)
{
#if LANES == 8
    return (unsigned)__builtin_popcount((unsigned)_mm256_movemask_epi8((native_t)holds)) / 2;
#else
    return sum_small(-holds);
#endif
}

VECTOR halves_t
load_bytes(const uint8_t *bytes)
{
#if LANES == 8
    return (halves_t)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)bytes));
#else
    uint64_t __attribute__((vector_size(16))) eight = {0};
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    eight[0] = word;
    return (halves_t)SHUFFLE((bytes_t)eight, (bytes_t){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21,
                             6, 22, 7, 23);
#endif
}

/* One weight for each pixel, in both of its halves. */
VECTOR halves_t
load_weights(const uint16_t *weights)
{
#if LANES == 8
    const words_t pairs = (words_t){0, 1, 2, 3, 4, 5, 6, 7} * 0x02020202 + 0x01000100;
    return (halves_t)_mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)weights)), (native_t)pairs);
#elif defined(X86)
    native_t four = _mm_loadl_epi64((const void *)weights);
    return (halves_t)_mm_unpacklo_epi16(four, four);
#elif defined(NEON)
    const uint16x8_t four = vcombine_u16(vld1_u16(weights), vdup_n_u16(0));
    return vzip1q_u16(four, four);
#else
    return (halves_t)((words_t){weights[0], weights[1], weights[2], weights[3]} * 0x10001);
#endif
}

#endif

/* The high half of each word, in both of its halves. */
VECTOR halves_t
spread_high(halves_t value)
{
#if LANES >= 8
    const words_t pairs = ((words_t)lane_numbers() & 3) * 0x04040404 + 0x03020302;
    return (halves_t)X86(shuffle_epi8)((native_t)value, (native_t)pairs);
#elif defined(X86)
    return (halves_t)_mm_shufflehi_epi16(_mm_shufflelo_epi16((native_t)value, 0xf5), 0xf5);
#else
    return SHUFFLE(value, value, 1, 1, 3, 3, 5, 5, 7, 7);
#endif
}

/* Compilers would pick each lane out of the register, which is slower than loading it. */
#define KEEP_IN_MEMORY(array) __asm__("" : "+m"(array))

/* The word at each index, and the one after it. Plain loads beat the gather instructions here. */
VECTOR void
gather_pairs(const uint32_t *words, ints_t indices, words_t *first, words_t *second)
{
    uint32_t index[LANES];

    store(index, (words_t)indices);
    KEEP_IN_MEMORY(index);
#ifdef X86
#define TWO_PAIRS(i)                                                                               \
    _mm_loadh_pi(_mm_castsi128_ps(_mm_loadl_epi64((const void *)(words + index[i]))),              \
                 (const void *)(words + index[(i) + 1]))
#if LANES == 16
#define EIGHT_PAIRS(i)                                                                             \
    _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_set_m128(TWO_PAIRS((i) + 4), TWO_PAIRS(i))),  \
                       _mm256_set_m128(TWO_PAIRS((i) + 12), TWO_PAIRS((i) + 8)), 1)
    floats_t a = EIGHT_PAIRS(0), b = EIGHT_PAIRS(2);
#elif LANES == 8
    floats_t a = _mm256_set_m128(TWO_PAIRS(4), TWO_PAIRS(0)),
             b = _mm256_set_m128(TWO_PAIRS(6), TWO_PAIRS(2));
#else
    floats_t a = TWO_PAIRS(0), b = TWO_PAIRS(2);
#endif
    *first = (words_t)X86(shuffle_ps)(a, b, 0x88);
    *second = (words_t)X86(shuffle_ps)(a, b, 0xdd);
#elif defined(NEON)
    const words_t a = vcombine_u32(vld1_u32(words + index[0]), vld1_u32(words + index[1])),
                  b = vcombine_u32(vld1_u32(words + index[2]), vld1_u32(words + index[3]));
    *first = vuzp1q_u32(a, b);
    *second = vuzp2q_u32(a, b);
#else
    *first = (words_t){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
    words++;
    *second = (words_t){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
#endif
}

/*
 * For the end of a row, where `count` may be under LANES. Narrow vectors run over it, as far as
 * CEL_OVERRUN allows, and the widest are masked. Only store_first() keeps the pixels past the end.
 */
#if LANES == 16
#define FIRST_LANES(count) ((__mmask16)_bzhi_u32(0xffff, (unsigned)(count)))

VECTOR words_t
load_first(const uint32_t *pixels, int count)
{
    return count < LANES ? (words_t)_mm512_maskz_loadu_epi32(FIRST_LANES(count), pixels)
                         : load(pixels);
}

VECTOR void
store_first(uint32_t *pixels, int count, words_t value)
{
    if (count < LANES)
        _mm512_mask_storeu_epi32(pixels, FIRST_LANES(count), (native_t)value);
    else
        store(pixels, value);
}

VECTOR halves_t
load_first_weights(const uint16_t *weights, int count)
{
    __m256i some = count < LANES ? _mm256_maskz_loadu_epi16(FIRST_LANES(count), weights)
                                 : cel_load_avx2(weights);

    return (halves_t)_mm512_permutexvar_epi16((native_t)(lane_numbers() * 0x10001),
                                              _mm512_zextsi256_si512(some));
}
#else
#define load_first(pixels, count) load(pixels)
#define load_first_weights(weights, count) load_weights(weights)

VECTOR void
store_first(uint32_t *pixels, int count, words_t value)
{
    if (__builtin_expect(count < LANES, 0))
        value = choose_words(lane_numbers() < count, value, load(pixels));
    store(pixels, value);
}
#endif

/* Whether pick_near() can take these offsets. Narrow vectors cannot be shuffled by a variable. */
VECTOR bool
are_near(ints_t offsets)
{
    return !lanes_of(LANES > 4 ? (offsets & -2 * LANES) != 0 : offsets != lane_numbers());
}

#if LANES > 4
/* The lanes of `low` and then `high` at `offsets`. */
VECTOR words_t
pick(words_t low, words_t high, ints_t offsets)
{
#if LANES == 16
    return (words_t)_mm512_permutex2var_epi32((native_t)low, (native_t)offsets, (native_t)high);
#else
    return (words_t)_mm256_blendv_ps(_mm256_permutevar8x32_ps((floats_t)low, (native_t)offsets),
                                     _mm256_permutevar8x32_ps((floats_t)high, (native_t)offsets),
                                     (floats_t)(offsets << 28));
#endif
}

/* It reads only `count` words. */
VECTOR words_t
load_exactly(const uint32_t *words, int count)
{
#if LANES == 16
    return load_first(words, count);
#else
    return (words_t)_mm256_maskload_epi32((const int *)words, (native_t)(lane_numbers() < count));
#endif
}
#endif

/* The words at `offsets`. It may read two vectors. */
VECTOR words_t
pick_near(const uint32_t *words, ints_t offsets)
{
#if LANES > 4
    return pick(load(words), load(words + LANES), offsets);
#else
    (void)offsets;
    return load(words);
#endif
}

/* Nothing below names an instruction. */

VECTOR words_t
gather(const uint32_t *words, ints_t indices)
{
    uint32_t index[LANES];

    store(index, (words_t)indices);
    KEEP_IN_MEMORY(index);
#define WORD_OF(lane) words[index[lane]]
    return (words_t){EACH_LANE(WORD_OF)};
}

VECTOR floats_t
choose(ints_t holds, floats_t yes, floats_t no)
{
    return (floats_t)choose_words(holds, (words_t)yes, (words_t)no);
}

VECTOR floats_t
all(float value)
{
    return value - (floats_t){0};
}

VECTOR floats_t
clamp(floats_t value, float low, float high)
{
    return lesser(greater(value, all(low)), all(high));
}

VECTOR floats_t
magnitude(floats_t value)
{
    return (floats_t)((ints_t)value & INT32_MAX);
}

VECTOR floats_t
to_floats(ints_t value)
{
    return __builtin_convertvector(value, floats_t);
}

/* It rounds towards zero. */
VECTOR ints_t
to_ints(floats_t value)
{
    return __builtin_convertvector(value, ints_t);
}

#endif
