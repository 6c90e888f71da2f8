#ifndef CEL_SCENE_ITERATOR_H
#define CEL_SCENE_ITERATOR_H

#include "scene/node.h"

typedef enum cel_order {
    CEL_ORDER_LISTED,
    CEL_ORDER_WITH_MASKS, /* as listed, with a node's mask after its children */
    CEL_ORDER_DRAWN,      /* by zIndex */
} cel_order_t;

void cel_iterator_step(cel_iterator_t *iterator, cel_order_t order);

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define CEL_FOR_EACH_WALKED(it, root, order)                                                       \
    for (cel_iterator_t it = cel_iterator_start(root); it.node; cel_iterator_step(&it, order))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The first child to be drawn; the others follow through `next_drawn`. */
cel_node_t *cel_node_first_drawn(cel_node_t *node);

#endif
