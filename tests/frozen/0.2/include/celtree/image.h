#ifndef CELTREE_IMAGE_H
#define CELTREE_IMAGE_H
#include <celtree/geom.h>
CEL_BEGIN_DECLS
typedef struct cel_image cel_image_t;
CEL_API cel_status_t cel_image_create(const cel_context_t *context, int width, int height,
                                      const uint8_t *pixels, cel_image_t **image,
                                      cel_error_t *error);
CEL_API void cel_image_destroy(cel_image_t *image);
CEL_API int cel_image_width(const cel_image_t *image);
CEL_API int cel_image_height(const cel_image_t *image);
CEL_API const uint8_t *cel_image_pixels(const cel_image_t *image);
CEL_API uint8_t *cel_image_edit(cel_image_t *image);
CEL_API cel_rect_t cel_image_ink(const cel_image_t *image);
CEL_API cel_status_t cel_image_decode(const cel_context_t *context, const void *data, size_t size,
                                      cel_image_t **image, cel_error_t *error);
CEL_API cel_status_t cel_image_load(const cel_context_t *context, const char *path,
                                    cel_image_t **image, cel_error_t *error);
typedef struct cel_frame_reader cel_frame_reader_t;
CEL_API cel_status_t cel_frame_reader_open(const cel_context_t *context, const char *path,
                                           cel_frame_reader_t **reader, cel_error_t *error);
CEL_API void cel_frame_reader_destroy(cel_frame_reader_t *reader);
CEL_API size_t cel_frame_reader_count(const cel_frame_reader_t *reader);
CEL_API bool cel_frame_reader_loops(const cel_frame_reader_t *reader);
CEL_API cel_status_t cel_frame_reader_next(cel_frame_reader_t *reader, const cel_image_t **image,
                                           double *duration, cel_error_t *error);
typedef enum cel_compression {
    CEL_COMPRESSION_FAST,
    CEL_COMPRESSION_SMALL
} cel_compression_t;
typedef struct cel_image_format {
    const char *name;
    bool is_still;
    bool is_animated;
    bool is_vector;
    bool has_quality;
} cel_image_format_t;
CEL_API cel_status_t cel_image_format_find(const char *path, const cel_image_format_t **format,
                                           cel_error_t *error);
typedef struct cel_png_options {
    size_t size;
    cel_compression_t compression;
    int jobs;
    const cel_image_format_t *format;
    int quality;
    cel_color_t matte;
} cel_png_options_t;
typedef cel_png_options_t cel_encode_options_t;
static inline cel_encode_options_t
cel_encode_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_encode_options_t);
}
static inline cel_png_options_t
cel_png_options_defaults(void)
{
    return cel_encode_options_defaults();
}
CEL_API cel_status_t cel_image_encode(const cel_image_t *image, const cel_png_options_t *options,
                                      cel_bytes_t *bytes, cel_error_t *error);
CEL_API cel_status_t cel_image_save(const cel_image_t *image, const char *path,
                                    const cel_png_options_t *options, cel_error_t *error);
CEL_END_DECLS
#endif
