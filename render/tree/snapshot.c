/* From nodes to items. The walk keeps its own stack, since a tree may be a million deep. */
#include "tree/snapshot.h"

#include "scene/iterator.h"
#include "scene/merge.h"
#include "tree/effects.h"
#include "tree/extent.h"
#include "tree/filters.h"
#include "tree/items.h"
#include "tree/prefetch.h"

#include <stdlib.h>

#define NO_ITEM SIZE_MAX

/* What a node hands down. */
typedef struct state {
    cel_box_t visible;
    double alpha;
    double eased, faded; /* the fade that the fader wants here, and what the layers above apply */
    const cel_fader_t *fader;
    const cel_node_t *overlaid; /* if set, only the way down to this part is followed */
    cel_smoothing_t smoothing;
    uint32_t depth;
    bool in_assembly;
} state_t;

/* A node whose children are being visited. */
typedef struct level {
    cel_node_t *node, *next_child;
    cel_matrix_t matrix;
    state_t state;
    cel_box_t outer_visible;
    size_t layer, clip, mask; /* its open items */
    bool starts_fade;
    bool holds_first; /* it is an ancestor of the viewpoint's first node */
} level_t;

/* A part that is still more solid than the assembly that it joined, and so is drawn again on top.
 */
typedef struct overlay {
    cel_node_t *assembly, *part;
    double opacity;
} overlay_t;

typedef struct builder {
    cel_snapshot_t *snapshot;
    cel_lookup_t *lookup;
    const cel_viewpoint_t *viewpoint;
    CEL_ARRAY(level_t) levels;
    CEL_ARRAY(overlay_t) overlays;
    cel_node_t *first;
    cel_scout_t scout;
    cel_error_t *error;
} builder_t;

static void
init_item(cel_item_t *item, cel_item_kind_t kind, const level_t *level)
{
    memset(item, 0, sizeof *item);
    item->kind = kind;
    item->depth = level->state.depth & INT32_MAX;
    item->node = level->node;
    if (kind != CEL_ITEM_DRAWING && kind != CEL_ITEM_CLIP)
        return;
    item->matrix = level->matrix;
    item->has_hard_edges = level->node->extras && level->node->extras->hard_edges;
}

static cel_status_t
open_group(builder_t *builder, level_t *level, cel_item_t *item, size_t *index)
{
    cel_scene_t *scene = builder->lookup->scene;

    *index = builder->snapshot->items.count;
    CEL_TRY(cel_items_add(builder->snapshot, item, builder->error));
    return cel_error_in_scene(
        builder->error, cel_check_depth(&scene->context, ++level->state.depth, builder->error),
        scene, level->node);
}

/* The outermost open node that is faded, whose clips and layers also apply to an overlay. */
static cel_node_t *
faded_ancestor(const builder_t *builder)
{
    const level_t *level = builder->levels.items;

    while (level->state.faded == 1)
        level++;
    return level->node;
}

static cel_status_t
find_fade(builder_t *builder, level_t *level, double *opacity)
{
    state_t *state = &level->state, outer = *state;
    double factor = 1;

    if (isnan(cel_node_extras(level->node)->fade.near) !=
        isnan(cel_node_extras(level->node)->fade.far))
        cel_scene_warn(builder->lookup->scene, level->node, "ignored-key",
                       "a fade does nothing without both \"near\" and \"far\"");
    level->starts_fade = !state->in_assembly && cel_node_has_fade(level->node);
    state->in_assembly |= level->starts_fade;
    if (!(state->fader && cel_fader_factor(state->fader, level->node, &state->eased)) &&
        level->starts_fade) {
        CEL_TRY(cel_node_fade(level->node, builder->viewpoint->eye, &builder->viewpoint->measurer,
                              &factor, builder->error));
        state->eased *= factor;
    }
    if (state->eased == outer.eased)
        return CEL_OK;
    if (state->eased < outer.faded) {
        *opacity *= state->eased / outer.faded;
        state->faded = state->eased;
    } else if (state->eased > outer.faded &&
               !CEL_PUSH(builder->overlays,
                         (overlay_t){faded_ancestor(builder), level->node,
                                     (state->eased - outer.faded) / (1 - outer.faded)})) {
        return cel_out_of_memory(builder->error);
    }
    return CEL_OK;
}

static cel_status_t
open_layer(builder_t *builder, level_t *level, double opacity)
{
    cel_item_t item;

    CEL_TRY(find_fade(builder, level, &opacity));
    init_item(&item, CEL_ITEM_LAYER, level);
    if (!cel_layer_init(&item.as.layer, level->node, opacity, level->starts_fade,
                        builder->viewpoint->effects))
        return CEL_OK;
    level->state.visible =
        cel_filters_need(&item.as.layer, cel_layer_needs(&item.as.layer, level->state.visible));
    return open_group(builder, level, &item, &level->layer);
}

static cel_status_t
open_clip(builder_t *builder, level_t *level)
{
    const cel_outline_t *path = level->node->extras->clip.path;
    cel_item_t item;

    init_item(&item, CEL_ITEM_CLIP, level);
    if (!path)
        CEL_TRY(cel_node_content_box(level->node, &builder->viewpoint->measurer, &item.as.clip.box,
                                     builder->error));
    item.as.clip.path = path;
    item.as.clip.even_odd = level->node->extras->clip_even_odd;
    cel_shared_retain(path);
    level->state.visible =
        cel_seen_part(level->matrix, path ? path->hull : item.as.clip.box, level->state.visible);
    return open_group(builder, level, &item, &level->clip);
}

static cel_status_t
add_drawing(builder_t *builder, const level_t *level)
{
    cel_item_t item;

    init_item(&item, CEL_ITEM_DRAWING, level);
    CEL_TRY(cel_drawing_init(&item.as.drawing, builder->lookup, level->node, builder->error));
    item.as.drawing.alpha = level->state.alpha;
    item.as.drawing.smoothing = level->state.smoothing;
    cel_box_t seen =
        cel_seen_part(level->matrix, cel_drawing_ink(&item.as.drawing), level->state.visible);
    /* Ink with no bounds, such as a callback's without a size, is taken to fill the frame. */
    if (!cel_box_is_finite(seen))
        seen = cel_box_intersect(seen, builder->viewpoint->frame);
    item.bounds = cel_box_pixels(seen);
    if (cel_rect_is_empty(item.bounds) || level->state.alpha == 0) {
        cel_drawing_finish(&item.as.drawing);
        return CEL_OK;
    }
    /* A callback may use any operator. */
    item.blends = level->node->kind == CEL_KIND_CALLBACK;
    builder->snapshot->has_callbacks |= item.blends;
    return cel_items_add(builder->snapshot, &item, builder->error);
}

/* The child of `node` that is the viewpoint's first node or holds it, while that is still ahead. */
static cel_node_t *
toward_first(builder_t *builder, const cel_node_t *node)
{
    cel_node_t *child = builder->first;

    while (child && child->parent != node)
        child = child->parent;
    if (!child)
        builder->first = NULL;
    return child;
}

static cel_status_t
enter(builder_t *builder, cel_node_t *node, state_t state, double opacity)
{
    level_t level = {.node = node,
                     .state = state,
                     .outer_visible = state.visible,
                     .layer = NO_ITEM,
                     .clip = NO_ITEM,
                     .mask = NO_ITEM};

    cel_scout_step(&builder->scout);
    if (!node->active)
        return CEL_OK;
    level.matrix = cel_node_frame_matrix(node, builder->viewpoint->view);
    if (!cel_matrix_is_invertible(level.matrix))
        return CEL_OK;
    level.state.alpha *= cel_node_extras(node)->alpha;
    if (node->smoothing != CEL_SMOOTHING_INHERITED)
        level.state.smoothing = node->smoothing;
    if (node->extras || state.fader || opacity < 1)
        CEL_TRY(open_layer(builder, &level, opacity));
    if (cel_node_extras(node)->clip.set)
        CEL_TRY(open_clip(builder, &level));
    if (node == state.overlaid)
        level.state.overlaid = NULL;
    level.next_child = toward_first(builder, node);
    level.holds_first = level.next_child != NULL;
    if (cel_kind_draws(node->kind) && !level.state.overlaid && !level.holds_first)
        CEL_TRY(add_drawing(builder, &level));
    if (!level.holds_first)
        level.next_child =
            node->kind == CEL_KIND_LAYER ? cel_merge_rest(node) : cel_node_first_drawn(node);
    if (!level.next_child && level.layer == NO_ITEM && level.clip == NO_ITEM)
        return CEL_OK;
    return CEL_PUSH(builder->levels, level) ? CEL_OK : cel_out_of_memory(builder->error);
}

static cel_status_t
enter_toward_overlay(builder_t *builder, level_t *level)
{
    cel_node_t *child = (cel_node_t *)level->state.overlaid;

    while (child->parent != level->node)
        child = child->parent;
    level->next_child = NULL;
    return enter(builder, child, level->state, 1);
}

static cel_status_t
enter_next_child(builder_t *builder, level_t *level)
{
    /*
     * Boxes around subtrees would have to be kept for all the nodes before the first too. That of
     * an included root does not allow for the include's anchor.
     */
    cel_node_t *child = builder->viewpoint->first || (level->node->kind == CEL_KIND_SCENE &&
                                                      cel_content_is_anchored(level->node->content))
                            ? level->next_child
                            : cel_first_in_sight(level->next_child, level->matrix,
                                                 cel_box_grow(level->state.visible, 1));

    level->next_child = !child ? NULL : level->holds_first ? child->next : child->next_drawn;
    return child ? enter(builder, child, level->state, 1) : CEL_OK;
}

static cel_status_t
enter_mask(builder_t *builder, level_t *level)
{
    cel_node_t *mask = cel_node_mask(level->node);
    cel_item_t item;

    level->state.visible = cel_layer_needs(&builder->snapshot->items.items[level->layer].as.layer,
                                           level->outer_visible);
    level->state.alpha = 1;
    level->state.overlaid = NULL;
    init_item(&item, CEL_ITEM_MASK, level);
    level->mask = builder->snapshot->items.count;
    CEL_TRY(cel_items_add(builder->snapshot, &item, builder->error));
    CEL_TRY(cel_extents_update(builder->lookup, mask, builder->error));
    return enter(builder, mask, level->state, 1);
}

/* One step for a level whose children are done: its clip, its mask, then its layer. */
static cel_status_t
leave(builder_t *builder, level_t *level)
{
    if (level->clip != NO_ITEM) {
        cel_items_close(builder->snapshot, level->clip, level->outer_visible);
        level->clip = NO_ITEM;
        level->state.depth--;
    }
    if (level->mask == NO_ITEM && cel_node_mask(level->node))
        return enter_mask(builder, level);
    if (level->mask != NO_ITEM)
        cel_items_close(builder->snapshot, level->mask, level->outer_visible);
    if (level->layer != NO_ITEM)
        cel_items_close(builder->snapshot, level->layer, level->outer_visible);
    builder->levels.count--;
    return CEL_OK;
}

static cel_status_t
enter_overlay(builder_t *builder, const state_t *outer)
{
    overlay_t overlay = builder->overlays.items[--builder->overlays.count];

    state_t state = *outer;

    state.overlaid = overlay.part;
    state.fader = NULL;
    state.in_assembly = true;
    return enter(builder, overlay.assembly, state, overlay.opacity);
}

static cel_smoothing_t
smoothing_at(const cel_node_t *node)
{
    while (node && node->smoothing == CEL_SMOOTHING_INHERITED)
        node = node->parent;
    return node ? node->smoothing : CEL_SMOOTHING_BILINEAR;
}

static cel_status_t
build(builder_t *builder)
{
    const cel_viewpoint_t *viewpoint = builder->viewpoint;
    const state_t top = {.visible = viewpoint->visible,
                         .alpha = 1,
                         .eased = 1,
                         .faded = 1,
                         .fader = viewpoint->fader,
                         .smoothing = smoothing_at(viewpoint->root)};

    if (!viewpoint->first)
        CEL_TRY(cel_extents_update(builder->lookup, viewpoint->root, builder->error));
    CEL_TRY(enter(builder, viewpoint->root, top, 1));
    while (builder->levels.count > 0 || builder->overlays.count > 0) {
        level_t *level =
            builder->levels.count ? &builder->levels.items[builder->levels.count - 1] : NULL;
        if (!level ||
            (builder->overlays.count > 0 && level->state.faded == 1 && level->state.fader))
            CEL_TRY(enter_overlay(builder, level ? &level->state : &top));
        else if (level->next_child)
            CEL_TRY(
                (level->state.overlaid ? enter_toward_overlay : enter_next_child)(builder, level));
        else
            CEL_TRY(leave(builder, level));
    }
    return CEL_OK;
}

cel_status_t
cel_snapshot_take(cel_snapshot_t *snapshot, cel_lookup_t *lookup, const cel_viewpoint_t *viewpoint,
                  cel_error_t *error)
{
    builder_t builder = {.snapshot = snapshot,
                         .lookup = lookup,
                         .viewpoint = viewpoint,
                         .first = viewpoint->first,
                         .scout = cel_scout_start(viewpoint->first),
                         .error = error};

    cel_items_truncate(snapshot, 0);
    snapshot->baked_count = 0;
    snapshot->has_callbacks = snapshot->may_blend = false;
    cel_status_t status = build(&builder);
    free(builder.levels.items);
    free(builder.overlays.items);
    if (status == CEL_OK && snapshot->baked_count > 0 && cel_box_is_finite(viewpoint->visible)) {
        const cel_node_t *largest = NULL;
        double bytes = cel_layers_memory(snapshot, &largest);
        status = cel_error_in_scene(
            error, cel_assets_check_memory(lookup->assets, lookup->scene, bytes, error),
            lookup->scene, largest);
    }
    return status;
}
