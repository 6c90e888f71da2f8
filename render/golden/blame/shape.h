/*
 * A canvas's manifest has a path as its "box" and its "shape": path data in millionths of that
 * box. So a bar that grows keeps its shape, and every dot of a chart has the same one.
 */
#ifndef CEL_GOLDEN_BLAME_SHAPE_H
#define CEL_GOLDEN_BLAME_SHAPE_H

#include "base/map.h"
#include "geom/path.h"

#include <jansson.h>

/* Lengths are kept to this many pixels. */
#define CEL_DRAW_PRECISION 1e-4

/*
 * Rounds a draw's place and size, and gives it the box and shape of `path`, if that is not NULL.
 * `shapes` keeps each shape's text, so that it is spelt once. False when out of memory.
 */
bool cel_draw_normalise(json_t *properties, const cel_outline_t *path, cel_map_t *shapes);
void cel_shapes_finish(cel_map_t *shapes);

/* The draw's own transform. */
cel_matrix_t cel_draw_matrix(const json_t *properties);

/* The draw's box before that transform. Text has none but its origin. */
cel_box_t cel_draw_box(const json_t *properties);

/* The draw's path as `matrix` places it, as a shared block; NULL if it has none. */
const cel_outline_t *cel_draw_path(const json_t *properties, cel_matrix_t matrix);

#endif
