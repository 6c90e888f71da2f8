#include "image/decode.h"

#include "base/file.h"
#include "format/picture-file.h"
#include "format/svg/document.h"
#include "image/frame-reader.h"
#include "image/large-buffer.h"
#include "image/png.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool
has_at(const uint8_t *data, size_t size, size_t offset, const char *magic)
{
    size_t length = strlen(magic);

    return size >= offset + length && memcmp(data + offset, magic, length) == 0;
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

static bool
is_webp(const uint8_t *data, size_t size)
{
    return has_at(data, size, 0, "RIFF") && has_at(data, size, 8, "WEBP");
}

cel_status_t
cel_animation_open(cel_animation_file_t *file, cel_error_t *error)
{
    if (has_at(file->data, file->size, 0, CEL_PNG_SIGNATURE))
        return cel_apng_open(file, error);
    if (has_at(file->data, file->size, 0, "GIF8"))
        return cel_gif_open(file, error);
    return is_webp(file->data, file->size) ? cel_webp_open(file, error) : CEL_OK;
}

static void
warn_of_frames(const cel_context_t *context, const char *name)
{
    cel_warn(context, "first-frame-only", name, "is animated, and only its first frame is read");
}

static cel_status_t
decode_gif_or_webp(const cel_context_t *context, const char *name, const uint8_t *data, size_t size,
                   cel_image_t **image, cel_error_t *error)
{
    cel_animation_file_t file = {.context = context, .data = data, .size = size};
    cel_status_t status = cel_animation_open(&file, error);

    if (status == CEL_OK && file.count > 1)
        warn_of_frames(context, name);
    if (status == CEL_OK)
        status = file.count ? cel_animation_first_frame(&file, image, error)
                            : cel_webp_decode(context, data, size, image, error);
    cel_shared_release(file.state);
    return status;
}

static cel_status_t
decode_pixels(const cel_context_t *context, const char *name, const uint8_t *data, size_t size,
              cel_image_t **image, cel_error_t *error)
{
    if (has_at(data, size, 0, CEL_PNG_SIGNATURE)) {
        cel_png_chunk_t animation;
        if (cel_png_find_chunk(data, size, "acTL", &animation))
            warn_of_frames(context, name);
        return cel_png_decode(context, data, size, image, error);
    }
    if (has_at(data, size, 0, "\xff\xd8\xff"))
        return cel_jpeg_decode(context, data, size, image, error);
    if (has_at(data, size, 0, "GIF8") || is_webp(data, size))
        return decode_gif_or_webp(context, name, data, size, image, error);
    return CEL_FAIL(error, CEL_ERROR_FORMAT,
                    "expected a PNG, JPEG or WebP image, a GIF or an SVG%s",
                    describe_other(data, size));
}

cel_status_t
cel_image_decode_named(const cel_context_t *context, const char *path, const uint8_t *data,
                       size_t size, cel_image_t **image, cel_error_t *error)
{
    const cel_svg_source_t svg = {context, path ? path : "the image", path, (const char *)data,
                                  size};
    bool is_gzip = has_at(data, size, 0, "\x1f\x8b");

    if (!has_at(data, size, 0, CEL_PNG_SIGNATURE) &&
        ((is_gzip && path && cel_svg_is_named(path)) || cel_svg_recognise(svg.data, size)))
        return cel_svg_decode(&svg, image, error);
    cel_status_t status = decode_pixels(context, svg.name, data, size, image, error);
    return path ? cel_error_in(error, status, path) : status;
}

cel_status_t
cel_image_decode(const cel_context_t *context, const void *data, size_t size, cel_image_t **image,
                 cel_error_t *error)
{
    cel_context_t limits = cel_context_resolve(context);

    return cel_image_decode_named(&limits, NULL, data, size, image, error);
}

/* As cel_file_read(), but into a large buffer, which takes a tenth off the time to load a frame. */
static cel_status_t
read_and_decode(const cel_context_t *context, const char *path, FILE *file, cel_image_t **image,
                cel_error_t *error)
{
    struct stat facts;

    if (fstat(fileno(file), &facts) != 0)
        return cel_file_fail(path, error);
    CEL_TRY(cel_file_check_size(path, (uint64_t)facts.st_size, context->max_memory, error));
    cel_large_buffer_t buffer = cel_large_buffer_allocate((size_t)facts.st_size + 1);
    if (!buffer.data)
        return cel_out_of_memory(error);
    size_t size = fread(buffer.data, 1, (size_t)facts.st_size, file);
    cel_status_t status =
        ferror(file) ? cel_file_fail(path, error)
                     : cel_image_decode_named(context, path, buffer.data, size, image, error);
    free(buffer.allocation);
    return status;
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
    CEL_TRY(cel_file_check(&limits, path, error));
    FILE *file = fopen(path, "rbe");
    if (!file)
        return cel_file_fail(path, error);
    cel_status_t status = read_and_decode(&limits, path, file, image, error);
    fclose(file);
    return status;
}
