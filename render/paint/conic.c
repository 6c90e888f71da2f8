/* Cairo has no conic gradient, so one is computed pixel by pixel. */
#include "paint/painters.h"

static uint32_t
color_at(const cel_paint_t *paint, double offset, double alpha)
{
    size_t low = 0, high = paint->stop_count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (paint->stops[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    const cel_stop_t *before = &paint->stops[low > 0 ? low - 1 : 0],
                     *after = &paint->stops[low < paint->stop_count ? low : low - 1];
    double t = before == after ? 0 : (offset - before->offset) / (after->offset - before->offset);
    cel_color_t from = before->color, to = after->color;
    double opacity = (from.a + (to.a - from.a) * t) * alpha / 255;
    const double levels[] = {255, from.r + (to.r - from.r) * t, from.g + (to.g - from.g) * t,
                             from.b + (to.b - from.b) * t};
    uint32_t argb = 0;

    for (int i = 0; i < 4; i++)
        argb = argb << 8 | (uint32_t)lrint(levels[i] * opacity);
    return argb;
}

bool
cel_set_conic(const cel_drawing_t *drawing, cel_target_t *target, const cel_paint_t *paint)
{
    cel_matrix_t to_device = cel_matrix_multiply(
                     cel_target_matrix(target),
                     cel_matrix_from_trs(paint->from.x, paint->from.y, paint->rotation, 1, 1)),
                 to_gradient;
    cel_rect_t area = target->ink;

    if (paint->stop_count == 0 || !cel_matrix_invert(to_device, &to_gradient))
        return false;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width, area.height);
    uint32_t *pixel = (void *)cairo_image_surface_get_data(surface);
    for (int y = 0; pixel && y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            cel_point_t point =
                cel_matrix_apply(to_gradient, (cel_point_t){area.x + x + 0.5, area.y + y + 0.5});
            double turns = atan2(point.y, point.x) / (2 * M_PI);
            *pixel++ = color_at(paint, turns < 0 ? turns + 1 : turns, drawing->alpha);
        }
    }
    cairo_surface_mark_dirty(surface);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(surface);
    cairo_surface_destroy(surface);
    return cel_set_device_source(target, pattern, (cel_matrix_t){1, 0, 0, 1, -area.x, -area.y});
}
