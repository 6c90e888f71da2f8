#include "scene/iterator.h"

/* Ties go to `earlier`, which keeps the sort stable. */
static cel_node_t *
merge(cel_node_t *earlier, cel_node_t *later)
{
    cel_node_t *first = NULL, **end = &first;

    while (earlier && later) {
        cel_node_t **lowest = later->z_index < earlier->z_index ? &later : &earlier;
        *end = *lowest;
        end = &(*lowest)->next_drawn;
        *lowest = *end;
    }
    *end = earlier ? earlier : later;
    return first;
}

/* Merges the runs that are already in order, so the usual single run costs one pass. */
static cel_node_t *
sort_by_z_index(cel_node_t *child)
{
    cel_node_t *merged[33] = {0}, *sorted = NULL;

    while (child) {
        cel_node_t *run = child;
        size_t level = 0;
        for (; child->next && child->next->z_index >= child->z_index; child = child->next)
            child->next_drawn = child->next;
        child->next_drawn = NULL;
        child = child->next;
        for (; merged[level]; level++) {
            run = merge(merged[level], run);
            merged[level] = NULL;
        }
        merged[level] = run;
    }
    for (size_t level = 0; level < CEL_COUNT(merged); level++)
        sorted = merge(merged[level], sorted);
    return sorted;
}

cel_node_t *
cel_node_first_drawn(cel_node_t *node)
{
    if (node->dirty & CEL_DIRTY_ORDER) {
        node->first_drawn = sort_by_z_index(node->first_child);
        node->dirty &= (uint8_t)~CEL_DIRTY_ORDER;
    }
    return node->first_drawn;
}

static cel_node_t *
first_below(cel_node_t *node, cel_order_t order)
{
    if (order == CEL_ORDER_DRAWN)
        return cel_node_first_drawn(node);
    return node->first_child || order == CEL_ORDER_LISTED ? node->first_child : cel_node_mask(node);
}

static cel_node_t *
next_beside(const cel_node_t *node, cel_order_t order)
{
    if (order == CEL_ORDER_DRAWN)
        return node->next_drawn;
    return node->next || order == CEL_ORDER_LISTED || node->is_mask ? node->next
                                                                    : cel_node_mask(node->parent);
}

void
cel_iterator_step(cel_iterator_t *iterator, cel_order_t order)
{
    cel_node_t *node = iterator->node;
    cel_node_t *next = node && !iterator->skip ? first_below(node, order) : NULL;

    for (; !next && node && node != iterator->root; node = node->parent)
        next = next_beside(node, order);
    iterator->node = next;
    iterator->skip = false;
}

cel_iterator_t
cel_iterator_start(cel_node_t *root)
{
    return (cel_iterator_t){root, root, false};
}

void
cel_iterator_next(cel_iterator_t *iterator)
{
    cel_iterator_step(iterator, CEL_ORDER_LISTED);
}
