/*
 * A box around each subtree's ink, kept in the nodes until they change, so that a frame does not
 * visit what is out of sight. Measuring also finds every missing asset, seen or not.
 */
#ifndef CEL_TREE_EXTENT_H
#define CEL_TREE_EXTENT_H

#include "paint/drawing.h"

cel_status_t cel_extents_update(cel_lookup_t *lookup, cel_node_t *root, cel_error_t *error);

/* In the parent's space. */
static inline cel_box_t
cel_node_extent(const cel_node_t *node)
{
    return (cel_box_t){node->extent[0], node->extent[1], node->extent[2], node->extent[3]};
}

#endif
