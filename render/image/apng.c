#include "image/apng.h"

#include "image/png-compress.h"

#include <math.h>

void
cel_apng_add_header(cel_buffer_t *bytes, const cel_apng_t *apng)
{
    cel_png_add_header(bytes, apng->width, apng->height, 4);
    size_t start = cel_png_open_chunk(bytes, "acTL");
    cel_png_add_number(bytes, apng->frame_count);
    cel_png_add_number(bytes, apng->loops ? 0 : 1);
    cel_png_close_chunk(bytes, start);
}

/* A frame's seconds as a 16-bit numerator and denominator, by continued fractions. */
static uint32_t
frame_delay(double fps)
{
    double rest = fmin(fmax(1 / fps, 1.0 / UINT16_MAX), UINT16_MAX);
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
add_frame_control(cel_buffer_t *bytes, const cel_apng_t *apng, uint32_t sequence)
{
    const uint8_t origin[8] = {0}, keep_and_replace[2] = {0};
    size_t start = cel_png_open_chunk(bytes, "fcTL");

    cel_png_add_number(bytes, sequence);
    cel_png_add_number(bytes, (uint32_t)apng->width);
    cel_png_add_number(bytes, (uint32_t)apng->height);
    cel_buffer_add(bytes, origin, sizeof origin);
    cel_png_add_number(bytes, frame_delay(apng->fps));
    cel_buffer_add(bytes, keep_and_replace, sizeof keep_and_replace);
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
cel_status_t
cel_apng_add_frame(cel_buffer_t *bytes, const cel_apng_t *apng, uint32_t index,
                   const cel_image_t *image, cel_error_t *error)
{
    if (image->width != apng->width || image->height != apng->height)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a frame is %dx%d in an animation of %dx%d",
                        image->width, image->height, apng->width, apng->height);

    cel_png_rows_t rows = cel_png_rows(image, true);
    add_frame_control(bytes, apng, index == 0 ? 0 : 2 * index - 1);
    size_t start = cel_png_open_chunk(bytes, index == 0 ? "IDAT" : "fdAT");
    if (index > 0)
        cel_png_add_number(bytes, 2 * index);
    CEL_TRY(
        cel_png_compress(&rows, apng->compression, 1, (cel_png_sink_t){add_piece, bytes}, error));
    if (bytes->size - start > INT32_MAX)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "a frame is past the limit of 2 GB in an APNG");
    cel_png_close_chunk(bytes, start);
    return bytes->failed ? cel_out_of_memory(error) : CEL_OK;
}

void
cel_apng_add_end(cel_buffer_t *bytes)
{
    cel_png_add_end(bytes);
}
