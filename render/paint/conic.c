/* Cairo has no conic gradient, so it is given the pixels that the fast paths compute. */
#include "paint/raster/compositor.h"
#include "paint/raster/scratch.h"

bool
cel_set_conic(const cel_drawing_t *drawing, cel_target_t *target, const cel_paint_t *paint)
{
    cel_rect_t area = target->ink;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width, area.height);
    cel_target_t plain = {.window = area, .avx2 = target->avx2};
    cel_compositor_t compositor;

    cairo_surface_set_device_offset(surface, -area.x, -area.y);
    cel_raster_borrow(&plain);
    cel_compositor_begin_rows(&compositor, &plain, cel_rows_of(surface, area),
                              CAIRO_OPERATOR_SOURCE);
    bool paints =
        !plain.failure &&
        cel_compositor_set_gradient(&compositor, paint, cel_target_matrix(target), drawing->alpha);
    if (paints)
        cel_compositor_fill(&compositor, area);
    cel_raster_return(&plain);
    if (plain.failure)
        target->failure = plain.failure;
    cairo_surface_mark_dirty(surface);
    cairo_surface_set_device_offset(surface, 0, 0);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(surface);
    cairo_surface_destroy(surface);
    return cel_set_device_source(target, pattern, (cel_matrix_t){1, 0, 0, 1, -area.x, -area.y}) &&
           paints;
}
