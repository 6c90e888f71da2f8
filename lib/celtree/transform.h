/*
 * Where nodes are. local = translate · rotate · skew · scale, unless the node has a `matrix`;
 * world = parent's world · local. Both are computed when read. The setters here are the quick
 * forms of cel_node_set(): each gives CEL_ERROR_ARGUMENT for a number that is not finite, and
 * first turns a `matrix` into the position, rotation, skew and scale that equal it.
 */
#ifndef CELTREE_TRANSFORM_H
#define CELTREE_TRANSFORM_H

#include <celtree/geom.h>
#include <celtree/node.h>

CEL_BEGIN_DECLS

/** Set `x` and `y`. @since 0.1 */
CEL_API cel_status_t cel_node_set_position(cel_node_t *node, double x, double y);

/** Set `rotation`. @since 0.1 */
CEL_API cel_status_t cel_node_set_rotation(cel_node_t *node, double radians);

/** Set `scaleX` and `scaleY`. @since 0.1 */
CEL_API cel_status_t cel_node_set_scale(cel_node_t *node, double x, double y);

/** Set `width` and `height`. No matrix depends on them. @since 0.1 */
CEL_API cel_status_t cel_node_set_size(cel_node_t *node, double width, double height);

/** Set `anchorX` and `anchorY`. No matrix depends on them. @since 0.1 */
CEL_API cel_status_t cel_node_set_anchor(cel_node_t *node, double x, double y);

/** The matrix from the node's space to its parent's. @since 0.1 */
CEL_API cel_matrix_t cel_node_local_matrix(cel_node_t *node);

/** The matrix from the node's space to the world. @since 0.1 */
CEL_API cel_matrix_t cel_node_world_matrix(cel_node_t *node);

/**
 * The matrix from the node's space to a frame: @p view times its world matrix. For a node that is
 * pinned, or below one, it is exactly the same wherever the camera is.
 *
 * @since 0.2
 */
CEL_API cel_matrix_t cel_node_frame_matrix(cel_node_t *node, cel_matrix_t view);

/** @p point, in the node's space, as a world point. @since 0.1 */
CEL_API cel_point_t cel_node_to_world(cel_node_t *node, cel_point_t point);

/**
 * The world point @p point in the node's space.
 *
 * @retval CEL_ERROR_SINGULAR The world matrix has no inverse.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_from_world(cel_node_t *node, cel_point_t point, cel_point_t *local);

/** The node's origin in the world. @since 0.1 */
CEL_API cel_point_t cel_node_world_position(cel_node_t *node);

/**
 * Move @p node so that its origin is at a world point.
 *
 * @retval CEL_ERROR_SINGULAR The parent's world matrix has no inverse.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_set_world_position(cel_node_t *node, double x, double y);

/** The world matrix's rotation, which goes with cel_node_world_scale(). @since 0.1 */
CEL_API double cel_node_world_rotation(cel_node_t *node);

/** The world matrix's scales. A mirror is a negative x, unless the node flips y itself. @since 0.1
 */
CEL_API cel_point_t cel_node_world_scale(cel_node_t *node);

/**
 * Append @p child to @p parent without moving it in the world, through any flip or shear.
 *
 * It stays there whatever is posed next. Clips go on animating it and its subtree, but move it only
 * while it is under the parent that their tracks found it in.
 *
 * @retval CEL_ERROR_SINGULAR The world matrix of @p parent has no inverse.
 * @return Otherwise as cel_node_insert().
 * @since 0.1
 */
CEL_API cel_status_t cel_node_attach(cel_node_t *parent, cel_node_t *child);

/**
 * Take @p node from its parent without moving it in the world. The caller then owns it.
 *
 * @retval CEL_ERROR_ARGUMENT Its world matrix has overflowed.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_detach(cel_node_t *node);

CEL_END_DECLS

#endif
