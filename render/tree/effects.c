#include "tree/effects.h"

#include "tree/blur.h"
#include "tree/filters.h"
#include "tree/items.h"

bool
cel_node_reaches_out(const cel_node_t *node)
{
    return node->extras &&
           (node->extras->blur > 0 || node->extras->filters || cel_node_has_shadow(node) ||
            cel_blend_is_unbounded(cel_blend_operator(node->extras->blend)));
}

static double
or_zero(double number)
{
    return isnan(number) ? 0 : number;
}

static void
init_shadow(cel_item_layer_t *layer, const cel_extras_t *extras, cel_matrix_t effects, double scale)
{
    const double farthest = 1 << 28;
    cel_point_t offset = cel_matrix_apply(
        effects, (cel_point_t){or_zero(extras->shadow.offset_x), or_zero(extras->shadow.offset_y)});

    layer->shadow_blur = (float)cel_min(or_zero(extras->shadow.blur) / 2 * scale, CEL_MAX_SIGMA);
    layer->shadow_x = (float)cel_clamp(offset.x, -farthest, farthest);
    layer->shadow_y = (float)cel_clamp(offset.y, -farthest, farthest);
    /* Canvas2D draws no shadow that is neither blurred nor offset. */
    if (layer->shadow_blur > 0 || layer->shadow_x != 0 || layer->shadow_y != 0)
        layer->shadow_color = extras->shadow.color.color;
}

bool
cel_layer_init(cel_item_layer_t *layer, const cel_node_t *node, double fade, bool is_fading,
               cel_matrix_t effects)
{
    const cel_extras_t *extras = cel_node_extras(node);
    double scale = sqrt(fabs(cel_matrix_determinant(effects)));

    layer->opacity = extras->opacity * fade;
    layer->blend = cel_blend_operator(extras->blend);
    layer->blur = (float)cel_min(extras->blur * scale, CEL_MAX_SIGMA);
    if (extras->filters && extras->filters->count > 0) {
        layer->filters = extras->filters;
        cel_shared_retain(layer->filters);
        memcpy(layer->filter_space,
               (float[]){(float)effects.a, (float)effects.b, (float)effects.c, (float)effects.d},
               sizeof layer->filter_space);
    }
    if (cel_node_has_shadow(node))
        init_shadow(layer, extras, effects, scale);
    layer->shadow_only = extras->shadow_only;
    if (layer->shadow_only && layer->shadow_color.a == 0)
        layer->opacity = 0;
    if (extras->mask) {
        layer->has_mask = true;
        layer->mask_inverted = extras->mask_inverted;
        layer->mask_is_hard = !isnan(extras->mask_threshold);
        layer->mask_threshold = (uint8_t)(or_zero(extras->mask_threshold) * 255);
    }
    return layer->opacity < 1 || layer->blend != CAIRO_OPERATOR_OVER || extras->blur > 0 ||
           layer->filters || extras->mask || extras->isolate || is_fading ||
           cel_node_has_shadow(node);
}

cel_box_t
cel_layer_needs(const cel_item_layer_t *layer, cel_box_t visible)
{
    if (layer->shadow_color.a == 0)
        return visible;
    return cel_box_union(visible,
                         cel_box_grow(cel_box_move(visible, -layer->shadow_x, -layer->shadow_y),
                                      cel_blur_reach(layer->shadow_blur) + 1));
}

cel_rect_t
cel_layer_shadow_area(const cel_item_layer_t *layer)
{
    return layer->shadow_color.a ? cel_box_pixels(cel_box_grow(cel_rect_box(layer->picture),
                                                               cel_blur_reach(layer->shadow_blur)))
                                 : (cel_rect_t){0};
}

bool
cel_layer_is_too_large(const cel_item_layer_t *layer)
{
    cel_rect_t widest = cel_rect_union(layer->picture, cel_layer_shadow_area(layer));

    return widest.width > INT16_MAX || widest.height > INT16_MAX;
}

const cel_item_t *
cel_layer_content_end(const cel_item_t *item)
{
    const cel_item_t *child = item + 1, *end = cel_item_next(item);

    if (!item->as.layer.has_mask)
        return end;
    while (child < end && child->kind != CEL_ITEM_MASK)
        child = cel_item_next(child);
    return child;
}

void
cel_layer_measure(cel_item_t *item, cel_box_t visible)
{
    cel_item_layer_t *layer = &item->as.layer;
    const cel_item_t *mask = cel_layer_content_end(item);
    cel_box_t filtered = cel_filters_spread(layer, cel_rect_box(cel_items_bounds(item + 1, mask)));
    cel_box_t shown = cel_box_intersect(filtered, cel_layer_needs(layer, visible));

    if (layer->has_mask && !layer->mask_inverted)
        shown = cel_box_intersect(shown, mask < cel_item_next(item) ? cel_rect_box(mask->bounds)
                                                                    : CEL_BOX_EMPTY);
    /* Filters read around what is shown, as far as there is anything to read. */
    layer->picture = cel_box_pixels(cel_box_intersect(cel_filters_need(layer, shown), filtered));
    cel_box_t shadow =
        cel_box_move(cel_rect_box(cel_layer_shadow_area(layer)), layer->shadow_x, layer->shadow_y);
    if (layer->shadow_only)
        shown = CEL_BOX_EMPTY;
    bool everywhere = cel_blend_is_unbounded(layer->blend) && cel_box_is_finite(visible);
    item->bounds = cel_box_pixels(everywhere ? visible
                                             : cel_box_union(cel_box_intersect(shown, visible),
                                                             cel_box_intersect(shadow, visible)));
}

static double
area_of(cel_rect_t rect)
{
    return (double)rect.width * rect.height;
}

/* `whole` is whether the items are drawn in one piece, as inside a baked layer, or in bands. */
static void
add_memory(const cel_item_t *first, const cel_item_t *end, bool whole, double *kept, double *peak)
{
    for (const cel_item_t *item = first; item < end; item = cel_item_next(item)) {
        double inner = 0, own = 0;
        bool is_baked = cel_item_is_baked(item);
        if (item->kind == CEL_ITEM_DRAWING)
            continue;
        add_memory(item + 1, cel_item_next(item), whole || is_baked, kept, &inner);
        if (is_baked)
            *(whole ? &own : kept) += 4 * area_of(item->as.layer.picture) +
                                      area_of(cel_layer_shadow_area(&item->as.layer));
        if (whole && (item->kind == CEL_ITEM_LAYER || item->kind == CEL_ITEM_MASK))
            own += 4 * area_of(item->bounds);
        *peak = cel_max(*peak, own + inner);
    }
}

double
cel_layers_memory(const cel_snapshot_t *snapshot, const cel_node_t **largest)
{
    const cel_item_t *first = snapshot->items.items, *end = first + snapshot->items.count;
    double kept = 0, peak = 0, most = 0;

    add_memory(first, end, false, &kept, &peak);
    for (const cel_item_t *item = first; item < end; item++) {
        if (cel_item_is_baked(item) && area_of(item->as.layer.picture) > most) {
            most = area_of(item->as.layer.picture);
            *largest = item->node;
        }
    }
    return kept + peak;
}
