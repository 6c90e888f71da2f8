/* Drawing a snapshot's items on a target. */
#ifndef CEL_TREE_WALK_H
#define CEL_TREE_WALK_H

#include "tree/snapshot.h"

/* A baked layer's pixels, each surface with its place as its device offset. A shadow without a
 * picture is followed by the layer's content. */
typedef struct cel_bake {
    cairo_surface_t *picture, *shadow;
    uint8_t *box_shadow; /* in the place of both; see shadow.h */
} cel_bake_t;

static inline bool
cel_bake_is_empty(const cel_bake_t *bake)
{
    return !bake->picture && !bake->shadow && !bake->box_shadow;
}

enum {
    CEL_COLUMN_WIDTH = 32
};

/* The rows that an item can change, kept apart so that a band need not load the items it passes. */
typedef struct cel_item_rows {
    int16_t top, bottom;
    uint32_t descendants;
} cel_item_rows_t;

typedef struct cel_walk {
    cel_target_t target;
    const uint32_t *pixels; /* the rows of `area`, which is empty unless the walk was opened */
    cel_rect_t area;
    const cel_item_t *items;
    const cel_item_rows_t *rows; /* by item, or NULL */
    const cel_bake_t *bakes;     /* by item, made beforehand; NULL to bake on the way */
    /* For each column, how many before it are to be drawn; NULL for all. Others may be left wrong.
     */
    const uint16_t *wanted_before;
    bool bakes_quickly; /* the fast paths are on, whatever the target is at the moment */
    bool keeps_vectors; /* under a shadow, draw the content itself rather than its pixels */
    cairo_status_t failure;
    const cel_node_t *failed_node; /* where the target's failure arose */
} cel_walk_t;

/*
 * Gives the target a cairo_t on `pixels`, which are the rows of `area`, and a raster if it is
 * direct. Closing it takes those away again, and keeps any failure.
 */
void cel_walk_open(cel_walk_t *walk, cel_rect_t area, uint32_t *pixels);
void cel_walk_close(cel_walk_t *walk);

void cel_walk_items(cel_walk_t *walk, const cel_item_t *first, const cel_item_t *end);

/* What went wrong in the walk or its cairo_t, if anything. */
cel_status_t cel_walk_status(const cel_walk_t *walk, cel_error_t *error);

void cel_draw_layer(cel_walk_t *walk, const cel_item_t *item);

/* Applies the layer's mask, if it has one, to what the window holds. */
void cel_apply_mask(cel_walk_t *walk, const cel_item_t *item);

/* Of `walk`, it uses only the settings and the failures. Finish `bake` afterwards. */
void cel_bake_layer(cel_walk_t *walk, const cel_item_t *item, cel_bake_t *bake, int jobs);
void cel_bake_finish(cel_bake_t *bake);

/* Whether the fast paths can paint the layer's content a band at a time, straight from its item. */
bool cel_layer_holds_one_drawing(const cel_walk_t *walk, const cel_item_t *item);

/* Of an item that is otherwise baked: nothing in it reads neighbours, so each band does its part.
 */
bool cel_layer_needs_no_bake(const cel_walk_t *walk, const cel_item_t *item);

#endif
