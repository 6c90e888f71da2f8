/* Nodes that the caller draws. */
#include "paint/painters.h"

#include "kind/structure.h"

static bool
has_size(const cel_content_t *content)
{
    return !isnan(content->width) && !isnan(content->height);
}

static cel_box_t
ink(const cel_drawing_t *drawing)
{
    return has_size(drawing->content) ? cel_content_box(drawing->content, (cel_point_t){0, 0})
                                      : CEL_BOX_ALL;
}

/* What a new cairo_t has, whatever was drawn before and whoever made this one. */
static void
reset_state(cairo_t *cr)
{
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
    cairo_set_line_width(cr, 2);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_MITER);
    cairo_set_miter_limit(cr, 10);
}

static void
paint(const cel_drawing_t *drawing, cel_target_t *target)
{
    const cel_callback_t *callback = cel_callback_of(drawing->content);
    cel_outline_room_t room;

    if (!callback->draw)
        return;
    if (has_size(drawing->content))
        cel_clip_to_path(target, cel_outline_rect(&room, ink(drawing), NULL), false);
    if (drawing->alpha < 1)
        cel_target_push_group(target, target->ink);
    reset_state(target->cr);
    ((cel_draw_t)callback->draw)(target->cr, drawing->callback_node, callback->data);
    cairo_new_path(target->cr);
    if (drawing->alpha < 1) {
        cairo_pop_group_to_source(target->cr);
        cairo_paint_with_alpha(target->cr, drawing->alpha);
    }
}

static cel_status_t
note_node(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error)
{
    (void)error;
    drawing->callback_node = (cel_node_t *)lookup->node;
    return CEL_OK;
}

const cel_painter_t cel_callback_painter = {note_node, ink, paint, NULL};

cel_status_t
cel_node_set_draw(cel_node_t *node, cel_draw_t draw, void *data)
{
    if (node->kind != CEL_KIND_CALLBACK)
        return CEL_ERROR_ARGUMENT;
    cel_content_t *content = cel_node_edit_content(node);
    if (!content)
        return CEL_ERROR_MEMORY;
    *(cel_callback_t *)cel_callback_of(content) = (cel_callback_t){(void (*)(void))draw, data};
    return CEL_OK;
}
