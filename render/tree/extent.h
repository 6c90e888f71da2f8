/*
 * A box around each subtree's ink, kept in the nodes until they change, so that a frame does not
 * visit what is out of sight. Measuring also finds every missing asset, seen or not.
 */
#ifndef CEL_TREE_EXTENT_H
#define CEL_TREE_EXTENT_H

#include "paint/drawing.h"

cel_status_t cel_extents_update(cel_lookup_t *lookup, cel_node_t *root, cel_error_t *error);

/* `child`, or the first sibling drawn after it, that the parent's `matrix` may put in `visible`. */
cel_node_t *cel_first_in_sight(cel_node_t *child, cel_matrix_t matrix, cel_box_t visible);

#endif
