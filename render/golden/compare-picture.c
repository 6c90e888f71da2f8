/* A comparison as a picture. */
#include "golden/compare.h"

#include "base/error.h"
#include "image/encoder.h"
#include "image/png-compress.h"
#include "image/twins.h"

enum {
    LANES = 32,
    PIXELS_PER_BAND = 1 << 16
};

typedef struct drawing {
    const cel_diff_t *diff;
    const cel_image_t *backdrop; /* NULL if the marks have their shades */
    uint32_t colours[256];       /* by shaded mark */
    bool avx2;
} drawing_t;

/* How far the pixel's luma, over white, is below white: at a quarter of its contrast. */
CEL_INLINE uint8_t
shade_of(const uint8_t *rgba)
{
    uint32_t pixel;

    memcpy(&pixel, rgba, sizeof pixel);
    uint32_t luma = 19 * (pixel & 255) + 38 * (pixel >> 8 & 255) + 7 * (pixel >> 16 & 255);
    return (uint8_t)((255 * 64 - luma) * (pixel >> 24) >> 16 << CEL_MARK_BITS);
}

/* Loops of a fixed length become vectors. */
CEL_INLINE void
shade(uint8_t *restrict marks, const uint8_t *restrict under, size_t count)
{
    size_t done = 0;

    for (; done + LANES <= count; done += LANES)
        for (size_t i = 0; i < LANES; i++)
            marks[done + i] |= shade_of(under + 4 * (done + i));
    for (; done < count; done++)
        marks[done] |= shade_of(under + 4 * done);
}

CEL_DEFINE_TWINS(shade, (uint8_t *restrict marks, const uint8_t *restrict under, size_t count),
                 (marks, under, count))

void
cel_shade_marks(uint8_t *marks, const uint8_t *under, size_t count, bool avx2)
{
    CEL_TWIN(shade, avx2)(marks, under, count);
}

static void
init_drawing(drawing_t *drawing, const cel_diff_t *diff, const cel_image_t *backdrop)
{
    static const uint8_t colours[][3] = {[CEL_MARK_SAME] = {255, 255, 255},
                                         [CEL_MARK_IGNORED] = {185, 220, 255},
                                         [CEL_MARK_EXCUSED] = {255, 200, 0},
                                         [CEL_MARK_DIFFERING] = {255, 0, 0}};

    *drawing = (drawing_t){diff, backdrop, .avx2 = cel_use_avx2()};
    for (size_t i = 0; i < CEL_COUNT(drawing->colours); i++) {
        size_t mark = i & CEL_MARK_MASK, darker = mark <= CEL_MARK_IGNORED ? i >> CEL_MARK_BITS : 0;
        uint8_t rgba[] = {0, 0, 0, 255};
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = (uint8_t)(colours[mark][channel] - darker);
        memcpy(&drawing->colours[i], rgba, sizeof rgba);
    }
}

static void
draw_row(const drawing_t *drawing, int y, uint32_t *row)
{
    const cel_image_t *backdrop = drawing->backdrop;
    const int width = drawing->diff->result.width,
              covered = backdrop && y < backdrop->height ? backdrop->width : 0;
    uint8_t marks[1024];

    for (int x = 0, count; x < width; x += count) {
        count = MIN(width - x, (int)sizeof marks);
        memcpy(marks, drawing->diff->marks + (size_t)y * (size_t)width + x, (size_t)count);
        if (backdrop && x < covered)
            cel_shade_marks(marks, cel_image_at(backdrop, x, y), (size_t)MIN(count, covered - x),
                            drawing->avx2);
#pragma GCC unroll 8
        for (int i = 0; i < count; i++)
            row[x + i] = drawing->colours[marks[i]];
    }
}

static cel_status_t
draw_band(void *drawing, int top, int worker, cel_image_t *band, cel_error_t *error)
{
    (void)worker, (void)error;
    for (int y = 0; y < band->height; y++)
        draw_row(drawing, top + y, (void *)cel_image_at(band, 0, y));
    return CEL_OK;
}

cel_status_t
cel_diff_draw(const cel_diff_t *diff, const cel_image_t *backdrop, cel_image_t **picture,
              cel_error_t *error)
{
    drawing_t drawing;

    init_drawing(&drawing, diff, backdrop);
    CEL_TRY(cel_image_reserve(diff->result.width, diff->result.height, 0, picture, error));
    return draw_band(&drawing, 0, 0, *picture, error);
}

static cel_status_t
stream_png(const cel_diff_t *diff, const cel_image_t *backdrop, int jobs, cel_bytes_t *bytes,
           cel_error_t *error)
{
    drawing_t drawing;
    const cel_png_source_t source = {.width = diff->result.width,
                                     .height = diff->result.height,
                                     .channels = 3,
                                     .band_height = PIXELS_PER_BAND / diff->result.width + 1,
                                     .draw = draw_band,
                                     .data = &drawing};
    cel_writer_t writer = {0};

    init_drawing(&drawing, diff, backdrop);
    cel_status_t status = cel_png_write_drawn(&writer, &source, jobs, error);
    if (status == CEL_OK)
        status = cel_buffer_take(&writer.bytes, bytes, error);
    cel_buffer_finish(&writer.bytes);
    return status;
}

cel_status_t
cel_diff_encode(const cel_diff_t *diff, const cel_image_t *backdrop,
                const cel_encode_options_t *given, cel_bytes_t *bytes, cel_error_t *error)
{
    cel_encode_options_t options;
    cel_image_t *picture;

    CEL_TRY(cel_encoder_choose(given, NULL, &options, error));
    if (cel_encoder_of(&options) == &cel_png_encoder && options.compression == CEL_COMPRESSION_FAST)
        return stream_png(diff, backdrop, options.jobs, bytes, error);
    CEL_TRY(cel_diff_draw(diff, backdrop, &picture, error));
    cel_status_t status = cel_image_encode(picture, &options, bytes, error);
    cel_image_destroy(picture);
    return status;
}
