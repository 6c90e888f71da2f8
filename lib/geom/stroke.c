/* A stroke as one convex polygon for each segment, join and cap. */
#include "geom/polygon.h"

typedef struct stroker {
    const cel_pen_t *pen;
    const cel_polygon_sink_t *sink;
    double radius;
    double arc_step;  /* the angle that one side of a round join may span */
    double shortest;  /* the direction of a shorter segment is only rounding */
    cel_box_t window; /* in the path's space, and wide enough for the pen */
    cel_point_t start, start_heading, at, heading;
    bool moved;       /* the subpath has a segment, so both headings are known */
    bool is_dot;      /* it has had a shorter one, which still gets its caps */
    bool corner;      /* `at` is not inside a curve */
    bool inked_start; /* the subpath starts in a dash, which waits for a cap or a join */
    size_t dash;      /* even for a dash, odd for a gap */
    double dash_left;
    size_t dashes_drawn, most_dashes; /* gaps count too */
} stroker_t;

double
cel_pen_reach(const cel_pen_t *pen)
{
    return pen->width / 2 *
           cel_max(pen->cap == CEL_CAP_SQUARE ? M_SQRT2 : 1,
                   pen->join == CEL_JOIN_MITER ? pen->miter_limit : 1);
}

double
cel_pen_period(const cel_pen_t *pen)
{
    double sum = 0;

    for (size_t i = 0; i < pen->dash_count; i++)
        sum += pen->dashes[i];
    return pen->dash_count % 2 ? 2 * sum : sum;
}

double
cel_pen_offset(const cel_pen_t *pen)
{
    double period = cel_pen_period(pen), offset = fmod(pen->dash_offset, period);

    return offset < 0 ? offset + period : offset;
}

static cel_point_t
step(cel_point_t from, cel_point_t heading, double length)
{
    return (cel_point_t){from.x + heading.x * length, from.y + heading.y * length};
}

static cel_point_t
left_of(cel_point_t heading)
{
    return (cel_point_t){heading.y, -heading.x};
}

static cel_point_t
reversed(cel_point_t heading)
{
    return (cel_point_t){-heading.x, -heading.y};
}

static void
emit(const stroker_t *stroker, cel_point_t point, bool starts_polygon)
{
    stroker->sink->point(stroker->sink->data, cel_matrix_apply(stroker->sink->matrix, point),
                         starts_polygon);
}

static void
add_bar(const stroker_t *stroker, cel_point_t from, cel_point_t to, cel_point_t heading)
{
    cel_point_t left = left_of(heading);

    emit(stroker, step(from, left, stroker->radius), true);
    emit(stroker, step(to, left, stroker->radius), false);
    emit(stroker, step(to, left, -stroker->radius), false);
    emit(stroker, step(from, left, -stroker->radius), false);
}

/* Fills the wedge that opens clockwise from `first` by `angle`. */
static void
add_wedge(const stroker_t *stroker, cel_point_t at, cel_point_t first, double angle,
          cel_line_join_t join)
{
    double start = cel_atan2(first.y, first.x), miter = 1 / cel_cos(angle / 2);
    bool mitred = join == CEL_JOIN_MITER && miter <= stroker->pen->miter_limit;
    int sides = join == CEL_JOIN_ROUND ? (int)ceil(angle / stroker->arc_step) : 1 + mitred;

    emit(stroker, at, true);
    emit(stroker, step(at, first, stroker->radius), false);
    for (int i = 1; i <= sides; i++) {
        double turned = start + angle * i / sides;
        emit(stroker,
             step(at, cel_direction(turned), stroker->radius * (mitred && i == 1 ? miter : 1)),
             false);
    }
}

static void
add_join(const stroker_t *stroker, cel_point_t after, cel_line_join_t join)
{
    cel_point_t before = stroker->heading;

    if (!cel_box_contains(stroker->window, stroker->at))
        return;
    double turn =
        cel_atan2(before.x * after.y - before.y * after.x, before.x * after.x + before.y * after.y);
    if (fabs(turn) > 0)
        add_wedge(stroker, stroker->at, turn > 0 ? left_of(before) : reversed(left_of(after)),
                  fabs(turn), join);
}

static void
add_cap(const stroker_t *stroker, cel_point_t at, cel_point_t outward)
{
    if (!cel_box_contains(stroker->window, at))
        return;
    if (stroker->pen->cap == CEL_CAP_ROUND)
        add_wedge(stroker, at, left_of(outward), M_PI, CEL_JOIN_ROUND);
    else if (stroker->pen->cap == CEL_CAP_SQUARE)
        add_bar(stroker, at, step(at, outward, stroker->radius), outward);
}

static bool
is_inked(const stroker_t *stroker)
{
    return stroker->dash % 2 == 0;
}

static void
next_dash(stroker_t *stroker)
{
    stroker->dash++;
    stroker->dash_left = stroker->pen->dashes[stroker->dash % stroker->pen->dash_count];
}

/* Moves along the dashes without drawing. */
static void
skip_length(stroker_t *stroker, double length)
{
    if (stroker->pen->dash_count == 0)
        return;
    double period = cel_pen_period(stroker->pen);
    length = fmod(length, period);
    length += length < 0 ? period : 0;
    while (length > stroker->dash_left) {
        length -= stroker->dash_left;
        next_dash(stroker);
    }
    stroker->dash_left -= length;
}

/* Pulls `point` along its line, toward `other`, onto the edge of the window on one axis. */
static void
pull_in(double *along, double *across, double other_along, double other_across, double low,
        double high)
{
    double edge = cel_clamp(*along, low, high);

    if (edge == *along || other_along == *along)
        return;
    *across =
        other_across + (*across - other_across) * ((edge - other_along) / (*along - other_along));
    *along = edge;
}

static bool
cut_to_window(cel_box_t window, cel_point_t *from, cel_point_t *to)
{
    for (int axis = 0; axis < 2; axis++) {
        if (!cel_box_overlaps(window,
                              cel_box_add_point(cel_box_add_point(CEL_BOX_EMPTY, *from), *to)))
            return false;
        for (int end = 0; end < 2; end++) {
            cel_point_t *point = end ? to : from, other = end ? *from : *to;
            if (axis == 0)
                pull_in(&point->x, &point->y, other.x, other.y, window.left, window.right);
            else
                pull_in(&point->y, &point->x, other.y, other.x, window.top, window.bottom);
        }
    }
    return true;
}

static void
add_dashes(stroker_t *stroker, cel_point_t from, cel_point_t to, cel_point_t heading)
{
    double length = cel_point_distance(from, to);

    while (stroker->dash_left < length) {
        if (++stroker->dashes_drawn > stroker->most_dashes)
            return;
        cel_point_t change = step(from, heading, stroker->dash_left);
        if (is_inked(stroker))
            add_bar(stroker, from, change, heading);
        add_cap(stroker, change, is_inked(stroker) ? heading : reversed(heading));
        length -= stroker->dash_left;
        from = change;
        next_dash(stroker);
    }
    stroker->dash_left -= length;
    if (is_inked(stroker))
        add_bar(stroker, from, to, heading);
}

static void
add_segment(stroker_t *stroker, cel_point_t end)
{
    cel_point_t from = stroker->at, to = end;
    double length = cel_point_distance(from, to);

    if (!isnormal(length))
        return;
    cel_point_t heading = {(to.x - from.x) / length, (to.y - from.y) / length};
    if (!stroker->moved)
        stroker->start_heading = stroker->heading = heading;
    if (length < stroker->shortest) {
        stroker->is_dot = true;
        return;
    }
    if (stroker->moved && is_inked(stroker))
        add_join(stroker, heading, stroker->corner ? stroker->pen->join : CEL_JOIN_ROUND);
    if (cut_to_window(stroker->window, &from, &to)) {
        skip_length(stroker, cel_point_distance(stroker->at, from));
        add_dashes(stroker, from, to, heading);
        length = cel_point_distance(to, end);
    }
    skip_length(stroker, length);
    stroker->at = end;
    stroker->heading = heading;
    stroker->moved = true;
}

static void
end_subpath(stroker_t *stroker, bool closed)
{
    if (!stroker->moved && !stroker->is_dot)
        return;
    closed &= stroker->moved;
    stroker->moved = stroker->is_dot = false;
    if (closed && stroker->inked_start && is_inked(stroker)) {
        add_join(stroker, stroker->start_heading, stroker->pen->join);
        return;
    }
    if (stroker->inked_start)
        add_cap(stroker, stroker->start, reversed(stroker->start_heading));
    if (is_inked(stroker))
        add_cap(stroker, stroker->at, stroker->heading);
}

static void
stroke_vertex(void *data, cel_verb_t verb, cel_point_t point, bool corner)
{
    stroker_t *stroker = data;

    if (verb == CEL_MOVE) {
        end_subpath(stroker, false);
        stroker->start = stroker->at = point;
        stroker->dash = 0;
        stroker->dash_left = stroker->pen->dash_count ? stroker->pen->dashes[0] : INFINITY;
        skip_length(stroker, stroker->pen->dash_offset);
        /* An offset that uses up a dash leaves none of it, not even its caps. */
        if (stroker->pen->dash_count && stroker->dash_left == 0 &&
            stroker->pen->dashes[stroker->dash % stroker->pen->dash_count] > 0)
            next_dash(stroker);
        stroker->inked_start = is_inked(stroker);
    } else {
        add_segment(stroker, point);
    }
    if (verb == CEL_CLOSE)
        end_subpath(stroker, true);
    stroker->corner = corner;
}

/* Filling takes time for each pair of dashes that cross, as those within a pen's width may. */
size_t
cel_pen_dash_limit(const cel_pen_t *pen)
{
    const double most_pairs = (double)CEL_MAX_OVERLAPPING_DASHES * CEL_MAX_OVERLAPPING_DASHES;
    double neighbours =
        pen->dash_count == 0 ? 1 : pen->width / cel_pen_period(pen) * (double)pen->dash_count;

    return (size_t)cel_clamp(most_pairs / neighbours, CEL_MAX_OVERLAPPING_DASHES, CEL_MAX_DASHES);
}

bool
cel_outline_stroke_polygons(const cel_outline_t *path, const cel_pen_t *pen,
                            const cel_polygon_sink_t *sink)
{
    stroker_t stroker = {.pen = pen, .sink = sink, .radius = pen->width / 2};
    double stretch = cel_matrix_stretch(sink->matrix), reach = cel_pen_reach(pen);
    cel_matrix_t inverse;

    if (!cel_matrix_invert(sink->matrix, &inverse))
        return true;
    stroker.window = cel_box_grow(cel_matrix_apply_box(inverse, sink->window), reach);
    stroker.arc_step =
        cel_clamp(sqrt(8 * sink->tolerance / (stroker.radius * stretch)), M_PI / 2048, M_PI_4);
    stroker.shortest = 1e-5 * sink->tolerance / stretch;
    stroker.most_dashes = 2 * cel_pen_dash_limit(pen);
    cel_outline_flatten(path, sink, pen, stroke_vertex, &stroker);
    end_subpath(&stroker, false);
    return stroker.dashes_drawn <= stroker.most_dashes;
}
