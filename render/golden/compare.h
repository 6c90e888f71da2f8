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

struct cel_diff {
    cel_diff_result_t result;
    uint8_t marks[]; /* a cel_mark_t for each pixel of the area compared */
};

/* The largest change of a channel in each pixel. Where either is transparent, only alpha counts. */
void cel_measure_deltas(uint8_t *deltas, const uint8_t *first, const uint8_t *second, size_t count,
                        bool avx2);

/* Whether the pixel at (x, y), which both images have, lies on a smoothed edge in either. */
bool cel_is_antialiased(const cel_image_t *first, const cel_image_t *second, int x, int y);

/* The light of each sRGB level, and one more entry to interpolate towards. */
typedef struct cel_light_table {
    float of_level[257];
} cel_light_table_t;

void cel_light_table_init(cel_light_table_t *table);

/* From 0, to 1 for black against white. `index` is the pixel's place in its image. */
float cel_perceived_distance(const cel_light_table_t *table, const uint8_t *first,
                             const uint8_t *second, size_t index);

#endif
