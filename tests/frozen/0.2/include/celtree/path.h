#ifndef CELTREE_PATH_H
#define CELTREE_PATH_H
#include <celtree/geom.h>
CEL_BEGIN_DECLS
typedef struct cel_path cel_path_t;
CEL_API cel_path_t *cel_path_create(void);
CEL_API void cel_path_destroy(cel_path_t *path);
CEL_API void cel_path_clear(cel_path_t *path);
CEL_API void cel_path_move_to(cel_path_t *path, double x, double y);
CEL_API void cel_path_line_to(cel_path_t *path, double x, double y);
CEL_API void cel_path_quadratic_curve_to(cel_path_t *path, double cx, double cy, double x,
                                         double y);
CEL_API void cel_path_bezier_curve_to(cel_path_t *path, double c1x, double c1y, double c2x,
                                      double c2y, double x, double y);
CEL_API void cel_path_close(cel_path_t *path);
CEL_API void cel_path_rect(cel_path_t *path, double x, double y, double width, double height);
CEL_API cel_status_t cel_path_round_rect(cel_path_t *path, double x, double y, double width,
                                         double height, const cel_point_t *radii, size_t count);
CEL_API cel_status_t cel_path_arc(cel_path_t *path, double x, double y, double radius, double start,
                                  double end, bool anticlockwise);
CEL_API cel_status_t cel_path_ellipse(cel_path_t *path, double x, double y, double radius_x,
                                      double radius_y, double rotation, double start, double end,
                                      bool anticlockwise);
CEL_API cel_status_t cel_path_arc_to(cel_path_t *path, double x1, double y1, double x2, double y2,
                                     double radius);
CEL_API void cel_path_add_path(cel_path_t *path, const cel_path_t *other, cel_matrix_t matrix);
CEL_API cel_status_t cel_path_add_svg(cel_path_t *path, const char *data, cel_error_t *error);
CEL_END_DECLS
#endif
