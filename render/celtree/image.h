/* Images: rows of R, G, B, A bytes with straight alpha, top first, with no gap between rows. */
#ifndef CELTREE_IMAGE_H
#define CELTREE_IMAGE_H

#include <celtree/geom.h>

CEL_BEGIN_DECLS

typedef struct cel_image cel_image_t;

/**
 * Create an image from a copy of @p pixels, or a transparent one when that is NULL.
 *
 * @param image Receives an image that the caller owns.
 * @retval CEL_ERROR_ARGUMENT A side is below 1.
 * @retval CEL_ERROR_LIMIT It is past the side or memory limit.
 * @since 0.1
 */
CEL_API cel_status_t cel_image_create(const cel_context_t *context, int width, int height,
                                      const uint8_t *pixels, cel_image_t **image,
                                      cel_error_t *error);

/** Free @p image. @since 0.1 */
CEL_API void cel_image_destroy(cel_image_t *image);

/** The width in pixels. @since 0.1 */
CEL_API int cel_image_width(const cel_image_t *image);

/** The height in pixels. @since 0.1 */
CEL_API int cel_image_height(const cel_image_t *image);

/** The pixels, to read. @since 0.1 */
CEL_API const uint8_t *cel_image_pixels(const cel_image_t *image);

/** The pixels, to change. @since 0.1 */
CEL_API uint8_t *cel_image_edit(cel_image_t *image);

/** The smallest rectangle around the pixels whose alpha is not 0; all zeros if none. @since 0.1 */
CEL_API cel_rect_t cel_image_ink(const cel_image_t *image);

/**
 * Decode a PNG, JPEG or WebP image, told apart by content. Samples are taken as stored: gamma and
 * colour profiles are ignored. A JPEG is turned upright by its EXIF orientation. An animated PNG
 * gives its first frame and a warning.
 *
 * @param image Receives an image that the caller owns.
 * @retval CEL_ERROR_FORMAT It is none of these, or is damaged.
 * @retval CEL_ERROR_LIMIT It claims a size past the limits.
 * @since 0.1
 */
CEL_API cel_status_t cel_image_decode(const cel_context_t *context, const void *data, size_t size,
                                      cel_image_t **image, cel_error_t *error);

/** cel_image_decode() on a file, which every message names. @since 0.1 */
CEL_API cel_status_t cel_image_load(const cel_context_t *context, const char *path,
                                    cel_image_t **image, cel_error_t *error);

typedef enum cel_compression {
    CEL_COMPRESSION_FAST, /**< The pixels are the same on every machine; the bytes may not be. */
    CEL_COMPRESSION_SMALL /**< Slower, and the bytes are the same too. */
} cel_compression_t;

typedef struct cel_png_options {
    size_t size;
    cel_compression_t compression;
    int jobs; /**< Threads; 0 for one per core. The bytes do not depend on it. */
} cel_png_options_t;

/** Fast compression on all cores. @since 0.1 */
static inline cel_png_options_t
cel_png_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_png_options_t);
}

/**
 * Encode @p image as PNG, losing nothing.
 *
 * @param png Receives bytes that the caller owns.
 * @since 0.1
 */
CEL_API cel_status_t cel_image_encode(const cel_image_t *image, const cel_png_options_t *options,
                                      cel_bytes_t *png, cel_error_t *error);

/** cel_image_encode(), then cel_file_write(), with its failures. @since 0.1 */
CEL_API cel_status_t cel_image_save(const cel_image_t *image, const char *path,
                                    const cel_png_options_t *options, cel_error_t *error);

CEL_END_DECLS

#endif
