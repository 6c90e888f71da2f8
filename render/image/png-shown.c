/* The picture that a browser first shows of a PNG, which need not be the one in its IDAT chunks. */
#include "image/decode.h"
#include "image/exif.h"
#include "image/frame-reader.h"
#include "image/png-profile.h"

#include <stdlib.h>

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
    cel_animation_close(&file);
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
        !cel_orientation_turns(orientation))
        return CEL_OK;
    CEL_TRY(cel_image_reserve(orientation.swap ? stored->height : stored->width,
                              orientation.swap ? stored->width : stored->height, 0, image, error));
    if (stored->deep)
        (*image)->deep = malloc(cel_image_bytes(stored) * sizeof *stored->deep);
    bool has_room = !stored->deep || (*image)->deep;
    for (int row = 0; has_room && row < stored->height; row++)
        cel_orient_row(orientation, cel_image_at(stored, 0, row),
                       stored->deep ? cel_image_deep_at(stored, 0, row) : NULL, row, *image);
    cel_image_destroy(stored);
    return has_room ? CEL_OK : cel_out_of_memory(error);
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
    if (status == CEL_OK && !decoded->profile)
        status = cel_png_read_profile(data, size, &decoded->profile, error);
    return cel_decode_finish(status, decoded, image);
}
