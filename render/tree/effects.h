/* What a node's layer does, and how far it reaches. */
#ifndef CEL_TREE_EFFECTS_H
#define CEL_TREE_EFFECTS_H

#include "paint/loops/loops.h"
#include "tree/snapshot.h"

/* Whether a node can change pixels away from its own ink and its children's. */
bool cel_node_reaches_out(const cel_node_t *node);

/* Fills in the zeroed `layer`, which then holds its filters. False when `node` needs none. */
bool cel_layer_init(cel_item_layer_t *layer, const cel_node_t *node, double fade, bool is_fading,
                    cel_matrix_t effects);

/* Which part of the masked picture shows, itself or as its shadow, in `visible`. */
cel_box_t cel_layer_needs(const cel_item_layer_t *layer, cel_box_t visible);

/* Where the shadow of the layer's picture lies before it is offset. */
cel_rect_t cel_layer_shadow_area(const cel_item_layer_t *layer);

/* Whether its picture or its shadow is more than a Cairo surface can hold. */
bool cel_layer_is_too_large(const cel_item_layer_t *layer);

/* Works out the picture and bounds of a layer whose descendants are complete. */
void cel_layer_measure(cel_item_t *item, cel_box_t visible);

/* The layer's mask item, or else the end of its descendants. */
const cel_item_t *cel_layer_content_end(const cel_item_t *item);

/* The most bytes that layers take while `snapshot` is drawn, and the node that takes the most. */
double cel_layers_memory(const cel_snapshot_t *snapshot, const cel_node_t **largest);

#endif
