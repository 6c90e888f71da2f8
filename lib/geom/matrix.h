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

bool cel_matrix_is_finite(cel_matrix_t matrix);
bool cel_matrix_is_invertible(cel_matrix_t matrix);

/* Whether upright rectangles stay upright, quarter turns and flips included. */
bool cel_matrix_is_upright(cel_matrix_t matrix);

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

#endif
