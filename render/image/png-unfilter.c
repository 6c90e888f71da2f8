/*
 * A pixel needs the one to its left, so a row cannot be vectorised. Instead each lane takes one of
 * sixteen rows and runs a pixel behind the lane above, whose last result it needs too. A step waits
 * on the one before it, so two vectors take hardly longer than one.
 */
#include "image/png-unfilter.h"

#include "image/png-predict.h"

#if CEL_HAVE_AVX2
enum {
    LANES = 8,
    ROWS = CEL_PNG_UNFILTER_ROWS,
    WAVES = ROWS / LANES
};

/* Paeth with some neighbours zeroed is None, Sub or Up, so each lane has masks for its filter. */
typedef struct filters {
    int32_t left[LANES], above[LANES], corner[LANES], average[LANES];
} filters_t;

typedef struct wave {
    __m256i left, corner;
} wave_t;

static bool
read_filters(const uint8_t *filtered, size_t stride, bool is_top, filters_t *masks)
{
    for (size_t lane = 0; lane < LANES; lane++) {
        uint8_t filter = filtered[lane * stride];
        bool has_above = lane > 0 || !is_top;
        if (filter > CEL_PNG_PAETH)
            return false;
        masks->left[lane] = -(filter != CEL_PNG_NONE && filter != CEL_PNG_UP);
        masks->above[lane] = -(has_above && filter >= CEL_PNG_UP);
        masks->corner[lane] = -(has_above && filter == CEL_PNG_PAETH);
        masks->average[lane] = -(filter == CEL_PNG_AVERAGE);
    }
    return true;
}

CEL_AVX2 static inline void
transpose(__m256i block[LANES])
{
    __m256i pairs[LANES], fours[LANES];

#pragma GCC unroll 8
    for (int i = 0; i < LANES; i += 2) {
        pairs[i] = _mm256_unpacklo_epi32(block[i], block[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_epi32(block[i], block[i + 1]);
    }
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i += 2) {
        int from = i / 4 * 4 + i / 2 % 2;
        fours[i] = _mm256_unpacklo_epi64(pairs[from], pairs[from + 2]);
        fours[i + 1] = _mm256_unpackhi_epi64(pairs[from], pairs[from + 2]);
    }
#pragma GCC unroll 8
    for (int i = 0; i < LANES / 2; i++) {
        block[i] = _mm256_permute2x128_si256(fours[i], fours[i + 4], 0x20);
        block[i + 4] = _mm256_permute2x128_si256(fours[i], fours[i + 4], 0x31);
    }
}

CEL_AVX2 static inline __m256i
load_eight(const uint8_t *samples, int channels)
{
    const __m128i order = _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1);

    if (channels == 4)
        return cel_load_avx2(samples);
    return _mm256_shuffle_epi8(
        _mm256_loadu2_m128i((const void *)(samples + 12), (const void *)samples),
        _mm256_broadcastsi128_si256(order));
}

/* Which of the eight pixels from `x` are in the image. */
CEL_AVX2 static inline __m256i
inside(int x, int width)
{
    __m256i columns =
        _mm256_add_epi32(_mm256_set1_epi32(x), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));

    return _mm256_andnot_si256(_mm256_srai_epi32(columns, 31),
                               _mm256_cmpgt_epi32(_mm256_set1_epi32(width), columns));
}

/* One pixel in each lane. The one above the first lane's is the last of `over`. */
CEL_AVX2 static inline __m256i
step(wave_t *wave, const filters_t *masks, __m128i over, __m256i rest)
{
    __m256i carried = _mm256_set_m128i(_mm256_castsi256_si128(wave->left), over);
    __m256i above =
        _mm256_and_si256(_mm256_alignr_epi8(wave->left, carried, 12), cel_load_avx2(masks->above));
    __m256i left = _mm256_and_si256(wave->left, cel_load_avx2(masks->left));
    __m256i predicted =
        _mm256_blendv_epi8(cel_png_paeth_eight(left, above, wave->corner),
                           cel_png_average_eight(left, above), cel_load_avx2(masks->average));

    wave->corner = _mm256_and_si256(above, cel_load_avx2(masks->corner));
    wave->left = _mm256_add_epi8(rest, predicted);
    return wave->left;
}

CEL_AVX2 static void
unfilter_group(cel_png_rows_t rows, const filters_t masks[WAVES], const uint8_t *samples, int top,
               bool continues)
{
    const __m256i alpha = _mm256_set1_epi32(rows.channels == 3 ? ~0xffffff : 0);
    const int width = rows.image->width;
    uint8_t *pixels = cel_image_at(rows.image, 0, top);
    const uint8_t *over = top > 0 || continues ? pixels - 4 * width : pixels;
    wave_t upper = {_mm256_setzero_si256(), _mm256_setzero_si256()}, lower = upper;

    for (int x = 0; x < width + ROWS - 1; x += LANES) {
        bool is_edge = x < ROWS || x + LANES > width;
        __m256i block[ROWS];
#pragma GCC unroll 16
        for (int row = 0; row < ROWS; row++) {
            block[row] = load_eight(samples + row * (int)rows.stride + (x - row) * rows.channels,
                                    rows.channels);
            if (is_edge)
                block[row] = _mm256_and_si256(block[row], inside(x - row, width));
        }
        transpose(block);
        transpose(block + LANES);
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i++) {
            __m128i between = _mm256_extracti128_si256(upper.left, 1);
            __m128i first = _mm_broadcastd_epi32(_mm_loadu_si32(over + 4 * (x + i)));
            block[i] = _mm256_or_si256(step(&upper, &masks[0], first, block[i]), alpha);
            block[LANES + i] =
                _mm256_or_si256(step(&lower, &masks[1], between, block[LANES + i]), alpha);
        }
        transpose(block);
        transpose(block + LANES);
#pragma GCC unroll 16
        for (int row = 0; row < ROWS; row++) {
            void *place = pixels + 4 * (row * width + x - row);
            if (is_edge)
                _mm256_maskstore_epi32(place, inside(x - row, width), block[row]);
            else
                _mm256_storeu_si256(place, block[row]);
        }
    }
}

bool
cel_png_unfilter(const cel_png_rows_t *rows, const uint8_t *filtered, bool continues)
{
    for (int y = 0, last = rows->image->height - ROWS; y < last + ROWS; y += ROWS) {
        /* The last group overlaps the one before it, so as to be whole. */
        int top = y < last ? y : last;
        const uint8_t *group = filtered + (size_t)top * rows->stride;
        filters_t masks[WAVES];
        if (!read_filters(group, rows->stride, top == 0 && !continues, &masks[0]) ||
            !read_filters(group + LANES * rows->stride, rows->stride, false, &masks[1]))
            return false;
        unfilter_group(*rows, masks, group + 1, top, continues);
    }
    return true;
}
#endif
