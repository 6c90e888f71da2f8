#include "image/png-filter.h"

#include "image/png-predict.h"

static uint8_t
predict(cel_png_filter_t filter, int left, int above, int corner)
{
    int to_left = abs(above - corner), to_above = abs(left - corner),
        to_corner = abs(left + above - 2 * corner);

    switch (filter) {
    case CEL_PNG_SUB:
        return (uint8_t)left;
    case CEL_PNG_UP:
        return (uint8_t)above;
    case CEL_PNG_AVERAGE:
        return (uint8_t)((left + above) / 2);
    case CEL_PNG_PAETH:
        return (uint8_t)(to_left <= to_above && to_left <= to_corner ? left
                         : to_above <= to_corner                     ? above
                                                                     : corner);
    case CEL_PNG_NONE:
        break;
    }
    return 0;
}

#if CEL_HAVE_AVX2
/* The vector loops return how many pixels they did. */
CEL_AVX2 static size_t
count_opaque_avx2(const uint8_t *pixels, size_t count)
{
    const __m256i alpha = _mm256_set1_epi32(~0xffffff);
    size_t i = 0;

    while (i + 16 <= count &&
           _mm256_testc_si256(
               _mm256_and_si256(cel_load_avx2(pixels + 4 * i), cel_load_avx2(pixels + 4 * i + 32)),
               alpha))
        i += 16;
    return i;
}

CEL_AVX2 static __m256i
predict_eight(cel_png_filter_t filter, const uint8_t *row, const uint8_t *above)
{
    switch (filter) {
    case CEL_PNG_SUB:
        return cel_load_avx2(row - 4);
    case CEL_PNG_UP:
        return cel_load_avx2(above);
    case CEL_PNG_AVERAGE:
        return cel_png_average_eight(cel_load_avx2(row - 4), cel_load_avx2(above));
    case CEL_PNG_PAETH:
        return cel_png_paeth_eight(cel_load_avx2(row - 4), cel_load_avx2(above),
                                   cel_load_avx2(above - 4));
    case CEL_PNG_NONE:
        break;
    }
    return _mm256_setzero_si256();
}

CEL_AVX2 static __m256i
drop_alpha(__m256i pixels)
{
    const __m128i order = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);

    return _mm256_permutevar8x32_epi32(
        _mm256_shuffle_epi8(pixels, _mm256_broadcastsi128_si256(order)),
        _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
}

/* Starts at the second pixel, and stops where a store of 32 bytes would pass the row's end. */
CEL_AVX2 static size_t
filter_avx2(cel_png_filter_t filter, const uint8_t *row, const uint8_t *above, size_t width,
            size_t channels, uint8_t *out)
{
    size_t x = 1;

    for (; channels * x + 32 <= channels * width; x += 8) {
        __m256i rest = _mm256_sub_epi8(cel_load_avx2(row + 4 * x),
                                       predict_eight(filter, row + 4 * x, above + 4 * x));
        _mm256_storeu_si256((void *)(out + channels * x), channels == 3 ? drop_alpha(rest) : rest);
    }
    return x - 1;
}
#endif

static bool
is_opaque(const cel_image_t *image, bool avx2)
{
    size_t count = cel_image_bytes(image) / 4,
           i = CEL_IF_AVX2(avx2, count_opaque_avx2(image->pixels, count));

    while (i < count && image->pixels[4 * i + 3] == 255)
        i++;
    return i == count;
}

cel_png_rows_t
cel_png_rows(const cel_image_t *image, bool keep_alpha)
{
    bool avx2 = cel_use_avx2();
    int channels = keep_alpha || !is_opaque(image, avx2) ? 4 : 3;

    return (cel_png_rows_t){image, channels, 1 + (size_t)channels * (size_t)image->width, avx2};
}

void
cel_png_filter_row(const cel_png_rows_t *rows, int y, cel_png_filter_t filter, uint8_t *out)
{
    size_t width = (size_t)rows->image->width, channels = (size_t)rows->channels;
    const uint8_t *row = cel_image_at(rows->image, 0, y), *above = y > 0 ? row - 4 * width : row;

    /* The top row has only its left to predict from. */
    if (y == 0 && filter != CEL_PNG_NONE)
        filter = CEL_PNG_SUB;
    *out++ = (uint8_t)filter;
    for (size_t c = 0; c < channels; c++)
        out[c] = (uint8_t)(row[c] - predict(filter, 0, above[c], 0));
    for (size_t x =
             1 + CEL_IF_AVX2(rows->avx2, filter_avx2(filter, row, above, width, channels, out));
         x < width; x++) {
        for (size_t c = 0, i = 4 * x; c < channels; c++, i++)
            out[channels * x + c] =
                (uint8_t)(row[i] - predict(filter, row[i - 4], above[i], above[i - 4]));
    }
}
