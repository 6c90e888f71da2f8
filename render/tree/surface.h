/* Pixels that stay, for a tree that only grows: what is new is drawn over them. */
#ifndef CEL_TREE_SURFACE_H
#define CEL_TREE_SURFACE_H

#include "base/parallel.h"
#include "image/convert.h"
#include "tree/bands.h"

/* It starts as all zeros but for its jobs and its size, which is at most 32767 a side. */
typedef struct cel_surface {
    int width, height;
    int jobs; /* 0 for one per core */

    cel_image_t *store; /* premultiplied; it is copied before a change while it is shared */
    bool *is_ready;     /* by band: it has been cleared since the last cel_surface_clear() */
    bool is_half_drawn; /* the last cel_surface_draw() failed after it had begun on the pixels */
} cel_surface_t;

/*
 * Draws `first`, and all that follows it in the tree, over the pixels: the same ones that
 * cel_render() would give for the whole tree. The ancestors of `first` may clip and place it, but
 * must not be layers; nor may their children have a zIndex. The scene's camera and background are
 * not used.
 */
cel_status_t cel_surface_draw(cel_surface_t *surface, cel_renderer_t *renderer, cel_scene_t *scene,
                              cel_node_t *first, cel_error_t *error);

/* A snapshot on its way to a surface's pixels. */
typedef struct cel_pass {
    cel_surface_t *surface;
    const cel_snapshot_t *snapshot;
    cel_rect_t ink;
    cel_box_t covered; /* by the first item, with opaque pixels */
    cel_bake_t *bakes;
    cel_bands_t bands;
    cel_work_t work;
} cel_pass_t;

/*
 * Lets other threads begin to draw `snapshot`, which has items, over the pixels; `is_awaited` says
 * that the end follows at once. A failure changes no pixel. After success, leave the surface alone
 * until the end.
 */
cel_status_t cel_surface_begin(cel_surface_t *surface, const cel_snapshot_t *snapshot,
                               bool is_awaited, cel_pass_t *pass, cel_error_t *error);
cel_status_t cel_surface_end(cel_pass_t *pass, cel_error_t *error);

/* The pixels as they are now, for the caller to release; NULL when out of memory. */
const cel_image_t *cel_surface_share(cel_surface_t *surface);

/* Replaces the pixels from `x`, `y` on with `from`, which fits there. False without memory. */
bool cel_surface_write(cel_surface_t *surface, cel_pixel_transfer_t transfer,
                       cel_pixel_block_t from, int x, int y);

/* Copies `area`, which lies inside the surface, as straight RGBA; a large one on all cores. */
void cel_surface_read(const cel_surface_t *surface, cel_rect_t area, uint8_t *rgba, size_t stride);

/* Makes every pixel transparent, at no cost until they are used. */
void cel_surface_clear(cel_surface_t *surface);

void cel_surface_finish(cel_surface_t *surface);

#endif
