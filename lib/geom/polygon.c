#include "geom/polygon.h"

typedef struct flattener {
    const cel_polygon_sink_t *view;
    cel_box_t window, corner_window; /* where the sides of a curve count, and where its ends do */
    cel_vertex_t vertex;
    void *data;
    bool is_dashed;
    bool only_bounds; /* a piece that stays between its ends need not be split */
} flattener_t;

static double
gap_between(cel_box_t first, cel_box_t second)
{
    return cel_max(cel_max(first.left - second.right, second.left - first.right),
                   cel_max(first.top - second.bottom, second.top - first.bottom));
}

static bool
is_spanned_by(cel_box_t box, cel_point_t first, cel_point_t last)
{
    return box.left == cel_min(first.x, last.x) && box.right == cel_max(first.x, last.x) &&
           box.top == cel_min(first.y, last.y) && box.bottom == cel_max(first.y, last.y);
}

typedef enum piece {
    PIECE_BENT,
    PIECE_FLAT,
    PIECE_MEASURED /* only its length counts, for the dashes after it */
} piece_t;

static piece_t
judge(const flattener_t *flattener, const cel_point_t curve[4], int depth, bool starts, bool ends)
{
    enum {
        MEASURED_DEPTH = 5,
        DEEPEST = 24
    };
    cel_point_t placed[4];
    cel_box_t hull = CEL_BOX_EMPTY;

    for (int i = 0; i < 4; i++) {
        placed[i] = cel_matrix_apply(flattener->view->matrix, curve[i]);
        hull = cel_box_add_point(hull, placed[i]);
    }
    if (flattener->only_bounds && is_spanned_by(hull, placed[0], placed[3]))
        return PIECE_FLAT;
    const bool is_seen = cel_box_overlaps(hull, flattener->window) ||
                         (starts && cel_box_contains(flattener->corner_window, placed[0])) ||
                         (ends && cel_box_contains(flattener->corner_window, placed[3]));
    if (!is_seen && (!flattener->is_dashed || depth >= MEASURED_DEPTH))
        return flattener->is_dashed ? PIECE_MEASURED : PIECE_FLAT;
    double bulge =
        cel_max(cel_point_distance(placed[1], cel_point_mix(placed[0], placed[3], 1.0 / 3)),
                cel_point_distance(placed[2], cel_point_mix(placed[0], placed[3], 2.0 / 3)));
    /* The relative bounds end the work where a vast pen makes all of a vast curve count. */
    double size = cel_point_distance(placed[0], placed[3]),
           gap = gap_between(hull, flattener->view->window);
    return bulge > cel_max(flattener->view->tolerance, cel_max(size * 1e-5, gap * 1e-5)) &&
                   depth < DEEPEST
               ? PIECE_BENT
               : PIECE_FLAT;
}

/* Two lines that meet here are as long as the curve, which its chord is not. */
static cel_point_t
apex_of(const cel_point_t curve[4])
{
    return cel_point_mix(cel_point_mix(curve[0], curve[3], 0.5),
                         cel_point_mix(curve[1], curve[2], 0.5), sqrt(3) / 2);
}

static void
flatten_curve(const flattener_t *flattener, const cel_point_t curve[4], int depth, bool starts,
              bool ends)
{
    const piece_t piece = judge(flattener, curve, depth, starts, ends);

    if (piece == PIECE_MEASURED)
        flattener->vertex(flattener->data, CEL_LINE, apex_of(curve), false);
    if (piece != PIECE_BENT) {
        flattener->vertex(flattener->data, CEL_LINE, curve[3], ends);
        return;
    }
    cel_point_t first = cel_point_mix(curve[0], curve[1], 0.5),
                between = cel_point_mix(curve[1], curve[2], 0.5),
                last = cel_point_mix(curve[2], curve[3], 0.5);
    cel_point_t before = cel_point_mix(first, between, 0.5),
                after = cel_point_mix(between, last, 0.5);
    cel_point_t halves[7] = {curve[0], first, before,  cel_point_mix(before, after, 0.5),
                             after,    last,  curve[3]};
    flatten_curve(flattener, halves, depth + 1, starts, false);
    flatten_curve(flattener, halves + 3, depth + 1, false, ends);
}

static void
flatten(const cel_outline_t *path, const flattener_t *flattener)
{
    for (size_t i = 0; i < path->count; i++) {
        const cel_segment_t *segment = &path->segments[i];
        if (segment->verb == CEL_CURVE)
            flatten_curve(flattener,
                          (cel_point_t[]){segment[-1].to, segment->controls[0],
                                          segment->controls[1], segment->to},
                          0, true, true);
        else
            flattener->vertex(flattener->data, segment->verb, segment->to, true);
    }
}

void
cel_outline_flatten(const cel_outline_t *path, const cel_polygon_sink_t *view, const cel_pen_t *pen,
                    cel_vertex_t vertex, void *data)
{
    const double stretch = cel_matrix_stretch(view->matrix),
                 reach = pen ? cel_pen_reach(pen) * stretch : 0,
                 side_reach = pen ? cel_min(pen->width / 2 * M_SQRT2 * stretch, reach) : 0;

    flatten(path, &(flattener_t){view, cel_box_grow(view->window, side_reach),
                                 cel_box_grow(view->window, reach), vertex, data,
                                 pen && pen->dash_count > 0});
}

static void
fill_vertex(void *data, cel_verb_t verb, cel_point_t point, bool corner)
{
    const cel_polygon_sink_t *sink = data;

    (void)corner;
    sink->point(sink->data, cel_matrix_apply(sink->matrix, point), verb == CEL_MOVE);
}

void
cel_outline_fill_polygons(const cel_outline_t *path, const cel_polygon_sink_t *sink)
{
    cel_outline_flatten(path, sink, NULL, fill_vertex, (void *)sink);
}

/* Dashes are left out: they only remove ink, and they can be countless. */
static void
trace(const cel_outline_t *path, const cel_pen_t *pen, const cel_polygon_sink_t *sink)
{
    if (pen)
        cel_outline_stroke_polygons(path, pen, sink);
    else
        cel_outline_fill_polygons(path, sink);
}

/* `pen`, if any, without its dashes. */
static const cel_pen_t *
make_solid(const cel_pen_t *pen, cel_pen_t *solid)
{
    if (!pen)
        return NULL;
    *solid = *pen;
    solid->dash_count = 0;
    return solid;
}

static double
tolerance_for(cel_box_t box)
{
    return 1e-6 * cel_max(box.right - box.left, box.bottom - box.top);
}

static void
widen_bounds(void *data, cel_point_t point, bool starts_polygon)
{
    cel_box_t *bounds = data;

    (void)starts_polygon;
    *bounds = cel_box_add_point(*bounds, point);
}

/* Whether the way from `before` through `at` to `after` goes straight on. */
static bool
is_straight(cel_point_t before, cel_point_t at, cel_point_t after)
{
    cel_point_t in = {at.x - before.x, at.y - before.y}, out = {after.x - at.x, after.y - at.y};

    return fabs(in.x * out.y - in.y * out.x) < 1e-9 * (in.x * out.x + in.y * out.y);
}

/* Whether it is one loop of curves without a corner, as a circle is. */
static bool
is_smooth_loop(const cel_outline_t *path)
{
    const cel_segment_t *segments = path->segments;
    size_t end = 1;

    while (end < path->count && segments[end].verb == CEL_CURVE)
        end++;
    if (end == 1 ||
        cel_point_distance(segments[end - 1].to, segments[0].to) > 1e-6 * tolerance_for(path->hull))
        return false;
    for (size_t i = end; i < path->count; i++)
        if (segments[i].verb != CEL_CLOSE)
            return false;
    for (size_t i = 1; i < end; i++)
        if (!is_straight(segments[i].controls[1], segments[i].to,
                         segments[i + 1 < end ? i + 1 : 1].controls[0]))
            return false;
    return true;
}

cel_box_t
cel_outline_bounds(const cel_outline_t *path, const cel_pen_t *pen, cel_matrix_t matrix)
{
    cel_box_t bounds = CEL_BOX_EMPTY;
    cel_box_t rough = cel_matrix_apply_box(matrix, cel_box_grow(path->hull, pen ? pen->width : 0));
    cel_polygon_sink_t sink = {matrix, CEL_BOX_ALL, tolerance_for(rough), widen_bounds, &bounds};

    if (!cel_box_is_finite(rough))
        return bounds;
    if (pen && !is_smooth_loop(path)) {
        cel_outline_stroke_polygons(path, make_solid(pen, &(cel_pen_t){0}), &sink);
        return bounds;
    }
    flatten(path, &(flattener_t){&sink, CEL_BOX_ALL, CEL_BOX_ALL, fill_vertex, &sink,
                                 .only_bounds = true});
    if (!pen)
        return bounds;
    /* With no cap or join, the stroke is all that a round pen reaches from the loop. */
    const cel_point_t zero = {0, 0};
    double across = pen->width / 2 * cel_point_distance(zero, (cel_point_t){matrix.a, matrix.c}),
           down = pen->width / 2 * cel_point_distance(zero, (cel_point_t){matrix.b, matrix.d});
    return (cel_box_t){bounds.left - across, bounds.top - down, bounds.right + across,
                       bounds.bottom + down};
}

typedef struct winding {
    cel_box_t probes; /* at its corners */
    cel_point_t start, last;
    long turns[4];
} winding_t;

static void
cross_edge(winding_t *winding, cel_point_t to)
{
    const cel_point_t from = winding->last;
    const cel_box_t *probes = &winding->probes;

    for (int row = 0; row < 2; row++) {
        const double y = row ? probes->bottom : probes->top;
        if ((from.y <= y) == (to.y <= y))
            continue;
        const double x = cel_point_mix(from, to, (y - from.y) / (to.y - from.y)).x;
        const int turn = to.y > from.y ? 1 : -1;
        winding->turns[row] += x > probes->left ? turn : 0;
        winding->turns[2 + row] += x > probes->right ? turn : 0;
    }
    winding->last = to;
}

static void
wind(void *data, cel_point_t point, bool starts_polygon)
{
    winding_t *winding = data;

    cross_edge(winding, starts_polygon ? winding->start : point);
    if (starts_polygon)
        winding->start = winding->last = point;
}

bool
cel_outline_covers(const cel_outline_t *path, const cel_pen_t *pen, bool even_odd,
                   cel_point_t point, double slack)
{
    cel_box_t rough = cel_box_grow(path->hull, pen ? cel_pen_reach(pen) : 0);
    winding_t winding = {{point.x - slack, point.y - slack, point.x + slack, point.y + slack}};

    if (!cel_box_is_finite(rough) || !cel_box_contains(cel_box_grow(rough, slack), point))
        return false;
    trace(path, pen,
          &(cel_polygon_sink_t){cel_matrix_identity(), winding.probes, tolerance_for(rough), wind,
                                &winding});
    cross_edge(&winding, winding.start);
    for (int i = 0; i < 4; i++)
        if (even_odd && !pen ? winding.turns[i] % 2 != 0 : winding.turns[i] != 0)
            return true;
    return false;
}

bool
cel_outline_contains(const cel_outline_t *path, const cel_pen_t *pen, bool even_odd,
                     cel_point_t point)
{
    return cel_outline_covers(path, make_solid(pen, &(cel_pen_t){0}), even_odd, point, 0);
}
