/* An image's rows as a zlib stream, whose bytes do not depend on the number of jobs. */
#ifndef CEL_IMAGE_PNG_COMPRESS_H
#define CEL_IMAGE_PNG_COMPRESS_H

#include "image/png-filter.h"

/* Takes the stream's pieces in order and one at a time, though on any thread. */
typedef struct cel_png_sink {
    cel_status_t (*write)(void *data, const uint8_t *piece, size_t size, cel_error_t *error);
    void *data;
} cel_png_sink_t;

cel_status_t cel_png_compress_fast(const cel_png_rows_t *rows, int jobs, cel_png_sink_t sink,
                                   cel_error_t *error);
/* An image that is never whole: threads draw its bands as they are wanted. */
typedef struct cel_png_source {
    int width, height, channels, band_height;
    cel_status_t (*draw)(void *data, int top, int worker, cel_image_t *band, cel_error_t *error);
    void *data;
} cel_png_source_t;

cel_status_t cel_png_compress_drawn(const cel_png_source_t *source, int jobs, cel_png_sink_t sink,
                                    cel_error_t *error);
cel_status_t cel_png_compress_small(const cel_png_rows_t *rows, cel_png_sink_t sink,
                                    cel_error_t *error);

static inline cel_status_t
cel_png_compress(const cel_png_rows_t *rows, cel_compression_t compression, int jobs,
                 cel_png_sink_t sink, cel_error_t *error)
{
    switch (compression) {
    case CEL_COMPRESSION_FAST:
        return cel_png_compress_fast(rows, jobs, sink, error);
    case CEL_COMPRESSION_SMALL:
        return cel_png_compress_small(rows, sink, error);
    }
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "compression: expected fast or small");
}

#endif
