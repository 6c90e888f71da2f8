/* The public path functions, by the HTML standard's rules. */
#include "geom/path.h"

#include "geom/finite.h"

#include <stdlib.h>

cel_path_t *
cel_path_create(void)
{
    return calloc(1, sizeof(cel_path_t));
}

void
cel_path_destroy(cel_path_t *path)
{
    if (!path)
        return;
    cel_path_clear(path);
    free(path->segments.items);
    free(path);
}

void
cel_path_clear(cel_path_t *path)
{
    free(path->hit_index);
    *path = (cel_path_t){.segments = {path->segments.items, 0, path->segments.capacity}};
}

void
cel_path_move_to(cel_path_t *path, double x, double y)
{
    if (CEL_ARE_FINITE(x, y))
        cel_path_move(path, (cel_point_t){x, y});
}

/* False once the path is too long, which sticks. */
static bool
has_room(cel_path_t *path, size_t count)
{
    path->too_long |= path->segments.count + count > CEL_MAX_SEGMENTS;
    path->failed |= path->too_long;
    return !path->too_long;
}

static void
ensure_subpath(cel_path_t *path, double x, double y)
{
    if (!path->has_point)
        cel_path_move(path, (cel_point_t){x, y});
}

void
cel_path_line_to(cel_path_t *path, double x, double y)
{
    if (!CEL_ARE_FINITE(x, y) || !has_room(path, 1))
        return;
    ensure_subpath(path, x, y);
    cel_path_line(path, (cel_point_t){x, y});
}

void
cel_path_quadratic_curve_to(cel_path_t *path, double cx, double cy, double x, double y)
{
    cel_point_t control = {cx, cy}, to = {x, y};

    if (!CEL_ARE_FINITE(cx, cy, x, y) || !has_room(path, 1))
        return;
    ensure_subpath(path, cx, cy);
    cel_path_curve(path, cel_point_mix(path->current, control, 2.0 / 3),
                   cel_point_mix(to, control, 2.0 / 3), to);
}

void
cel_path_bezier_curve_to(cel_path_t *path, double c1x, double c1y, double c2x, double c2y, double x,
                         double y)
{
    if (!CEL_ARE_FINITE(c1x, c1y, c2x, c2y, x, y) || !has_room(path, 1))
        return;
    ensure_subpath(path, c1x, c1y);
    cel_path_curve(path, (cel_point_t){c1x, c1y}, (cel_point_t){c2x, c2y}, (cel_point_t){x, y});
}

void
cel_path_rect(cel_path_t *path, double x, double y, double width, double height)
{
    if (!CEL_ARE_FINITE(x + width, y + height))
        return;
    cel_path_move_to(path, x, y);
    cel_path_line_to(path, x + width, y);
    cel_path_line_to(path, x + width, y + height);
    cel_path_line_to(path, x, y + height);
    cel_path_close(path);
}

/* Exact at the quarter turns, so that a whole circle ends where it starts. */
static cel_point_t
on_unit_circle(double angle)
{
    cel_point_t point = cel_direction(angle);

    return (cel_point_t){fabs(point.x) < 1e-15 ? 0 : point.x, fabs(point.y) < 1e-15 ? 0 : point.y};
}

/* Most arcs are whole eighths from the right-most point, and need no sines. -1 for any other. */
static int
count_eighths(double angle)
{
    const int count = (int)(angle / M_PI_4 + (angle < 0 ? -0.5 : 0.5));

    return count * M_PI_4 == angle ? count & 7 : -1;
}

static void
add_arc(cel_path_t *path, cel_matrix_t ellipse, double start, double sweep)
{
    const int pieces = cel_round_pixel(fabs(sweep) / M_PI_4 - 1e-9, true),
              eighth = count_eighths(start);
    const cel_point_t first = eighth >= 0 ? cel_compass[eighth] : on_unit_circle(start),
                      placed = cel_matrix_apply(ellipse, first);
    const bool is_in_eighths = count_eighths(sweep) >= 0;
    const cel_point_t step =
        is_in_eighths ? cel_compass[sweep < 0 ? 7 : 1] : on_unit_circle(sweep / MAX(pieces, 1));
    const double reach = cel_arc_reach(cel_compass[0], step),
                 size = fabs(ellipse.a) + fabs(ellipse.b) + fabs(ellipse.c) + fabs(ellipse.d);
    const bool is_tame = isfinite(2 * size + fabs(ellipse.tx) + fabs(ellipse.ty));
    cel_point_t from = first;

    cel_path_line_to(path, placed.x, placed.y);
    for (int i = 1; i <= pieces && has_room(path, 1); i++) {
        cel_point_t to = eighth >= 0 && is_in_eighths
                             ? cel_compass[(eighth + (sweep < 0 ? -i : i)) & 7]
                         : i < pieces ? (cel_point_t){from.x * step.x - from.y * step.y,
                                                      from.x * step.y + from.y * step.x}
                         : fabs(sweep) == 2 * M_PI ? first
                                                   : on_unit_circle(start + sweep);
        const cel_segment_t arc = cel_arc_curve(ellipse, from, to, reach);
        if (is_tame)
            cel_path_curve(path, arc.controls[0], arc.controls[1], arc.to);
        else
            cel_path_bezier_curve_to(path, arc.controls[0].x, arc.controls[0].y, arc.controls[1].x,
                                     arc.controls[1].y, arc.to.x, arc.to.y);
        from = to;
    }
}

cel_status_t
cel_path_ellipse(cel_path_t *path, double x, double y, double radius_x, double radius_y,
                 double rotation, double start, double end, bool anticlockwise)
{
    const double turn = 2 * M_PI, direction = anticlockwise ? -1 : 1;
    double sweep = direction * (end - start);

    if (!CEL_ARE_FINITE(x, y, radius_x, radius_y, rotation, sweep))
        return CEL_OK;
    if (radius_x < 0 || radius_y < 0)
        return CEL_ERROR_ARGUMENT;
    /* As in browsers, going back by whole turns is a whole turn too. */
    sweep = sweep < 0 ? turn - fmod(-sweep, turn) : cel_min(sweep, turn);
    add_arc(path, cel_matrix_from_trs(x, y, rotation, radius_x, radius_y),
            fabs(start) < turn ? start : fmod(start, turn), direction * sweep);
    return CEL_OK;
}

cel_status_t
cel_path_arc(cel_path_t *path, double x, double y, double radius, double start, double end,
             bool anticlockwise)
{
    return cel_path_ellipse(path, x, y, radius, radius, 0, start, end, anticlockwise);
}

cel_status_t
cel_path_arc_to(cel_path_t *path, double x1, double y1, double x2, double y2, double radius)
{
    if (!CEL_ARE_FINITE(x1, y1, x2, y2, radius))
        return CEL_OK;
    if (radius < 0)
        return CEL_ERROR_ARGUMENT;
    ensure_subpath(path, x1, y1);
    double before = cel_hypot(x1 - path->current.x, y1 - path->current.y),
           after = cel_hypot(x2 - x1, y2 - y1);
    cel_point_t in = {(x1 - path->current.x) / before, (y1 - path->current.y) / before},
                out = {(x2 - x1) / after, (y2 - y1) / after};
    double sine = in.x * out.y - in.y * out.x, bend = cel_atan2(sine, in.x * out.x + in.y * out.y);
    if (!(fabs(sine) > 1e-9) || radius == 0) {
        cel_path_line_to(path, x1, y1);
        return CEL_OK;
    }
    double back = radius * fabs(cel_tan(bend / 2)), side = copysign(radius, sine);
    add_arc(path,
            (cel_matrix_t){radius, 0, 0, radius, x1 - in.x * back - in.y * side,
                           y1 - in.y * back + in.x * side},
            cel_atan2(-in.x * side, in.y * side), bend);
    return CEL_OK;
}

/* How much the corners, clockwise from the origin, must shrink to fit. */
static double
fit_corners(const cel_point_t corners[4], double width, double height)
{
    double fit = 1;

    for (int i = 0; i < 4; i++) {
        cel_point_t first = corners[i], second = corners[(i + 1) % 4];
        double needed = i % 2 ? first.y + second.y : first.x + second.x,
               side = fabs(i % 2 ? height : width);
        if (needed > side)
            fit = cel_min(fit, side / needed);
    }
    return fit;
}

cel_status_t
cel_path_round_rect(cel_path_t *path, double x, double y, double width, double height,
                    const cel_point_t *radii, size_t count)
{
    static const uint8_t spread[4][4] = {{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}};
    cel_point_t corners[4];

    if (!CEL_ARE_FINITE(x + width, y + height))
        return CEL_OK;
    for (size_t i = 0; i < count && count <= 4; i++) {
        if (!CEL_ARE_FINITE(radii[i].x, radii[i].y))
            return CEL_OK;
        if (radii[i].x < 0 || radii[i].y < 0)
            return CEL_ERROR_ARGUMENT;
    }
    if (count < 1 || count > 4)
        return CEL_ERROR_ARGUMENT;
    for (int i = 0; i < 4; i++)
        corners[i] = radii[spread[count - 1][i]];
    /* A negative side mirrors the whole shape. */
    double fit = fit_corners(corners, width, height), across = copysign(fit, width),
           down = copysign(fit, height);
    cel_path_move_to(path, x + corners[0].x * across, y);
    for (int side = 1; side <= 4; side++) {
        cel_point_t radius = {corners[side % 4].x * across, corners[side % 4].y * down};
        cel_point_t centre = {side < 3 ? x + width - radius.x : x + radius.x,
                              side == 2 || side == 3 ? y + height - radius.y : y + radius.y};
        add_arc(path, (cel_matrix_t){radius.x, 0, 0, radius.y, centre.x, centre.y},
                (side - 2) * M_PI_2, M_PI_2);
    }
    cel_path_close(path);
    cel_path_move_to(path, x, y);
    return CEL_OK;
}

void
cel_path_add_path(cel_path_t *path, const cel_path_t *other, cel_matrix_t matrix)
{
    const cel_path_t added = *other;

    path->too_long |= added.too_long;
    path->failed |= !has_room(path, added.segments.count) || added.failed ||
                    !CEL_RESERVE(path->segments, added.segments.count);
    if (path->failed || !added.has_point || !cel_matrix_is_finite(matrix))
        return;
    cel_path_append(path, &(cel_outline_t){other->segments.items, added.segments.count}, matrix);
    path->start = cel_matrix_apply(matrix, added.start);
    path->current = cel_matrix_apply(matrix, added.current);
    path->open = added.open;
}
