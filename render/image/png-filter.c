#include "image/png-filter.h"

#include "image/png-predict.h"

/* Four pixels, which SSE2 and NEON both hold. */
typedef uint8_t bytes_t __attribute__((vector_size(16)));
typedef uint64_t pairs_t __attribute__((vector_size(16)));

static bytes_t
choose(bytes_t holds, bytes_t yes, bytes_t no)
{
    return (holds & yes) | (~holds & no);
}

static bytes_t
distance(bytes_t a, bytes_t b)
{
    return choose((bytes_t)(a <= b), b - a, a - b);
}

/* The corner can only win when it lies between the others, so bytes are wide enough. */
static bytes_t
paeth(bytes_t left, bytes_t above, bytes_t corner)
{
    const bytes_t to_left = distance(above, corner), to_above = distance(left, corner),
                  to_corner = (bytes_t)((left <= corner) == (above <= corner)) |
                              distance(to_left, to_above);

    return choose((bytes_t)((to_left <= to_corner) | (to_above <= to_corner)),
                  choose((bytes_t)(to_left <= to_above), left, above), corner);
}

static bytes_t
load(const uint8_t *pixels)
{
    bytes_t four;

    memcpy(&four, pixels, sizeof four);
    return four;
}

static inline bytes_t
predict(cel_png_filter_t filter, const uint8_t *row, const uint8_t *above)
{
    switch (filter) {
    case CEL_PNG_SUB:
        return load(row - 4);
    case CEL_PNG_UP:
        return load(above);
    case CEL_PNG_AVERAGE:
        return (load(row - 4) & load(above)) + ((load(row - 4) ^ load(above)) >> 1);
    case CEL_PNG_PAETH:
        return paeth(load(row - 4), load(above), load(above - 4));
    case CEL_PNG_NONE:
        break;
    }
    return (bytes_t){0};
}

/* It reads the pixel before them too, and may write 16 bytes. */
static inline void
filter_four(cel_png_filter_t filter, const uint8_t *row, const uint8_t *above, size_t channels,
            uint8_t *out)
{
    pairs_t pairs = (pairs_t)(load(row) - predict(filter, row, above));

    if (channels == 3)
        pairs = (pairs & 0xffffff) | (pairs >> 8 & 0xffffff000000);
    const uint64_t first = pairs[0], second = pairs[1];
    memcpy(out, &first, sizeof first);
    memcpy(out + 2 * channels, &second, sizeof second);
}

/* Up to four pixels from `x`, at either end of a row. */
static void
filter_few(cel_png_filter_t filter, const uint8_t *row, const uint8_t *above, size_t x,
           size_t count, size_t channels, uint8_t *out)
{
    const size_t before = x > 0;
    uint8_t copies[2][4 + sizeof(bytes_t)] = {0}, filtered[sizeof(bytes_t)];

    memcpy(copies[0] + 4 - 4 * before, row + 4 * (x - before), 4 * (count + before));
    memcpy(copies[1] + 4 - 4 * before, above + 4 * (x - before), 4 * (count + before));
    filter_four(filter, copies[0] + 4, copies[1] + 4, channels, filtered);
    memcpy(out + channels * x, filtered, channels * count);
}

#if CEL_HAVE_AVX2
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

/* Starts at the second pixel, and stops where a store of 32 bytes would pass the row's end. Gives
 * how many it did. */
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

cel_png_rows_t
cel_png_rows(const cel_image_t *image, bool keep_alpha)
{
    bool avx2 = cel_use_avx2();
    int channels = keep_alpha || cel_find_opacity(cel_image_block(image), 1) != CEL_OPAQUE ? 4 : 3;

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
    filter_few(filter, row, above, 0, 1, channels, out);
    size_t x = 1 + CEL_IF_AVX2(rows->avx2, filter_avx2(filter, row, above, width, channels, out));
    for (; x + 4 < width; x += 4)
        filter_four(filter, row + 4 * x, above + 4 * x, channels, out + channels * x);
    if (x < width)
        filter_few(filter, row, above, x, width - x, channels, out);
}
