/* Drawing rectangles and paths. */
#include "canvas/draw.h"

#include "kind/shapes.h"

#include <stdlib.h>

enum {
    MOST_COPIED_SEGMENTS = 32
};

/* A short path that needs no moving is copied into the queue. NULL for any other. */
static const cel_path_t *
path_to_copy(const cel_canvas_t *canvas, const cel_path_t *path)
{
    if (!path && cel_matrix_is_same(canvas->current.matrix, canvas->state.matrix))
        path = &canvas->current.path;
    return path && !path->failed && path->segments.count > 0 &&
                   path->segments.count <= MOST_COPIED_SEGMENTS
               ? path
               : NULL;
}

static const cel_outline_t *
copy_path(cel_canvas_draw_t *draw, const cel_path_t *path)
{
    cel_outline_t *outline = cel_draw_allocate(draw, cel_path_outline_size(path));

    if (outline) {
        cel_path_write_outline(path, outline);
        draw->entry->has_own_outline = true;
    }
    return outline;
}

static cel_status_t
draw_path(cel_canvas_t *canvas, const cel_path_t *path, cel_call_t call, cel_fill_rule_t rule)
{
    const cel_point_t origin = {0, 0};
    const cel_path_t *copied = path_to_copy(canvas, path);
    const cel_outline_t *outline = NULL;

    if (!cel_draw_can_show(canvas, origin))
        return CEL_OK;
    CEL_TRY(cel_record_make_room(canvas));
    if (!copied)
        CEL_TRY(cel_canvas_outline(canvas, path, false, &outline));
    if (!copied && !outline)
        return CEL_OK;
    cel_canvas_draw_t draw =
        cel_draw_begin(canvas, CEL_KIND_PATH, call, canvas->state.matrix, origin);
    outline = copied ? copy_path(&draw, copied) : cel_draw_keep(&draw, outline);
    if (!outline)
        return cel_draw_end(&draw);
    canvas->record.path_bytes += outline->count * sizeof(cel_segment_t);
    if (!cel_box_is_finite(outline->hull))
        return CEL_OK;
    ((cel_shape_content_t *)cel_shape_of(draw.entry->content))->outline = outline;
    draw.entry->content->style.even_odd = rule == CEL_EVENODD;
    cel_draw_set_style(&draw, call != CEL_CALL_FILL);
    return cel_draw_end(&draw);
}

cel_status_t
cel_canvas_fill(cel_canvas_t *canvas, const cel_path_t *path, cel_fill_rule_t rule)
{
    return draw_path(canvas, path, CEL_CALL_FILL, rule);
}

cel_status_t
cel_canvas_stroke(cel_canvas_t *canvas, const cel_path_t *path)
{
    return draw_path(canvas, path, CEL_CALL_STROKE, CEL_NONZERO);
}

cel_status_t
cel_canvas_draw_focus_if_needed(cel_canvas_t *canvas, const cel_path_t *path, bool focused)
{
    const cel_canvas_state_t own = canvas->state;

    if (!focused)
        return CEL_OK;
    /* Only the transform and the clip apply to the ring. */
    cel_state_init(&canvas->state);
    canvas->state.matrix = own.matrix;
    canvas->state.line_width = 2 / cel_matrix_stretch(own.matrix);
    canvas->state.join = CEL_JOIN_ROUND;
    cel_status_t status = cel_canvas_stroke(canvas, path);
    canvas->state = own;
    return status;
}

static cel_box_t
box_of(double x, double y, double width, double height)
{
    return (cel_box_t){cel_min(x, x + width), cel_min(y, y + height), cel_max(x, x + width),
                       cel_max(y, y + height)};
}

static bool
can_show_rect(const cel_canvas_t *canvas, double x, double y, double width, double height)
{
    return CEL_ARE_FINITE(x + width, y + height) && cel_draw_can_show(canvas, (cel_point_t){x, y});
}

cel_status_t
cel_canvas_fill_rect(cel_canvas_t *canvas, double x, double y, double width, double height)
{
    const cel_canvas_state_t *state = &canvas->state;

    if (!can_show_rect(canvas, x, y, width, height) || width == 0 || height == 0)
        return CEL_OK;
    CEL_TRY(cel_draw_make_room(canvas, box_of(x, y, width, height), state->fill.color.a == 255));
    cel_canvas_draw_t draw = cel_draw_begin(canvas, CEL_KIND_RECT, CEL_CALL_FILL_RECT,
                                            state->matrix, (cel_point_t){x, y});
    cel_draw_set_size(&draw, width, height);
    cel_draw_set_style(&draw, false);
    return cel_draw_end(&draw);
}

cel_status_t
cel_canvas_stroke_rect(cel_canvas_t *canvas, double x, double y, double width, double height)
{
    if (!can_show_rect(canvas, x, y, width, height) || (width == 0 && height == 0))
        return CEL_OK;
    /* A rect node's outline has four sides, and always starts at the top left. */
    if (width <= 0 || height <= 0) {
        cel_path_t path = {0};
        cel_path_rect(&path, x, y, width, height);
        cel_status_t status = draw_path(canvas, &path, CEL_CALL_STROKE_RECT, CEL_NONZERO);
        free(path.segments.items);
        return status;
    }
    CEL_TRY(cel_record_make_room(canvas));
    cel_canvas_draw_t draw = cel_draw_begin(canvas, CEL_KIND_RECT, CEL_CALL_STROKE_RECT,
                                            canvas->state.matrix, (cel_point_t){x, y});
    cel_draw_set_size(&draw, width, height);
    cel_draw_set_style(&draw, true);
    return cel_draw_end(&draw);
}

/* As in Chromium, an upright rectangle clears whole pixels, and so leaves no faint outline. */
static cel_canvas_draw_t
begin_clearing(cel_canvas_t *canvas, cel_box_t box)
{
    cel_matrix_t matrix = canvas->state.matrix;
    cel_box_t pixels = cel_matrix_apply_box(matrix, box);

    if (cel_matrix_is_upright(matrix) && isfinite(pixels.right - pixels.left) &&
        isfinite(pixels.bottom - pixels.top)) {
        box = (cel_box_t){floor(pixels.left + 0.5), floor(pixels.top + 0.5),
                          floor(pixels.right + 0.5), floor(pixels.bottom + 0.5)};
        matrix = CEL_IDENTITY;
    }
    cel_canvas_draw_t draw = cel_draw_begin(canvas, CEL_KIND_RECT, CEL_CALL_CLEAR_RECT, matrix,
                                            (cel_point_t){box.left, box.top});
    cel_draw_set_size(&draw, box.right - box.left, box.bottom - box.top);
    return draw;
}

cel_status_t
cel_canvas_clear_rect(cel_canvas_t *canvas, double x, double y, double width, double height)
{
    cel_box_t box = box_of(x, y, width, height);

    if (!can_show_rect(canvas, box.left, box.top, fabs(width), fabs(height)) || width == 0 ||
        height == 0)
        return CEL_OK;
    if (cel_draw_covers_all(canvas, box))
        return cel_record_clear(canvas);
    CEL_TRY(cel_record_make_room(canvas));
    cel_canvas_draw_t draw = begin_clearing(canvas, box);
    cel_draw_set_erasing(&draw);
    return cel_record_add(canvas, draw.entry);
}
