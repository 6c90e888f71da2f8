/* One image into bytes or a file, by whichever encoder is asked for. */
#include "image/encoder.h"

#include "geom/box.h"

cel_status_t
cel_writer_flush(cel_writer_t *writer, cel_error_t *error)
{
    if (writer->bytes.failed)
        return cel_out_of_memory(error);
    if (writer->output) {
        CEL_TRY(cel_output_write(writer->output, writer->bytes.data, writer->bytes.size, error));
        cel_buffer_truncate(&writer->bytes, 0);
    }
    return CEL_OK;
}

uint32_t
cel_frame_ticks(const cel_animation_frame_t *frame, double rate, uint32_t least, uint32_t most)
{
    /* The slack makes one frame's end and the next one's start round alike. */
    const double half = 0.5 + 1e-6;
    double ticks =
        floor((frame->start + frame->duration) * rate + half) - floor(frame->start * rate + half);

    return (uint32_t)cel_clamp(ticks, least, most);
}

static cel_status_t
choose_encoder(const cel_encode_options_t *given, const char *path, cel_encode_options_t *options,
               cel_error_t *error)
{
    CEL_TRY(cel_encoder_choose(given, path, options, error));
    return cel_encoder_of(options)->write_image
               ? CEL_OK
               : CEL_FAIL(error, CEL_ERROR_ARGUMENT, "an image cannot be written as %s",
                          options->format->name);
}

cel_status_t
cel_image_encode(const cel_image_t *image, const cel_png_options_t *options, cel_bytes_t *bytes,
                 cel_error_t *error)
{
    cel_encode_options_t chosen;
    cel_writer_t writer = {0};

    CEL_TRY(choose_encoder(options, NULL, &chosen, error));
    cel_status_t status = cel_encoder_of(&chosen)->write_image(&writer, image, &chosen, error);
    if (status == CEL_OK)
        status = cel_buffer_take(&writer.bytes, bytes, error);
    cel_buffer_finish(&writer.bytes);
    return status;
}

cel_status_t
cel_image_save(const cel_image_t *image, const char *path, const cel_png_options_t *options,
               cel_error_t *error)
{
    cel_encode_options_t chosen;
    cel_output_t output;
    cel_writer_t writer = {.output = &output};

    CEL_TRY(choose_encoder(options, path, &chosen, error));
    CEL_TRY(cel_output_open(&output, chosen.guard, path, error));
    cel_status_t status = cel_encoder_of(&chosen)->write_image(&writer, image, &chosen, error);
    if (status == CEL_OK)
        status = cel_writer_flush(&writer, error);
    cel_buffer_finish(&writer.bytes);
    return cel_output_close(&output, status, error);
}
