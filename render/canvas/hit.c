/* Hit tests. A point on an edge or a corner is inside. */
#include "canvas/draw.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    SEGMENTS_PER_RUN = 16,
    MAX_HALVINGS = 64
};

/* Segments that follow each other. Its box has them and the lines that close their subpaths. */
typedef struct run {
    cel_box_t box;
    cel_point_t subpath_start;
} run_t;

/* What a path keeps from one hit test to the next, so that most of it need not be looked at. */
typedef struct cel_hit_index {
    size_t segment_count;
    cel_box_t hull;
    run_t runs[];
} index_t;

typedef struct probe {
    cel_point_t point;
    double slack; /* for rounding */
    long turns;
    bool is_on_edge;
} probe_t;

static size_t
end_of_run(const cel_path_t *path, size_t first)
{
    return first + SEGMENTS_PER_RUN < path->segments.count ? first + SEGMENTS_PER_RUN
                                                           : path->segments.count;
}

static bool
ends_subpath(const cel_path_t *path, size_t i)
{
    return i + 1 == path->segments.count || path->segments.items[i + 1].verb == CEL_MOVE;
}

static void
fill_index(index_t *index, const cel_path_t *path)
{
    const cel_segment_t *segments = path->segments.items;
    cel_point_t start = {0, 0};

    *index = (index_t){path->segments.count, CEL_BOX_EMPTY};
    for (size_t first = 0; first < path->segments.count; first += SEGMENTS_PER_RUN) {
        run_t run = {cel_box_add_point(CEL_BOX_EMPTY, segments[first ? first - 1 : 0].to), start};
        for (size_t i = first; i < end_of_run(path, first); i++) {
            start = segments[i].verb == CEL_MOVE ? segments[i].to : start;
            run.box = cel_box_add_point(run.box, segments[i].to);
            for (int j = 0; j < 2 && segments[i].verb == CEL_CURVE; j++)
                run.box = cel_box_add_point(run.box, segments[i].controls[j]);
            if (ends_subpath(path, i))
                run.box = cel_box_add_point(run.box, start);
        }
        index->runs[first / SEGMENTS_PER_RUN] = run;
        index->hull = cel_box_union(index->hull, run.box);
    }
}

/* The path goes without it meanwhile, as other threads may be testing it too. NULL without memory.
 */
static index_t *
take_index(const cel_path_t *path)
{
    index_t *index = atomic_exchange(&((cel_path_t *)path)->hit_index, NULL);

    /* Until it is cleared, a path only grows. */
    if (index && index->segment_count == path->segments.count)
        return index;
    free(index);
    index = malloc(sizeof *index + (path->segments.count / SEGMENTS_PER_RUN + 1) * sizeof(run_t));
    if (index)
        fill_index(index, path);
    return index;
}

static void
return_index(const cel_path_t *path, index_t *index)
{
    free(atomic_exchange(&((cel_path_t *)path)->hit_index, index));
}

static bool
is_near(cel_box_t box, cel_point_t point, double distance)
{
    return point.x >= box.left - distance && point.x <= box.right + distance &&
           point.y >= box.top - distance && point.y <= box.bottom + distance;
}

/* Counts where the line crosses a ray to the right. */
static void
cross_ray(probe_t *probe, cel_point_t from, cel_point_t to)
{
    const cel_point_t point = probe->point;

    if ((from.y <= point.y) != (to.y <= point.y) &&
        cel_point_mix(from, to, (point.y - from.y) / (to.y - from.y)).x > point.x)
        probe->turns += to.y > from.y ? 1 : -1;
}

static void
probe_line(probe_t *probe, cel_point_t from, cel_point_t to)
{
    const cel_point_t point = probe->point;

    cross_ray(probe, from, to);
    if (!is_near(cel_box_add_point((cel_box_t){from.x, from.y, from.x, from.y}, to), point,
                 probe->slack))
        return;
    double length = fabs(to.x - from.x) + fabs(to.y - from.y);
    probe->is_on_edge |=
        length == 0 || fabs((to.x - from.x) / length * (point.y - from.y) -
                            (to.y - from.y) / length * (point.x - from.x)) <= probe->slack;
}

/* A curve winds about a point outside its box as its chord does. */
static void
probe_curve(probe_t *probe, const cel_point_t p[4], int halvings)
{
    cel_box_t box = CEL_BOX_EMPTY;

    for (int i = 0; i < 4; i++)
        box = cel_box_add_point(box, p[i]);
    if (probe->is_on_edge || !is_near(box, probe->point, probe->slack)) {
        cross_ray(probe, p[0], p[3]);
    } else if (halvings == MAX_HALVINGS ||
               cel_max(box.right - box.left, box.bottom - box.top) <= probe->slack) {
        probe->is_on_edge = true;
    } else {
        cel_point_t a = cel_point_mix(p[0], p[1], 0.5), b = cel_point_mix(p[1], p[2], 0.5),
                    c = cel_point_mix(p[2], p[3], 0.5), ab = cel_point_mix(a, b, 0.5),
                    bc = cel_point_mix(b, c, 0.5), middle = cel_point_mix(ab, bc, 0.5);
        probe_curve(probe, (cel_point_t[]){p[0], a, ab, middle}, halvings + 1);
        probe_curve(probe, (cel_point_t[]){middle, bc, c, p[3]}, halvings + 1);
    }
}

static void
probe_run(probe_t *probe, const cel_path_t *path, size_t first, cel_point_t start)
{
    for (size_t i = first; i < end_of_run(path, first); i++) {
        const cel_segment_t *segment = &path->segments.items[i];
        if (segment->verb == CEL_MOVE)
            start = segment->to;
        else if (segment->verb == CEL_CURVE)
            probe_curve(probe,
                        (cel_point_t[]){segment[-1].to, segment->controls[0], segment->controls[1],
                                        segment->to},
                        0);
        else if (cel_min(segment[-1].to.y, segment->to.y) <= probe->point.y + probe->slack &&
                 cel_max(segment[-1].to.y, segment->to.y) >= probe->point.y - probe->slack)
            probe_line(probe, segment[-1].to, segment->to);
        if (ends_subpath(path, i))
            probe_line(probe, segment->to, start);
    }
}

static double
slack_at(cel_point_t point)
{
    return 1e-9 * (1 + fabs(point.x) + fabs(point.y));
}

static bool
fill_covers(const cel_path_t *path, const index_t *index, bool even_odd, cel_point_t point)
{
    probe_t probe = {point, slack_at(point)};

    if (!is_near(index->hull, point, probe.slack))
        return false;
    for (size_t first = 0; first < path->segments.count; first += SEGMENTS_PER_RUN) {
        const run_t *run = &index->runs[first / SEGMENTS_PER_RUN];
        cel_box_t crossed = run->box;
        crossed.left = -INFINITY;
        if (is_near(crossed, point, probe.slack))
            probe_run(&probe, path, first, run->subpath_start);
    }
    return probe.is_on_edge || (even_odd ? probe.turns % 2 : probe.turns) != 0;
}

/* The points right around the one asked for are tried, so that the stroke's edge is inside. */
static bool
stroke_covers(const cel_outline_t *outline, const cel_pen_t *pen, cel_point_t point)
{
    return cel_outline_covers(outline, pen, false, point, slack_at(point));
}

static bool
indexed_stroke_covers(const cel_path_t *path, const index_t *index, const cel_pen_t *pen,
                      cel_point_t point)
{
    const double reach = cel_pen_reach(pen) + 2 * slack_at(point);
    const cel_outline_t outline = {path->segments.items, path->segments.count, index->hull};

    for (size_t first = 0; first < path->segments.count; first += SEGMENTS_PER_RUN)
        if (is_near(index->runs[first / SEGMENTS_PER_RUN].box, point, reach))
            return stroke_covers(&outline, pen, point);
    return false;
}

/* Asks about the fill, or about the stroke if there is a pen. `matrix` places the path. */
static bool
hits(const cel_path_t *path, cel_matrix_t matrix, const cel_pen_t *pen, bool even_odd,
     cel_point_t point)
{
    cel_matrix_t inverse;

    if (path->failed || path->segments.count == 0 || !cel_matrix_invert(matrix, &inverse))
        return false;
    point = cel_transform(&inverse, point);
    index_t *index = CEL_ARE_FINITE(point.x, point.y) ? take_index(path) : NULL;
    if (!index)
        return false;
    bool is_inside =
        cel_box_is_finite(index->hull) && (pen ? indexed_stroke_covers(path, index, pen, point)
                                               : fill_covers(path, index, even_odd, point));
    return_index(path, index);
    return is_inside;
}

bool
cel_canvas_is_point_in_path(cel_canvas_t *canvas, const cel_path_t *path, double x, double y,
                            cel_fill_rule_t rule)
{
    return cel_matrix_is_invertible(canvas->state.matrix) &&
           hits(path ? path : &canvas->current.path,
                path ? canvas->state.matrix : canvas->current.matrix, NULL, rule == CEL_EVENODD,
                (cel_point_t){x, y});
}

bool
cel_canvas_is_point_in_stroke(cel_canvas_t *canvas, const cel_path_t *path, double x, double y)
{
    const cel_matrix_t matrix = canvas->state.matrix;
    const cel_outline_t *outline;
    cel_style_t style = {0};
    cel_matrix_t inverse;
    cel_pen_t pen;

    cel_state_line_style(&canvas->state, &style);
    if (!CEL_ARE_FINITE(x, y) || !cel_style_pen(&style, &pen))
        return false;
    if (path || cel_matrix_is_same(matrix, canvas->current.matrix))
        return hits(path ? path : &canvas->current.path, matrix, &pen, false, (cel_point_t){x, y});
    /* The pen is in another space than the path. */
    if (!cel_matrix_invert(matrix, &inverse) ||
        cel_canvas_outline(canvas, NULL, false, &outline) != CEL_OK || !outline)
        return false;
    bool is_inside = stroke_covers(outline, &pen, cel_transform(&inverse, (cel_point_t){x, y}));
    cel_shared_release(outline);
    return is_inside;
}
