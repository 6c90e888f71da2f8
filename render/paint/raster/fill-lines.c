/* The lines of a fill. */
#include "paint/raster/raster.h"

static cel_point_t
bend_of(const cel_point_t three[3])
{
    return (cel_point_t){three[0].x - 2 * three[1].x + three[2].x,
                         three[0].y - 2 * three[1].y + three[2].y};
}

void
cel_steps_init(cel_steps_t *steps, const cel_point_t curve[4], const cel_point_t placed[4],
               bool straddles)
{
    cel_point_t first = bend_of(placed), second = bend_of(placed + 1);
    double bend = sqrt(
        cel_max(first.x * first.x + first.y * first.y, second.x * second.x + second.y * second.y));
    /* Wang's bound. */
    int count = 1 + (int)sqrt(0.75 / CEL_LINE_TOLERANCE * (straddles ? 0.4 : 1) * bend);
    /* This much outward gives the lines the curve's own area. */
    double shift = straddles && count > 1 ? -0.5 / count / (count - 1) : 0;

    first = bend_of(curve);
    second = bend_of(curve + 1);
    *steps =
        (cel_steps_t){count,
                      {curve[0], curve[1], curve[2], curve[3]},
                      {{shift * first.x, shift * first.y}, {shift * second.x, shift * second.y}}};
}

static void
add_curve(cel_lines_t *lines, const cel_point_t curve[4])
{
    double top = cel_min(cel_min(curve[0].y, curve[1].y), cel_min(curve[2].y, curve[3].y));
    double bottom = cel_max(cel_max(curve[0].y, curve[1].y), cel_max(curve[2].y, curve[3].y));

    if (top >= lines->height || bottom <= 0)
        return;
    cel_steps_t steps;
    cel_steps_init(&steps, curve, curve, true);
    cel_point_t from = curve[0];
    for (int i = 1; i < steps.count; i++) {
        cel_point_t to = cel_steps_at(&steps, (double)i / steps.count);
        lines->add(lines, from, to, 1);
        from = to;
    }
    lines->add(lines, from, curve[3], 1);
}

static void
add_line(cel_lines_t *lines, cel_point_t from, cel_point_t to)
{
    if (cel_max(from.y, to.y) > 0 && cel_min(from.y, to.y) < lines->height)
        lines->add(lines, from, to, 1);
}

void
cel_lines_add_fill(cel_lines_t *lines, const cel_outline_t *path)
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
            add_curve(lines, (cel_point_t[]){from, cel_transform(&matrix, segment->controls[0]),
                                             cel_transform(&matrix, segment->controls[1]), to});
        else
            add_line(lines, from, segment->verb == CEL_MOVE ? start : to);
        if (segment->verb == CEL_MOVE)
            start = to;
        from = to;
    }
    add_line(lines, from, start);
}
