/*
 * Building a path, as Canvas2D's Path2D does. A call with a number that is not finite does nothing.
 * Lack of memory sticks, as does passing 4,194,304 segments, and is reported where the path is
 * used. A NULL path is not allowed.
 */
#ifndef CELTREE_PATH_H
#define CELTREE_PATH_H

#include <celtree/geom.h>

CEL_BEGIN_DECLS

typedef struct cel_path cel_path_t;

/** @return An empty path that the caller owns, or NULL when out of memory. @since 0.2 */
CEL_API cel_path_t *cel_path_create(void);

/** Free @p path. Nodes that were given it have copies. @since 0.2 */
CEL_API void cel_path_destroy(cel_path_t *path);

/** Empty @p path. @since 0.2 */
CEL_API void cel_path_clear(cel_path_t *path);

/** Start a subpath. @since 0.2 */
CEL_API void cel_path_move_to(cel_path_t *path, double x, double y);

/** Add a line. @since 0.2 */
CEL_API void cel_path_line_to(cel_path_t *path, double x, double y);

/** Add a curve with one control point. @since 0.2 */
CEL_API void cel_path_quadratic_curve_to(cel_path_t *path, double cx, double cy, double x,
                                         double y);

/** Add a curve with two control points. @since 0.2 */
CEL_API void cel_path_bezier_curve_to(cel_path_t *path, double c1x, double c1y, double c2x,
                                      double c2y, double x, double y);

/** Join the subpath's end to its start, where the next one begins. @since 0.2 */
CEL_API void cel_path_close(cel_path_t *path);

/** Add a rectangle as a subpath. @since 0.2 */
CEL_API void cel_path_rect(cel_path_t *path, double x, double y, double width, double height);

/**
 * Add a rectangle whose corners have one to four pairs of @p radii, spread as in CSS.
 *
 * @retval CEL_ERROR_ARGUMENT A radius is negative, here or in the arcs below, or @p count is wrong.
 * @since 0.2
 */
CEL_API cel_status_t cel_path_round_rect(cel_path_t *path, double x, double y, double width,
                                         double height, const cel_point_t *radii, size_t count);

/** Add a line to the start of a circle's arc, then the arc. @since 0.2 */
CEL_API cel_status_t cel_path_arc(cel_path_t *path, double x, double y, double radius, double start,
                                  double end, bool anticlockwise);

/** The same for an ellipse that is turned by @p rotation. @since 0.2 */
CEL_API cel_status_t cel_path_ellipse(cel_path_t *path, double x, double y, double radius_x,
                                      double radius_y, double rotation, double start, double end,
                                      bool anticlockwise);

/** Round the corner at the first point, on the way to the second. @since 0.2 */
CEL_API cel_status_t cel_path_arc_to(cel_path_t *path, double x1, double y1, double x2, double y2,
                                     double radius);

/** Add the subpaths of @p other, which may be @p path itself, under @p matrix. @since 0.2 */
CEL_API void cel_path_add_path(cel_path_t *path, const cel_path_t *other, cel_matrix_t matrix);

/**
 * Add SVG path data.
 *
 * @retval CEL_ERROR_ARGUMENT It has a mistake. As in a browser, what came before that is added.
 * @since 0.2
 */
CEL_API cel_status_t cel_path_add_svg(cel_path_t *path, const char *data, cel_error_t *error);

CEL_END_DECLS

#endif
