/*
 * The shape painter's fast path: one colour, source-over, through the exact area that outlines
 * cover. Areas are summed, so it suits only outlines that do not cross each other.
 */
#ifndef CEL_PAINT_COVERAGE_H
#define CEL_PAINT_COVERAGE_H

#include "paint/painters.h"

/* A part of the target's ink. Each cell holds how coverage changes from the pixel on its left. */
typedef struct cel_coverage_tile {
    int width, height, stride;
    cel_matrix_t matrix; /* from the node's space to the tile's pixels */
    int32_t *cells;      /* in 65536ths */
} cel_coverage_tile_t;

/* A `sign` of -1 cuts a hole in an outline that turns the same way. Points are in tile pixels. */
void cel_tile_add_line(const cel_coverage_tile_t *tile, cel_point_t from, cel_point_t to, int sign);
void cel_tile_add_path(const cel_coverage_tile_t *tile, const cel_outline_t *path, int sign);

/* How far a polygon may stray from its curve, in pixels. */
#define CEL_TILE_TOLERANCE 0.04

typedef void (*cel_tracer_t)(const cel_coverage_tile_t *tile, const void *data);

/* Calls `trace` for each tile of the target's ink, and paints what it adds. */
void cel_paint_coverage(const cel_target_t *target, cel_color_t color, double alpha,
                        cel_tracer_t trace, const void *data);

/* These paint the drawing's fill or stroke, and return false if that must be left to Cairo. */
bool cel_fill_quickly(const cel_drawing_t *drawing, const cel_target_t *target,
                      const cel_outline_t *path);
bool cel_stroke_quickly(const cel_drawing_t *drawing, const cel_target_t *target,
                        const cel_pen_t *pen);

#endif
