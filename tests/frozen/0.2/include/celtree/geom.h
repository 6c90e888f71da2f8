#ifndef CELTREE_GEOM_H
#define CELTREE_GEOM_H
#include <celtree/base.h>
CEL_BEGIN_DECLS
typedef struct cel_point {
    double x, y;
} cel_point_t;
typedef struct cel_box {
    double left, top, right, bottom;
} cel_box_t;
typedef struct cel_rect {
    int x, y, width, height;
} cel_rect_t;
typedef struct cel_matrix {
    double a, b, c, d, tx, ty;
} cel_matrix_t;
typedef struct cel_color {
    uint8_t r, g, b, a;
} cel_color_t;
static inline cel_color_t
cel_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a)
{
    cel_color_t color = {r, g, b, a};
    return color;
}
static inline cel_color_t
cel_rgb(uint8_t r, uint8_t g, uint8_t b)
{
    return cel_rgba(r, g, b, 255);
}
CEL_API cel_matrix_t cel_matrix_identity(void);
CEL_API cel_matrix_t cel_matrix_from_trs(double x, double y, double rotation, double scale_x,
                                         double scale_y);
CEL_API cel_matrix_t cel_matrix_multiply(cel_matrix_t parent, cel_matrix_t child);
CEL_API bool cel_matrix_invert(cel_matrix_t matrix, cel_matrix_t *inverse);
CEL_API cel_point_t cel_matrix_apply(cel_matrix_t matrix, cel_point_t point);
CEL_API cel_box_t cel_matrix_apply_box(cel_matrix_t matrix, cel_box_t box);
CEL_API bool cel_box_is_empty(cel_box_t box);
CEL_API cel_box_t cel_box_union(cel_box_t first, cel_box_t second);
CEL_API bool cel_color_parse(const char *text, cel_color_t *color);
CEL_END_DECLS
#endif
