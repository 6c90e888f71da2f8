/* A layer's filters: its `blur`, then the functions of its `filter`. */
#ifndef CEL_TREE_FILTERS_H
#define CEL_TREE_FILTERS_H

#include "tree/snapshot.h"

/* Where content in `box` can show after the filters; and what content can show in `box`. */
cel_box_t cel_filters_spread(const cel_item_layer_t *layer, cel_box_t box);
cel_box_t cel_filters_need(const cel_item_layer_t *layer, cel_box_t box);

/* Filters all of the target's own image in place. False when out of memory. */
bool cel_filters_apply(const cel_item_layer_t *layer, cel_target_t *target, int jobs);

/* Whether each pixel of the result depends on that pixel alone. */
bool cel_filters_only_recolor(const cel_item_layer_t *layer);

#endif
