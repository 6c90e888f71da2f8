/* Points, boxes, matrices and colours. x points right, y down; angles are clockwise radians. */
#ifndef CELTREE_GEOM_H
#define CELTREE_GEOM_H

#include <celtree/base.h>

CEL_BEGIN_DECLS

typedef struct cel_point {
    double x, y;
} cel_point_t;

/** An upright box. It may have no area; it is empty only when an edge lies past its opposite. */
typedef struct cel_box {
    double left, top, right, bottom;
} cel_box_t;

/** A rectangle of whole pixels. */
typedef struct cel_rect {
    int x, y, width, height;
} cel_rect_t;

/** Canvas2D's matrix: x' = a·x + c·y + tx, y' = b·x + d·y + ty. Copy it by assignment. */
typedef struct cel_matrix {
    double a, b, c, d, tx, ty;
} cel_matrix_t;

/** An sRGB colour with straight alpha. */
typedef struct cel_color {
    uint8_t r, g, b, a;
} cel_color_t;

/** A colour with an alpha from 0 to 255. @since 0.2 */
static inline cel_color_t
cel_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a)
{
    cel_color_t color = {r, g, b, a};
    return color;
}

/** An opaque colour. @since 0.2 */
static inline cel_color_t
cel_rgb(uint8_t r, uint8_t g, uint8_t b)
{
    return cel_rgba(r, g, b, 255);
}

/** The matrix that changes nothing. @since 0.1 */
CEL_API cel_matrix_t cel_matrix_identity(void);

/** translate · rotate · scale. @since 0.1 */
CEL_API cel_matrix_t cel_matrix_from_trs(double x, double y, double rotation, double scale_x,
                                         double scale_y);

/** @p parent · @p child, which applies @p child first. @since 0.1 */
CEL_API cel_matrix_t cel_matrix_multiply(cel_matrix_t parent, cel_matrix_t child);

/** @return false, leaving @p inverse alone, when @p matrix has no finite inverse. @since 0.1 */
CEL_API bool cel_matrix_invert(cel_matrix_t matrix, cel_matrix_t *inverse);

/** Where @p matrix takes @p point. @since 0.1 */
CEL_API cel_point_t cel_matrix_apply(cel_matrix_t matrix, cel_point_t point);

/** The smallest upright box around what @p matrix makes of @p box. @since 0.1 */
CEL_API cel_box_t cel_matrix_apply_box(cel_matrix_t matrix, cel_box_t box);

/** Whether @p box holds no point. @since 0.1 */
CEL_API bool cel_box_is_empty(cel_box_t box);

/** The smallest box around both. @since 0.1 */
CEL_API cel_box_t cel_box_union(cel_box_t first, cel_box_t second);

/**
 * Read a CSS sRGB colour: a name, #rgb[a], #rrggbb[aa], rgb[a]() or hsl[a](), in any case.
 *
 * @return false, leaving @p color alone, when @p text is none of these.
 * @since 0.1
 */
CEL_API bool cel_color_parse(const char *text, cel_color_t *color);

CEL_END_DECLS

#endif
