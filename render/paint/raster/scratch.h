/* The memory that one thread's fast paths keep from item to item. */
#ifndef CEL_PAINT_RASTER_SCRATCH_H
#define CEL_PAINT_RASTER_SCRATCH_H

#include "paint/loops/loops.h"

#include "base/memory.h"

enum {
    CEL_SCANLINES = 16, /* to a row of pixels */
    CEL_SCANLINE_BITS = 4,
    CEL_X_BITS = 32,        /* of an edge, below a pixel */
    CEL_PLACES = 128,       /* across a pixel */
    CEL_STRIP_PIXELS = 2560 /* a narrow outline is scanned in as many rows at once as this holds */
};

/* A line that crosses the scanlines from `top` up to `bottom`. */
typedef struct cel_edge {
    /* In 2^32nds of a pixel: at the scanline that it has reached, and to the next. */
    int64_t x, step;
    int32_t top, bottom;
    int32_t direction;
    uint32_t next; /* one more than the index of another that starts in its strip, or 0 */
} cel_edge_t;

typedef struct cel_weight_run {
    int32_t row, start, end;
    bool is_solid; /* it is wholly covered, and has no weights */
} cel_weight_run_t;

/* The edges that cross each scanline inside one pixel. */
typedef struct cel_crossings {
    int16_t turns[CEL_SCANLINES];  /* the sum of their directions */
    int16_t moment[CEL_SCANLINES]; /* the sum of direction times place */
    int16_t first[CEL_SCANLINES];  /* the place of the first, or CEL_PLACES for none */
    int16_t last[CEL_SCANLINES];   /* the place of the last, or 0 */
} cel_crossings_t;

/* It starts as all zeros. */
struct cel_raster {
    CEL_ARRAY(cel_edge_t) edges, active;
    CEL_ARRAY(uint32_t) first_edges; /* by strip, like an edge's `next` */
    CEL_ARRAY(cel_ramp_t) ramps;
    CEL_ARRAY(uint32_t) stretch;  /* the arrays of a cel_stretch_t */
    struct cel_mask_store *masks; /* held from the first glyph until the raster is returned */
    cel_raster_t *next_idle;
    CEL_ARRAY(uint8_t) sums;  /* of glyphs' levels */
    CEL_ARRAY(int32_t) areas; /* of one glyph */

    /* One row, or a strip of narrower ones. The first two are empty between those. */
    int width;
    cel_crossings_t *crossings;
    uint64_t *crossed; /* a bit for each pixel; words start 32 apart, so that an edge fits in one */
    uint16_t *weights, *changed_weights; /* the latter by a clip or a thickening */
    uint32_t *colors;
    cel_weight_run_t *runs;
};

/*
 * Gives the target a raster as wide as its window, or else sets its failure; return it either way.
 * Rasters wait in one pool for the whole process, so there are only as many as ever drew at once.
 */
void cel_raster_borrow(cel_target_t *target);
void cel_raster_return(cel_target_t *target);

#endif
