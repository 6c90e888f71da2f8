/*
 * Drawing a snapshot in full-width bands on a fixed grid. Cairo's pixels shift with the clip, so
 * the grid is what makes them the same on any number of threads, and however little is drawn at
 * once.
 */
#ifndef CEL_TREE_BANDS_H
#define CEL_TREE_BANDS_H

#include "tree/walk.h"

enum {
    CEL_BAND_HEIGHT = 64
};

/* It starts as all zeros but for the settings, which must not change. */
typedef struct cel_bands {
    bool cairo_only;

    cel_walk_t walk; /* what each band starts from */
    CEL_ARRAY(cel_item_rows_t) rows;
    int worker_count;
} cel_bands_t;

/* Readies `snapshot` for cel_bands_paint(), and fills the gaps in `bakes`, which is by item or
 * NULL. */
cel_status_t cel_bands_begin(cel_bands_t *bands, const cel_snapshot_t *snapshot, cel_bake_t *bakes,
                             int jobs, cel_error_t *error);

/* Draws over the band's premultiplied `pixels`. `wanted_before` is as in a walk. */
cel_status_t cel_bands_paint(const cel_bands_t *bands, int worker, cel_rect_t band,
                             uint32_t *pixels, const uint16_t *wanted_before, cel_error_t *error);

/* An empty bake for each item, or NULL if the snapshot has no baked layers. */
cel_status_t cel_bakes_create(const cel_snapshot_t *snapshot, cel_bake_t **bakes,
                              cel_error_t *error);
void cel_bakes_destroy(const cel_snapshot_t *snapshot, cel_bake_t *bakes);

void cel_bands_finish(cel_bands_t *bands);

#endif
