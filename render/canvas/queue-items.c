/* From a queue's entries straight to a snapshot's items. */
#include "canvas/canvas.h"

#include "tree/items.h"

/* The clips whose items are open. Each has what is visible inside it. */
typedef struct lister {
    cel_snapshot_t *snapshot;
    cel_lookup_t *lookup;
    const cel_clip_chain_t *clips;
    struct {
        size_t item;
        cel_box_t visible;
    } levels[CEL_MAX_NESTED_CLIPS + 1];
    cel_error_t *error;
} lister_t;

static size_t
length_of(const cel_clip_chain_t *clips)
{
    return clips ? clips->length : 0;
}

static void
close_clip(lister_t *lister)
{
    const size_t depth = lister->clips->length;

    cel_items_close(lister->snapshot, lister->levels[depth].item,
                    lister->levels[depth - 1].visible);
    lister->clips = lister->clips->outer;
}

/* Leaves the items of `clips` open, and no others. */
static cel_status_t
change_clips(lister_t *lister, const cel_clip_chain_t *clips)
{
    const size_t depth = length_of(clips);

    while (lister->clips && lister->clips->length > depth)
        close_clip(lister);
    if (!clips || lister->clips == clips)
        return CEL_OK;
    CEL_TRY(change_clips(lister, clips->outer));
    CEL_TRY(cel_check_depth(&lister->lookup->scene->context, depth, lister->error));
    cel_item_t item = {CEL_IDENTITY, .kind = CEL_ITEM_CLIP, .depth = (depth - 1) & INT32_MAX,
                       .has_hard_edges = clips->hard_edges,
                       .as.clip = {clips->outline, .even_odd = clips->even_odd}};
    cel_shared_retain(clips->outline);
    lister->levels[depth].item = lister->snapshot->items.count;
    lister->levels[depth].visible =
        cel_seen_part(CEL_IDENTITY, clips->outline->hull, lister->levels[depth - 1].visible);
    lister->clips = clips;
    return cel_items_add(lister->snapshot, &item, lister->error);
}

static cel_status_t
add_drawing(lister_t *lister, const cel_entry_t *entry)
{
    cel_snapshot_t *snapshot = lister->snapshot;
    const size_t depth = length_of(entry->clips);

    if (entry->clips != lister->clips)
        CEL_TRY(change_clips(lister, entry->clips));
    if (!CEL_RESERVE(snapshot->items, 1))
        return cel_out_of_memory(lister->error);
    cel_item_t *item = &snapshot->items.items[snapshot->items.count++];
    item->matrix = entry->matrix;
    item->kind = CEL_ITEM_DRAWING;
    item->depth = depth & INT32_MAX;
    item->has_hard_edges = entry->hard_edges;
    item->as.drawing =
        (cel_drawing_t){entry->content, .asset.text = entry->layout, .alpha = entry->alpha,
                        .smoothing = entry->smoothing ? entry->smoothing : CEL_SMOOTHING_BILINEAR,
                        .blend = cel_blend_operator(entry->blend)};
    if (entry->layout)
        cel_shared_retain(entry->layout);
    item->descendants = 0;
    item->blends = entry->blend != 0;
    item->node = NULL;
    snapshot->may_blend |= item->blends;
    CEL_TRY(cel_drawing_find_assets(&item->as.drawing, lister->lookup, lister->error));
    item->bounds = cel_box_pixels(cel_seen_part(entry->matrix, cel_drawing_ink(&item->as.drawing),
                                                lister->levels[depth].visible));
    if (cel_rect_is_empty(item->bounds) || entry->alpha == 0)
        cel_items_truncate(snapshot, snapshot->items.count - 1);
    return CEL_OK;
}

cel_status_t
cel_queue_take(cel_queue_t *queue, size_t count, cel_lookup_t *lookup, cel_box_t visible,
               cel_snapshot_t *snapshot, cel_error_t *error)
{
    cel_entry_t *entry = queue->unpainted;
    lister_t lister;

    lister.snapshot = snapshot;
    lister.lookup = lookup;
    lister.clips = NULL;
    lister.levels[0].visible = visible;
    lister.error = error;
    snapshot->borrows_content = true;
    count = count < queue->unpainted_count ? count : queue->unpainted_count;
    if (!CEL_RESERVE(snapshot->items, count))
        return cel_out_of_memory(error);
    for (size_t i = 0; i < count; i++, entry = entry->next)
        if (entry->content)
            CEL_TRY(add_drawing(&lister, entry));
    while (lister.clips)
        close_clip(&lister);
    queue->unpainted = entry;
    queue->unpainted_count -= count;
    return CEL_OK;
}
