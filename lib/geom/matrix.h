#ifndef CEL_GEOM_MATRIX_H
#define CEL_GEOM_MATRIX_H

#include "geom/box.h"

/* A matrix as translate · rotate · skew · scale. */
typedef struct cel_placement {
    double x, y, rotation, skew_x, skew_y, scale_x, scale_y;
} cel_placement_t;

cel_matrix_t cel_matrix_compose(const cel_placement_t *placement);

/*
 * A matrix does not say which axis a mirror flips, so the signs of the scales in `placement` are
 * kept where they can be. False when no placement fits, as for some singular matrices.
 */
bool cel_matrix_decompose(cel_matrix_t matrix, cel_placement_t *placement);

/* The most that any length grows by. */
double cel_matrix_stretch(cel_matrix_t matrix);

/* cel_matrix_apply(), for inner loops. */
static inline cel_point_t
cel_transform(const cel_matrix_t *matrix, cel_point_t point)
{
    return (cel_point_t){matrix->a * point.x + matrix->c * point.y + matrix->tx,
                         matrix->b * point.x + matrix->d * point.y + matrix->ty};
}

static inline double
cel_matrix_determinant(cel_matrix_t matrix)
{
    return matrix.a * matrix.d - matrix.b * matrix.c;
}

/* Every draw calls what follows many times. A macro makes a public function inline in here. */

static inline cel_matrix_t
cel_matrix_multiply_inline(cel_matrix_t parent, cel_matrix_t child)
{
    return (cel_matrix_t){
        parent.a * child.a + parent.c * child.b,
        parent.b * child.a + parent.d * child.b,
        parent.a * child.c + parent.c * child.d,
        parent.b * child.c + parent.d * child.d,
        parent.a * child.tx + parent.c * child.ty + parent.tx,
        parent.b * child.tx + parent.d * child.ty + parent.ty,
    };
}
#define cel_matrix_multiply(...) cel_matrix_multiply_inline(__VA_ARGS__)

static inline bool
cel_matrix_is_finite(cel_matrix_t matrix)
{
    return isfinite(matrix.a) && isfinite(matrix.b) && isfinite(matrix.c) && isfinite(matrix.d) &&
           isfinite(matrix.tx) && isfinite(matrix.ty);
}

static inline bool
cel_matrix_invert_inline(cel_matrix_t matrix, cel_matrix_t *inverse)
{
    double determinant = cel_matrix_determinant(matrix);

    if (!isnormal(determinant))
        return false;
    cel_matrix_t result = {matrix.d / determinant,
                           -matrix.b / determinant,
                           -matrix.c / determinant,
                           matrix.a / determinant,
                           0,
                           0};
    result.tx = -(result.a * matrix.tx + result.c * matrix.ty);
    result.ty = -(result.b * matrix.tx + result.d * matrix.ty);
    if (!cel_matrix_is_finite(result))
        return false;
    *inverse = result;
    return true;
}
#define cel_matrix_invert(...) cel_matrix_invert_inline(__VA_ARGS__)

static inline bool
cel_matrix_is_invertible(cel_matrix_t matrix)
{
    /* Most matrices are tame enough to need no division. */
    const double size = fabs(matrix.a) + fabs(matrix.b) + fabs(matrix.c) + fabs(matrix.d) +
                        fabs(matrix.tx) + fabs(matrix.ty);

    return (size < 1e30 && fabs(cel_matrix_determinant(matrix)) > 1e-30) ||
           cel_matrix_invert(matrix, &matrix);
}

/* Whether upright rectangles stay upright, quarter turns and flips included. */
static inline bool
cel_matrix_is_upright(cel_matrix_t matrix)
{
    /* cos(pi / 2) is not quite 0. */
    const double slack = 1e-9;

    return (fabs(matrix.b) <= slack * fabs(matrix.a) && fabs(matrix.c) <= slack * fabs(matrix.d)) ||
           (fabs(matrix.a) <= slack * fabs(matrix.b) && fabs(matrix.d) <= slack * fabs(matrix.c));
}

static inline cel_point_t
cel_matrix_apply_inline(cel_matrix_t matrix, cel_point_t point)
{
    return cel_transform(&matrix, point);
}
#define cel_matrix_apply(...) cel_matrix_apply_inline(__VA_ARGS__)

/* Adds factor · [from, to] to the range [*low, *high]. */
static inline void
cel_add_range(double factor, double from, double to, double *low, double *high)
{
    if (factor == 0)
        return;
    *low += factor * (factor > 0 ? from : to);
    *high += factor * (factor > 0 ? to : from);
}

static inline cel_box_t
cel_matrix_apply_box_inline(cel_matrix_t matrix, cel_box_t box)
{
    cel_box_t result = {matrix.tx, matrix.ty, matrix.tx, matrix.ty};

    if (cel_box_is_empty(box))
        return CEL_BOX_EMPTY;
    cel_add_range(matrix.a, box.left, box.right, &result.left, &result.right);
    cel_add_range(matrix.c, box.top, box.bottom, &result.left, &result.right);
    cel_add_range(matrix.b, box.left, box.right, &result.top, &result.bottom);
    cel_add_range(matrix.d, box.top, box.bottom, &result.top, &result.bottom);
    return result;
}
#define cel_matrix_apply_box(...) cel_matrix_apply_box_inline(__VA_ARGS__)

#endif
