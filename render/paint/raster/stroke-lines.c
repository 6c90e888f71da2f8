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
    double radius, reach; /* the second in pixels */
    double sharpest;      /* the cosine of the most that one line may turn by */
    pose_t start, pose;
    bool moved;       /* the subpath has a segment, so both headings are known */
    bool inked_start; /* it starts in a dash, which waits for a cap or a join */
    size_t dash;      /* even for a dash, odd for a gap */
    double dash_left;
} stroker_t;

static double
dot(cel_point_t a, cel_point_t b)
{
    return a.x * b.x + a.y * b.y;
}

static double
cross(cel_point_t a, cel_point_t b)
{
    return a.x * b.y - a.y * b.x;
}

static cel_point_t
minus(cel_point_t a, cel_point_t b)
{
    return (cel_point_t){a.x - b.x, a.y - b.y};
}

/* Gives the length, and leaves `unit` alone if there is none. */
static double
normalise(cel_point_t vector, cel_point_t *unit)
{
    double squared = dot(vector, vector),
           length = isnormal(squared) ? sqrt(squared) : hypot(vector.x, vector.y);

    if (!isnormal(length))
        return 0;
    *unit = (cel_point_t){vector.x / length, vector.y / length};
    return length;
}

static pose_t
turned_back(pose_t pose)
{
    return (pose_t){pose.at, {-pose.heading.x, -pose.heading.y}};
}

/* In pixels. `distance` is to the left. */
static cel_point_t
beside(const stroker_t *stroker, pose_t pose, double distance)
{
    return cel_transform(&stroker->lines->matrix,
                         (cel_point_t){pose.at.x + distance * pose.heading.y,
                                       pose.at.y - distance * pose.heading.x});
}

static cel_point_t
edge_of(const stroker_t *stroker, pose_t pose, int side)
{
    return beside(stroker, pose, side * stroker->radius);
}

static void
add_corner(const stroker_t *stroker, cel_point_t from, cel_point_t corner, cel_point_t to, int sign)
{
    stroker->lines->add(stroker->lines, from, corner, sign);
    stroker->lines->add(stroker->lines, corner, to, sign);
}

/* The left side runs forwards and the right side back. */
static void
add_sides(const stroker_t *stroker, pose_t from, pose_t to)
{
    double turn = cross(from.heading, to.heading), along = dot(minus(to.at, from.at), to.heading);

    for (int side = RIGHT; side <= LEFT; side += 2) {
        cel_point_t start = edge_of(stroker, from, side), end = edge_of(stroker, to, side);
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
static void
advance(stroker_t *stroker, pose_t to, double length)
{
    while (stroker->dash_left < length) {
        double t = stroker->dash_left / length;
        pose_t change = {cel_point_mix(stroker->pose.at, to.at, t), to.heading};
        normalise(cel_point_mix(stroker->pose.heading, to.heading, t), &change.heading);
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

static void
add_straight(stroker_t *stroker, cel_point_t to, cel_line_join_t join)
{
    cel_point_t heading;
    double length = normalise(minus(to, stroker->pose.at), &heading);

    if (length == 0)
        return;
    head(stroker, heading, join);
    advance(stroker, (pose_t){to, heading}, length);
}

static pose_t
pose_on(const stroker_t *stroker, const cel_point_t curve[4], double t)
{
    /* At an end, a control point may lie on it. */
    double near = cel_clamp(t, 1e-9, 1 - 1e-9);
    cel_point_t middle = minus(curve[2], curve[1]);
    pose_t pose = {t < 1 ? cel_curve_at(curve, t) : curve[3], stroker->pose.heading};

    normalise(cel_point_mix(cel_point_mix(minus(curve[1], curve[0]), middle, near),
                            cel_point_mix(middle, minus(curve[3], curve[2]), near), near),
              &pose.heading);
    return pose;
}

static void
add_curve_part(stroker_t *stroker, const cel_point_t curve[4], double from, double to, int depth)
{
    pose_t end = pose_on(stroker, curve, to);
    cel_point_t chord = end.heading;
    double length = normalise(minus(end.at, stroker->pose.at), &chord);

    if (cel_min(dot(stroker->pose.heading, end.heading), dot(chord, end.heading)) >=
        stroker->sharpest) {
        advance(stroker, end, length);
    } else if (depth < DEEPEST) {
        add_curve_part(stroker, curve, from, (from + to) / 2, depth + 1);
        add_curve_part(stroker, curve, (from + to) / 2, to, depth + 1);
    } else {
        add_straight(stroker, end.at, CEL_JOIN_ROUND);
        head(stroker, end.heading, CEL_JOIN_ROUND);
    }
}

/* Only what reaches the area's rows counts, so the rest need not be joined up. Dashes must go on.
 */
static bool
skips(stroker_t *stroker, double top, double bottom, cel_point_t to)
{
    if (stroker->pen->dash_count ||
        (bottom > -stroker->reach && top < stroker->lines->height + stroker->reach))
        return false;
    stroker->pose.at = to;
    stroker->moved = true;
    return true;
}

static void
add_line(stroker_t *stroker, cel_point_t to)
{
    const cel_matrix_t *matrix = &stroker->lines->matrix;
    double before = cel_transform(matrix, stroker->pose.at).y, after = cel_transform(matrix, to).y;

    if (!skips(stroker, cel_min(before, after), cel_max(before, after), to))
        add_straight(stroker, to, stroker->pen->join);
}

static void
add_curve(stroker_t *stroker, const cel_point_t curve[4])
{
    cel_point_t placed[4];
    double top = INFINITY, bottom = -INFINITY;

    for (int i = 0; i < 4; i++) {
        placed[i] = cel_transform(&stroker->lines->matrix, curve[i]);
        top = cel_min(top, placed[i].y);
        bottom = cel_max(bottom, placed[i].y);
    }
    if (skips(stroker, top, bottom, curve[3]))
        return;
    head(stroker, pose_on(stroker, curve, 0).heading, stroker->pen->join);
    for (int i = 0, count = cel_curve_steps(placed); i < count; i++)
        add_curve_part(stroker, curve, (double)i / count, (i + 1.0) / count, 0);
}

static void
end_subpath(stroker_t *stroker, bool closed)
{
    if (!stroker->moved)
        return;
    stroker->moved = false;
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
    const cel_pen_t *pen = stroker->pen;

    end_subpath(stroker, false);
    stroker->start = stroker->pose = (pose_t){at, {1, 0}};
    stroker->dash = 0;
    stroker->dash_left = INFINITY;
    if (pen->dash_count) {
        double offset = cel_pen_offset(pen);
        for (stroker->dash_left = pen->dashes[0]; offset > 0 && offset >= stroker->dash_left;
             next_dash(stroker))
            offset -= stroker->dash_left;
        stroker->dash_left -= offset;
    }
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
                         .reach = cel_pen_reach(pen) * stretch + 1,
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
