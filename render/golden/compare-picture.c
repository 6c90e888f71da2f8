#include "golden/compare.h"

#include "base/error.h"
#include "image/cpu.h"

/* Each mark's colour, and the channels of it that the backdrop darkens. */
static const uint8_t colours[8][4] = {
    [CEL_MARK_SAME] = {255, 255, 255, 255},
    [CEL_MARK_IGNORED] = {185, 220, 255, 255},
    [CEL_MARK_EXCUSED] = {255, 200, 0, 255},
    [CEL_MARK_DIFFERING] = {255, 0, 0, 255},
};
static const uint8_t shaded[8][4] = {
    [CEL_MARK_SAME] = {255, 255, 255}, [CEL_MARK_IGNORED] = {255, 255, 255}};

/* How far the pixel's luma, over white, is below white: at a quarter of its contrast. */
static int
shade_of(const uint8_t *pixel)
{
    return (255 * 64 - 19 * pixel[0] - 38 * pixel[1] - 7 * pixel[2]) * pixel[3] >> 16;
}

#if CEL_HAVE_AVX2
/* Returns how many pixels it did. */
CEL_AVX2 static int
paint_avx2(uint8_t *row, const uint8_t *marks, const uint8_t *under, int count)
{
    int x = 0;

    for (; x + 8 <= count; x += 8) {
        __m256i pixels = cel_load_avx2(under + 4 * x),
                mark = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)(marks + x)));
        __m256i luma = _mm256_madd_epi16(
            _mm256_maddubs_epi16(pixels, _mm256_set1_epi32(7 << 16 | 38 << 8 | 19)),
            _mm256_set1_epi16(1));
        __m256i shade = _mm256_mulhi_epu16(_mm256_sub_epi32(_mm256_set1_epi32(255 * 64), luma),
                                           _mm256_srli_epi32(pixels, 24));
        shade = _mm256_and_si256(_mm256_mullo_epi32(shade, _mm256_set1_epi32(0x010101)),
                                 _mm256_permutevar8x32_epi32(cel_load_avx2(shaded), mark));
        _mm256_storeu_si256(
            (void *)(row + 4 * x),
            _mm256_sub_epi8(_mm256_permutevar8x32_epi32(cel_load_avx2(colours), mark), shade));
    }
    return x;
}
#endif

cel_status_t
cel_diff_draw(const cel_diff_t *diff, const cel_image_t *backdrop, cel_image_t **picture,
              cel_error_t *error)
{
    const int width = diff->result.width,
              shared = backdrop->width < width ? backdrop->width : width;
    const uint8_t *marks = diff->marks;
    bool avx2 = cel_use_avx2();

    CEL_TRY(cel_image_reserve(width, diff->result.height, 0, picture, error));
    for (int y = 0; y < diff->result.height; y++, marks += width) {
        int covered = y < backdrop->height ? shared : 0;
        const uint8_t *under = cel_image_at(backdrop, 0, covered ? y : 0);
        uint8_t *row = cel_image_at(*picture, 0, y);
        for (int x = CEL_IF_AVX2(avx2, paint_avx2(row, marks, under, covered)); x < width; x++) {
            int shade = x < covered ? shade_of(under + 4 * x) : 0;
            for (int channel = 0; channel < 4; channel++)
                row[4 * x + channel] =
                    (uint8_t)(colours[marks[x]][channel] - (shade & shaded[marks[x]][channel]));
        }
    }
    return CEL_OK;
}
