/* The shadows that can be painted without a picture of what casts them. */
#ifndef CEL_TREE_SHADOW_H
#define CEL_TREE_SHADOW_H

#include "tree/walk.h"

typedef enum cel_shadow_kind {
    CEL_SHADOW_OF_PICTURE,
    CEL_SHADOW_SHARP, /* it is the drawing once more, moved and in another colour */
    CEL_SHADOW_OF_BOX /* it is the product of a blurred row and a blurred column */
} cel_shadow_kind_t;

/* For a baked layer. */
cel_shadow_kind_t cel_shadow_kind(const cel_walk_t *walk, const cel_item_t *item);

void cel_paint_sharp_shadow(cel_walk_t *walk, const cel_item_t *item);

/* The levels of that row and then of that column, to free(); NULL when out of memory. */
uint8_t *cel_box_shadow_create(const cel_item_t *item, bool avx2);
void cel_paint_box_shadow(cel_target_t *target, const cel_item_t *item, const uint8_t *levels);

#endif
