/* The picture that a browser first shows of a PNG, which need not be the one in its IDAT chunks. */
#include "image/decode.h"
#include "image/exif.h"
#include "image/frame-reader.h"
#include "image/png.h"

/* Replaces the default image by the animation's first frame, if it has one. */
static cel_status_t
read_first_frame(const cel_context_t *context, const uint8_t *data, size_t size,
                 cel_image_t **image, cel_error_t *error)
{
    cel_animation_file_t file = {.context = context, .data = data, .size = size};
    cel_image_t *hidden = *image;
    cel_status_t status = cel_apng_open(&file, error);

    if (status == CEL_OK && file.count > 0)
        status = cel_animation_first_frame(&file, image, error);
    if (*image != hidden)
        cel_image_destroy(hidden);
    cel_shared_release(file.state);
    return status;
}

/* As in Chromium, an eXIf chunk that is damaged or follows the pixels does not count. */
static cel_status_t
turn_upright(const uint8_t *data, size_t size, cel_image_t **image, cel_error_t *error)
{
    cel_image_t *stored = *image;
    cel_orientation_t orientation;
    cel_png_chunk_t exif;

    if (!cel_png_find_chunk(data, size, "eXIf", &exif) || !cel_png_chunk_is_intact(&exif) ||
        !cel_exif_orientation(exif.content, exif.size, &orientation) ||
        !(orientation.mirror_x || orientation.mirror_y || orientation.swap))
        return CEL_OK;
    CEL_TRY(cel_image_reserve(orientation.swap ? stored->height : stored->width,
                              orientation.swap ? stored->width : stored->height, 0, image, error));
    for (int row = 0; row < stored->height; row++)
        cel_orient_row(orientation, cel_image_at(stored, 0, row), row, *image);
    cel_image_destroy(stored);
    return CEL_OK;
}

cel_status_t
cel_png_decode(const cel_context_t *context, const uint8_t *data, size_t size, cel_image_t **image,
               cel_error_t *error)
{
    cel_image_t *decoded;
    cel_png_chunk_t chunk;

    CEL_TRY(cel_png_decode_stored(context, data, size, &decoded, error));
    bool is_hidden = cel_png_find_chunk(data, size, "acTL", &chunk) &&
                     !cel_png_find_chunk(data, size, "fcTL", &chunk);
    cel_status_t status =
        is_hidden ? read_first_frame(context, data, size, &decoded, error) : CEL_OK;
    if (status == CEL_OK)
        status = turn_upright(data, size, &decoded, error);
    return cel_decode_finish(status, decoded, image);
}
