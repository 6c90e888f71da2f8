#include "tree/extent.h"

#include "tree/effects.h"

#include <float.h>

/* Rounds outward by more than single precision can lose. */
static float
widen(double edge, double direction)
{
    edge += direction * (fabs(edge) * 2e-7 + FLT_MIN);
    return fabs(edge) < FLT_MAX ? (float)edge : (float)(direction * INFINITY);
}

static void
store_extent(cel_node_t *node, cel_box_t box, uint32_t stamp)
{
    bool is_empty = cel_box_is_empty(box);

    node->extent[0] = is_empty ? INFINITY : widen(box.left, -1);
    node->extent[1] = is_empty ? INFINITY : widen(box.top, -1);
    node->extent[2] = is_empty ? -INFINITY : widen(box.right, 1);
    node->extent[3] = is_empty ? -INFINITY : widen(box.bottom, 1);
    node->extent_stamp = stamp;
}

/* The children have been measured. */
static cel_status_t
measure(cel_lookup_t *lookup, cel_node_t *node, uint32_t stamp, cel_error_t *error)
{
    cel_box_t ink = CEL_BOX_EMPTY;
    cel_drawing_t drawing;

    if (node->active && cel_kind_draws(node->kind)) {
        CEL_TRY(cel_drawing_init(&drawing, lookup, node, error));
        ink = cel_drawing_ink(&drawing);
        cel_drawing_finish(&drawing);
    }
    for (const cel_node_t *child = node->active ? node->first_child : NULL; child;
         child = child->next)
        ink = cel_box_union(ink, cel_node_extent(child));
    if (node->active && cel_node_reaches_out(node))
        ink = CEL_BOX_ALL;
    if (!cel_box_is_empty(ink)) {
        ink = cel_matrix_apply_box(cel_node_local_matrix(node), ink);
        ink = cel_box_is_finite(ink) ? ink : CEL_BOX_ALL;
    }
    store_extent(node, ink, stamp);
    return CEL_OK;
}

static cel_node_t *
first_stale(cel_node_t *sibling, uint32_t stamp)
{
    while (sibling && sibling->extent_stamp == stamp)
        sibling = sibling->next;
    return sibling;
}

static cel_node_t *
deepest_stale(cel_node_t *node, uint32_t stamp)
{
    for (cel_node_t *child; node->active && (child = first_stale(node->first_child, stamp));)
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
        cel_node_t *sibling = first_stale(node->next, stamp);
        node = sibling ? deepest_stale(sibling, stamp) : node->parent;
    }
}
