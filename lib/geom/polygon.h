/*
 * Paths as polygons, in doubles. Cairo draws ordinary shapes; these serve bounds, picking, and
 * geometry too large for Cairo's fixed point.
 */
#ifndef CEL_GEOM_POLYGON_H
#define CEL_GEOM_POLYGON_H

#include "geom/path.h"

typedef enum cel_line_cap {
    CEL_CAP_BUTT,
    CEL_CAP_ROUND,
    CEL_CAP_SQUARE
} cel_line_cap_t;
typedef enum cel_line_join {
    CEL_JOIN_MITER,
    CEL_JOIN_ROUND,
    CEL_JOIN_BEVEL
} cel_line_join_t;

typedef struct cel_pen {
    double width, miter_limit;
    cel_line_cap_t cap;
    cel_line_join_t join;
    const double *dashes; /* none negative, and not all zero */
    size_t dash_count;
    double dash_offset;
} cel_pen_t;

/* How far from its path a stroke can reach. */
double cel_pen_reach(const cel_pen_t *pen);

/* The length after which the dashes repeat. */
double cel_pen_period(const cel_pen_t *pen);

/* The dash offset, brought within one period. */
double cel_pen_offset(const cel_pen_t *pen);

/* What is left of the dash or gap that a subpath starts in, whose index is even for a dash. */
static inline double
cel_pen_first_dash(const cel_pen_t *pen, size_t *index)
{
    *index = 0;
    if (pen->dash_count == 0)
        return INFINITY;
    double offset = cel_pen_offset(pen);
    while (offset > 0 && offset >= pen->dashes[*index % pen->dash_count])
        offset -= pen->dashes[(*index)++ % pen->dash_count];
    return pen->dashes[*index % pen->dash_count] - offset;
}

/* The most dashes that may be in view. */
size_t cel_pen_dash_limit(const cel_pen_t *pen);

/* Receives closed polygons, point by point, after `matrix`. They are exact only inside `window`. */
typedef struct cel_polygon_sink {
    cel_matrix_t matrix;
    cel_box_t window;
    double tolerance; /* how far a polygon may stray from a curve */
    void (*point)(void *data, cel_point_t point, bool starts_polygon);
    void *data;
} cel_polygon_sink_t;

void cel_outline_fill_polygons(const cel_outline_t *path, const cel_polygon_sink_t *sink);

/*
 * The polygons overlap and all turn one way, so that the nonzero rule joins them. False when the
 * window holds more than CEL_MAX_DASHES dashes.
 */
bool cel_outline_stroke_polygons(const cel_outline_t *path, const cel_pen_t *pen,
                                 const cel_polygon_sink_t *sink);

enum {
    CEL_MAX_DASH_LENGTHS = 256,
    CEL_MAX_DASHES = 100000,
    CEL_MAX_OVERLAPPING_DASHES =
        2000 /* what that falls to as the pen grows wider than the dashes */
};

/* `corner` is false for the points inside a curve. */
typedef void (*cel_vertex_t)(void *data, cel_verb_t verb, cel_point_t point, bool corner);

/* Gives `path` as moves, lines and closes in its own space, finely where `pen` may be seen. */
void cel_outline_flatten(const cel_outline_t *path, const cel_polygon_sink_t *view,
                         const cel_pen_t *pen, cel_vertex_t vertex, void *data);

/* These ask about the fill, or about the stroke if there is a pen. */
cel_box_t cel_outline_bounds(const cel_outline_t *path, const cel_pen_t *pen, cel_matrix_t matrix);
bool cel_outline_contains(const cel_outline_t *path, const cel_pen_t *pen, bool even_odd,
                          cel_point_t point);

/* As that, but the gaps between dashes are outside, and the point may miss by `slack` each way. */
bool cel_outline_covers(const cel_outline_t *path, const cel_pen_t *pen, bool even_odd,
                        cel_point_t point, double slack);

#endif
