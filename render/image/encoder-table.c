#include "image/encoder.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/text.h"

static const cel_encoder_t *const encoders[] = {
    &cel_png_encoder,  &cel_apng_encoder, &cel_gif_encoder, &cel_webp_encoder,
    &cel_jpeg_encoder, &cel_pdf_encoder,  &cel_svg_encoder,
};

/* Whoever asks for one of these wants neither a folder nor a PNG, unless an encoder has it. */
static const char *const picture_extensions[] = {
    ".astc", ".avi",  ".avif", ".bmp",  ".dds", ".emf", ".eps",  ".exr",  ".gif", ".heic",
    ".heif", ".icns", ".ico",  ".jfif", ".jp2", ".jpe", ".jpeg", ".jpg",  ".jxl", ".ktx",
    ".ktx2", ".mkv",  ".mng",  ".mov",  ".mp4", ".pam", ".pbm",  ".pcx",  ".pdf", ".pgm",
    ".pnm",  ".ppm",  ".ps",   ".psd",  ".pvr", ".qoi", ".svg",  ".svgz", ".tga", ".tif",
    ".tiff", ".webm", ".webp", ".wmf",  ".xcf", ".xpm",
};

const cel_image_format_t *
cel_image_format_at(size_t index)
{
    return index < CEL_COUNT(encoders) ? &encoders[index]->format : NULL;
}

const char *
cel_image_format_extension(const cel_image_format_t *format)
{
    return ((const cel_encoder_t *)format)->extensions[0];
}

static bool
has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');

    return dot && extension && cel_scan_word(&dot, extension) && !*dot;
}

static cel_status_t
refuse(const char *path, const char *extension, cel_error_t *error)
{
    cel_buffer_t list = {0};

    for (size_t i = 0; i < CEL_COUNT(encoders); i++) {
        const char *separator = i + 1 < CEL_COUNT(encoders) ? ", " : " or ";
        cel_buffer_printf(&list, "%s%s", i == 0 ? "" : separator, encoders[i]->extensions[0]);
    }
    cel_status_t status = CEL_ERROR_ARGUMENT;
    if (list.failed)
        status = cel_out_of_memory(error);
    else
        cel_error_set(error, status, "%s: cannot write %s; expected a %s", path, extension,
                      list.data);
    cel_buffer_finish(&list);
    return status;
}

cel_status_t
cel_image_format_find(const char *path, const cel_image_format_t **format, cel_error_t *error)
{
    for (size_t i = 0; i < CEL_COUNT(encoders); i++) {
        const cel_encoder_t *encoder = encoders[i];
        if (has_extension(path, encoder->extensions[0]) ||
            has_extension(path, encoder->extensions[1])) {
            *format = &encoder->format;
            return CEL_OK;
        }
    }
    for (size_t i = 0; i < CEL_COUNT(picture_extensions); i++)
        if (has_extension(path, picture_extensions[i]))
            return refuse(path, picture_extensions[i], error);
    *format = NULL;
    return CEL_OK;
}

cel_status_t
cel_encoder_choose(const cel_encode_options_t *given, const char *path,
                   cel_encode_options_t *options, cel_error_t *error)
{
    *options = cel_encode_options_defaults();
    cel_options_read(options, sizeof *options, given);
    if (options->quality < 0 || options->quality > 100)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a quality from 1 to 100, not %d",
                        options->quality);
    if (!options->format && path)
        CEL_TRY(cel_image_format_find(path, &options->format, error));
    if (!options->format)
        options->format = &cel_png_encoder.format;
    return CEL_OK;
}
