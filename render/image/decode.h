/*
 * One decoder for each format. Contexts are resolved, and `image` is set only on success. Decoders
 * limit an image by its area; cel_image_decode() and cel_image_load() limit its sides too.
 */
#ifndef CEL_IMAGE_DECODE_H
#define CEL_IMAGE_DECODE_H

#include "base/context.h"
#include "format/svg/source.h"
#include "image/image.h"

cel_status_t cel_png_decode(const cel_context_t *context, const uint8_t *data, size_t size,
                            cel_image_t **image, cel_error_t *error);
cel_status_t cel_jpeg_decode(const cel_context_t *context, const uint8_t *data, size_t size,
                             cel_image_t **image, cel_error_t *error);
cel_status_t cel_bmp_decode(const cel_context_t *context, const uint8_t *data, size_t size,
                            cel_image_t **image, cel_error_t *error);
cel_status_t cel_webp_decode(const cel_context_t *context, const uint8_t *data, size_t size,
                             cel_image_t **image, cel_error_t *error);

/* Its messages name the source. */
cel_status_t cel_svg_decode(const cel_svg_source_t *source, cel_image_t **image,
                            cel_error_t *error);

/* Whichever of those the data is for. Messages name `path`, which is NULL for data in no file. */
cel_status_t cel_image_decode_named(const cel_context_t *context, const char *path,
                                    const uint8_t *data, size_t size, cel_image_t **image,
                                    cel_error_t *error);

/* As cel_image_decode_named(), but limited by area alone. */
cel_status_t cel_image_decode_any_shape(const cel_context_t *context, const char *path,
                                        const uint8_t *data, size_t size, cel_image_t **image,
                                        cel_error_t *error);

/* A PNG's default image, not turned upright. */
cel_status_t cel_png_decode_stored(const cel_context_t *context, const uint8_t *data, size_t size,
                                   cel_image_t **image, cel_error_t *error);

/* A short cut for plain 8-bit RGB and RGBA files with good CRCs. False leaves the file to libspng.
 */
bool cel_png_decode_common(const cel_context_t *context, const uint8_t *data, size_t size,
                           cel_image_t **image);

/* Hands `decoded` over as `image` if `status` is CEL_OK, and frees it otherwise. */
static inline cel_status_t
cel_decode_finish(cel_status_t status, cel_image_t *decoded, cel_image_t **image)
{
    if (status == CEL_OK)
        *image = decoded;
    else
        cel_image_destroy(decoded);
    return status;
}

#endif
