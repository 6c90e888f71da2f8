#include "image/convert.h"

#include "image/cpu.h"

static uint32_t
multiply(uint32_t colour, uint32_t alpha)
{
    return (colour * alpha + 127) / 255;
}

static uint8_t
divide(uint32_t colour, uint32_t alpha)
{
    if (alpha == 0 || colour >= alpha)
        return alpha ? 255 : 0;
    return (uint8_t)(alpha == 255 ? colour : (colour * 255 + alpha / 2) / alpha);
}

#if CEL_HAVE_AVX2
CEL_AVX2 static __m256i
swap_red_and_blue(__m256i pixels)
{
    const __m128i order = _mm_setr_epi8(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);

    return _mm256_shuffle_epi8(pixels, _mm256_broadcastsi128_si256(order));
}

/* Four pixels of 16-bit channels. */
CEL_AVX2 static __m256i
multiply_four(__m256i pixels)
{
    __m256i alpha = _mm256_shufflehi_epi16(_mm256_shufflelo_epi16(pixels, 0xff), 0xff);
    __m256i factor = _mm256_blend_epi16(alpha, _mm256_set1_epi16(255), 0x88);
    __m256i product = _mm256_add_epi16(_mm256_mullo_epi16(pixels, factor), _mm256_set1_epi16(128));

    return _mm256_mulhi_epu16(product, _mm256_set1_epi16(257));
}

/* The vector loops return how many pixels they did. */
CEL_AVX2 static size_t
premultiply_avx2(uint32_t *argb, const uint8_t *rgba, size_t count)
{
    const __m256i zero = _mm256_setzero_si256();
    size_t i = 0;

    for (; i + 8 <= count; i += 8) {
        __m256i pixels = swap_red_and_blue(cel_load_avx2(rgba + 4 * i));
        _mm256_storeu_si256((void *)(argb + i),
                            _mm256_packus_epi16(multiply_four(_mm256_unpacklo_epi8(pixels, zero)),
                                                multiply_four(_mm256_unpackhi_epi8(pixels, zero))));
    }
    return i;
}

CEL_AVX2 static __m256i
divide_eight(__m256i pixels)
{
    const __m256i byte = _mm256_set1_epi32(255);
    __m256i alpha = _mm256_srli_epi32(pixels, 24), result = _mm256_slli_epi32(alpha, 24);
    __m256 inverse = _mm256_div_ps(_mm256_set1_ps(255),
                                   _mm256_max_ps(_mm256_cvtepi32_ps(alpha), _mm256_set1_ps(1)));

    for (int shift = 0; shift < 24; shift += 8) {
        __m256i colour =
            _mm256_min_epi32(_mm256_and_si256(_mm256_srli_epi32(pixels, shift), byte), alpha);
        /* The extra thousandth outweighs float's error, and no quotient is that near to a half. */
        __m256 quotient = _mm256_add_ps(_mm256_mul_ps(_mm256_cvtepi32_ps(colour), inverse),
                                        _mm256_set1_ps(0.501F));
        result = _mm256_or_si256(result, _mm256_slli_epi32(_mm256_cvttps_epi32(quotient), shift));
    }
    return result;
}

CEL_AVX2 static size_t
unpremultiply_avx2(uint8_t *rgba, const uint32_t *argb, size_t count)
{
    const __m256i alpha = _mm256_set1_epi32(~0xffffff);
    size_t i = 0;

    for (; i + 8 <= count; i += 8) {
        __m256i pixels = swap_red_and_blue(cel_load_avx2(argb + i));
        bool is_plain = _mm256_testc_si256(pixels, alpha) || _mm256_testz_si256(pixels, pixels);
        _mm256_storeu_si256((void *)(rgba + 4 * i), is_plain ? pixels : divide_eight(pixels));
    }
    return i;
}
#endif

void
cel_premultiply(uint32_t *argb, const uint8_t *rgba, size_t count, bool avx2)
{
    for (size_t i = CEL_IF_AVX2(avx2, premultiply_avx2(argb, rgba, count)); i < count; i++) {
        const uint8_t *pixel = rgba + 4 * i;
        uint32_t alpha = pixel[3];
        argb[i] = alpha << 24 | multiply(pixel[0], alpha) << 16 | multiply(pixel[1], alpha) << 8 |
                  multiply(pixel[2], alpha);
    }
}

void
cel_unpremultiply(uint8_t *rgba, const uint32_t *argb, size_t count, bool avx2)
{
    for (size_t i = CEL_IF_AVX2(avx2, unpremultiply_avx2(rgba, argb, count)); i < count; i++) {
        uint32_t pixel = argb[i], alpha = pixel >> 24;
        rgba[4 * i] = divide(pixel >> 16 & 255, alpha);
        rgba[4 * i + 1] = divide(pixel >> 8 & 255, alpha);
        rgba[4 * i + 2] = divide(pixel & 255, alpha);
        rgba[4 * i + 3] = (uint8_t)alpha;
    }
}
