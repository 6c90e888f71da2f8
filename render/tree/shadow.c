#include "tree/shadow.h"

#include "kind/shapes.h"
#include "paint/raster/raster.h"
#include "paint/raster/scratch.h"
#include "tree/blur.h"

static bool
paints_one_color_once(const cel_drawing_t *drawing)
{
    const cel_content_t *content = drawing->content;
    const bool is_shape = content->kind == CEL_KIND_RECT || content->kind == CEL_KIND_ELLIPSE ||
                          content->kind == CEL_KIND_PATH,
               is_text = content->kind == CEL_KIND_TEXT && drawing->asset.text &&
                         drawing->asset.text->pictures.count == 0;

    return (is_shape || is_text) && !content->style.fill.paint && !content->style.stroke.paint &&
           cel_drawing_paints_once(drawing);
}

/* Where a hairline meets itself its ink adds up, which would darken a translucent shadow. */
static bool
is_hairline(const cel_item_t *item)
{
    cel_pen_t pen;

    return cel_style_pen(&item->as.drawing.content->style, &pen) &&
           cel_hairline_strength(&pen, item->matrix) > 0;
}

cel_shadow_kind_t
cel_shadow_kind(const cel_walk_t *walk, const cel_item_t *item)
{
    const cel_item_layer_t *layer = &item->as.layer;

    if (layer->shadow_color.a == 0 || layer->filters || !cel_layer_holds_one_drawing(walk, item) ||
        item[1].has_hard_edges || !paints_one_color_once(&item[1].as.drawing))
        return CEL_SHADOW_OF_PICTURE;
    const cel_content_t *content = item[1].as.drawing.content;
    const bool is_on_pixels =
        layer->shadow_x == floorf(layer->shadow_x) && layer->shadow_y == floorf(layer->shadow_y);
    if (layer->shadow_blur == 0 && is_on_pixels &&
        (layer->shadow_color.a == 255 || !is_hairline(item + 1)))
        return CEL_SHADOW_SHARP;
    /* A picture's shadow is softened by lying between pixels, which only a wide blur hides. */
    return layer->shadow_blur >= (is_on_pixels ? 1 : 4) && content->kind == CEL_KIND_RECT &&
                   !cel_shape_of(content)->radius && !content->style.stroke.set &&
                   cel_matrix_is_upright(item[1].matrix)
               ? CEL_SHADOW_OF_BOX
               : CEL_SHADOW_OF_PICTURE;
}

void
cel_paint_sharp_shadow(cel_walk_t *walk, const cel_item_t *item)
{
    const cel_item_layer_t *layer = &item->as.layer;
    cel_target_t *target = &walk->target;
    const cel_rect_t ink = target->ink;
    cel_matrix_t matrix = item[1].matrix;

    matrix.tx += layer->shadow_x;
    matrix.ty += layer->shadow_y;
    target->ink =
        cel_rect_intersect(ink, cel_box_pixels(cel_box_move(cel_rect_box(item[1].bounds),
                                                            layer->shadow_x, layer->shadow_y)));
    if (!cel_rect_is_empty(target->ink)) {
        target->silhouette = layer->shadow_color;
        cairo_save(target->cr);
        cel_target_set_matrix(target, matrix);
        cel_drawing_paint(&item[1].as.drawing, target);
        cairo_restore(target->cr);
        target->silhouette = (cel_color_t){0};
    }
    target->ink = ink;
}

/* Before the blur, and only as far as it matters. */
static cel_box_t
box_of_shadow(const cel_item_t *item)
{
    const cel_item_layer_t *layer = &item->as.layer;
    const cel_box_t whole =
        cel_matrix_apply_box(item[1].matrix, cel_drawing_ink(&item[1].as.drawing));

    return cel_box_move(cel_box_intersect(whole, cel_rect_box(layer->picture)), layer->shadow_x,
                        layer->shadow_y);
}

static cel_rect_t
area_of_shadow(const cel_item_t *item)
{
    return cel_box_pixels(
        cel_box_grow(box_of_shadow(item), cel_blur_reach(item->as.layer.shadow_blur)));
}

static uint8_t
level_at(int pixel, double start, double end)
{
    return (uint8_t)(255 * cel_max(cel_min(end, pixel + 1) - cel_max(start, pixel), 0) + 0.5);
}

uint8_t *
cel_box_shadow_create(const cel_item_t *item, bool avx2)
{
    const cel_box_t box = box_of_shadow(item);
    const cel_rect_t area = area_of_shadow(item);
    const int length = MAX(area.width, area.height);
    uint8_t(*steps)[CEL_STRIP_BYTES] = calloc((size_t)length + 1, sizeof *steps);
    uint8_t *levels = NULL;

    for (int i = 0; steps && i < length; i++) {
        steps[i][0] = level_at(area.x + i, box.left, box.right);
        steps[i][1] = level_at(area.y + i, box.top, box.bottom);
    }
    if (steps && cel_blur_steps(*steps, (size_t)length, item->as.layer.shadow_blur, avx2))
        levels = malloc((size_t)area.width + (size_t)area.height + 1);
    for (int x = 0; levels && x < area.width; x++)
        levels[x] = steps[x][0];
    for (int y = 0; levels && y < area.height; y++)
        levels[area.width + y] = steps[y][1];
    free(steps);
    return levels;
}

void
cel_paint_box_shadow(cel_target_t *target, const cel_item_t *item, const uint8_t *levels)
{
    const cel_drawing_t *drawing = &item[1].as.drawing;
    const cel_rect_t whole = area_of_shadow(item);
    cel_compositor_t compositor;

    if (!cel_compositor_begin(&compositor, target, CAIRO_OPERATOR_OVER))
        return;
    const cel_rect_t area = cel_rect_intersect(whole, compositor.rows.area);
    if (cel_rect_is_empty(area))
        return;
    const uint8_t *across = levels + (area.x - whole.x),
                  *down = levels + whole.width + (area.y - whole.y);
    uint16_t *weights = target->raster->weights;
    cel_compositor_set_color(&compositor, item->as.layer.shadow_color,
                             drawing->alpha * drawing->content->style.fill.color.a / 255);
    for (int y = 0; y < area.height; y++) {
        if (y == 0 || down[y] != down[y - 1])
            compositor.loops->widen(weights, area.width, across,
                                    (uint16_t)(down[y] + (down[y] >> 7)), across, 0);
        compositor.sink.add(&compositor.sink, area.x, area.y + y, area.width, weights);
    }
}
