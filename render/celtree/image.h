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

/** A format that can be read. Only the library creates these; later versions may add fields. */
typedef struct cel_readable_format {
    const char *name;              /**< Such as "PNG". */
    const char *media_type;        /**< Such as "image/png". */
    const char *const *extensions; /**< In lower case, with the dot; NULL follows the last. */
    bool is_vector;
} cel_readable_format_t;

/** Each format that cel_image_decode() reads, from 0; NULL past the last. @since 0.3 */
CEL_API const cel_readable_format_t *cel_readable_format_at(size_t index);

/** The one that the extension of @p path names, in any case; or NULL. @since 0.3 */
CEL_API const cel_readable_format_t *cel_readable_format_for_name(const char *path);

/**
 * Decode a PNG, JPEG, WebP, GIF, BMP or SVG image, told apart by content. The pixels are the stored
 * values. The image remembers its colour profile, which drawing converts from, cel_diff_create()
 * compares and a PNG keeps. As in Chromium, a JPEG or PNG is turned upright by its EXIF
 * orientation, and a WebP is not. An SVG is drawn at its own size. An animation gives its first
 * frame and a warning.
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

/** The frames of an animated PNG, GIF or WebP, one at a time. Any other image has one frame. */
typedef struct cel_frame_reader cel_frame_reader_t;

/**
 * Open the image file at @p path. No pixels are decoded yet. A frame is limited by its area, to the
 * square of the context's `max_side`, so a long screenshot can be read.
 *
 * @param reader Receives a reader that the caller owns.
 * @return As cel_image_load().
 * @since 0.2
 */
CEL_API cel_status_t cel_frame_reader_open(const cel_context_t *context, const char *path,
                                           cel_frame_reader_t **reader, cel_error_t *error);

/** Free @p reader. @since 0.2 */
CEL_API void cel_frame_reader_destroy(cel_frame_reader_t *reader);

/** How many frames there are: 1 or more. @since 0.2 */
CEL_API size_t cel_frame_reader_count(const cel_frame_reader_t *reader);

/** Whether the animation repeats for ever. @since 0.2 */
CEL_API bool cel_frame_reader_loops(const cel_frame_reader_t *reader);

/** How often the animation is shown in all: 0 for ever, and 1 for a still image. @since 0.3 */
CEL_API uint32_t cel_frame_reader_plays(const cel_frame_reader_t *reader);

/**
 * Read the next frame: the whole picture, as a viewer shows it then.
 *
 * @param image Receives an image that lasts until the next call.
 * @param duration Receives its seconds as stored, or 0 for a still image. May be NULL.
 * @retval CEL_ERROR_NOT_FOUND There are no more, or an earlier call failed.
 * @return Otherwise as cel_image_load().
 * @since 0.2
 */
CEL_API cel_status_t cel_frame_reader_next(cel_frame_reader_t *reader, const cel_image_t **image,
                                           double *duration, cel_error_t *error);

typedef enum cel_compression {
    CEL_COMPRESSION_FAST, /**< The bytes are the same on every machine. */
    CEL_COMPRESSION_SMALL /**< Slower. The bytes follow libdeflate's version. */
} cel_compression_t;

/** A format that can be written. Only the library creates these; later versions may add fields. */
typedef struct cel_image_format {
    const char *name; /**< Such as "PNG". */
    bool is_still;    /**< It is meant for one picture. */
    bool is_animated; /**< cel_render_animation() writes it. */
    bool is_vector;   /**< It holds no image's pixels, so only cel_render_encode() writes it. */
    bool has_quality; /**< It can lose detail to be smaller. */
} cel_image_format_t;

/**
 * Find the format that the extension of @p path names, in any case.
 *
 * @param format Receives a static format, or NULL if the extension is not a picture's.
 * @retval CEL_ERROR_ARGUMENT It is that of a format which cannot be written. The message lists
 * those that can.
 * @since 0.2
 */
CEL_API cel_status_t cel_image_format_find(const char *path, const cel_image_format_t **format,
                                           cel_error_t *error);

/** Each format that can be written, from 0; NULL past the last. @since 0.3 */
CEL_API const cel_image_format_t *cel_image_format_at(size_t index);

/** The usual extension of @p format, such as ".png". The string is static. @since 0.3 */
CEL_API const char *cel_image_format_extension(const cel_image_format_t *format);

typedef struct cel_png_options {
    size_t size;
    cel_compression_t compression;
    int jobs; /**< Threads; 0 for one per core. The result does not depend on it. */
    /** From cel_image_format_find(). NULL leaves it to the file's name, or else is PNG. @since 0.2
     */
    const cel_image_format_t *format;
    /**
     * From 1 to 100, or 0 for the default. JPEG's is 90. WebP's is 100, which loses nothing.
     * @since 0.2
     */
    int quality;
    /** What a JPEG shows behind transparent pixels. Unless it is opaque, white. @since 0.2 */
    cel_color_t matte;
    /** If not NULL, cel_image_save() replaces no file that this has read. @since 0.3 */
    cel_guard_t *guard;
} cel_png_options_t;

/** The options of every format. @since 0.2 */
typedef cel_png_options_t cel_encode_options_t;

/** Fast compression on all cores. @since 0.2 */
static inline cel_encode_options_t
cel_encode_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_encode_options_t);
}

/** The same as cel_encode_options_defaults(). @since 0.1 */
static inline cel_png_options_t
cel_png_options_defaults(void)
{
    return cel_encode_options_defaults();
}

/**
 * Encode @p image in the format of @p options. The default, PNG, loses nothing.
 *
 * @param bytes Receives bytes that the caller owns.
 * @retval CEL_ERROR_ARGUMENT The format cannot hold an image.
 * @since 0.1
 */
CEL_API cel_status_t cel_image_encode(const cel_image_t *image, const cel_png_options_t *options,
                                      cel_bytes_t *bytes, cel_error_t *error);

/**
 * Encode @p image into the file at @p path. Unless @p options has a format, the extension chooses
 * it, and one that is not a picture's gives PNG.
 *
 * @return As cel_image_format_find(), cel_image_encode() and cel_file_write().
 * @since 0.1
 */
CEL_API cel_status_t cel_image_save(const cel_image_t *image, const char *path,
                                    const cel_png_options_t *options, cel_error_t *error);

CEL_END_DECLS

#endif
