#include "image/encoder.h"
#include "image/png-compress.h"
#include "image/png-profile.h"

static cel_status_t
add_data_chunk(void *data, const uint8_t *piece, size_t size, cel_error_t *error)
{
    cel_writer_t *writer = data;

    cel_png_add_chunk(&writer->bytes, "IDAT", piece, size);
    return cel_writer_flush(writer, error);
}

cel_status_t
cel_png_write(cel_writer_t *writer, const cel_image_t *image, const cel_encode_options_t *options,
              cel_error_t *error)
{
    cel_png_rows_t rows = cel_png_rows(image, false);

    cel_png_add_header(&writer->bytes, image->width, image->height, rows.channels);
    CEL_TRY(cel_png_add_profile(&writer->bytes, image->profile, error));
    CEL_TRY(cel_png_compress(&rows, options->compression, options->jobs,
                             (cel_png_sink_t){add_data_chunk, writer}, error));
    cel_png_add_end(&writer->bytes);
    return CEL_OK;
}

cel_status_t
cel_png_write_drawn(cel_writer_t *writer, const cel_png_source_t *source, int jobs,
                    cel_error_t *error)
{
    cel_png_add_header(&writer->bytes, source->width, source->height, source->channels);
    CEL_TRY(cel_png_compress_drawn(source, jobs, (cel_png_sink_t){add_data_chunk, writer}, error));
    cel_png_add_end(&writer->bytes);
    return CEL_OK;
}

const cel_encoder_t cel_png_encoder = {
    .format = {.name = "PNG", .is_still = true},
    .extensions = {".png"},
    .write_image = cel_png_write,
};
