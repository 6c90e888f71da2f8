#include "golden/compare.h"
#include "image/cpu.h"

#if CEL_HAVE_AVX2
/* Returns how many pixels it did. */
CEL_AVX2 static size_t
measure_avx2(uint8_t *deltas, const uint8_t *first, const uint8_t *second, size_t count)
{
    const __m256i low_bytes = _mm256_set1_epi32(0x0c080400);
    size_t i = 0;

    for (; i + 8 <= count; i += 8) {
        __m256i a = cel_load_avx2(first + 4 * i), b = cel_load_avx2(second + 4 * i);
        __m256i is_hidden = _mm256_cmpeq_epi32(_mm256_srli_epi32(_mm256_min_epu8(a, b), 24),
                                               _mm256_setzero_si256());
        __m256i delta =
            _mm256_andnot_si256(_mm256_srli_epi32(is_hidden, 8), cel_distance_avx2(a, b));
        delta = _mm256_max_epu8(delta, _mm256_srli_epi32(delta, 16));
        delta = _mm256_shuffle_epi8(_mm256_max_epu8(delta, _mm256_srli_epi32(delta, 8)), low_bytes);
        _mm_storel_epi64(
            (void *)(deltas + i),
            _mm_unpacklo_epi32(_mm256_castsi256_si128(delta), _mm256_extracti128_si256(delta, 1)));
    }
    return i;
}
#endif

void
cel_measure_deltas(cel_pixel_run_t *run)
{
    const uint8_t *first = run->expected, *second = run->actual;
    uint8_t *deltas = run->deltas;
    size_t count = run->count;

    for (size_t i = CEL_IF_AVX2(run->avx2, measure_avx2(deltas, first, second, count)); i < count;
         i++) {
        const uint8_t *a = first + 4 * i, *b = second + 4 * i;
        int largest = 0;
        for (int channel = a[3] && b[3] ? 0 : 3; channel < 4; channel++) {
            int delta = abs(a[channel] - b[channel]);
            largest = delta > largest ? delta : largest;
        }
        deltas[i] = (uint8_t)largest;
    }
}

static int
sample_of(const uint8_t *levels, const uint16_t *deep, size_t index)
{
    return deep ? deep[index] : 257 * levels[index];
}

void
cel_measure_deep_deltas(cel_pixel_run_t *run, const uint16_t *expected, const uint16_t *actual)
{
    for (size_t i = 0; i < run->count; i++) {
        size_t alpha = 4 * i + 3;
        bool shows =
            sample_of(run->expected, expected, alpha) && sample_of(run->actual, actual, alpha);
        int largest = 0;
        for (size_t at = shows ? 4 * i : alpha; at <= alpha; at++) {
            int delta =
                abs(sample_of(run->expected, expected, at) - sample_of(run->actual, actual, at));
            largest = delta > largest ? delta : largest;
        }
        run->deltas[i] = (uint8_t)((largest + 256) / 257);
    }
}
