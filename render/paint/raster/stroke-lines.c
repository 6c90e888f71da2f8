/*
 * The two sides of a stroke, with its joins and caps. Curves are offset along their true normals,
 * so the ends of wide strokes and of their dashes are square to the curve.
 */
#include "paint/raster/raster.h"

enum {
    LEFT = 1,
    RIGHT = -1,
    DEEPEST = 5 /* a curve is halved this often, at most, where it turns too fast for the pen */
};

/* A point of the path, and the unit vector along it there. */
typedef struct pose {
    cel_point_t at, heading;
} pose_t;

typedef struct stroker {
    cel_lines_t *lines;
    const cel_pen_t *pen;
    double radius;
    double reach, corner_reach; /* in pixels: of a side or a cap, and of a join */
    double sharpest;            /* the cosine of the most that one line may turn by */
    double shortest;            /* the direction of a shorter segment is only rounding */
    bool is_thin;               /* so that its sides bend as its path does */
    pose_t start, pose;
    bool is_dot;      /* the subpath has had such a segment, which still gets its caps */
    bool moved;       /* the subpath has a segment, so both headings are known */
    bool inked_start; /* it starts in a dash, which waits for a cap or a join */
    size_t dash;      /* even for a dash, odd for a gap */
    double dash_left;
} stroker_t;

static inline double
dot(cel_point_t a, cel_point_t b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double
cross(cel_point_t a, cel_point_t b)
{
    return a.x * b.y - a.y * b.x;
}

static inline cel_point_t
minus(cel_point_t a, cel_point_t b)
{
    return (cel_point_t){a.x - b.x, a.y - b.y};
}

static inline double
length_of(cel_point_t vector)
{
    double squared = dot(vector, vector);

    return squared > 1e-300 && squared < 1e300 ? sqrt(squared) : cel_hypot(vector.x, vector.y);
}

static inline cel_point_t
unit_or(cel_point_t vector, cel_point_t otherwise)
{
    double length = length_of(vector), scale = 1 / length;

    return length > 1e-300 ? (cel_point_t){vector.x * scale, vector.y * scale} : otherwise;
}

static inline pose_t
turned_back(pose_t pose)
{
    return (pose_t){pose.at, {-pose.heading.x, -pose.heading.y}};
}

/* A point as one vector, which halves the arithmetic. */
typedef double pair_t __attribute__((vector_size(16)));

/* In pixels. `distance` is to the left. */
static inline cel_point_t
beside(const stroker_t *stroker, pose_t pose, double distance)
{
    const cel_matrix_t *m = &stroker->lines->matrix;
    const pair_t across = {m->a, m->b}, down = {m->c, m->d};
    pair_t point = across * pose.at.x + down * pose.at.y + (pair_t){m->tx, m->ty} +
                   (across * pose.heading.y - down * pose.heading.x) * distance;

    return (cel_point_t){point[0], point[1]};
}

static inline cel_point_t
edge_of(const stroker_t *stroker, pose_t pose, int side)
{
    return beside(stroker, pose, side * stroker->radius);
}

static inline void
add_corner(const stroker_t *stroker, cel_point_t from, cel_point_t corner, cel_point_t to, int sign)
{
    stroker->lines->add(stroker->lines, from, corner, sign);
    stroker->lines->add(stroker->lines, corner, to, sign);
}

/* The left side runs forwards and the right side back. */
static inline void
add_sides(const stroker_t *stroker, pose_t from, pose_t to)
{
    double turn = cross(from.heading, to.heading), along = dot(minus(to.at, from.at), to.heading);
    const cel_point_t starts[] = {edge_of(stroker, from, RIGHT), edge_of(stroker, from, LEFT)},
                      ends[] = {edge_of(stroker, to, RIGHT), edge_of(stroker, to, LEFT)};

#pragma GCC unroll 2
    for (int side = RIGHT; side <= LEFT; side += 2) {
        cel_point_t start = starts[side == LEFT], end = ends[side == LEFT];
        if (-side * turn * stroker->radius <= fabs(along)) {
            stroker->lines->add(stroker->lines, start, end, side);
            continue;
        }
        /* Past where the normals meet, the side runs backwards. That part is turned over, to add
         * ink. */
        add_corner(stroker, start, beside(stroker, from, -along / turn), end, 2 * side);
        stroker->lines->add(stroker->lines, start, end, -side);
    }
}

/* On the outer `side` of a turn of at most a half. */
static void
add_arc(const stroker_t *stroker, pose_t pose, cel_point_t last, int side)
{
    double cosine = stroker->sharpest, sine = side * sqrt(1 - cosine * cosine);
    cel_point_t from = edge_of(stroker, pose, side);

    for (bool is_done = false; !is_done;) {
        cel_point_t heading = pose.heading;
        is_done = dot(heading, last) >= cosine;
        pose.heading = is_done ? last
                               : (cel_point_t){heading.x * cosine - heading.y * sine,
                                               heading.x * sine + heading.y * cosine};
        cel_point_t to = edge_of(stroker, pose, side);
        stroker->lines->add(stroker->lines, from, to, side);
        from = to;
    }
}

static void
add_join(const stroker_t *stroker, pose_t before, cel_point_t heading, cel_line_join_t join)
{
    pose_t after = {before.at, heading};
    int outer = cross(before.heading, heading) >= 0 ? LEFT : RIGHT;
    double limit = stroker->pen->miter_limit, alignment = 1 + dot(before.heading, heading);

    add_corner(stroker, edge_of(stroker, before, -outer), beside(stroker, before, 0),
               edge_of(stroker, after, -outer), -outer);
    if (join == CEL_JOIN_ROUND) {
        add_arc(stroker, before, heading, outer);
    } else if (join == CEL_JOIN_MITER && limit * limit * alignment >= 2) {
        pose_t middle = {before.at, {before.heading.x + heading.x, before.heading.y + heading.y}};
        add_corner(stroker, edge_of(stroker, before, outer),
                   beside(stroker, middle, outer * stroker->radius / alignment),
                   edge_of(stroker, after, outer), outer);
    } else {
        stroker->lines->add(stroker->lines, edge_of(stroker, before, outer),
                            edge_of(stroker, after, outer), outer);
    }
}

/* `end` heads out of the stroke. */
static void
add_cap(const stroker_t *stroker, pose_t end)
{
    if (stroker->pen->cap == CEL_CAP_ROUND) {
        add_arc(stroker, end, turned_back(end).heading, LEFT);
        return;
    }
    if (stroker->pen->cap == CEL_CAP_SQUARE) {
        pose_t further = {{end.at.x + stroker->radius * end.heading.x,
                           end.at.y + stroker->radius * end.heading.y},
                          end.heading};
        add_sides(stroker, end, further);
        end = further;
    }
    stroker->lines->add(stroker->lines, edge_of(stroker, end, LEFT), edge_of(stroker, end, RIGHT),
                        1);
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

/* Turns on the spot. */
static void
head(stroker_t *stroker, cel_point_t heading, cel_line_join_t join)
{
    if (!stroker->moved)
        stroker->start.heading = heading;
    else if (dot(stroker->pose.heading, heading) > 1 - 1e-12)
        return;
    else if (is_inked(stroker))
        add_join(stroker, stroker->pose, heading, join);
    stroker->pose.heading = heading;
    stroker->moved = true;
}

/* Moves along a piece that hardly bends. */
static inline void
advance(stroker_t *stroker, pose_t to, double length)
{
    while (stroker->dash_left < length) {
        double t = stroker->dash_left / length;
        pose_t change = {cel_point_mix(stroker->pose.at, to.at, t),
                         unit_or(cel_point_mix(stroker->pose.heading, to.heading, t), to.heading)};
        if (is_inked(stroker))
            add_sides(stroker, stroker->pose, change);
        add_cap(stroker, is_inked(stroker) ? change : turned_back(change));
        length -= stroker->dash_left;
        stroker->pose = change;
        next_dash(stroker);
    }
    stroker->dash_left -= length;
    if (is_inked(stroker))
        add_sides(stroker, stroker->pose, to);
    stroker->pose = to;
}

static inline cel_point_t
heading_on(const stroker_t *stroker, const cel_point_t curve[4], double t)
{
    /* At an end, a control point may lie on it. */
    double near = cel_clamp(t, 1e-9, 1 - 1e-9);
    cel_point_t middle = minus(curve[2], curve[1]);

    return unit_or(cel_point_mix(cel_point_mix(minus(curve[1], curve[0]), middle, near),
                                 cel_point_mix(middle, minus(curve[3], curve[2]), near), near),
                   stroker->pose.heading);
}

/* `length` is what counts for the dashes, so that they lie alike however the curve is divided. */
static void
add_curve_part(stroker_t *stroker, const cel_steps_t *curve, double from, double to, cel_point_t at,
               double length, int depth)
{
    pose_t end = {at, heading_on(stroker, curve->points, to)};
    cel_point_t chord = minus(at, stroker->pose.at);
    double along = dot(chord, end.heading), middle = (from + to) / 2;

    if (dot(stroker->pose.heading, end.heading) >= stroker->sharpest && along >= 0 &&
        along * along >= stroker->sharpest * stroker->sharpest * dot(chord, chord)) {
        advance(stroker, end, length);
    } else if (depth < DEEPEST) {
        add_curve_part(stroker, curve, from, middle, cel_steps_at(curve, middle), length / 2,
                       depth + 1);
        add_curve_part(stroker, curve, middle, to, at, length / 2, depth + 1);
    } else {
        head(stroker, unit_or(chord, end.heading), CEL_JOIN_ROUND);
        advance(stroker, (pose_t){at, stroker->pose.heading}, length);
        head(stroker, end.heading, CEL_JOIN_ROUND);
    }
}

/* Only dashes need to know how far it is. */
static inline double
dashed_length(const stroker_t *stroker, cel_point_t to)
{
    return stroker->pen->dash_count ? length_of(minus(to, stroker->pose.at)) : 0;
}

static inline void
pass_dashes(stroker_t *stroker, double length)
{
    for (; stroker->dash_left < length; next_dash(stroker))
        length -= stroker->dash_left;
    stroker->dash_left -= length;
}

static inline double
row_of(const stroker_t *stroker, cel_point_t point)
{
    return cel_transform(&stroker->lines->matrix, point).y;
}

static inline bool
is_unseen(const stroker_t *stroker, double first_row, double second_row)
{
    return cel_max(first_row, second_row) < -stroker->reach ||
           cel_min(first_row, second_row) > stroker->lines->height + stroker->reach;
}

/* A miter may be seen where neither of its sides is. */
static inline bool
has_seen_corner(const stroker_t *stroker, double first_row, double second_row)
{
    const double middle = stroker->lines->height / 2.0;

    return cel_min(fabs(first_row - middle), fabs(second_row - middle)) <=
           middle + stroker->corner_reach;
}

/* Only lines in the area's rows count, so elsewhere the sides need not be joined up. */
static inline void
skip_to(stroker_t *stroker, cel_point_t to)
{
    pass_dashes(stroker, dashed_length(stroker, to));
    stroker->pose.at = to;
    stroker->moved = true;
}

/* Whether the points all but lie where the pen is. */
static inline bool
passes_over(stroker_t *stroker, const cel_point_t *points, int count)
{
    for (int i = 0; i < count; i++)
        if (fabs(points[i].x - stroker->pose.at.x) + fabs(points[i].y - stroker->pose.at.y) >
            stroker->shortest)
            return false;
    if (!stroker->moved)
        stroker->start.heading = stroker->pose.heading =
            unit_or(minus(points[count - 1], stroker->pose.at), stroker->pose.heading);
    stroker->is_dot = true;
    return true;
}

static void
add_line(stroker_t *stroker, cel_point_t to)
{
    cel_point_t chord = minus(to, stroker->pose.at);
    double first_row = row_of(stroker, stroker->pose.at), second_row = row_of(stroker, to);

    if (is_unseen(stroker, first_row, second_row) &&
        !has_seen_corner(stroker, first_row, second_row)) {
        skip_to(stroker, to);
    } else if (!passes_over(stroker, &to, 1)) {
        head(stroker, unit_or(chord, stroker->pose.heading), stroker->pen->join);
        cel_point_t seen[] = {stroker->pose.at, to};
        double length = dashed_length(stroker, to);
        if (length > 0)
            length = cel_cut_unseen_dashes(seen, (const double[]){first_row, second_row}, length,
                                           stroker->pen, stroker->lines->height, stroker->reach);
        stroker->pose.at = seen[0];
        advance(stroker, (pose_t){seen[1], stroker->pose.heading}, length);
        stroker->pose.at = to;
    }
}

static void
add_curve(stroker_t *stroker, const cel_point_t curve[4])
{
    cel_point_t placed[4];
    double top = INFINITY, bottom = -INFINITY;
    bool has_skipped = false;

    for (int i = 0; i < 4; i++) {
        placed[i] = cel_transform(&stroker->lines->matrix, curve[i]);
        top = cel_min(top, placed[i].y);
        bottom = cel_max(bottom, placed[i].y);
    }
    const bool skips_all = !stroker->pen->dash_count && is_unseen(stroker, top, bottom);
    if (skips_all && !has_seen_corner(stroker, placed[0].y, placed[3].y)) {
        skip_to(stroker, curve[3]);
        return;
    }
    if (passes_over(stroker, curve + 1, 3))
        return;
    head(stroker, heading_on(stroker, curve, 0), stroker->pen->join);
    cel_steps_t steps;
    steps.count = 1;
    if (!skips_all)
        cel_steps_init(&steps, curve, placed, stroker->is_thin);
    double step = 1.0 / steps.count;
    for (int i = 1; i <= steps.count; i++) {
        double from = (i - 1) * step, to = i * step;
        cel_point_t at = i < steps.count ? cel_steps_at(&steps, to) : curve[3];
        bool skips = is_unseen(stroker, row_of(stroker, stroker->pose.at), row_of(stroker, at));
        if (has_skipped && !skips)
            stroker->pose.heading = heading_on(stroker, curve, from);
        if (skips)
            skip_to(stroker, at);
        else
            add_curve_part(stroker, &steps, from, to, at, dashed_length(stroker, at), 0);
        has_skipped = skips;
    }
    if (has_skipped)
        stroker->pose.heading = heading_on(stroker, curve, 1);
}

static void
end_subpath(stroker_t *stroker, bool closed)
{
    if (!stroker->moved && !stroker->is_dot)
        return;
    closed &= stroker->moved;
    stroker->moved = stroker->is_dot = false;
    if (closed && stroker->inked_start && is_inked(stroker)) {
        add_sides(stroker, stroker->pose, (pose_t){stroker->start.at, stroker->pose.heading});
        add_join(stroker, (pose_t){stroker->start.at, stroker->pose.heading},
                 stroker->start.heading, stroker->pen->join);
        return;
    }
    if (stroker->inked_start)
        add_cap(stroker, turned_back(stroker->start));
    if (is_inked(stroker))
        add_cap(stroker, stroker->pose);
}

static void
begin_subpath(stroker_t *stroker, cel_point_t at)
{
    end_subpath(stroker, false);
    stroker->start = stroker->pose = (pose_t){at, {1, 0}};
    stroker->dash_left = cel_pen_first_dash(stroker->pen, &stroker->dash);
    stroker->inked_start = is_inked(stroker);
}

void
cel_lines_add_stroke(cel_lines_t *lines, const cel_outline_t *path, const cel_pen_t *pen)
{
    double stretch = cel_matrix_stretch(lines->matrix), pixels = pen->width / 2 * stretch;
    /* A chord that turns by θ strays by r·θ²/8, and its cosine is 1 - θ²/2. */
    stroker_t stroker = {.lines = lines,
                         .pen = pen,
                         .radius = pen->width / 2,
                         .shortest = 1e-6 / stretch,
                         .is_thin = pixels <= 3,
                         .reach = pixels * M_SQRT2 + 1,
                         .corner_reach = cel_pen_reach(pen) * stretch + 1,
                         .sharpest = cel_max(1 - 4 * CEL_LINE_TOLERANCE / pixels, M_SQRT1_2)};

    for (size_t i = 0; i < path->count; i++) {
        const cel_segment_t *segment = &path->segments[i];
        if (segment->verb == CEL_MOVE)
            begin_subpath(&stroker, segment->to);
        else if (segment->verb == CEL_CURVE)
            add_curve(&stroker, (cel_point_t[]){segment[-1].to, segment->controls[0],
                                                segment->controls[1], segment->to});
        else
            add_line(&stroker, segment->to);
        if (segment->verb == CEL_CLOSE)
            end_subpath(&stroker, true);
    }
    end_subpath(&stroker, false);
}
