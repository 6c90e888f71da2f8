/* The choice between a vector loop and its portable twin, which gives the same bytes. */
#ifndef CEL_IMAGE_CPU_H
#define CEL_IMAGE_CPU_H

#include "base/system/system.h"

#include <stdbool.h>
#include <stdlib.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define CEL_HAVE_AVX2 1
#define CEL_AVX2 __attribute__((target("avx2,bmi,bmi2")))
/* These versions have a separate feature for the width. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ < 22
#define CEL_AVX512                                                                                 \
    __attribute__((target("avx2,bmi,bmi2,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,evex512")))
#else
#define CEL_AVX512                                                                                 \
    __attribute__((target("avx2,bmi,bmi2,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi")))
#endif
/* The value of a call that only exists with AVX2, or else 0. */
#define CEL_IF_AVX2(avx2, call) ((avx2) ? (call) : 0)
#include <immintrin.h>

CEL_AVX2 static inline __m256i
cel_load_avx2(const void *bytes)
{
    return _mm256_loadu_si256(bytes);
}

/* How far apart each pair of bytes is. */
CEL_AVX2 static inline __m256i
cel_distance_avx2(__m256i a, __m256i b)
{
    return _mm256_sub_epi8(_mm256_max_epu8(a, b), _mm256_min_epu8(a, b));
}
#else
#define CEL_HAVE_AVX2 0
#define CEL_IF_AVX2(avx2, call) ((void)(avx2), 0)
#endif

/* It reads the environment, so ask once for an image rather than for each row. */
static inline bool
cel_use_avx2(void)
{
    return cel_system_has_avx2() && !cel_system_variable("CELTREE_NO_SIMD");
}

#endif
