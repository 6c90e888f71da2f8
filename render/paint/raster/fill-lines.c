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

static inline bool
is_level(const cel_matrix_t *matrix, cel_point_t from, cel_point_t to)
{
    return fabs(to.y - from.y) * fabs(matrix->d) < 1e-6 && fabs((to.x - from.x) * matrix->a) >= 1;
}

/* Whether a level line starts or ends where `segment` ends. Its subpath runs from `first` to
 * `last`. */
static inline bool
is_on_level_edge(const cel_matrix_t *matrix, const cel_segment_t *segment,
                 const cel_segment_t *first, const cel_segment_t *last)
{
    if (segment != first && segment->verb != CEL_CURVE &&
        is_level(matrix, segment[-1].to, segment->to))
        return true;
    return segment == last
               ? is_level(matrix, last->to, first->to)
               : segment[1].verb != CEL_CURVE && is_level(matrix, segment->to, segment[1].to);
}

static double
to_quarter(double y)
{
    return cel_round_pixel(4 * y + 0.5, false) / 4.0;
}

/* Passes over the lines from `segment` on that lie well above or below the area, but for the last.
 */
static const cel_segment_t *
skip_unseen(const cel_lines_t *lines, double from_y, const cel_segment_t *segment,
            const cel_segment_t *last)
{
    const cel_matrix_t *m = &lines->matrix;
    const double side = from_y < 0 ? -1 : 1, limit = (from_y < 0 ? 0 : lines->height) * side + 1;
    const cel_segment_t *next = segment;

    while (side * from_y > limit && next < last && next->verb == CEL_LINE &&
           side * (m->b * next->to.x + m->d * next->to.y + m->ty) > limit)
        next++;
    return next > segment ? next - 1 : segment;
}

static void
add_subpath(cel_lines_t *lines, const cel_segment_t *first, const cel_segment_t *last,
            bool on_quarters)
{
    const cel_matrix_t matrix = lines->matrix;
    const bool is_loop = on_quarters && fabs((last->to.x - first->to.x) * matrix.a) +
                                                fabs((last->to.y - first->to.y) * matrix.d) <
                                            1e-6;
    const bool moves_start = on_quarters && (is_on_level_edge(&matrix, first, first, last) ||
                                             (is_loop ? is_on_level_edge(&matrix, last, first, last)
                                                      : is_level(&matrix, last->to, first->to)));
    cel_point_t start = cel_transform(&matrix, first->to);

    start.y = moves_start ? to_quarter(start.y) : start.y;
    cel_point_t from = start;
    for (const cel_segment_t *segment = first + 1; segment <= last; segment++) {
        segment = skip_unseen(lines, from.y, segment, last);
        cel_point_t to = segment == last && is_loop ? start : cel_transform(&matrix, segment->to);
        if (on_quarters && is_on_level_edge(&matrix, segment, first, last))
            to.y = to_quarter(to.y);
        if (segment->verb == CEL_CURVE)
            add_curve(lines, (cel_point_t[]){from, cel_transform(&matrix, segment->controls[0]),
                                             cel_transform(&matrix, segment->controls[1]), to});
        else
            add_line(lines, from, to);
        from = to;
    }
    add_line(lines, from, start);
}

void
cel_lines_add_fill(cel_lines_t *lines, const cel_outline_t *path, bool on_quarters)
{
    const cel_segment_t *end = path->segments + path->count;

    if (!cel_box_overlaps(cel_matrix_apply_box(lines->matrix, path->hull),
                          (cel_box_t){0, 0, lines->width, lines->height}))
        return;
    on_quarters &= fabs(lines->matrix.b) <= 1e-9 * fabs(lines->matrix.a);
    for (const cel_segment_t *first = path->segments, *last; first < end; first = last + 1) {
        for (last = first; last + 1 < end && last[1].verb != CEL_MOVE;)
            last++;
        add_subpath(lines, first, last, on_quarters);
    }
}
