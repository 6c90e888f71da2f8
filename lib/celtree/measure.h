/* How large nodes are, and which one is at a point. */
#ifndef CELTREE_MEASURE_H
#define CELTREE_MEASURE_H

#include <celtree/geom.h>
#include <celtree/node.h>

CEL_BEGIN_DECLS

/**
 * Answers what takes pixels or fonts to know; cel_renderer_measurer() gives one. Any function may
 * be NULL, and so may the measurer: then only explicit sizes count.
 */
typedef struct cel_measurer {
    size_t size;
    void *data;
    /** A sprite's untrimmed source size. */
    cel_status_t (*image_size)(void *data, const cel_node_t *node, cel_point_t *size,
                               cel_error_t *error);
    /** The box around a text node's glyphs, in its space, without their stroke. */
    cel_status_t (*text_extents)(void *data, const cel_node_t *node, cel_box_t *extents,
                                 cel_error_t *error);
    /** Whether a sprite shows at @p point, which is in its space and inside its content box. */
    cel_status_t (*contains)(void *data, const cel_node_t *node, cel_point_t point, bool *inside,
                             cel_error_t *error);
    /** Stores the pivot that a sprite takes from its frame, if it takes one. @since 0.2 */
    cel_status_t (*image_pivot)(void *data, const cel_node_t *node, cel_point_t *pivot,
                                cel_error_t *error);
} cel_measurer_t;

/** A measurer with no functions, to fill in. @since 0.1 */
static inline cel_measurer_t
cel_measurer_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_measurer_t);
}

/**
 * The content box in the node's space: its size, placed by its anchor.
 *
 * @return The measurer's failure, if any; so do the other functions here.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_content_box(const cel_node_t *node, const cel_measurer_t *measurer,
                                          cel_box_t *box, cel_error_t *error);

/**
 * The box around what @p node itself draws, strokes included, once @p matrix is applied; empty if
 * it draws nothing. Pass the identity for local bounds. Clips and layers play no part.
 *
 * @since 0.1
 */
CEL_API cel_status_t cel_node_bounds(const cel_node_t *node, cel_matrix_t matrix,
                                     const cel_measurer_t *measurer, cel_box_t *bounds,
                                     cel_error_t *error);

/** The world bounds of @p node and its descendants, as far as they are active. @since 0.1 */
CEL_API cel_status_t cel_node_world_bounds(cel_node_t *node, const cel_measurer_t *measurer,
                                           cel_box_t *bounds, cel_error_t *error);

/**
 * Find the topmost active node under @p root whose shape holds the world point @p point inside
 * every clip above it. Masks and opacity play no part.
 *
 * @param picked Receives the node, or NULL for none.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_pick(cel_node_t *root, cel_point_t point,
                                   const cel_measurer_t *measurer, cel_node_t **picked,
                                   cel_error_t *error);

CEL_END_DECLS

#endif
