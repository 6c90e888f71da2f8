#include "geom/matrix.h"

cel_matrix_t
cel_matrix_identity(void)
{
    return (cel_matrix_t){1, 0, 0, 1, 0, 0};
}

cel_matrix_t
cel_matrix_from_trs(double x, double y, double rotation, double scale_x, double scale_y)
{
    return cel_matrix_compose(&(cel_placement_t){x, y, rotation, 0, 0, scale_x, scale_y});
}

cel_matrix_t
cel_matrix_compose(const cel_placement_t *placement)
{
    const cel_point_t direction = cel_direction(placement->rotation);
    double cosine = direction.x, sine = direction.y;
    double shear_x = cel_tan(placement->skew_x), shear_y = cel_tan(placement->skew_y);

    return (cel_matrix_t){(cosine - sine * shear_y) * placement->scale_x,
                          (sine + cosine * shear_y) * placement->scale_x,
                          (cosine * shear_x - sine) * placement->scale_y,
                          (sine * shear_x + cosine) * placement->scale_y,
                          placement->x,
                          placement->y};
}

bool
cel_matrix_decompose(cel_matrix_t matrix, cel_placement_t *placement)
{
    bool flips_x = placement->scale_x < 0, flips_y = placement->scale_y < 0;
    bool mirrors = cel_matrix_determinant(matrix) < 0;
    double sign = (mirrors ? flips_x || !flips_y : flips_x && flips_y) ? -1 : 1;
    double length = cel_hypot(matrix.a, matrix.b);
    double rotation =
        length > 0 ? cel_atan2(sign * matrix.b, sign * matrix.a) : cel_atan2(-matrix.c, matrix.d);
    double along = matrix.c * cel_cos(rotation) + matrix.d * cel_sin(rotation);
    double across = matrix.d * cel_cos(rotation) - matrix.c * cel_sin(rotation);
    double size = cel_hypot(matrix.c, matrix.d);
    bool sheared = fabs(along) > 1e-13 * size;

    *placement = (cel_placement_t){
        matrix.tx, matrix.ty,     rotation, sheared ? cel_atan(along / across) : 0,
        0,         sign * length, across};
    /* Near a right angle, tan() no longer gives the shear back. */
    return fabs(across) >= 1e-6 * size;
}

cel_matrix_t(cel_matrix_multiply)(cel_matrix_t parent, cel_matrix_t child)
{
    return cel_matrix_multiply(parent, child);
}

bool(cel_matrix_invert)(cel_matrix_t matrix, cel_matrix_t *inverse)
{
    return cel_matrix_invert(matrix, inverse);
}

double
cel_matrix_stretch(cel_matrix_t matrix)
{
    return (cel_hypot(matrix.a + matrix.d, matrix.b - matrix.c) +
            cel_hypot(matrix.a - matrix.d, matrix.b + matrix.c)) /
           2;
}

cel_point_t(cel_matrix_apply)(cel_matrix_t matrix, cel_point_t point)
{
    return cel_matrix_apply(matrix, point);
}

cel_box_t(cel_matrix_apply_box)(cel_matrix_t matrix, cel_box_t box)
{
    return cel_matrix_apply_box(matrix, box);
}
