#include "paint/target.h"

void
cel_target_clip_to(const cel_target_t *target, cel_rect_t rect)
{
    cel_matrix_t matrix = cel_target_matrix(target);

    cairo_identity_matrix(target->cr);
    cairo_new_path(target->cr);
    cairo_rectangle(target->cr, rect.x, rect.y, rect.width, rect.height);
    cairo_clip(target->cr);
    cel_target_set_matrix(target, matrix);
}

void
cel_target_push_group(const cel_target_t *target, cel_rect_t rect)
{
    cel_target_clip_to(target, rect);
    cairo_push_group(target->cr);
    /* Cairo would otherwise apply a soft clip edge twice: in the group, and when it is painted. */
    cairo_reset_clip(target->cr);
    cairo_set_operator(target->cr, CAIRO_OPERATOR_OVER);
}
