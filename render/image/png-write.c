#include "base/context.h"
#include "base/file.h"
#include "image/png-compress.h"

typedef struct writer {
    cel_buffer_t bytes;
    cel_output_t *output; /* if set, the bytes move on to it chunk by chunk */
} writer_t;

static cel_status_t
flush(writer_t *writer, cel_error_t *error)
{
    if (writer->bytes.failed)
        return cel_out_of_memory(error);
    if (writer->output) {
        CEL_TRY(cel_output_write(writer->output, writer->bytes.data, writer->bytes.size, error));
        cel_buffer_truncate(&writer->bytes, 0);
    }
    return CEL_OK;
}

static cel_status_t
add_data_chunk(void *data, const uint8_t *piece, size_t size, cel_error_t *error)
{
    writer_t *writer = data;
    size_t start = cel_png_open_chunk(&writer->bytes, "IDAT");

    cel_buffer_add(&writer->bytes, piece, size);
    cel_png_close_chunk(&writer->bytes, start);
    return flush(writer, error);
}

static cel_status_t
write_png(writer_t *writer, const cel_image_t *image, const cel_png_options_t *given,
          cel_error_t *error)
{
    cel_png_options_t options = cel_png_options_defaults();
    cel_png_rows_t rows = cel_png_rows(image, false);

    cel_options_read(&options, sizeof options, given);
    cel_png_add_header(&writer->bytes, image->width, image->height, rows.channels);
    CEL_TRY(cel_png_compress(&rows, options.compression, options.jobs,
                             (cel_png_sink_t){add_data_chunk, writer}, error));
    cel_png_add_end(&writer->bytes);
    return flush(writer, error);
}

cel_status_t
cel_image_encode(const cel_image_t *image, const cel_png_options_t *options, cel_bytes_t *png,
                 cel_error_t *error)
{
    writer_t writer = {0};
    cel_status_t status = write_png(&writer, image, options, error);

    if (status == CEL_OK)
        status = cel_buffer_take(&writer.bytes, png, error);
    cel_buffer_finish(&writer.bytes);
    return status;
}

cel_status_t
cel_image_save(const cel_image_t *image, const char *path, const cel_png_options_t *options,
               cel_error_t *error)
{
    cel_output_t output;
    writer_t writer = {.output = &output};

    CEL_TRY(cel_output_open(&output, path, error));
    cel_status_t status = write_png(&writer, image, options, error);
    cel_buffer_finish(&writer.bytes);
    return cel_output_close(&output, status, error);
}
