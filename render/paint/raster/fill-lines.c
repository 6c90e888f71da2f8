/* The lines of a fill. */
#include "paint/raster/raster.h"

static double
squared_bend(cel_point_t a, cel_point_t b, cel_point_t c)
{
    double x = a.x - 2 * b.x + c.x, y = a.y - 2 * b.y + c.y;

    return x * x + y * y;
}

/* Wang's bound. */
int
cel_curve_steps(const cel_point_t curve[4])
{
    double bend = sqrt(cel_max(squared_bend(curve[0], curve[1], curve[2]),
                               squared_bend(curve[1], curve[2], curve[3])));

    return 1 + (int)sqrt(0.75 / CEL_LINE_TOLERANCE * bend);
}

static void
add_curve(cel_lines_t *lines, const cel_point_t curve[4], int sign)
{
    double top = cel_min(cel_min(curve[0].y, curve[1].y), cel_min(curve[2].y, curve[3].y));
    double bottom = cel_max(cel_max(curve[0].y, curve[1].y), cel_max(curve[2].y, curve[3].y));

    if (top >= lines->height || bottom <= 0)
        return;
    int count = cel_curve_steps(curve);
    cel_point_t from = curve[0];
    for (int i = 1; i < count; i++) {
        cel_point_t to = cel_curve_at(curve, (double)i / count);
        lines->add(lines, from, to, sign);
        from = to;
    }
    lines->add(lines, from, curve[3], sign);
}

static void
add_line(cel_lines_t *lines, cel_point_t from, cel_point_t to, int sign)
{
    if (cel_max(from.y, to.y) > 0 && cel_min(from.y, to.y) < lines->height)
        lines->add(lines, from, to, sign);
}

void
cel_lines_add_fill(cel_lines_t *lines, const cel_outline_t *path, int sign)
{
    const cel_matrix_t matrix = lines->matrix;
    cel_point_t start = {0, 0}, from = start;

    if (!cel_box_overlaps(cel_matrix_apply_box(matrix, path->hull),
                          (cel_box_t){0, 0, lines->width, lines->height}))
        return;
    for (size_t i = 0; i < path->count; i++) {
        const cel_segment_t *segment = &path->segments[i];
        cel_point_t to = cel_transform(&matrix, segment->to);
        if (segment->verb == CEL_CURVE)
            add_curve(lines,
                      (cel_point_t[]){from, cel_transform(&matrix, segment->controls[0]),
                                      cel_transform(&matrix, segment->controls[1]), to},
                      sign);
        else
            add_line(lines, from, segment->verb == CEL_MOVE ? start : to, sign);
        if (segment->verb == CEL_MOVE)
            start = to;
        from = to;
    }
    add_line(lines, from, start, sign);
}

void
cel_trace_fill(cel_lines_t *lines, const void *path)
{
    cel_lines_add_fill(lines, path, 1);
}
