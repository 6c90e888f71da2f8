/* Linear and radial gradients, restated at the scale of pixels, where pixman's fixed point is
 * exact. */
#include "paint/painters.h"

bool
cel_set_device_source(const cel_target_t *target, cairo_pattern_t *pattern,
                      cel_matrix_t from_device)
{
    cel_matrix_t matrix = cel_target_matrix(target);
    bool usable = cel_matrix_is_invertible(from_device);

    if (usable) {
        cairo_pattern_set_matrix(pattern,
                                 &(cairo_matrix_t){from_device.a, from_device.b, from_device.c,
                                                   from_device.d, from_device.tx, from_device.ty});
        cairo_identity_matrix(target->cr);
        cairo_set_source(target->cr, pattern);
        cel_target_set_matrix(target, matrix);
    }
    cairo_pattern_destroy(pattern);
    return usable;
}

/* Under any matrix a linear gradient is again linear, so it needs no matrix of its own. */
static cairo_pattern_t *
create_linear(const cel_target_t *target, const cel_paint_t *paint, cel_matrix_t *from_device)
{
    cel_point_t centre = {target->ink.x + target->ink.width / 2.0,
                          target->ink.y + target->ink.height / 2.0};
    cel_point_t local = cel_matrix_apply(*from_device, centre);
    double x = paint->to.x - paint->from.x, y = paint->to.y - paint->from.y,
           squared = x * x + y * y;
    cel_point_t slope = {(from_device->a * x + from_device->b * y) / squared,
                         (from_device->c * x + from_device->d * y) / squared};
    double at_centre = ((local.x - paint->from.x) * x + (local.y - paint->from.y) * y) / squared;
    double steepness = cel_hypot(slope.x, slope.y);

    if (!isnormal(steepness) || !isfinite(at_centre))
        return NULL;
    /* Shorter than this is a hard edge, and further off than this is one of the end colours. */
    double length = cel_clamp(1 / steepness, 1.0 / 64, 1e9),
           reach = target->ink.width + target->ink.height;
    double start =
        cel_clamp(-at_centre * (steepness > 64 ? 1 / steepness : length), -length - reach, reach);
    cel_point_t along = {slope.x / steepness, slope.y / steepness};
    *from_device = (cel_matrix_t){1, 0, 0, 1, -centre.x, -centre.y};
    return cairo_pattern_create_linear(along.x * start, along.y * start, along.x * (start + length),
                                       along.y * (start + length));
}

static cairo_pattern_t *
create_radial(const cel_target_t *target, const cel_paint_t *paint, cel_matrix_t *from_device)
{
    double scale = 1 / cel_matrix_stretch(*from_device);
    cel_point_t to = {(paint->to.x - paint->from.x) * scale, (paint->to.y - paint->from.y) * scale};

    *from_device = cel_matrix_multiply(
        (cel_matrix_t){scale, 0, 0, scale, -paint->from.x * scale, -paint->from.y * scale},
        *from_device);
    cel_box_t seen = cel_matrix_apply_box(*from_device, cel_rect_box(target->ink));
    double size =
        cel_max(cel_hypot(to.x, to.y), cel_max(paint->from_radius, paint->to_radius) * scale);
    double farthest =
        cel_max(size, cel_max(cel_max(-seen.left, seen.right), cel_max(-seen.top, seen.bottom)));
    if (!isfinite(farthest) || (to.x == 0 && to.y == 0 && paint->from_radius == paint->to_radius))
        return NULL;
    /* Pixman draws nothing where coordinates pass 32,767. */
    double shrink = cel_min(1, 16000 / farthest);
    *from_device = cel_matrix_multiply((cel_matrix_t){shrink, 0, 0, shrink, 0, 0}, *from_device);
    return cairo_pattern_create_radial(0, 0, paint->from_radius * scale * shrink, to.x * shrink,
                                       to.y * shrink, paint->to_radius * scale * shrink);
}

bool
cel_set_gradient(const cel_drawing_t *drawing, cel_target_t *target, const cel_paint_t *paint)
{
    cel_matrix_t from_device;

    if (paint->stop_count == 0 || !cel_matrix_invert(cel_target_matrix(target), &from_device))
        return false;
    cairo_pattern_t *pattern = paint->kind == CEL_PAINT_LINEAR
                                   ? create_linear(target, paint, &from_device)
                                   : create_radial(target, paint, &from_device);
    if (!pattern)
        return false;
    for (size_t i = 0; i < paint->stop_count; i++) {
        cel_color_t color = paint->stops[i].color;
        cairo_pattern_add_color_stop_rgba(pattern, paint->stops[i].offset, color.r / 255.0,
                                          color.g / 255.0, color.b / 255.0,
                                          color.a / 255.0 * drawing->alpha);
    }
    return cel_set_device_source(target, pattern, from_device);
}
