#ifndef CEL_CANVAS_PAINT_H
#define CEL_CANVAS_PAINT_H

#include "canvas/canvas.h"

/* A shared block. */
struct cel_canvas_paint {
    cel_paint_t shape; /* without its stops or image */
    CEL_ARRAY(cel_stop_t) stops;
    bool mixes_in_oklab;        /* a stop is not a legacy colour */
    const cel_bitmap_t *bitmap; /* held as a user */
    cel_matrix_t matrix;
    const cel_paint_t *captured; /* a gradient as it is now, once it has been drawn; held */
};

/* The paint as it is now, in a shared block for a node; NULL when out of memory. */
const cel_paint_t *cel_canvas_paint_capture(cel_canvas_t *canvas, cel_canvas_paint_t *paint);

#endif
