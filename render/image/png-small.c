/* libdeflate takes its input whole, so this holds all the filtered rows at once. */
#include "image/png-compress.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    LEVEL = 7,
    SAMPLE_LEVEL = 2,
    BAND_HEIGHT = 64,
    SAMPLE_HEIGHT = 8,
    MAX_PIECE = 1 << 30
};

typedef struct encoder {
    const cel_png_rows_t *rows;
    struct libdeflate_compressor *compressor, *sample_compressor;
    uint8_t *filtered, *compressed;
    size_t room;
} encoder_t;

static uint8_t *
filter_rows(const encoder_t *encoder, int top, int height, cel_png_filter_t filter)
{
    const cel_png_rows_t *rows = encoder->rows;
    uint8_t *start = encoder->filtered + (size_t)top * rows->stride;

    for (int y = 0; y < height; y++)
        cel_png_filter_row(rows, top + y, filter, start + (size_t)y * rows->stride);
    return start;
}

/* The usual guess, by the sum of a row's bytes, is blind to the repeats that drawn art is full of.
 */
static cel_png_filter_t
choose_filter(const encoder_t *encoder, int top, int band_height)
{
    int height = band_height < SAMPLE_HEIGHT ? band_height : SAMPLE_HEIGHT;
    cel_png_filter_t best = CEL_PNG_NONE;
    size_t best_size = SIZE_MAX;

    for (cel_png_filter_t filter = CEL_PNG_NONE; filter <= CEL_PNG_PAETH; filter++) {
        const uint8_t *sample =
            filter_rows(encoder, top + (band_height - height) / 2, height, filter);
        size_t size = libdeflate_deflate_compress(encoder->sample_compressor, sample,
                                                  (size_t)height * encoder->rows->stride,
                                                  encoder->compressed, encoder->room);
        if (size < best_size) {
            best = filter;
            best_size = size;
        }
    }
    return best;
}

static cel_status_t
encode(const encoder_t *encoder, size_t filtered_size, cel_png_sink_t sink, cel_error_t *error)
{
    for (int top = 0, end = encoder->rows->image->height; top < end; top += BAND_HEIGHT) {
        int height = end - top < BAND_HEIGHT ? end - top : BAND_HEIGHT;
        filter_rows(encoder, top, height, choose_filter(encoder, top, height));
    }
    size_t size = libdeflate_zlib_compress(encoder->compressor, encoder->filtered, filtered_size,
                                           encoder->compressed, encoder->room);
    for (size_t done = 0; done < size; done += MAX_PIECE)
        CEL_TRY(sink.write(sink.data, encoder->compressed + done,
                           size - done < MAX_PIECE ? size - done : MAX_PIECE, error));
    return CEL_OK;
}

cel_status_t
cel_png_compress_small(const cel_png_rows_t *rows, cel_png_sink_t sink, cel_error_t *error)
{
    size_t size = rows->stride * (size_t)rows->image->height,
           room = libdeflate_zlib_compress_bound(NULL, size);
    encoder_t encoder = {rows,
                         libdeflate_alloc_compressor(LEVEL),
                         libdeflate_alloc_compressor(SAMPLE_LEVEL),
                         malloc(size),
                         malloc(room),
                         room};
    cel_status_t status =
        encoder.compressor && encoder.sample_compressor && encoder.filtered && encoder.compressed
            ? encode(&encoder, size, sink, error)
            : cel_out_of_memory(error);

    libdeflate_free_compressor(encoder.compressor);
    libdeflate_free_compressor(encoder.sample_compressor);
    free(encoder.filtered);
    free(encoder.compressed);
    return status;
}
