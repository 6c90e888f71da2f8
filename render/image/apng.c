#include "image/encoder.h"
#include "image/png-compress.h"

#include <math.h>

static void
add_header(cel_buffer_t *bytes, const cel_animation_frame_t *frame)
{
    cel_png_add_header(bytes, frame->image->width, frame->image->height, 4);
    size_t start = cel_png_open_chunk(bytes, "acTL");
    cel_png_add_number(bytes, frame->count);
    cel_png_add_number(bytes, frame->loops ? 0 : 1);
    cel_png_close_chunk(bytes, start);
}

/* A frame's seconds as a 16-bit numerator and denominator, by continued fractions. */
static uint32_t
frame_delay(double seconds)
{
    double rest = fmin(fmax(seconds, 1.0 / UINT16_MAX), UINT16_MAX);
    double numerator[2] = {0, 1}, denominator[2] = {1, 0};

    for (;;) {
        double whole = floor(rest + 1e-9);
        double top = whole * numerator[1] + numerator[0],
               bottom = whole * denominator[1] + denominator[0];
        if (top > UINT16_MAX || bottom > UINT16_MAX)
            return (uint32_t)numerator[1] << 16 | (uint32_t)denominator[1];
        numerator[0] = numerator[1];
        numerator[1] = top;
        denominator[0] = denominator[1];
        denominator[1] = bottom;
        rest = 1 / fmax(rest - whole, 1e-9);
    }
}

static void
add_frame_control(cel_buffer_t *bytes, const cel_animation_frame_t *frame, const cel_patch_t *patch)
{
    const uint8_t keep_and_blend[] = {0, patch->blends};
    size_t start = cel_png_open_chunk(bytes, "fcTL");

    cel_png_add_number(bytes, frame->index == 0 ? 0 : 2 * frame->index - 1);
    cel_png_add_number(bytes, (uint32_t)patch->image->width);
    cel_png_add_number(bytes, (uint32_t)patch->image->height);
    cel_png_add_number(bytes, (uint32_t)patch->x);
    cel_png_add_number(bytes, (uint32_t)patch->y);
    cel_png_add_number(bytes, frame_delay(frame->duration));
    cel_buffer_add(bytes, keep_and_blend, sizeof keep_and_blend);
    cel_png_close_chunk(bytes, start);
}

static cel_status_t
add_piece(void *data, const uint8_t *piece, size_t size, cel_error_t *error)
{
    cel_buffer_t *bytes = data;

    cel_buffer_add(bytes, piece, size);
    return bytes->failed ? cel_out_of_memory(error) : CEL_OK;
}

/* With one data chunk to a frame, its sequence numbers follow from its index alone. */
static cel_status_t
write_frame(cel_buffer_t *bytes, const cel_animation_frame_t *frame,
            const cel_encode_options_t *options, cel_error_t *error)
{
    uint32_t index = frame->index;
    cel_patch_t patch;

    CEL_TRY(cel_patch_cut(frame->image, &frame->change, true, &patch, error));
    cel_png_rows_t rows = cel_png_rows(patch.image, true);
    if (index == 0)
        add_header(bytes, frame);
    add_frame_control(bytes, frame, &patch);
    size_t start = cel_png_open_chunk(bytes, index == 0 ? "IDAT" : "fdAT");
    if (index > 0)
        cel_png_add_number(bytes, 2 * index);
    cel_status_t status =
        cel_png_compress(&rows, options->compression, 1, (cel_png_sink_t){add_piece, bytes}, error);
    cel_image_destroy(patch.image);
    CEL_TRY(status);
    if (bytes->size - start > INT32_MAX)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "a frame is past the limit of 2 GB in an APNG");
    cel_png_close_chunk(bytes, start);
    if (index + 1 == frame->count)
        cel_png_add_end(bytes);
    return CEL_OK;
}

const cel_encoder_t cel_apng_encoder = {
    .format = {.name = "APNG", .is_animated = true},
    .extensions = {".apng"},
    .write_image = cel_png_write,
    .write_frame = write_frame,
    /* Chromium rounds down to milliseconds, and shows a frame of 10 or fewer for 100. */
    .shortest_frame = 0.011,
};
