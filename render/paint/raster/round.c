/*
 * The commonest curved shapes get their coverage without edges. A circle, a line with round caps
 * and a box with equal round corners are each all that lies within a radius of a point, a line or a
 * box: its core. So a pixel's distance from the core says how much of it is covered. A slanting
 * line with flat caps is a core with no radius.
 */
#include "paint/raster/raster.h"

#include "paint/raster/clip.h"
#include "paint/raster/scratch.h"

/* In pixels. A tighter edge bends too much within one, and floats misplace an edge further out. */
#define LEAST_RADIUS 1
#define MOST_REACH 4000

/* In pixels. Two opposite sides of a thinner box could cross one pixel. */
#define LEAST_HALF_SIDE M_SQRT1_2

/* No pixel reaches further than this from its centre. */
#define PIXEL_REACH 0.75

enum {
    EIGHTHS = 8,
    MOST_SEGMENTS = 20,
    MOST_RUNS = 128,
    WIDEST_WHOLE = 24, /* pixels; a narrower shape is weighed in one go, corners and all */
    /* The fewest pixels in the middle of a row that are worth leaving unweighed. */
    NARROWEST_HOLE = 8,
    NARROWEST_SOLID = 20
};

/* Follows an outline, as the rim of a disc that slides around the core. */
typedef struct rim {
    cel_point_t spoke; /* from the disc's centre to the outline */
    double turn;       /* 1 for clockwise, or -1 */
    double slack;
    cel_box_t core;
} rim_t;

static cel_point_t
minus(cel_point_t a, cel_point_t b)
{
    return (cel_point_t){a.x - b.x, a.y - b.y};
}

static cel_point_t
tangent_of(cel_point_t spoke, double length)
{
    return (cel_point_t){-spoke.y * length, spoke.x * length};
}

static double
gap(cel_point_t a, cel_point_t b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y);
}

/* False unless the curve is the next eighth of the disc. */
static bool
follow_curve(rim_t *rim, cel_point_t from, const cel_segment_t *curve)
{
    const double arm = rim->turn * 0.26521648983954402; /* 4/3 · tan(π/16) */
    const cel_point_t spoke = rim->spoke, centre = minus(from, spoke),
                      next = {(spoke.x - rim->turn * spoke.y) * M_SQRT1_2,
                              (spoke.y + rim->turn * spoke.x) * M_SQRT1_2};

    rim->spoke = next;
    rim->core =
        (cel_box_t){cel_min(rim->core.left, centre.x), cel_min(rim->core.top, centre.y),
                    cel_max(rim->core.right, centre.x), cel_max(rim->core.bottom, centre.y)};
    return gap(minus(curve->to, centre), next) +
               gap(minus(curve->controls[0], from), tangent_of(spoke, arm)) +
               gap(minus(curve->to, curve->controls[1]), tangent_of(next, arm)) <=
           rim->slack;
}

/* False unless the line has no length, or is upright and goes on as the last curve ended. */
static bool
follow_line(const rim_t *rim, cel_point_t from, cel_point_t to)
{
    const cel_point_t line = minus(to, from), ahead = tangent_of(rim->spoke, rim->turn);

    return gap(from, to) <= rim->slack ||
           (line.x * ahead.x + line.y * ahead.y > 0 &&
            cel_min(fabs(line.x) + fabs(ahead.x), fabs(line.y) + fabs(ahead.y)) <= rim->slack);
}

/* The rim that starts with the first curve, if that is an eighth of a circle. */
static rim_t
guess_rim(const cel_segment_t *curve)
{
    const cel_point_t chord = minus(curve->to, curve[-1].to),
                      arm = minus(curve->controls[0], curve[-1].to);
    const double turn = arm.x * chord.y > arm.y * chord.x ? 1 : -1;
    const cel_point_t inward = tangent_of(chord, turn * (1 + M_SQRT2) / 2);

    return (rim_t){{-chord.x / 2 - inward.x, -chord.y / 2 - inward.y},
                   turn,
                   1e-6 * gap(curve->to, curve[-1].to),
                   CEL_BOX_EMPTY};
}

/* A stroke must come back to its start, and show no corners of caps there. */
static bool
find_rim(const cel_outline_t *path, const cel_pen_t *pen, rim_t *rim)
{
    const cel_segment_t *first = path->segments, *segment = first + 1, *end = first + path->count;
    int eighths = 0;

    while (segment < end && segment->verb != CEL_CURVE)
        segment++;
    if (segment == end)
        return false;
    *rim = guess_rim(segment);
    for (segment = first + 1; segment < end; segment++) {
        eighths += segment->verb == CEL_CURVE;
        if (segment->verb == CEL_MOVE ||
            !(segment->verb == CEL_CURVE ? follow_curve(rim, segment[-1].to, segment)
                                         : follow_line(rim, segment[-1].to, segment->to)))
            return false;
    }
    if (pen && end[-1].verb != CEL_CLOSE &&
        (pen->cap == CEL_CAP_SQUARE || gap(end[-1].to, first->to) > rim->slack))
        return false;
    return eighths == EIGHTHS && follow_line(rim, end[-1].to, first->to);
}

/* How far inside a curved edge the straight one lies that covers a pixel as much. */
static float
as_straight(double radius)
{
    return radius != 0 ? (float)(radius - 1 / (24 * radius)) : 0;
}

/* Takes a shape to the device. `axis` is the core's, and `inner` is 0 for a shape without a hole.
 */
static bool
place(cel_matrix_t m, cel_point_t middle, cel_point_t half, cel_point_t axis, double outer,
      double inner, cel_round_t *shape)
{
    const double scale = sqrt(m.a * m.a + m.b * m.b),
                 skew =
                     cel_min(fabs(m.a - m.d) + fabs(m.b + m.c), fabs(m.a + m.d) + fabs(m.b - m.c));
    const bool is_blunt = outer == 0 ? cel_min(half.x, half.y) * scale >= LEAST_HALF_SIDE
                                     : (inner != 0 ? inner : outer) * scale >= LEAST_RADIUS;

    if (!(is_blunt && (outer + half.x + half.y) * scale <= MOST_REACH && skew <= 1e-6 * scale))
        return false;
    middle = cel_transform(&m, middle);
    axis =
        (cel_point_t){(m.a * axis.x + m.c * axis.y) / scale, (m.b * axis.x + m.d * axis.y) / scale};
    if (fabs(axis.x) < 1e-9)
        half = (cel_point_t){half.y, half.x};
    if (fabs(axis.x * axis.y) < 1e-9 || half.x + half.y == 0)
        axis = (cel_point_t){1, 0};
    const int x = cel_round_pixel(middle.x, false), y = cel_round_pixel(middle.y, false);
    *shape = (cel_round_t){x,
                           y,
                           .shift_x = (float)(x + 0.5 - middle.x),
                           .shift_y = (float)(y + 0.5 - middle.y),
                           .half_width = (float)(half.x * scale),
                           .half_height = (float)(half.y * scale),
                           .cosine = (float)axis.x,
                           .sine = (float)axis.y,
                           .outer = (float)(outer * scale),
                           .outer_arc = as_straight(outer * scale),
                           .inner = (float)(inner * scale),
                           .inner_arc = as_straight(inner * scale)};
    /* Upright edges are quicker still by winding. */
    return outer != 0 || shape->sine != 0;
}

static bool
find_line(const cel_segment_t two[2], const cel_pen_t *pen, cel_matrix_t matrix, cel_round_t *shape)
{
    const cel_point_t line = minus(two[1].to, two[0].to);
    const double length = sqrt(line.x * line.x + line.y * line.y),
                 radius = pen->cap == CEL_CAP_ROUND ? pen->width / 2 : 0;
    const cel_point_t half = {(length + (pen->cap == CEL_CAP_SQUARE ? pen->width : 0)) / 2,
                              pen->width / 2 - radius};

    /* The direction of a shorter line is only rounding. */
    return two[1].verb == CEL_LINE && length * (fabs(matrix.a) + fabs(matrix.b)) > 1e-5 &&
           place(matrix, cel_point_mix(two[0].to, two[1].to, 0.5), half,
                 (cel_point_t){line.x / length, line.y / length}, radius, 0, shape);
}

bool
cel_find_round(const cel_outline_t *path, const cel_pen_t *pen, cel_matrix_t matrix,
               cel_round_t *shape)
{
    rim_t rim;

    if (pen && pen->dash_count > 0)
        return false;
    if (path->count == 2 && pen)
        return find_line(path->segments, pen, matrix, shape);
    if (path->count <= EIGHTHS || path->count > MOST_SEGMENTS || !find_rim(path, pen, &rim))
        return false;
    const double radius = sqrt(rim.spoke.x * rim.spoke.x + rim.spoke.y * rim.spoke.y),
                 half_pen = pen ? pen->width / 2 : 0;
    const cel_point_t half = {(rim.core.right - rim.core.left) / 2,
                              (rim.core.bottom - rim.core.top) / 2};
    return half_pen < radius &&
           place(matrix, (cel_point_t){rim.core.left + half.x, rim.core.top + half.y},
                 half.x + half.y > 4 * rim.slack ? half : (cel_point_t){0, 0}, (cel_point_t){1, 0},
                 radius + half_pen, pen ? radius - half_pen : 0, shape);
}

/* Runs are weighed together before any is painted, since to load weights that were just stored
 * stalls. */
typedef struct runs {
    cel_compositor_t *compositor;
    const cel_round_t *shape;
    double per_cosine, per_sine; /* of a turned shape */
    size_t count;
    int pixels;
    cel_rect_t items[MOST_RUNS]; /* counted from the shape's middle pixel */
} runs_t;

static void
paint_runs(runs_t *runs)
{
    cel_compositor_t *compositor = runs->compositor;
    const cel_round_t *shape = runs->shape;
    uint16_t *weights = compositor->target->raster->weights;

    compositor->loops->round(weights, shape, runs->items, runs->count);
    for (const cel_rect_t *run = runs->items; run < runs->items + runs->count; run++)
        for (int row = 0; row < run->height; row++, weights += cel_with_overrun(run->width))
            compositor->sink.add(&compositor->sink, shape->x + run->x, shape->y + run->y + row,
                                 run->width, weights);
    runs->count = 0;
    runs->pixels = 0;
}

static inline void
add_run(runs_t *runs, int start, int end, int y, int height)
{
    if (end <= start)
        return;
    const int pixels = cel_with_overrun(end - start) * height;
    if (runs->count == MOST_RUNS || runs->pixels + pixels > CEL_STRIP_PIXELS)
        paint_runs(runs);
    runs->items[runs->count++] = (cel_rect_t){start, y, end - start, height};
    runs->pixels += pixels;
}

/* Narrows [*left, *right] to where x / per_rate + offset is within `half` of 0. */
static inline void
keep_within(double per_rate, double offset, double half, double *left, double *right)
{
    const double middle = -offset * per_rate, reach = half * fabs(per_rate);

    *left = cel_max(*left, middle - reach);
    *right = cel_min(*right, middle + reach);
}

/*
 * The pixels of `columns` in `row` whose centres are within `radius` of the core. A turned shape
 * takes a box for that, whose sides lie `squareness` times the radius outside the core.
 */
static inline __attribute__((always_inline)) cel_interval_t
within(const runs_t *runs, double radius, double squareness, int row, cel_interval_t columns)
{
    const cel_round_t *shape = runs->shape;
    const double y = row + (double)shape->shift_y, down = cel_max(fabs(y) - shape->half_height, 0);
    double left = -MOST_REACH - 1, right = MOST_REACH + 1;

    if (shape->sine != 0) {
        radius *= squareness;
        keep_within(runs->per_cosine, y * shape->sine, shape->half_width + radius, &left, &right);
        keep_within(-runs->per_sine, y * shape->cosine, shape->half_height + radius, &left, &right);
    } else {
        right = radius > down ? shape->half_width + sqrt(radius * radius - down * down) : 0;
        left = -right;
    }
    return (cel_interval_t){MAX(cel_round_pixel(left - shape->shift_x, true), columns.start),
                            MIN(cel_round_pixel(right - shape->shift_x, true), columns.end)};
}

/* The middle of a row is wholly covered, or is a ring's hole. */
static void
add_wide_row(runs_t *runs, cel_interval_t columns, int y)
{
    const cel_round_t *shape = runs->shape;
    cel_row_sink_t *sink = &runs->compositor->sink;
    const double innermost = shape->inner > 0 ? shape->inner : shape->outer;
    const int narrowest = shape->inner > 0 ? NARROWEST_HOLE : NARROWEST_SOLID;
    const cel_interval_t touched = within(runs, shape->outer + PIXEL_REACH, 1, y, columns),
                         middle = touched.end - touched.start > narrowest
                                      ? within(runs, innermost - PIXEL_REACH,
                                               innermost > 0 ? 0.7 : 1, y, touched)
                                      : (cel_interval_t){0, 0};

    if (middle.end - middle.start < narrowest) {
        add_run(runs, touched.start, touched.end, y, 1);
        return;
    }
    add_run(runs, touched.start, middle.start, y, 1);
    add_run(runs, middle.end, touched.end, y, 1);
    if (shape->inner == 0)
        sink->add(sink, shape->x + middle.start, shape->y + y, middle.end - middle.start, NULL);
}

void
cel_cover_by_round(cel_compositor_t *compositor, const cel_round_t *shape)
{
    const double cosine = fabsf(shape->cosine), sine = fabsf(shape->sine),
                 across = shape->half_width * cosine + shape->half_height * sine + shape->outer,
                 down = shape->half_width * sine + shape->half_height * cosine + shape->outer;
    const cel_box_t box = {-across, -down, across, down};
    cel_rect_t area = compositor->rows.area;
    runs_t runs;

    runs.compositor = compositor;
    runs.shape = shape;
    runs.per_cosine = 1.0 / shape->cosine;
    runs.per_sine = shape->sine != 0 ? 1.0 / shape->sine : 0;
    runs.count = 0;
    runs.pixels = 0;
    area.x -= shape->x;
    area.y -= shape->y;
    area = cel_rect_intersect(
        area, cel_box_pixels(cel_box_move(box, 0.5 - shape->shift_x, 0.5 - shape->shift_y)));
    if (area.width <= WIDEST_WHOLE && WIDEST_WHOLE * area.height <= CEL_STRIP_PIXELS)
        add_run(&runs, area.x, area.x + area.width, area.y, area.height);
    else
        for (int y = area.y; y < area.y + area.height; y++)
            add_wide_row(&runs, (cel_interval_t){area.x, area.x + area.width}, y);
    paint_runs(&runs);
}
