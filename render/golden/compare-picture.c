#include "golden/compare.h"

#include "base/error.h"

/* The pixel's luma over white, at a quarter of its contrast. */
static uint8_t
pale_grey(const uint8_t *pixel)
{
    uint32_t darkness = 255 * 256 - (77U * pixel[0] + 150U * pixel[1] + 29U * pixel[2]);

    return (uint8_t)(255 - (darkness * pixel[3] >> 18));
}

static void
paint(uint8_t *pixel, cel_mark_t mark, uint8_t grey)
{
    switch (mark) {
    case CEL_MARK_SAME:
        memcpy(pixel, (uint8_t[]){grey, grey, grey, 255}, 4);
        break;
    case CEL_MARK_IGNORED:
        memcpy(pixel, (uint8_t[]){(uint8_t)(grey - 70), (uint8_t)(grey - 35), 255, 255}, 4);
        break;
    case CEL_MARK_EXCUSED:
        memcpy(pixel, (uint8_t[]){255, 200, 0, 255}, 4);
        break;
    case CEL_MARK_DIFFERING:
        memcpy(pixel, (uint8_t[]){255, 0, 0, 255}, 4);
        break;
    }
}

cel_status_t
cel_diff_draw(const cel_diff_t *diff, const cel_image_t *backdrop, cel_image_t **picture,
              cel_error_t *error)
{
    const int width = diff->result.width, height = diff->result.height;
    const uint8_t *mark = diff->marks;

    CEL_TRY(cel_image_reserve(width, height, 0, picture, error));
    uint8_t *pixel = (*picture)->pixels;
    for (int y = 0; y < height; y++) {
        int covered = y < backdrop->height ? backdrop->width : 0;
        const uint8_t *under = cel_image_at(backdrop, 0, covered ? y : 0);
        for (int x = 0; x < width; x++, pixel += 4)
            paint(pixel, *mark++, x < covered ? pale_grey(under + 4 * x) : 255);
    }
    return CEL_OK;
}
