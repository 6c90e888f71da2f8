#include "scene/iterator.h"

#include <stdlib.h>

static bool
copy_extras(cel_node_t *copy, const cel_extras_t *extras)
{
    if (!cel_node_edit_extras(copy))
        return false;
    memcpy(copy->extras, extras, offsetof(cel_extras_t, mask));
    cel_extras_each_shared(copy->extras, cel_shared_retain);
    copy->extras->notes = extras->notes ? strdup(extras->notes) : NULL;
    return copy->extras->notes || !extras->notes;
}

/* Adds the copy of one node to `parent`, if there is one. */
static cel_node_t *
copy_node(const cel_node_t *node, cel_node_t *parent)
{
    cel_node_t *copy = malloc(sizeof *copy);

    if (!copy)
        return NULL;
    *copy = (cel_node_t){.name = node->name,
                         .content = node->content,
                         .x = node->x,
                         .y = node->y,
                         .rotation = node->rotation,
                         .scale_x = node->scale_x,
                         .scale_y = node->scale_y,
                         .z_index = node->z_index,
                         .kind = node->kind,
                         .dirty = CEL_DIRTY_LOCAL | CEL_DIRTY_WORLD,
                         .marks = node->marks & CEL_MARKS_OF_HOLDERS,
                         .smoothing = node->smoothing,
                         .active = node->active};
    cel_shared_retain(copy->name);
    cel_shared_retain(copy->content);
    if ((!node->extras || copy_extras(copy, node->extras)) &&
        (!parent || (node->is_mask ? cel_node_set_mask : cel_node_append)(parent, copy) == CEL_OK))
        return copy;
    cel_node_destroy(copy);
    return NULL;
}

/* Once the copy is whole, since adding children clears this mark. */
static void
copy_marks(cel_node_t *copy, const cel_node_t *node)
{
    cel_iterator_t twin = cel_iterator_start(copy);

    CEL_FOR_EACH_WALKED (it, (cel_node_t *)node, CEL_ORDER_WITH_MASKS) {
        twin.node->marks |= it.node->marks & CEL_MARK_AS_INCLUDED;
        cel_iterator_step(&twin, CEL_ORDER_WITH_MASKS);
    }
}

cel_node_t *
cel_node_clone(const cel_node_t *node)
{
    const cel_node_t *last = node;
    cel_node_t *root = copy_node(node, NULL), *last_copy = root;

    CEL_FOR_EACH_WALKED (it, (cel_node_t *)node, CEL_ORDER_WITH_MASKS) {
        if (!last_copy || it.node == node)
            continue;
        for (; last_copy->parent && last != it.node->parent; last = last->parent)
            last_copy = last_copy->parent;
        last = it.node;
        last_copy = copy_node(it.node, last_copy);
    }
    if (!last_copy) {
        cel_node_destroy(root);
        return NULL;
    }
    copy_marks(root, node);
    return root;
}
