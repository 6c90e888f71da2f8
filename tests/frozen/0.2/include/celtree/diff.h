#ifndef CELTREE_DIFF_H
#define CELTREE_DIFF_H
#include <celtree/image.h>
CEL_BEGIN_DECLS
typedef struct cel_diff cel_diff_t;
typedef struct cel_diff_options {
    size_t size;
    int tolerance;
    bool ignore_antialiasing;
    double threshold;
    const cel_rect_t *ignored;
    size_t ignored_count;
    uint64_t max_pixels;
    double max_percent;
} cel_diff_options_t;
static inline cel_diff_options_t
cel_diff_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_diff_options_t);
}
typedef struct cel_diff_result {
    bool passed;
    bool same_size;
    int width, height;
    uint64_t differing;
    uint64_t excused;
    int max_delta;
    cel_rect_t bounds;
} cel_diff_result_t;
CEL_API cel_status_t cel_diff_create(const cel_image_t *expected, const cel_image_t *actual,
                                     const cel_diff_options_t *options, cel_diff_t **diff,
                                     cel_error_t *error);
CEL_API void cel_diff_destroy(cel_diff_t *diff);
CEL_API const cel_diff_result_t *cel_diff_result(const cel_diff_t *diff);
CEL_API uint64_t cel_diff_count(const cel_diff_t *diff, cel_rect_t region);
CEL_API cel_status_t cel_diff_draw(const cel_diff_t *diff, const cel_image_t *backdrop,
                                   cel_image_t **picture, cel_error_t *error);
CEL_API cel_status_t cel_image_verify(const cel_image_t *actual, const char *path,
                                      const cel_diff_options_t *options, cel_error_t *error);
CEL_END_DECLS
#endif
