#ifndef CEL_GOLDEN_COMPARE_H
#define CEL_GOLDEN_COMPARE_H

#include "image/image.h"

#include <celtree/diff.h>

typedef enum cel_mark {
    CEL_MARK_SAME,
    CEL_MARK_IGNORED,
    CEL_MARK_EXCUSED,
    CEL_MARK_DIFFERING
} cel_mark_t;

/* Above a mark, its byte may have the shade of grey that is drawn under it. */
enum {
    CEL_MARK_BITS = 2,
    CEL_MARK_MASK = 3
};

/* Gives marks the shades of the pixels `under` them. */
void cel_shade_marks(uint8_t *marks, const uint8_t *under, size_t count, bool avx2);

struct cel_diff {
    cel_diff_result_t result;
    uint8_t *marks; /* a cel_mark_t byte for each pixel of the area compared */
};

/* As cel_diff_create(), for bands that start at `first_row` of two images of one size. */
cel_status_t cel_diff_create_band(const cel_image_t *expected, const cel_image_t *actual,
                                  int first_row, const cel_diff_options_t *options,
                                  cel_diff_t **diff, cel_error_t *error);

/* Sets the result's `profile_changed`, and its `remark` if that is true. */
cel_status_t cel_diff_note_profiles(cel_diff_result_t *result, const cel_profile_t *expected,
                                    const cel_profile_t *actual, cel_error_t *error);

/* Whether the sizes and profiles are equal, and the differing pixels are within the budget. */
bool cel_diff_is_within(const cel_diff_result_t *result, const cel_diff_options_t *options);

/*
 * What cel_diff_create() would find in two files, without holding their pixels. False, for files or
 * options that are not plain, leaves the work to that. The context is resolved. If `drawable`,
 * the diff gets marks with the shades of the first file, for the caller to free.
 */
bool cel_diff_png_files(const cel_context_t *context, const char *const paths[2],
                        const cel_diff_options_t *options, int jobs, bool drawable,
                        cel_diff_t *diff);

enum {
    CEL_PIXEL_RUN = 64
};

/* Pixels side by side. The arrays are zero past `count`, so that loops can be of one length. */
typedef struct cel_pixel_run {
    const uint8_t *expected, *actual;
    size_t count, index; /* of the first pixel in the area */
    bool avx2;
    uint8_t deltas[CEL_PIXEL_RUN], marks[CEL_PIXEL_RUN];
} cel_pixel_run_t;

/* The largest change of a channel in each pixel. Where either is transparent, only alpha counts. */
void cel_measure_deltas(cel_pixel_run_t *run);

/* The same for pixels of which either has 16-bit samples. A part of a level counts as one. */
void cel_measure_deep_deltas(cel_pixel_run_t *run, const uint16_t *expected,
                             const uint16_t *actual);

/* Whether the pixel at (x, y), which both images have, lies on a smoothed edge in either. */
bool cel_is_antialiased(const cel_image_t *first, const cel_image_t *second, int x, int y);

/* The light of each sRGB level, and one more entry to interpolate towards. */
typedef struct cel_light_table {
    float of_level[257];
} cel_light_table_t;

void cel_light_table_init(cel_light_table_t *table);

/* Excuses the differing pixels whose perceived distance is within `threshold`. */
void cel_excuse_imperceptible(const cel_light_table_t *table, double threshold,
                              cel_pixel_run_t *run);

#endif
