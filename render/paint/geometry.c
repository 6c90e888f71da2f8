/* Giving paths to Cairo, which silently misdraws long edges and drops dashes. */
#include "paint/raster/raster.h"

enum {
    SAFE_COORDINATE = 30000,
    SAFE_PEN_WIDTH = 2000
};

bool
cel_is_near(cel_box_t device)
{
    return device.left > -SAFE_COORDINATE && device.top > -SAFE_COORDINATE &&
           device.right < SAFE_COORDINATE && device.bottom < SAFE_COORDINATE;
}

static void
add_path(cairo_t *cr, const cel_outline_t *path)
{
    for (size_t i = 0; i < path->count; i++) {
        const cel_segment_t *segment = &path->segments[i];
        const cel_point_t *controls = segment->controls;
        switch (segment->verb) {
        case CEL_MOVE:
            cairo_move_to(cr, segment->to.x, segment->to.y);
            break;
        case CEL_LINE:
            cairo_line_to(cr, segment->to.x, segment->to.y);
            break;
        case CEL_CURVE:
            cairo_curve_to(cr, controls[0].x, controls[0].y, controls[1].x, controls[1].y,
                           segment->to.x, segment->to.y);
            break;
        case CEL_CLOSE:
            cairo_close_path(cr);
            break;
        }
    }
}

/* Moves what lies outside a box flat against its edges, which keeps every winding inside it. */
typedef struct clamper {
    cairo_t *cr;
    cel_box_t box;
    cel_point_t start, last[2]; /* the last point that each axis was given */
    bool is_open;
} clamper_t;

static double *
on_axis(cel_point_t *point, int axis)
{
    return axis ? &point->y : &point->x;
}

static void
clamp_point(clamper_t *clamper, int axis, cel_point_t to, bool starts)
{
    if (axis == 2) {
        (starts ? cairo_move_to : cairo_line_to)(clamper->cr, to.x, to.y);
        return;
    }
    cel_point_t from = starts ? to : clamper->last[axis];
    double low = axis ? clamper->box.top : clamper->box.left,
           high = axis ? clamper->box.bottom : clamper->box.right;
    double before = *on_axis(&from, axis), after = *on_axis(&to, axis);
    for (int i = 0; i < 2; i++) {
        double edge = (i == 0) == (before < after) ? low : high;
        if ((before < edge) == (after < edge))
            continue;
        /* From the nearer end, which loses the fewest digits. */
        cel_point_t crossing = fabs(before - edge) < fabs(after - edge)
                                   ? cel_point_mix(from, to, (edge - before) / (after - before))
                                   : cel_point_mix(to, from, (edge - after) / (before - after));
        *on_axis(&crossing, axis) = edge;
        clamp_point(clamper, axis + 1, crossing, false);
    }
    clamper->last[axis] = to;
    *on_axis(&to, axis) = cel_clamp(after, low, high);
    clamp_point(clamper, axis + 1, to, starts);
}

static void
close_polygon(clamper_t *clamper)
{
    if (clamper->is_open)
        clamp_point(clamper, 0, clamper->start, false);
}

static void
add_point(void *data, cel_point_t point, bool starts_polygon)
{
    clamper_t *clamper = data;

    if (starts_polygon) {
        close_polygon(clamper);
        clamper->start = point;
        clamper->is_open = true;
    }
    clamp_point(clamper, 0, point, starts_polygon);
}

/* Makes the current path the part of a fill, or with a pen of a stroke, that is near the window. */
static void
add_polygons(cel_target_t *target, const cel_outline_t *path, const cel_pen_t *pen)
{
    clamper_t clamper = {.cr = target->cr, .box = cel_box_grow(cel_rect_box(target->ink), 2)};
    /* Vectors may be enlarged. */
    double tolerance = target->vector ? 0.01 : 0.05;
    cel_polygon_sink_t sink = {cel_target_matrix(target), clamper.box, tolerance, add_point,
                               &clamper};

    cairo_identity_matrix(target->cr);
    if (!pen)
        cel_outline_fill_polygons(path, &sink);
    else if (!cel_outline_stroke_polygons(path, pen, &sink))
        target->failure = CEL_PAINT_TOO_MANY_DASHES;
    close_polygon(&clamper);
    if (target->failure)
        cairo_new_path(target->cr);
    cel_target_set_matrix(target, sink.matrix);
}

static bool
is_seen(const cel_target_t *target, cel_box_t device)
{
    return cel_box_is_finite(device) && cel_box_overlaps(device, cel_rect_box(target->ink));
}

static void
add_fill(cel_target_t *target, const cel_outline_t *path, bool even_odd)
{
    cel_box_t device = cel_matrix_apply_box(cel_target_matrix(target), path->hull);

    cairo_set_fill_rule(target->cr, even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    if (!is_seen(target, device))
        return;
    if (cel_is_near(device))
        add_path(target->cr, path);
    else
        add_polygons(target, path, NULL);
}

/* Cairo 1.16 gets the colours of the last four modes wrong wherever coverage is partial. */
static bool
begin_group_for_mode(cel_target_t *target)
{
    if (target->vector || cairo_get_operator(target->cr) < CAIRO_OPERATOR_HSL_HUE)
        return false;
    cairo_save(target->cr);
    cel_target_push_group(target, target->ink);
    return true;
}

static void
end_group_for_mode(cel_target_t *target, bool has_begun)
{
    if (!has_begun)
        return;
    cairo_pop_group_to_source(target->cr);
    cairo_paint(target->cr);
    cairo_restore(target->cr);
}

void
cel_fill_path(cel_target_t *target, const cel_outline_t *path, bool even_odd)
{
    const bool is_grouped = begin_group_for_mode(target);

    add_fill(target, path, even_odd);
    cairo_fill(target->cr);
    end_group_for_mode(target, is_grouped);
}

void
cel_clip_to_path(cel_target_t *target, const cel_outline_t *path, bool even_odd)
{
    add_fill(target, path, even_odd);
    cairo_clip(target->cr);
}

/* At least the path's length. */
static double
rough_length(const cel_outline_t *path)
{
    double length = 0;

    for (size_t i = 1; i < path->count; i++) {
        const cel_segment_t *segment = &path->segments[i];
        if (segment->verb == CEL_CURVE)
            length += cel_point_distance(segment[-1].to, segment->controls[0]) +
                      cel_point_distance(segment->controls[0], segment->controls[1]) +
                      cel_point_distance(segment->controls[1], segment->to);
        else if (segment->verb != CEL_MOVE)
            length += cel_point_distance(segment[-1].to, segment->to);
    }
    return length;
}

static bool
holds_many_dashes(double length, const cel_pen_t *pen)
{
    return length / cel_pen_period(pen) * (double)pen->dash_count >=
           (double)cel_pen_dash_limit(pen);
}

bool
cel_has_many_dashes(const cel_outline_t *path, const cel_pen_t *pen)
{
    return pen->dash_count && holds_many_dashes(rough_length(path), pen);
}

bool
cel_may_pass_dash_limit(const cel_content_t *content, const cel_text_layout_t *layout)
{
    cel_outline_room_t room;
    cel_pen_t pen;
    double length = 0;

    if (!content->style.dashes || !cel_style_pen(&content->style, &pen) || pen.dash_count == 0)
        return false;
    const cel_outline_t *outline = cel_content_outline(content, &room);
    if (outline || !layout)
        return !outline || cel_has_many_dashes(outline, &pen);
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        const cel_placed_glyph_t *glyph = &layout->glyphs.items[i];
        length +=
            glyph->outline ? rough_length(glyph->outline) * glyph->size / CEL_SHAPING_SIZE : 0;
    }
    /* Fitting to the pixels may lengthen them a little. */
    return holds_many_dashes(2 * length, &pen);
}

/*
 * Cairo's stroker has tolerances in the path's own units. So units far from a pixel are exchanged
 * for others, this many to one.
 */
static double
unit_ratio(cel_matrix_t matrix)
{
    double stretch = cel_matrix_stretch(matrix);

    return stretch > 256 || stretch < 1.0 / 256 ? ldexp(1, ilogb(stretch)) : 1;
}

/* Call it once the path is given, since it changes the matrix. */
static void
set_pen(cairo_t *cr, const cel_pen_t *pen, double ratio)
{
    static const cairo_line_cap_t caps[] = {[CEL_CAP_BUTT] = CAIRO_LINE_CAP_BUTT,
                                            [CEL_CAP_ROUND] = CAIRO_LINE_CAP_ROUND,
                                            [CEL_CAP_SQUARE] = CAIRO_LINE_CAP_SQUARE};
    static const cairo_line_join_t joins[] = {[CEL_JOIN_MITER] = CAIRO_LINE_JOIN_MITER,
                                              [CEL_JOIN_ROUND] = CAIRO_LINE_JOIN_ROUND,
                                              [CEL_JOIN_BEVEL] = CAIRO_LINE_JOIN_BEVEL};

    if (ratio != 1)
        cairo_scale(cr, 1 / ratio, 1 / ratio);
    cairo_set_line_width(cr, pen->width * ratio);
    cairo_set_line_cap(cr, caps[pen->cap]);
    cairo_set_line_join(cr, joins[pen->join]);
    cairo_set_miter_limit(cr, pen->miter_limit);
}

/* Cairo holds a corner to the miter limit after the matrix, which may have changed its angle. */
static bool
misjudges_miters(const cel_pen_t *pen, cel_matrix_t matrix)
{
    double stretch = cel_matrix_stretch(matrix);

    return pen->join == CEL_JOIN_MITER &&
           stretch * stretch > 1.001 * fabs(cel_matrix_determinant(matrix));
}

typedef struct line_giver {
    cel_lines_t lines;
    const cel_target_t *target;
} line_giver_t;

/* Closes the line against the left of the ink, where the sides that this adds cancel out. */
static void
give_line(cel_lines_t *lines, cel_point_t from, cel_point_t to, int sign)
{
    const cel_target_t *target = ((line_giver_t *)lines)->target;
    cel_point_t first = sign > 0 ? from : to, last = sign > 0 ? to : from;
    double x = target->ink.x, y = target->ink.y;

    for (int i = 0; i < abs(sign) && from.y != to.y; i++) {
        cairo_move_to(target->cr, x - 1, y + first.y);
        cairo_line_to(target->cr, x + first.x, y + first.y);
        cairo_line_to(target->cr, x + last.x, y + last.y);
        cairo_line_to(target->cr, x - 1, y + last.y);
    }
}

/* The fast paths' stroker makes far fewer edges than polygons have, but only for pixels. */
static void
stroke_by_lines(const cel_target_t *target, const cel_outline_t *path, const cel_pen_t *pen)
{
    line_giver_t giver = {
        {target->ink.width, target->ink.height, cel_target_matrix(target), give_line}, target};

    giver.lines.matrix.tx -= target->ink.x;
    giver.lines.matrix.ty -= target->ink.y;
    cairo_save(target->cr);
    cel_target_clip_to(target, target->ink);
    cairo_identity_matrix(target->cr);
    cel_lines_add_stroke(&giver.lines, path, pen);
    cairo_set_fill_rule(target->cr, CAIRO_FILL_RULE_WINDING);
    cairo_fill(target->cr);
    cairo_restore(target->cr);
}

void
cel_stroke_path(cel_target_t *target, const cel_outline_t *path, const cel_pen_t *pen)
{
    cel_matrix_t matrix = cel_target_matrix(target);
    cel_box_t device = cel_matrix_apply_box(matrix, cel_box_grow(path->hull, cel_pen_reach(pen)));

    if (!is_seen(target, device))
        return;
    const bool is_grouped = begin_group_for_mode(target);
    /* Cairo's stroker drops a dash whose two ends lie outside the clip, so it is given none. */
    if (pen->dash_count == 0 && cel_is_near(device) && !misjudges_miters(pen, matrix) &&
        pen->width * cel_matrix_stretch(matrix) < SAFE_PEN_WIDTH) {
        add_path(target->cr, path);
        set_pen(target->cr, pen, unit_ratio(matrix));
        cairo_stroke(target->cr);
        cel_target_set_matrix(target, matrix);
    } else if (pen->dash_count && cel_is_near(device) && !target->vector &&
               !cel_has_many_dashes(path, pen)) {
        stroke_by_lines(target, path, pen);
    } else {
        add_polygons(target, path, pen);
        cairo_set_fill_rule(target->cr, CAIRO_FILL_RULE_WINDING);
        cairo_fill(target->cr);
    }
    end_group_for_mode(target, is_grouped);
}
