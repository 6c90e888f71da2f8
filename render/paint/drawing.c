#include "paint/drawing.h"

#include "paint/painters.h"

static cel_status_t
find_pattern(cel_lookup_t *lookup, const cel_brush_t *brush, const cel_texture_t **texture,
             cel_error_t *error)
{
    if (!brush->paint || brush->paint->kind != CEL_PAINT_PATTERN)
        return CEL_OK;
    cel_sprite_t sprite = {.image = brush->paint->image};
    cel_point_t margin = cel_pattern_margin(brush->paint->repeat);
    CEL_TRY(cel_lookup_texture(lookup, &sprite, texture, error));
    if (!*texture || margin.x + margin.y == 0)
        return CEL_OK;

    union {
        cel_numbers_t numbers;
        double room[5];
    } trim = {.room = {0, margin.x, margin.y, (*texture)->texels.width + 2 * margin.x,
                       (*texture)->texels.height + 2 * margin.y}};
    trim.numbers.count = 4;
    sprite.trim = &trim.numbers;
    cel_shared_release(*texture);
    return cel_lookup_texture(lookup, &sprite, texture, error);
}

static cel_status_t
find_sprite(cel_lookup_t *lookup, const cel_sprite_t *sprite, const cel_texture_t **texture,
            cel_error_t *error)
{
    CEL_TRY(cel_lookup_texture(lookup, sprite, texture, error));
    if (!*texture || !sprite->slice)
        return CEL_OK;
    const double *borders = sprite->slice->items;
    cel_texels_t texels = (*texture)->texels;
    if (borders[0] + borders[2] > texels.height || borders[1] + borders[3] > texels.width)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "slice: expected borders that fit in the %dx%d source", texels.width,
                        texels.height);
    return CEL_OK;
}

static cel_status_t
find_assets(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error)
{
    const cel_content_t *content = drawing->content;

    if (content->kind == CEL_KIND_SPRITE)
        return find_sprite(lookup, &content->as.sprite, &drawing->asset.texture, error);
    if (content->kind == CEL_KIND_TEXT)
        CEL_TRY(cel_lookup_text(lookup, content, &drawing->asset.text, error));
    CEL_TRY(find_pattern(lookup, &content->style.fill, &drawing->fill_image, error));
    return find_pattern(lookup, &content->style.stroke, &drawing->stroke_image, error);
}

cel_status_t
cel_drawing_init(cel_drawing_t *drawing, cel_lookup_t *lookup, const cel_node_t *node,
                 cel_error_t *error)
{
    *drawing = (cel_drawing_t){.content = node->content,
                               .callback_node =
                                   node->kind == CEL_KIND_CALLBACK ? (cel_node_t *)node : NULL,
                               .alpha = 1,
                               .smoothing = CEL_SMOOTHING_BILINEAR,
                               .blend = CAIRO_OPERATOR_OVER};
    cel_shared_retain(drawing->content);
    cel_status_t status = find_assets(drawing, lookup, error);
    if (status != CEL_OK)
        cel_drawing_finish(drawing);
    return cel_error_in_scene(error, status, lookup->scene, node);
}

void
cel_drawing_finish(cel_drawing_t *drawing)
{
    cel_shared_release(drawing->content);
    cel_shared_release(drawing->asset.shared);
    cel_shared_release(drawing->fill_image);
    cel_shared_release(drawing->stroke_image);
}

cel_box_t
cel_drawing_box(const cel_drawing_t *drawing)
{
    const cel_content_t *content = drawing->content;
    const cel_texture_t *texture = content->kind == CEL_KIND_SPRITE ? drawing->asset.texture : NULL;

    return cel_box_on_pivot(
        cel_content_box(content, cel_texture_size(texture, &content->as.sprite)), content,
        cel_texture_pivot(texture, &content->as.sprite));
}

static cel_box_t
with_stroke(cel_box_t box, const cel_style_t *style, bool any_angle)
{
    cel_pen_t pen;

    return cel_style_pen(style, &pen)
               ? cel_box_grow(box,
                              any_angle || pen.dash_count ? cel_pen_reach(&pen) : pen.width / 2)
               : box;
}

static bool
has_size(const cel_content_t *content)
{
    return !isnan(content->width) && !isnan(content->height);
}

cel_box_t
cel_drawing_ink(const cel_drawing_t *drawing)
{
    const cel_content_t *content = drawing->content;

    switch (content->kind) {
    case CEL_KIND_RECT:
    case CEL_KIND_ELLIPSE:
        return with_stroke(cel_drawing_box(drawing), &content->style, false);
    case CEL_KIND_PATH:
        return content->as.path ? with_stroke(content->as.path->hull, &content->style, true)
                                : CEL_BOX_EMPTY;
    case CEL_KIND_TEXT:
        return drawing->asset.text ? with_stroke(drawing->asset.text->bounds, &content->style, true)
                                   : CEL_BOX_EMPTY;
    case CEL_KIND_SPRITE:
        return drawing->asset.texture ? cel_drawing_box(drawing) : CEL_BOX_EMPTY;
    case CEL_KIND_CALLBACK:
        return has_size(content) ? cel_drawing_box(drawing) : CEL_BOX_ALL;
    case CEL_KIND_GROUP:
    case CEL_KIND_CAMERA:
    case CEL_KIND_SCENE:
        break;
    }
    return CEL_BOX_EMPTY;
}

bool
cel_drawing_is_one_coat(const cel_drawing_t *drawing)
{
    const cel_content_t *content = drawing->content;
    bool one_brush = !content->style.fill.set || !content->style.stroke.set;

    switch (content->kind) {
    case CEL_KIND_RECT:
    case CEL_KIND_ELLIPSE:
    case CEL_KIND_PATH:
        return one_brush;
    case CEL_KIND_TEXT:
        return one_brush &&
               drawing->asset.text->pieces.count + drawing->asset.text->pictures.count == 1 &&
               !content->as.text.markup;
    case CEL_KIND_SPRITE:
        return !content->as.sprite.slice;
    case CEL_KIND_CALLBACK:
    case CEL_KIND_GROUP:
    case CEL_KIND_CAMERA:
    case CEL_KIND_SCENE:
        break;
    }
    return false;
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
paint_callback(const cel_drawing_t *drawing, cel_canvas_t *canvas)
{
    const cel_callback_t *callback = &drawing->content->as.callback;
    cel_outline_t outline;

    if (!callback->draw)
        return;
    if (has_size(drawing->content))
        cel_clip_to_path(canvas, cel_outline_rect(&outline, cel_drawing_box(drawing), NULL));
    if (drawing->alpha < 1)
        cel_canvas_push_group(canvas, canvas->ink);
    reset_state(canvas->cr);
    ((cel_draw_t)callback->draw)(canvas->cr, drawing->callback_node, callback->data);
    cairo_new_path(canvas->cr);
    if (drawing->alpha < 1) {
        cairo_pop_group_to_source(canvas->cr);
        cairo_paint_with_alpha(canvas->cr, drawing->alpha);
    }
}

void
cel_drawing_paint(const cel_drawing_t *drawing, cel_canvas_t *canvas)
{
    cairo_set_operator(canvas->cr, drawing->blend);
    switch (drawing->content->kind) {
    case CEL_KIND_RECT:
    case CEL_KIND_ELLIPSE:
    case CEL_KIND_PATH:
        cel_paint_shape(drawing, canvas);
        break;
    case CEL_KIND_TEXT:
        cel_paint_text(drawing, canvas);
        break;
    case CEL_KIND_SPRITE:
        cel_paint_sprite(drawing, canvas);
        break;
    case CEL_KIND_CALLBACK:
        paint_callback(drawing, canvas);
        break;
    case CEL_KIND_GROUP:
    case CEL_KIND_CAMERA:
    case CEL_KIND_SCENE:
        break;
    }
}
