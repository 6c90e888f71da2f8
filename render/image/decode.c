#include "image/decode.h"

#include "base/file.h"
#include "base/filename.h"
#include "format/picture-file.h"
#include "format/svg/source.h"
#include "image/frame-reader.h"
#include "image/png.h"

#include <stdlib.h>
#include <strings.h>

/* A format whose files start with `magic`, in which a question mark stands for any byte. */
typedef struct decoder {
    cel_readable_format_t format;
    const char *magic;
    cel_status_t (*decode)(const cel_context_t *context, const uint8_t *data, size_t size,
                           cel_image_t **image, cel_error_t *error);
    cel_status_t (*open_animation)(cel_animation_file_t *file, cel_error_t *error);
} decoder_t;

#define EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const decoder_t decoders[] = {
    {{"PNG", "image/png", EXTENSIONS(".png", ".apng")},
     CEL_PNG_SIGNATURE,
     cel_png_decode,
     cel_apng_open},
    {{"JPEG", "image/jpeg", EXTENSIONS(".jpg", ".jpeg")}, "\xff\xd8\xff", cel_jpeg_decode},
    {{"WebP", "image/webp", EXTENSIONS(".webp")}, "RIFF????WEBP", cel_webp_decode, cel_webp_open},
    {{"GIF", "image/gif", EXTENSIONS(".gif")}, "GIF8", NULL, cel_gif_open},
    {{"BMP", "image/bmp", EXTENSIONS(".bmp")}, "BM", cel_bmp_decode},
    {{"SVG", "image/svg+xml", EXTENSIONS(".svg", ".svgz"), .is_vector = true}},
};

const cel_readable_format_t *
cel_readable_format_at(size_t index)
{
    return index < CEL_COUNT(decoders) ? &decoders[index].format : NULL;
}

const cel_readable_format_t *
cel_readable_format_for_name(const char *path)
{
    for (size_t i = 0; i < CEL_COUNT(decoders); i++)
        for (const char *const *extension = decoders[i].format.extensions; *extension; extension++)
            if (strcasecmp(cel_filename_extension(path), *extension) == 0)
                return &decoders[i].format;
    return NULL;
}

static bool
has_at(const uint8_t *data, size_t size, size_t offset, const char *magic)
{
    for (; *magic; magic++, offset++)
        if (offset >= size || (*magic != '?' && data[offset] != (uint8_t)*magic))
            return false;
    return true;
}

static const decoder_t *
find_decoder(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < CEL_COUNT(decoders); i++)
        if (decoders[i].magic && has_at(data, size, 0, decoders[i].magic))
            return &decoders[i];
    return NULL;
}

/* The usual ways in which a file that was meant to be an image is not one. */
static const char *
describe_other(const uint8_t *data, size_t size)
{
    if (size == 0)
        return ", but it is empty";
    if (has_at(data, size, 0, "version https://git-lfs"))
        return ", but it is a Git LFS pointer; run \"git lfs pull\"";
    if (has_at(data, size, 1, "PNG"))
        return ", but its PNG signature is damaged, as by a conversion of line endings";
    return "";
}

static cel_status_t
refuse(const uint8_t *data, size_t size, cel_error_t *error)
{
    cel_buffer_t names = {0};

    for (size_t i = 0; i < CEL_COUNT(decoders); i++)
        cel_buffer_printf(&names, "%s%s",
                          i == 0                        ? ""
                          : i + 1 < CEL_COUNT(decoders) ? ", "
                                                        : " or ",
                          decoders[i].format.name);
    cel_status_t status =
        CEL_FAIL(error, CEL_ERROR_FORMAT, "expected a %s image%s",
                 names.failed ? "readable" : names.data, describe_other(data, size));
    cel_buffer_finish(&names);
    return status;
}

cel_status_t
cel_animation_open(cel_animation_file_t *file, cel_error_t *error)
{
    const decoder_t *decoder = find_decoder(file->data, file->size);

    return decoder && decoder->open_animation ? decoder->open_animation(file, error) : CEL_OK;
}

static cel_status_t
decode_pixels(const cel_context_t *context, const char *name, const uint8_t *data, size_t size,
              cel_image_t **image, cel_error_t *error)
{
    const decoder_t *decoder = find_decoder(data, size);
    cel_animation_file_t file = {.context = context, .data = data, .size = size};

    if (!decoder)
        return refuse(data, size, error);
    cel_status_t status = cel_animation_open(&file, error);
    if (status == CEL_OK && file.count > 1)
        cel_warn(context, "first-frame-only", name,
                 "is animated, and only its first frame is read");
    /* A PNG finds its own first frame, which it may have to turn upright. */
    if (status == CEL_OK)
        status = file.count && decoder->decode != cel_png_decode
                     ? cel_animation_first_frame(&file, image, error)
                     : decoder->decode(context, data, size, image, error);
    cel_animation_close(&file);
    return status;
}

cel_status_t
cel_image_decode_any_shape(const cel_context_t *context, const char *path, const uint8_t *data,
                           size_t size, cel_image_t **image, cel_error_t *error)
{
    const cel_svg_source_t svg = {context, path ? path : "the image", path, (const char *)data,
                                  size};
    bool is_gzip = has_at(data, size, 0, "\x1f\x8b");

    if (!find_decoder(data, size) &&
        ((is_gzip && path && cel_svg_is_named(path)) || cel_svg_recognise(svg.data, size)))
        return cel_svg_decode(&svg, image, error);
    cel_status_t status = decode_pixels(context, svg.name, data, size, image, error);
    return path ? cel_error_in(error, status, path) : status;
}

cel_status_t
cel_image_decode_named(const cel_context_t *context, const char *path, const uint8_t *data,
                       size_t size, cel_image_t **image, cel_error_t *error)
{
    cel_image_t *decoded = NULL;
    cel_status_t status = cel_image_decode_any_shape(context, path, data, size, &decoded, error);

    if (!decoded)
        return status;
    status = cel_check_size(context, "image", decoded->width, decoded->height, error);
    return cel_decode_finish(path ? cel_error_in(error, status, path) : status, decoded, image);
}

cel_status_t
cel_image_decode(const cel_context_t *context, const void *data, size_t size, cel_image_t **image,
                 cel_error_t *error)
{
    cel_context_t limits = cel_context_resolve(context);

    return cel_image_decode_named(&limits, NULL, data, size, image, error);
}

static cel_status_t
import_picture(const cel_context_t *limits, const char *name, cel_image_t **image,
               cel_error_t *error)
{
    const cel_picture_data_t *picture;

    CEL_TRY(cel_picture_load(limits, name, &picture, error));
    cel_status_t status =
        cel_image_create(limits, picture->width, picture->height, picture->rgba, image, error);
    cel_shared_release(picture);
    return status;
}

cel_status_t
cel_image_load(const cel_context_t *context, const char *path, cel_image_t **image,
               cel_error_t *error)
{
    cel_context_t limits = cel_context_resolve(context);

    if (cel_picture_is_imported(path))
        return import_picture(&limits, path, image, error);
    cel_bytes_t bytes;
    CEL_TRY(cel_file_read(&limits, path, limits.max_memory, &bytes, error));
    cel_status_t status = cel_image_decode_named(&limits, path, (const uint8_t *)bytes.data,
                                                 bytes.size, image, error);
    free(bytes.data);
    return status;
}
