/*
 * A stroke of at most a pixel, as browsers draw it. It has no joins. Each step along a line's
 * longer axis shares one pixel's worth of ink between two neighbours, so a slanted line is paler
 * than its true area. Curves are divided as coarsely as Chromium divides them, since that shows.
 */
#include "paint/raster/raster.h"

#include "paint/raster/scratch.h"

enum {
    ONE = 65536, /* pixel, across a line */
    MOST_LINES = 512
};

/* The most that a circle's radius can be for its quarters to be drawn as parabolas. */
#define SMALL_RADIUS 4.12

typedef struct tracer {
    cel_compositor_t *compositor;
    const cel_pen_t *pen;
    cel_matrix_t matrix;
    double cap;     /* how far a cap lengthens a line, in pixels */
    cel_point_t at; /* in the path's space */
    bool is_capped; /* the next line starts with a cap */
    size_t dash;    /* even for a dash, odd for a gap */
    double dash_left;
} tracer_t;

/* Chromium's estimate of a length, by which a turned pen of one pixel is no hairline. */
static double
rough_length(double x, double y)
{
    return cel_max(fabs(x), fabs(y)) + cel_min(fabs(x), fabs(y)) / 2;
}

double
cel_hairline_strength(const cel_pen_t *pen, cel_matrix_t matrix)
{
    float across = (float)(pen->width * rough_length(matrix.a, matrix.b)),
          down = (float)(pen->width * rough_length(matrix.c, matrix.d));

    return across <= 1 && down <= 1 ? (across + down) / 2 : 0;
}

static void
add_hair(cel_compositor_t *compositor, cel_hair_t *hair, int first)
{
    const cel_rows_t *rows = &compositor->rows;

    hair->x = rows->area.x + (hair->is_steep ? 0 : first);
    hair->y = rows->area.y + (hair->is_steep ? first : 0);
    hair->sink = &compositor->sink;
    hair->weights = compositor->target->raster->weights;
    if (cel_compositor_is_plain(compositor)) {
        hair->pixels = cel_rows_at(rows, hair->x, hair->y);
        hair->color = compositor->source.color;
        hair->stride = rows->stride;
        hair->end = rows->end;
    }
    compositor->loops->hair(hair);
}

/* From the area's corner. Chromium keeps a point to a 64th of a pixel, rounding towards zero. */
static inline cel_point_t
settle(cel_point_t point, cel_rect_t area)
{
    const double slack = 1e-4;

    return (cel_point_t){(int)(point.x * 64 + copysign(slack, point.x)) / 64.0 - area.x,
                         (int)(point.y * 64 + copysign(slack, point.y)) / 64.0 - area.y};
}

static inline uint16_t
share_of_step(int step, double start, double end)
{
    return (uint16_t)(256 * (cel_min(end, step + 1) - cel_max(start, step)));
}

/* In device space. */
static void
draw_line(cel_compositor_t *compositor, cel_point_t from, cel_point_t to)
{
    const cel_rect_t area = compositor->rows.area;

    from = settle(from, area);
    to = settle(to, area);
    const bool is_steep = fabs(to.x - from.x) <= fabs(to.y - from.y);
    const int length = is_steep ? area.height : area.width,
              breadth = is_steep ? area.width : area.height;
    /* From here on x is along the longer axis. */
    if (is_steep) {
        from = (cel_point_t){from.y, from.x};
        to = (cel_point_t){to.y, to.x};
    }
    const double start = cel_min(from.x, to.x), end = cel_max(from.x, to.x);
    if (start == end || cel_max(from.y, to.y) < -1 || cel_min(from.y, to.y) > breadth + 1)
        return;
    double slope = (to.y - from.y) / (to.x - from.x), low = cel_max(start, 0),
           high = cel_min(end, length);
    if (cel_min(from.y, to.y) < -2 || cel_max(from.y, to.y) > breadth + 2) {
        double enters = from.x + (-1 - from.y) / slope,
               leaves = from.x + (breadth + 1 - from.y) / slope;
        low = cel_max(low, cel_min(enters, leaves));
        high = cel_min(high, cel_max(enters, leaves));
    }
    if (!(low < high))
        return;
    int first = (int)low, last = (int)high - ((int)high == high);
    cel_hair_t hair = {(int32_t)((from.y + (first + 0.5 - from.x) * slope + 0.5) * ONE),
                       (int32_t)(slope * ONE + (slope < 0 ? -0.5 : 0.5)),
                       last - first + 1,
                       breadth,
                       is_steep,
                       .first_weight = share_of_step(first, start, end),
                       .last_weight = share_of_step(last, start, end)};
    add_hair(compositor, &hair, first);
}

/* `heading` gives the direction of the caps, even to a dash without length. */
static void
draw_piece(tracer_t *tracer, cel_point_t from, cel_point_t to, cel_point_t heading, bool ends)
{
    const cel_matrix_t *m = &tracer->matrix;

    from = cel_transform(m, from);
    to = cel_transform(m, to);
    if (tracer->cap > 0 && (tracer->is_capped || ends)) {
        cel_point_t along = {m->a * heading.x + m->c * heading.y,
                             m->b * heading.x + m->d * heading.y};
        double length = cel_point_distance(along, (cel_point_t){0, 0});
        along = length > 1e-300 ? (cel_point_t){along.x / length, along.y / length}
                                : (cel_point_t){1, 0};
        double before = tracer->is_capped ? tracer->cap : 0, after = ends ? tracer->cap : 0;
        from = (cel_point_t){from.x - along.x * before, from.y - along.y * before};
        to = (cel_point_t){to.x + along.x * after, to.y + along.y * after};
    }
    tracer->is_capped = ends;
    draw_line(tracer->compositor, from, to);
}

static void
next_dash(tracer_t *tracer)
{
    tracer->dash++;
    tracer->dash_left = tracer->pen->dashes[tracer->dash % tracer->pen->dash_count];
}

static void
dash_to(tracer_t *tracer, cel_point_t to, bool ends)
{
    const cel_rect_t area = tracer->compositor->rows.area;
    const cel_point_t heading = {to.x - tracer->at.x, to.y - tracer->at.y};
    const double rows[] = {cel_transform(&tracer->matrix, tracer->at).y - area.y,
                           cel_transform(&tracer->matrix, to).y - area.y};
    cel_point_t seen[] = {tracer->at, to};

    double length = cel_cut_unseen_dashes(seen, rows, cel_point_distance(tracer->at, to),
                                          tracer->pen, area.height, 3);
    for (; tracer->dash_left < length; next_dash(tracer)) {
        cel_point_t change = cel_point_mix(seen[0], seen[1], tracer->dash_left / length);
        if (tracer->dash % 2 == 0)
            draw_piece(tracer, seen[0], change, heading, true);
        seen[0] = change;
        length -= tracer->dash_left;
    }
    tracer->dash_left -= length;
    if (tracer->dash % 2 == 0)
        draw_piece(tracer, seen[0], seen[1], heading, ends);
}

static void
line_to(tracer_t *tracer, cel_point_t to, bool ends)
{
    if (tracer->pen->dash_count)
        dash_to(tracer, to, ends);
    else
        draw_piece(tracer, tracer->at, to, (cel_point_t){to.x - tracer->at.x, to.y - tracer->at.y},
                   ends);
    tracer->at = to;
}

static void
begin_subpath(tracer_t *tracer, cel_point_t at)
{
    tracer->at = at;
    tracer->is_capped = true;
    tracer->dash_left = cel_pen_first_dash(tracer->pen, &tracer->dash);
}

static double
squared(cel_point_t from, cel_point_t to)
{
    return (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
}

/* The radius of a curve that cel_arc_segment() made of a circle, or else 0. */
static double
radius_of(cel_point_t from, const cel_segment_t *curve)
{
    double chord = squared(from, curve->to), arm = squared(from, curve->controls[0]);
    const double slack = 1e-6 * arm;

    if (curve->verb != CEL_CURVE || fabs(arm - squared(curve->controls[1], curve->to)) > slack ||
        !(9 * arm > chord * (1 + 1e-6)))
        return 0;
    /* An arm is chord / (3 cos² (angle / 4)), and leans from the chord by half the angle. */
    double cosine = 2 * sqrt(chord / arm) / 3 - 1, between = sqrt(chord) - 2 * sqrt(arm) * cosine;
    return fabs(between * between - squared(curve->controls[0], curve->controls[1])) <= slack &&
                   cosine > 0.9
               ? sqrt(chord / (1 - cosine * cosine)) / 2
               : 0;
}

/* Each doubling quarters the distance from the curve. */
static int
count_lines(double distance, double tolerance)
{
    int count = 1;

    for (; count < MOST_LINES && distance >= tolerance; distance /= 4)
        count *= 2;
    return count;
}

static double
distance_from_chord(const cel_point_t placed[4])
{
    cel_point_t first = cel_point_mix(placed[0], placed[3], 1.0 / 3),
                second = cel_point_mix(placed[0], placed[3], 2.0 / 3);

    return cel_max(cel_max(fabs(placed[1].x - first.x), fabs(placed[1].y - first.y)),
                   cel_max(fabs(placed[2].x - second.x), fabs(placed[2].y - second.y)));
}

static bool
ends_subpath(const cel_segment_t *segment, const cel_segment_t *end)
{
    return segment + 1 == end || segment[1].verb == CEL_MOVE || segment[1].verb == CEL_CLOSE;
}

/* Two eighths of a small circle become two lines that meet on a parabola, outside the circle. */
static bool
add_small_quarter(tracer_t *tracer, const cel_segment_t *curve, const cel_segment_t *end,
                  double radius)
{
    const cel_point_t from = tracer->at;

    if (curve + 1 == end || fabs(radius_of(curve->to, curve + 1) - radius) > 1e-4 * radius ||
        fabs(squared(from, curve[1].to) - 2 * radius * radius) > 1e-4 * radius * radius)
        return false;
    /* The parabola rises from the chord by a half where the circle does by √2 - 1. */
    line_to(tracer,
            cel_point_mix(cel_point_mix(from, curve[1].to, 0.5), curve->to, 0.5 / (M_SQRT2 - 1)),
            false);
    line_to(tracer, curve[1].to, ends_subpath(curve + 1, end));
    return true;
}

/* Gives the last segment that it took. */
static const cel_segment_t *
add_curve(tracer_t *tracer, const cel_segment_t *curve, const cel_segment_t *end, double stretch)
{
    const cel_steps_t steps = {
        .points = {tracer->at, curve->controls[0], curve->controls[1], curve->to}};
    const double radius = radius_of(tracer->at, curve);
    cel_point_t placed[4];

    if (radius > 0 && radius * stretch < SMALL_RADIUS &&
        add_small_quarter(tracer, curve, end, radius))
        return curve + 1;
    double top = INFINITY, bottom = -INFINITY;
    for (int i = 0; i < 4; i++) {
        placed[i] = cel_transform(&tracer->matrix, steps.points[i]);
        top = cel_min(top, placed[i].y - tracer->compositor->rows.area.y);
        bottom = cel_max(bottom, placed[i].y - tracer->compositor->rows.area.y);
    }
    int count = radius > 0 ? count_lines(radius * stretch, SMALL_RADIUS)
                           : count_lines(distance_from_chord(placed), 0.125);
    /* Dashes are measured along the lines, which must then keep close to the curve. */
    if (tracer->pen->dash_count)
        count *= 2;
    else if (bottom < -2 || top > tracer->compositor->rows.area.height + 2)
        count = 1;
    for (int i = 1; i < count; i++)
        line_to(tracer, cel_steps_at(&steps, (double)i / count), false);
    line_to(tracer, curve->to, ends_subpath(curve, end));
    return curve;
}

/* Passes over the lines from `segment` on that lie wholly above or below the area, as most do. */
static const cel_segment_t *
skip_unseen(tracer_t *tracer, const cel_segment_t *segment, const cel_segment_t *end)
{
    const cel_matrix_t *m = &tracer->matrix;
    const cel_rect_t area = tracer->compositor->rows.area;
    const double top = area.y - 3 - m->ty, bottom = area.y + area.height + 3 - m->ty,
                 y = m->b * tracer->at.x + m->d * tracer->at.y, side = y < top ? -1 : 1,
                 limit = y < top ? -top : bottom;

    if (side * y <= limit || tracer->pen->dash_count)
        return segment;
    for (; segment + 1 < end && segment[0].verb == CEL_LINE && segment[1].verb == CEL_LINE &&
           side * (m->b * segment->to.x + m->d * segment->to.y) > limit;
         segment++) {
        tracer->at = segment->to;
        tracer->is_capped = false;
    }
    return segment;
}

void
cel_cover_by_hairline(cel_compositor_t *compositor, cel_matrix_t matrix, const cel_outline_t *path,
                      const cel_pen_t *pen)
{
    /* A round cap has the area of a square one that is π/4 as long. */
    static const double caps[] = {[CEL_CAP_ROUND] = M_PI / 8, [CEL_CAP_SQUARE] = 0.5};
    const cel_segment_t *end = path->segments + path->count;
    const double stretch = cel_matrix_stretch(matrix);
    tracer_t tracer = {compositor, pen, matrix, caps[pen->cap]};

    for (const cel_segment_t *segment = path->segments; segment < end; segment++) {
        segment = skip_unseen(&tracer, segment, end);
        if (segment->verb == CEL_MOVE)
            begin_subpath(&tracer, segment->to);
        else if (segment->verb == CEL_CURVE)
            segment = add_curve(&tracer, segment, end, stretch);
        else if (segment->verb == CEL_LINE)
            line_to(&tracer, segment->to, ends_subpath(segment, end));
        else if (squared(tracer.at, segment->to) > 0) {
            tracer.is_capped = false;
            line_to(&tracer, segment->to, false);
        }
    }
}
