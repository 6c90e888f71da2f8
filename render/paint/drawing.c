#include "paint/drawing.h"

#include "paint/painters.h"

#define NO_PAINTER(kind, name) [kind] = NULL,
#define PAINTER(kind, name) [kind] = &cel_##name##_painter,

static const cel_painter_t *
painter_of(const cel_drawing_t *drawing)
{
    static const cel_painter_t *const painters[] = {CEL_KINDS(NO_PAINTER, PAINTER)};

    return painters[drawing->content->kind];
}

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

cel_status_t
cel_drawing_find_assets(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error)
{
    const cel_style_t *style = &drawing->content->style;

    if (painter_of(drawing)->find_asset)
        CEL_TRY(painter_of(drawing)->find_asset(drawing, lookup, error));
    CEL_TRY(find_pattern(lookup, &style->fill, &drawing->fill_image, error));
    return find_pattern(lookup, &style->stroke, &drawing->stroke_image, error);
}

cel_status_t
cel_drawing_init(cel_drawing_t *drawing, cel_lookup_t *lookup, const cel_node_t *node,
                 cel_error_t *error)
{
    *drawing = (cel_drawing_t){.content = node->content,
                               .alpha = 1,
                               .smoothing = CEL_SMOOTHING_BILINEAR,
                               .blend = CAIRO_OPERATOR_OVER};
    cel_shared_retain(drawing->content);
    lookup->node = node;
    cel_status_t status = cel_drawing_find_assets(drawing, lookup, error);
    if (status != CEL_OK)
        cel_drawing_finish(drawing);
    return cel_error_in_scene(error, status, lookup->scene, node);
}

void
cel_drawing_finish(cel_drawing_t *drawing)
{
    cel_shared_release(drawing->content);
    cel_drawing_release_assets(drawing);
}

cel_box_t
cel_drawing_ink(const cel_drawing_t *drawing)
{
    return painter_of(drawing)->ink(drawing);
}

bool
cel_drawing_paints_once(const cel_drawing_t *drawing)
{
    return painter_of(drawing)->paints_once && painter_of(drawing)->paints_once(drawing);
}

bool
cel_drawing_is_solid(const cel_drawing_t *drawing)
{
    return drawing->alpha == 1 && drawing->blend == CAIRO_OPERATOR_OVER &&
           painter_of(drawing)->is_solid && painter_of(drawing)->is_solid(drawing);
}

void
cel_drawing_paint(const cel_drawing_t *drawing, cel_target_t *target)
{
    cairo_set_operator(target->cr, drawing->blend);
    painter_of(drawing)->paint(drawing, target);
}
