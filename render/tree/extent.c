#include "tree/extent.h"

#include "kind/layer.h"
#include "kind/structure.h"
#include "scene/iterator.h"
#include "tree/effects.h"

#include <float.h>
#include <stdlib.h>

enum {
    FEWEST_INDEXED = 256
};

#define EMPTY_EXTENT ((cel_extent_t){{INFINITY, INFINITY, -INFINITY, -INFINITY}})

/* Rounds outward by more than single precision can lose. */
static float
widen(double edge, double direction)
{
    edge += direction * (fabs(edge) * 2e-7 + FLT_MIN);
    return fabs(edge) < FLT_MAX ? (float)edge : (float)(direction * INFINITY);
}

static cel_extent_t
to_extent(cel_box_t box)
{
    return cel_box_is_empty(box) ? EMPTY_EXTENT
                                 : (cel_extent_t){{widen(box.left, -1), widen(box.top, -1),
                                                   widen(box.right, 1), widen(box.bottom, 1)}};
}

static cel_box_t
to_box(cel_extent_t extent)
{
    return (cel_box_t){extent.edges[0], extent.edges[1], extent.edges[2], extent.edges[3]};
}

static void
include(cel_extent_t *all, const cel_extent_t *part)
{
    for (int i = 0; i < 4; i++)
        if (i < 2 ? part->edges[i] < all->edges[i] : part->edges[i] > all->edges[i])
            all->edges[i] = part->edges[i];
}

static bool
overlap(const cel_extent_t *a, const cel_extent_t *b)
{
    return (a->edges[0] <= b->edges[2]) & (a->edges[1] <= b->edges[3]) &
           (b->edges[0] <= a->edges[2]) & (b->edges[1] <= a->edges[3]);
}

static size_t
batch_count(const cel_node_t *parent)
{
    return (parent->child_count + CEL_BATCH_SIZE - 1) / CEL_BATCH_SIZE;
}

static size_t
batch_end(const cel_node_t *parent, size_t batch)
{
    return batch + 1 < batch_count(parent) ? (batch + 1) * CEL_BATCH_SIZE : parent->child_count;
}

static cel_child_index_t *
index_of(const cel_node_t *parent, uint32_t stamp)
{
    cel_child_index_t *index = cel_node_extras(parent)->child_index;

    return index && index->stamp == stamp ? index : NULL;
}

static cel_child_index_t *
build_index(cel_node_t *parent, uint32_t stamp)
{
    size_t count = parent->child_count, batches = batch_count(parent);
    cel_child_index_t *index = cel_node_edit_extras(parent)
                                   ? malloc(sizeof *index + count * sizeof(cel_node_t *) +
                                            (count + batches) * sizeof(cel_extent_t) + batches)
                                   : NULL;
    uint32_t rank = 0;

    if (!index)
        return NULL;
    index->stamp = stamp;
    index->children = (cel_node_t **)(index + 1);
    index->extents = (cel_extent_t *)(index->children + count);
    index->batch_extents = index->extents + count;
    index->stale_batches = memset(index->batch_extents + batches, true, batches);
    for (cel_node_t *child = cel_node_first_drawn(parent); rank < count;
         child = child->next_drawn) {
        child->rank = rank++;
        index->children[child->rank] = child;
    }
    free(parent->extras->child_index);
    parent->extras->child_index = index;
    return index;
}

static cel_extent_t
refresh_index(const cel_node_t *parent, cel_child_index_t *index)
{
    cel_extent_t all = EMPTY_EXTENT;

    for (size_t batch = 0; batch < batch_count(parent); batch++) {
        if (index->stale_batches[batch]) {
            index->stale_batches[batch] = false;
            index->batch_extents[batch] = EMPTY_EXTENT;
            for (size_t rank = batch * CEL_BATCH_SIZE; rank < batch_end(parent, batch); rank++) {
                index->extents[rank] = index->children[rank]->extent;
                include(&index->batch_extents[batch], &index->extents[rank]);
            }
        }
        include(&all, &index->batch_extents[batch]);
    }
    return all;
}

static cel_status_t
measure_children(cel_node_t *parent, uint32_t stamp, cel_extent_t *all, cel_error_t *error)
{
    if (parent->child_count < FEWEST_INDEXED) {
        for (const cel_node_t *child = parent->first_child; child; child = child->next)
            include(all, &child->extent);
        return CEL_OK;
    }
    cel_child_index_t *index =
        index_of(parent, stamp) ? parent->extras->child_index : build_index(parent, stamp);
    if (!index)
        return cel_out_of_memory(error);
    *all = refresh_index(parent, index);
    return CEL_OK;
}

/* The children have been measured. */
static cel_status_t
measure(cel_lookup_t *lookup, cel_node_t *node, uint32_t stamp, cel_error_t *error)
{
    cel_extent_t children = EMPTY_EXTENT;
    cel_drawing_t drawing;

    if (node->active)
        CEL_TRY(measure_children(node, stamp, &children, error));
    cel_box_t ink = to_box(children);
    if (node->kind == CEL_KIND_SCENE && !cel_box_is_empty(ink)) {
        cel_point_t shift = cel_include_shift(node->content);
        ink = cel_box_union(ink, cel_box_move(ink, shift.x, shift.y));
    }
    if (node->active && node->kind == CEL_KIND_LAYER) {
        /* Its drawing would merge pixels that its parent is going to merge again. */
        ink = cel_box_union(ink, cel_rect_box(cel_layer_area(node->content)));
    } else if (node->active && cel_kind_draws(node->kind)) {
        CEL_TRY(cel_drawing_init(&drawing, lookup, node, error));
        ink = cel_box_union(ink, cel_drawing_ink(&drawing));
        cel_drawing_finish(&drawing);
    }
    if (node->active && (cel_node_reaches_out(node) || cel_node_follows_view(node)))
        ink = CEL_BOX_ALL;
    if (!cel_box_is_empty(ink)) {
        ink = cel_matrix_apply_box(cel_node_local_matrix(node), ink);
        ink = cel_box_is_finite(ink) ? ink : CEL_BOX_ALL;
    }
    node->extent = to_extent(ink);
    node->extent_stamp = stamp;
    return CEL_OK;
}

/* The next child to measure after `previous`, which may be NULL. */
static cel_node_t *
next_stale(const cel_node_t *parent, const cel_node_t *previous, uint32_t stamp)
{
    const cel_child_index_t *index = index_of(parent, stamp);

    if (!index) {
        cel_node_t *child = previous ? previous->next : parent->first_child;
        while (child && child->extent_stamp == stamp)
            child = child->next;
        return child;
    }
    for (size_t rank = previous ? previous->rank + 1 : 0; rank < parent->child_count; rank++) {
        if (!index->stale_batches[rank / CEL_BATCH_SIZE])
            rank |= CEL_BATCH_SIZE - 1;
        else if (index->children[rank]->extent_stamp != stamp)
            return index->children[rank];
    }
    return NULL;
}

static cel_node_t *
deepest_stale(cel_node_t *node, uint32_t stamp)
{
    for (cel_node_t *child; node->active && (child = next_stale(node, NULL, stamp));)
        node = child;
    return node;
}

cel_status_t
cel_extents_update(cel_lookup_t *lookup, cel_node_t *root, cel_error_t *error)
{
    /* Sizes depend on whose images and fonts they were taken with. */
    const uint64_t owners[] = {lookup->assets->identity, lookup->scene->identity};
    uint32_t stamp = (uint32_t)cel_hash(owners, sizeof owners) | 1;

    if (root->extent_stamp == stamp)
        return CEL_OK;
    for (cel_node_t *node = deepest_stale(root, stamp);;) {
        CEL_TRY(measure(lookup, node, stamp, error));
        if (node == root)
            return CEL_OK;
        cel_node_t *sibling = next_stale(node->parent, node, stamp);
        node = sibling ? deepest_stale(sibling, stamp) : node->parent;
    }
}

static bool
is_in_sight(cel_extent_t extent, cel_matrix_t matrix, cel_box_t visible)
{
    return cel_box_overlaps(cel_matrix_apply_box(matrix, to_box(extent)), visible);
}

cel_node_t *
cel_first_in_sight(cel_node_t *child, cel_matrix_t matrix, cel_box_t visible)
{
    const cel_node_t *parent = child->parent;
    const cel_child_index_t *index = cel_node_extras(parent)->child_index;
    cel_matrix_t inverse;

    if (!index || !cel_matrix_invert(matrix, &inverse)) {
        while (child && !is_in_sight(child->extent, matrix, visible))
            child = child->next_drawn;
        return child;
    }
    cel_extent_t near = to_extent(cel_matrix_apply_box(inverse, visible));
    for (size_t rank = child->rank; rank < parent->child_count; rank++) {
        if (rank % CEL_BATCH_SIZE == 0 &&
            !overlap(&index->batch_extents[rank / CEL_BATCH_SIZE], &near))
            rank |= CEL_BATCH_SIZE - 1;
        else if (overlap(&index->extents[rank], &near) &&
                 is_in_sight(index->extents[rank], matrix, visible))
            return index->children[rank];
    }
    return NULL;
}
