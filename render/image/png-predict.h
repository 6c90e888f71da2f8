/* PNG's predictions for eight pixels at once. */
#ifndef CEL_IMAGE_PNG_PREDICT_H
#define CEL_IMAGE_PNG_PREDICT_H

#include "image/cpu.h"

#if CEL_HAVE_AVX2
CEL_AVX2 static inline __m256i
cel_png_average_eight(__m256i left, __m256i above)
{
    __m256i rounded_up = _mm256_and_si256(_mm256_xor_si256(left, above), _mm256_set1_epi8(1));

    return _mm256_sub_epi8(_mm256_avg_epu8(left, above), rounded_up);
}

CEL_AVX2 static inline __m256i
cel_png_at_most(__m256i a, __m256i b)
{
    return _mm256_cmpeq_epi8(_mm256_min_epu8(a, b), a);
}

/* The corner can only win when it lies between the others, so bytes are wide enough. */
CEL_AVX2 static inline __m256i
cel_png_paeth_eight(__m256i left, __m256i above, __m256i corner)
{
    __m256i to_left = cel_distance_avx2(above, corner), to_above = cel_distance_avx2(left, corner);
    __m256i same_side =
        _mm256_cmpeq_epi8(cel_png_at_most(left, corner), cel_png_at_most(above, corner));
    __m256i to_corner = _mm256_or_si256(same_side, cel_distance_avx2(to_left, to_above));
    __m256i nearer = _mm256_blendv_epi8(above, left, cel_png_at_most(to_left, to_above));

    return _mm256_blendv_epi8(corner, nearer,
                              cel_png_at_most(_mm256_min_epu8(to_left, to_above), to_corner));
}
#endif

#endif
