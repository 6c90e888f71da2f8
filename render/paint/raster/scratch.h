/* The memory that one thread's fast paths keep from item to item. */
#ifndef CEL_PAINT_RASTER_SCRATCH_H
#define CEL_PAINT_RASTER_SCRATCH_H

#include "paint/raster/clip.h"

#include "base/memory.h"

enum {
    CEL_SCANLINES = 16 /* to a row of pixels */
};

/* A line that crosses the scanlines from `top` up to `bottom`. */
typedef struct cel_edge {
    /* In 2^32nds of a pixel: at the first scanline of the row that it has reached, and from one to
     * the next. */
    int64_t x, step;
    int32_t top, bottom;
    int16_t direction;
    int16_t short_step; /* `step` again, for vectors, unless the edge is too flat */
    uint32_t next;      /* one more than the index of another that starts in its row, or 0 */
} cel_edge_t;

/* The edges that cross each scanline inside one pixel. It is all zeros for none. */
typedef struct cel_crossings {
    int16_t turns[CEL_SCANLINES];  /* the sum of their directions */
    int16_t moment[CEL_SCANLINES]; /* the sum of direction times place */
    int16_t lead[CEL_SCANLINES];   /* from the first to the pixel's right side */
    int16_t last[CEL_SCANLINES];   /* the place of the last */
} cel_crossings_t;

typedef struct cel_glyph_mask cel_glyph_mask_t;

/* It starts as all zeros. */
struct cel_raster {
    CEL_ARRAY(cel_edge_t) edges, active;
    CEL_ARRAY(uint32_t) first_edges; /* by row, like an edge's `next` */
    cel_glyph_mask_t **glyphs;
    CEL_ARRAY(uint16_t) sums; /* of glyphs' weights */

    /* One row. The first two are all zeros between rows. */
    int width;
    cel_crossings_t *crossings;
    uint64_t *crossed; /* a bit for each pixel */
    uint16_t *weights;
    uint16_t *full_weights; /* all 256 */
    uint32_t *colors;
    cel_interval_t *runs; /* of pixels with weights */
};

/* Makes the row of the target's raster, if any, as wide as its window, or else sets its failure. */
void cel_raster_reserve(cel_target_t *target);

void cel_raster_finish(cel_raster_t *raster);
void cel_glyph_masks_destroy(cel_glyph_mask_t **masks);

#endif
