#include "tree/items.h"

#include "tree/effects.h"

#include <stdlib.h>

static void
finish_item(const cel_snapshot_t *snapshot, cel_item_t *item)
{
    if (item->kind == CEL_ITEM_DRAWING && snapshot->borrows_content)
        cel_drawing_release_assets(&item->as.drawing);
    else if (item->kind == CEL_ITEM_DRAWING)
        cel_drawing_finish(&item->as.drawing);
    else if (item->kind == CEL_ITEM_CLIP)
        cel_shared_release(item->as.clip.path);
    else if (item->kind == CEL_ITEM_LAYER)
        cel_shared_release(item->as.layer.filters);
}

void
cel_items_truncate(cel_snapshot_t *snapshot, size_t count)
{
    while (snapshot->items.count > count)
        finish_item(snapshot, &snapshot->items.items[--snapshot->items.count]);
}

void
cel_snapshot_finish(cel_snapshot_t *snapshot)
{
    cel_items_truncate(snapshot, 0);
    free(snapshot->items.items);
    *snapshot = (cel_snapshot_t){0};
}

cel_status_t
cel_items_add(cel_snapshot_t *snapshot, cel_item_t *item, cel_error_t *error)
{
    if (!CEL_RESERVE(snapshot->items, 1)) {
        finish_item(snapshot, item);
        return cel_out_of_memory(error);
    }
    snapshot->may_blend |= item->blends || item->kind == CEL_ITEM_LAYER;
    /* Assignment need not copy the padding, which frames compare. */
    memcpy(&snapshot->items.items[snapshot->items.count++], item, sizeof *item);
    return CEL_OK;
}

cel_rect_t
cel_items_bounds(const cel_item_t *first, const cel_item_t *end)
{
    cel_box_t bounds = CEL_BOX_EMPTY;

    for (const cel_item_t *item = first; item < end; item = cel_item_next(item))
        if (item->kind != CEL_ITEM_MASK)
            bounds = cel_box_union(bounds, cel_rect_box(item->bounds));
    return cel_box_pixels(bounds);
}

bool
cel_items_blend(const cel_item_t *first, const cel_item_t *end)
{
    for (const cel_item_t *item = first; item < end; item = cel_item_next(item))
        if (item->blends)
            return true;
    return false;
}

/* Does without the layer where drawing directly gives the same picture. */
static void
simplify_layer(cel_snapshot_t *snapshot, cel_item_t *item)
{
    cel_item_layer_t layer = item->as.layer;
    cel_item_t *only = item->descendants == 1 && item[1].kind == CEL_ITEM_DRAWING ? item + 1 : NULL;

    if (cel_item_is_baked(item) || layer.has_mask || cel_items_blend(item + 1, cel_item_next(item)))
        return;
    if (only && cel_can_blend_directly(layer.blend, only->as.drawing.content->kind) &&
        cel_drawing_paints_once(&only->as.drawing)) {
        only->as.drawing.alpha *= layer.opacity;
        only->as.drawing.blend = layer.blend;
        only->blends = item->blends;
        only->depth = item->depth;
        memcpy(item, only, sizeof *item);
        snapshot->items.count--;
    } else if (layer.opacity == 1 && layer.blend == CAIRO_OPERATOR_OVER) {
        memset(&item->as, 0, sizeof item->as);
        item->kind = CEL_ITEM_GROUP;
    }
}

void
cel_items_close(cel_snapshot_t *snapshot, size_t index, cel_box_t visible)
{
    cel_item_t *item = &snapshot->items.items[index];

    item->descendants = (uint32_t)(snapshot->items.count - index - 1);
    if (item->kind == CEL_ITEM_LAYER) {
        cel_layer_measure(item, visible);
        item->blends = item->as.layer.blend != CAIRO_OPERATOR_OVER;
        if (item->as.layer.opacity == 0 && !cel_blend_is_unbounded(item->as.layer.blend))
            item->bounds = (cel_rect_t){0};
    } else {
        item->bounds = cel_items_bounds(item + 1, cel_item_next(item));
        item->blends =
            item->kind == CEL_ITEM_CLIP && cel_items_blend(item + 1, cel_item_next(item));
    }
    if (cel_rect_is_empty(item->bounds)) {
        cel_items_truncate(snapshot, index);
    } else if (item->kind == CEL_ITEM_LAYER) {
        snapshot->baked_count += cel_item_is_baked(item);
        simplify_layer(snapshot, item);
    }
}
