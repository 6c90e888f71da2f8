/* Pixels that stay, for a tree that only grows: what is new is drawn over them. */
#ifndef CEL_TREE_SURFACE_H
#define CEL_TREE_SURFACE_H

#include "base/parallel.h"
#include "image/convert.h"
#include "tree/bands.h"

typedef enum cel_band_state {
    CEL_BAND_BLANK, /* it counts as transparent, whatever its memory holds */
    CEL_BAND_READY,
    CEL_BAND_DELIVERED /* ready, and the reader has it as it is */
} cel_band_state_t;

/* It starts as all zeros but for its jobs and its size, which is at most 32767 a side. */
typedef struct cel_surface {
    int width, height;
    int jobs; /* 0 for one per core */

    cel_image_t *store; /* premultiplied; it is copied before a change while it is shared */
    cel_band_state_t *bands;
    bool is_half_drawn; /* the last cel_surface_draw() failed after it had begun on the pixels */

    uint8_t *reader; /* of all the pixels, between cel_surface_expect() and cel_surface_deliver() */
    bool is_lent;    /* the store is that reader's memory */
    double seconds_lent, lent_at;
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
    bool delivers;     /* each band goes to the reader while it is still in the cache */
    cel_bake_t *bakes;
    cel_bands_t bands;
    cel_work_t work;
} cel_pass_t;

typedef enum cel_pass_kind {
    CEL_PASS_AHEAD,   /* the caller goes on to other things */
    CEL_PASS_AWAITED, /* the end follows at once */
    CEL_PASS_LAST     /* likewise, and nothing more is drawn before the pixels are read */
} cel_pass_kind_t;

/*
 * Lets other threads begin to draw `snapshot`, which has items, over the pixels. A failure changes
 * no pixel. After success, leave the surface alone until the end.
 */
cel_status_t cel_surface_begin(cel_surface_t *surface, const cel_snapshot_t *snapshot,
                               cel_pass_kind_t kind, cel_pass_t *pass, cel_error_t *error);
cel_status_t cel_surface_end(cel_pass_t *pass, cel_error_t *error);

/* The pixels as they are now, for the caller to release; NULL when out of memory. */
const cel_image_t *cel_surface_share(cel_surface_t *surface);

/* Replaces the pixels from `x`, `y` on with `from`, which fits there. False without memory. */
bool cel_surface_write(cel_surface_t *surface, cel_pixel_transfer_t transfer,
                       cel_pixel_block_t from, int x, int y);

/* Copies `area`, which lies inside the surface, as straight RGBA; a large one on all cores. */
void cel_surface_read(const cel_surface_t *surface, cel_rect_t area, uint8_t *rgba, size_t stride);

/*
 * Announces that all the pixels will be read into `rgba` once the coming passes have ended. If the
 * surface has none yet and `can_draw_again`, those passes may draw straight into that memory: most
 * surfaces are read once, and drawing one takes less time than getting memory for it.
 */
void cel_surface_expect(cel_surface_t *surface, uint8_t *rgba, bool can_draw_again);

/* Completes that read. False if the surface is left blank, and must be drawn again. */
bool cel_surface_deliver(cel_surface_t *surface);

/* Makes every pixel transparent, at no cost until they are used. */
void cel_surface_clear(cel_surface_t *surface);

void cel_surface_finish(cel_surface_t *surface);

#endif
