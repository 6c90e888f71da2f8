/* Nodes are filled in directly, since a draw must cost far less than naming a property would. */
#include "canvas/draw.h"

#include "canvas/paint.h"
#include "paint/painters.h"

const cel_numbers_t *
cel_numbers_share(const double *items, size_t count)
{
    cel_numbers_t *numbers = cel_shared_create(sizeof *numbers + count * sizeof *items, NULL);

    if (numbers) {
        numbers->count = count;
        memcpy(numbers->items, items, count * sizeof *items);
    }
    return numbers;
}

/* Adding 0 makes a negative zero plain, so that equal matrices are written alike. */
const cel_numbers_t *
cel_matrix_share(cel_matrix_t m)
{
    return cel_numbers_share(
        (const double[]){m.a + 0.0, m.b + 0.0, m.c + 0.0, m.d + 0.0, m.tx + 0.0, m.ty + 0.0}, 6);
}

static cel_matrix_t
moved_to(cel_matrix_t matrix, cel_point_t origin)
{
    origin = cel_transform(&matrix, origin);
    matrix.tx = origin.x;
    matrix.ty = origin.y;
    return matrix;
}

bool
cel_draw_can_show(const cel_canvas_t *canvas, cel_point_t origin)
{
    cel_matrix_t matrix = moved_to(canvas->state.matrix, origin);

    return !cel_canvas_is_empty(canvas) && cel_matrix_is_finite(matrix) &&
           cel_matrix_is_invertible(matrix) &&
           !cel_box_is_empty(cel_record_scope(&canvas->record)->reach);
}

bool
cel_draw_covers_all(const cel_canvas_t *canvas, cel_box_t box)
{
    return cel_record_scope(&canvas->record)->clip_count == 0 &&
           cel_matrix_is_upright(canvas->state.matrix) &&
           cel_box_holds(cel_box_grow(cel_matrix_apply_box(canvas->state.matrix, box), 1e-6),
                         cel_canvas_box(canvas));
}

const void *
cel_draw_check(cel_canvas_draw_t *draw, const void *block)
{
    if (!block) {
        cel_node_destroy(draw->node);
        draw->node = NULL;
    }
    return block;
}

/* NULL once the node has ended. */
static cel_extras_t *
extras_of(cel_canvas_draw_t *draw)
{
    return draw->node ? (cel_extras_t *)cel_draw_check(draw, cel_node_edit_extras(draw->node))
                      : NULL;
}

cel_canvas_draw_t
cel_draw_begin(cel_canvas_t *canvas, cel_kind_t kind, cel_call_t call, cel_matrix_t matrix,
               cel_point_t origin)
{
    cel_canvas_draw_t draw = {canvas, cel_record_create_node(canvas, kind, call), origin};

    if (!draw.node)
        return draw;
    draw.node->dirty |= CEL_DIRTY_POSITION;
    if (cel_matrix_is_same(matrix, CEL_IDENTITY)) {
        draw.node->x = origin.x + 0.0;
        draw.node->y = origin.y + 0.0;
    } else if (extras_of(&draw)) {
        const cel_numbers_t *numbers =
            cel_draw_check(&draw, cel_matrix_share(moved_to(matrix, origin)));
        if (numbers)
            draw.node->extras->matrix = numbers;
    }
    return draw;
}

void
cel_state_line_style(const cel_canvas_state_t *state, cel_style_t *style)
{
    style->stroke.set = true;
    style->line_width = state->line_width;
    style->cap = state->cap;
    style->join = state->join;
    style->miter_limit =
        state->join == CEL_JOIN_MITER ? state->miter_limit : cel_plain_content.style.miter_limit;
    style->dashes = state->dashes;
    style->dash_offset = state->dashes ? state->dash_offset : 0;
}

void
cel_draw_set_size(cel_canvas_draw_t *draw, double width, double height)
{
    if (draw->node) {
        draw->node->content->width = width;
        draw->node->content->height = height;
    }
}

void
cel_draw_set_bitmap(cel_canvas_draw_t *draw, const cel_bitmap_t *bitmap)
{
    const char *name =
        draw->node ? cel_draw_check(draw, cel_record_use_bitmap(draw->canvas, bitmap)) : NULL;

    if (name)
        ((cel_sprite_t *)cel_sprite_of(draw->node->content))->image = name;
}

void
cel_draw_set_smoothing(cel_canvas_draw_t *draw)
{
    const cel_canvas_state_t *state = &draw->canvas->state;

    if (draw->node)
        draw->node->smoothing = !state->smooths  ? CEL_SMOOTHING_NEAREST
                                : state->quality ? CEL_SMOOTHING_HIGH
                                                 : CEL_SMOOTHING_INHERITED;
}

static void
set_paint(cel_canvas_draw_t *draw, cel_canvas_paint_t *paint, cel_brush_t *brush,
          const cel_numbers_t **placement)
{
    cel_matrix_t matrix = paint->matrix;

    matrix.tx -= draw->origin.x;
    matrix.ty -= draw->origin.y;
    if (!cel_matrix_is_finite(matrix) || !cel_matrix_is_invertible(matrix))
        return;
    brush->paint = cel_canvas_paint_capture(draw->canvas, paint);
    if (!cel_draw_check(draw, brush->paint))
        return;
    if (paint->bitmap)
        cel_draw_set_smoothing(draw);
    if (!cel_matrix_is_same(matrix, CEL_IDENTITY)) {
        *placement = cel_matrix_share(matrix);
        cel_draw_check(draw, *placement);
    }
}

void
cel_draw_set_style(cel_canvas_draw_t *draw, bool strokes)
{
    const cel_canvas_state_t *state = &draw->canvas->state;
    const cel_canvas_style_t *source = strokes ? &state->stroke : &state->fill;

    if (!draw->node)
        return;
    cel_style_t *style = &draw->node->content->style;
    cel_brush_t *brush = strokes ? &style->stroke : &style->fill;
    if (strokes) {
        cel_state_line_style(state, style);
        cel_shared_retain(style->dashes);
    }
    *brush = (cel_brush_t){.color = source->color, .set = true};
    if (state->blend == CEL_BLEND_CLEAR)
        brush->color = cel_rgb(0, 0, 0);
    else if (source->paint)
        set_paint(draw, source->paint, brush,
                  strokes ? &style->stroke_matrix : &style->fill_matrix);
}

/* On an opaque canvas that is to paint it black, as a node does by default. */
void
cel_draw_set_erasing(cel_canvas_draw_t *draw)
{
    if (!draw->canvas->options.opaque && extras_of(draw))
        draw->node->extras->blend = (uint8_t)cel_blend_index("destination-out");
}

static bool
casts_shadow(const cel_canvas_state_t *state)
{
    return state->shadow.color.a > 0 &&
           (state->shadow_blur > 0 || state->shadow_x != 0 || state->shadow_y != 0);
}

static bool
has_filter(const cel_canvas_state_t *state)
{
    return state->filters && state->filters->count > 0;
}

bool
cel_state_is_plain(const cel_canvas_state_t *state)
{
    return state->alpha == 1 && state->blend == 0 && !has_filter(state) && !casts_shadow(state);
}

/* Whether all that was drawn can go, and the draw be laid over nothing, since it is a "copy". */
static bool
starts_afresh(const cel_canvas_t *canvas)
{
    const cel_canvas_state_t *state = &canvas->state;

    return state->blend != 0 && cel_record_is_bounded(canvas) &&
           state->blend == cel_blend_index("copy") && !has_filter(state) && !casts_shadow(state) &&
           cel_record_scope(&canvas->record)->clip_count == 0;
}

cel_status_t
cel_draw_make_room(cel_canvas_t *canvas, cel_box_t box, bool is_opaque)
{
    /* Many games start a frame so, instead of clearing. */
    bool hides_all =
        is_opaque && cel_state_is_plain(&canvas->state) && cel_draw_covers_all(canvas, box);

    return hides_all || starts_afresh(canvas) ? cel_record_clear(canvas)
                                              : cel_record_make_room(canvas);
}

static void
set_shadow(cel_extras_t *extras, const cel_canvas_state_t *state)
{
    extras->shadow.color = (cel_brush_t){.color = state->shadow.color, .set = true};
    extras->shadow.blur = state->shadow_blur;
    extras->shadow.offset_x = state->shadow_x;
    extras->shadow.offset_y = state->shadow_y;
}

/* The standard composites a shadow first, and then the shape by itself. */
static cel_node_t *
create_lone_shadow(const cel_canvas_t *canvas, const cel_node_t *shape)
{
    cel_node_t *shadow = cel_node_clone(shape);

    if (shadow) {
        set_shadow(shadow->extras, &canvas->state);
        shadow->extras->shadow_only = true;
    }
    if (shadow && canvas->label) {
        cel_shared_retain(canvas->label);
        cel_node_set_user_data(shadow, (void *)canvas->label, cel_release_label);
    }
    return shadow;
}

/* Gives the node that draws the shadow, if that needs one of its own. */
static cel_node_t *
set_effects(cel_canvas_draw_t *draw)
{
    const cel_canvas_state_t *state = &draw->canvas->state;
    cel_extras_t *extras = draw->node->extras;

    extras->alpha = state->alpha;
    bool is_first = draw->canvas->record.node_count == 0 && !draw->canvas->record.has_forgotten;
    extras->blend = is_first && starts_afresh(draw->canvas) ? 0 : state->blend;
    if (has_filter(state)) {
        extras->filters = state->filters;
        cel_shared_retain(extras->filters);
    }
    if (!casts_shadow(state))
        return NULL;
    if (state->blend != 0)
        return (cel_node_t *)cel_draw_check(draw, create_lone_shadow(draw->canvas, draw->node));
    set_shadow(extras, state);
    return NULL;
}

/* Of the operations, these can leave a pixel less opaque than it was. */
static bool
may_uncover(uint8_t blend)
{
    static const char *const names[] = {
        "source-in", "source-out", "destination-in", "destination-out", "destination-atop",
        "copy",      "xor"};

    for (size_t i = 0; blend != 0 && i < CEL_COUNT(names); i++)
        if (blend == cel_blend_index(names[i]))
            return true;
    return false;
}

static cel_status_t
check_limits(cel_canvas_t *canvas, cel_node_t *node)
{
    return node && (casts_shadow(&canvas->state) || has_filter(&canvas->state) ||
                    cel_may_pass_dash_limit(node->content, NULL))
               ? cel_record_check(canvas, node)
               : CEL_OK;
}

cel_status_t
cel_draw_end(cel_canvas_draw_t *draw)
{
    cel_canvas_t *canvas = draw->canvas;
    cel_node_t *shadow = NULL;

    if (canvas->state.antialias == CEL_ANTIALIAS_NONE && extras_of(draw))
        draw->node->extras->hard_edges = true;
    if (canvas->state.blend == CEL_BLEND_CLEAR)
        cel_draw_set_erasing(draw);
    else if (!cel_state_is_plain(&canvas->state) && extras_of(draw))
        shadow = set_effects(draw);
    /* The lone shadow needs all that its shape does. */
    cel_status_t status = check_limits(canvas, shadow ? shadow : draw->node);
    if (status != CEL_OK)
        cel_node_destroy(shadow);
    else if (shadow)
        status = cel_record_add(canvas, shadow);
    if (status != CEL_OK) {
        cel_node_destroy(draw->node);
        return status;
    }
    CEL_TRY(cel_record_add(canvas, draw->node));
    return canvas->options.opaque && may_uncover(canvas->state.blend)
               ? cel_record_add_backdrop(canvas)
               : CEL_OK;
}
