/* Content is filled in directly, since a draw must cost far less than naming a property would. */
#include "canvas/draw.h"

#include "canvas/paint.h"
#include "canvas/source.h"
#include "paint/painters.h"
#include "tree/blur.h"
#include "tree/items.h"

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
cel_draw_keep(cel_canvas_draw_t *draw, const void *block)
{
    if (!block || !cel_queue_hold(&draw->canvas->record.queue, block))
        draw->entry = NULL;
    cel_shared_release(block);
    return draw->entry ? block : NULL;
}

void *
cel_draw_allocate(cel_canvas_draw_t *draw, size_t size)
{
    void *memory = draw->entry ? cel_queue_allocate(&draw->canvas->record.queue, size) : NULL;

    if (!memory)
        draw->entry = NULL;
    return memory;
}

cel_canvas_draw_t
cel_draw_begin(cel_canvas_t *canvas, cel_kind_t kind, cel_call_t call, cel_matrix_t matrix,
               cel_point_t origin)
{
    cel_entry_t *entry = cel_record_create_entry(&canvas->record, kind, call, origin);

    if (entry)
        entry->label = canvas->label;
    if (entry && !cel_matrix_is_same(matrix, CEL_IDENTITY)) {
        entry->matrix = moved_to(matrix, origin);
        entry->is_untransformed = false;
    }
    return (cel_canvas_draw_t){canvas, entry, origin};
}

void
cel_draw_set_content(cel_canvas_draw_t *draw, cel_content_t *content)
{
    if (cel_draw_keep(draw, content))
        memcpy(draw->entry->content, content,
               sizeof *content + cel_kind_class(content->kind)->own_size);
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
    if (draw->entry) {
        draw->entry->content->width = width;
        draw->entry->content->height = height;
    }
}

void
cel_draw_set_bitmap(cel_canvas_draw_t *draw, const cel_bitmap_t *bitmap)
{
    const char *name = draw->entry ? cel_record_use_bitmap(draw->canvas, bitmap) : NULL;

    draw->bitmap = bitmap;
    if (name)
        ((cel_sprite_t *)cel_sprite_of(draw->entry->content))->image = name;
    else
        draw->entry = NULL;
}

void
cel_draw_set_smoothing(cel_canvas_draw_t *draw)
{
    const cel_canvas_state_t *state = &draw->canvas->state;

    if (draw->entry)
        draw->entry->smoothing = !state->smooths  ? CEL_SMOOTHING_NEAREST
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
    brush->paint = cel_draw_keep(draw, cel_canvas_paint_capture(draw->canvas, paint));
    if (paint->bitmap)
        cel_draw_set_smoothing(draw);
    if (!cel_matrix_is_same(matrix, CEL_IDENTITY))
        *placement = cel_draw_keep(draw, cel_matrix_share(matrix));
}

void
cel_draw_set_style(cel_canvas_draw_t *draw, bool strokes)
{
    const cel_canvas_state_t *state = &draw->canvas->state;
    const cel_canvas_style_t *source = strokes ? &state->stroke : &state->fill;

    if (!draw->entry)
        return;
    cel_style_t *style = &draw->entry->content->style;
    cel_brush_t *brush = strokes ? &style->stroke : &style->fill;
    if (strokes) {
        cel_state_line_style(state, style);
        if (!cel_queue_hold(&draw->canvas->record.queue, style->dashes))
            draw->entry = NULL;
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
    if (!draw->canvas->options.opaque && draw->entry)
        draw->entry->blend = CEL_BLEND_DEST_OUT;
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

    return state->blend == CEL_BLEND_SOURCE && cel_record_is_bounded(canvas) &&
           !has_filter(state) && !casts_shadow(state) &&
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

/* `shadow` receives a node if the shadow needs one of its own. False without memory. */
static bool
set_effects(const cel_canvas_t *canvas, cel_node_t *node, cel_node_t **shadow)
{
    const cel_canvas_state_t *state = &canvas->state;

    if (!cel_node_edit_extras(node))
        return false;
    if (has_filter(state)) {
        node->extras->filters = state->filters;
        cel_shared_retain(state->filters);
    }
    if (casts_shadow(state) && state->blend != 0)
        return (*shadow = create_lone_shadow(canvas, node)) != NULL;
    if (casts_shadow(state))
        set_shadow(node->extras, state);
    return true;
}

/* Most shadows are far inside the limits, and checking one takes as long as painting it. */
static bool
may_pass_layer_limits(const cel_canvas_t *canvas)
{
    const cel_canvas_state_t *state = &canvas->state;
    const double side = cel_max(canvas->width, canvas->height) + fabs(state->shadow_x) +
                        fabs(state->shadow_y) + 4 * (cel_blur_reach(state->shadow_blur / 2) + 2),
                 bytes_per_pixel = 5;

    return has_filter(state) || side > INT16_MAX ||
           bytes_per_pixel * side * side > (double)canvas->context.max_memory / 2;
}

/* Adds the state's filter and shadow to `node`, which it takes over, and records it. */
static cel_status_t
add_node(cel_canvas_t *canvas, cel_node_t *node)
{
    const cel_canvas_state_t *state = &canvas->state;
    const bool erases = state->blend == CEL_BLEND_CLEAR,
               has_effects = !erases && (has_filter(state) || casts_shadow(state));
    cel_node_t *shadow = NULL;
    cel_status_t status = CEL_OK;

    if (!node || (has_effects && !set_effects(canvas, node, &shadow)))
        status = cel_out_of_memory(&canvas->error);
    else if ((has_effects && may_pass_layer_limits(canvas)) ||
             cel_may_pass_dash_limit(node->content, NULL))
        /* The lone shadow needs all that its shape does. */
        status = cel_record_check(canvas, shadow ? shadow : node);
    if (status != CEL_OK)
        cel_node_destroy(shadow);
    else if (shadow)
        status = cel_record_add_node(canvas, shadow);
    if (status == CEL_OK)
        return cel_record_add_node(canvas, node);
    cel_node_destroy(node);
    return status;
}

/* An entry is painted without a layer, passes no limit, and keeps no other canvas's draws. */
static bool
needs_node(const cel_canvas_draw_t *draw)
{
    const cel_canvas_state_t *state = &draw->canvas->state;
    const cel_entry_t *entry = draw->entry;
    const cel_content_t *content = entry->content;

    return casts_shadow(state) || has_filter(state) || content->kind == CEL_KIND_CALLBACK ||
           (entry->blend != 0 &&
            (content->kind == CEL_KIND_TEXT ||
             !cel_can_blend_directly(cel_blend_operator(entry->blend), content->kind))) ||
           (content->style.dashes && cel_may_pass_dash_limit(content, NULL)) ||
           (draw->bitmap && draw->bitmap->source && !cel_record_is_bounded(draw->canvas));
}

/* Of the operations, these can leave a pixel less opaque than it was. */
static bool
may_uncover(uint8_t blend)
{
    return blend == CEL_BLEND_DEST_OUT || blend == CEL_BLEND_XOR ||
           (blend != CEL_BLEND_CLEAR && cel_blend_is_unbounded(cel_blend_operator(blend)));
}

cel_status_t
cel_draw_end(cel_canvas_draw_t *draw)
{
    cel_canvas_t *canvas = draw->canvas;
    const cel_canvas_state_t *state = &canvas->state;
    cel_entry_t *entry = draw->entry;

    if (!entry)
        return cel_out_of_memory(&canvas->error);
    entry->hard_edges = state->antialias == CEL_ANTIALIAS_NONE;
    if (state->blend == CEL_BLEND_CLEAR) {
        cel_draw_set_erasing(draw);
    } else {
        bool is_first = canvas->record.node_count == 0 && !canvas->record.has_forgotten;
        entry->alpha = state->alpha;
        entry->blend = is_first && starts_afresh(canvas) ? 0 : state->blend;
    }
    if (needs_node(draw)) {
        cel_node_t *node = cel_record_create_node(&canvas->record, entry);
        if (node && draw->bitmap)
            cel_source_attach(canvas, node, draw->bitmap);
        CEL_TRY(add_node(canvas, node));
    } else {
        CEL_TRY(cel_record_add(canvas, entry));
    }
    return canvas->options.opaque && may_uncover(state->blend) ? cel_record_add_backdrop(canvas)
                                                               : CEL_OK;
}
