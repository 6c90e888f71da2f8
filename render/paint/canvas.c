#include "paint/canvas.h"

void
cel_canvas_clip_to(const cel_canvas_t *canvas, cel_rect_t rect)
{
    cel_matrix_t matrix = cel_canvas_matrix(canvas);

    cairo_identity_matrix(canvas->cr);
    cairo_new_path(canvas->cr);
    cairo_rectangle(canvas->cr, rect.x, rect.y, rect.width, rect.height);
    cairo_clip(canvas->cr);
    cel_canvas_set_matrix(canvas, matrix);
}

void
cel_canvas_push_group(const cel_canvas_t *canvas, cel_rect_t rect)
{
    cel_canvas_clip_to(canvas, rect);
    cairo_push_group(canvas->cr);
    /* Cairo would otherwise apply a soft clip edge twice: in the group, and when it is painted. */
    cairo_reset_clip(canvas->cr);
    cairo_set_operator(canvas->cr, CAIRO_OPERATOR_OVER);
}
