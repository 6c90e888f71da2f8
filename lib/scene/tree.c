/* Parents, children and masks. */
#include "scene/node.h"

#include <stdlib.h>

void
cel_node_touch(cel_node_t *node)
{
    for (; node && (node->extent_stamp || node->marks & CEL_MARK_AS_INCLUDED);
         node = node->parent) {
        cel_child_index_t *index =
            node->parent && !node->is_mask ? cel_node_extras(node->parent)->child_index : NULL;
        if (index)
            index->stale_batches[node->rank / CEL_BATCH_SIZE] = true;
        node->extent_stamp = 0;
        node->marks &= (uint8_t)~CEL_MARK_AS_INCLUDED;
    }
}

void
cel_node_touch_paths(cel_node_t *parent)
{
    for (; parent && parent->marks & CEL_MARK_ON_TRACK_PATH; parent = parent->parent)
        parent->marks &= (uint8_t)~CEL_MARK_ON_TRACK_PATH;
}

void
cel_node_mark_holders(cel_node_t *node, unsigned marks)
{
    for (; node && (node->marks & marks) != marks; node = node->parent)
        node->marks |= (uint8_t)marks;
}

void
cel_node_dirty_order(cel_node_t *parent)
{
    parent->dirty |= CEL_DIRTY_ORDER;
    if (parent->extras) {
        free(parent->extras->child_index);
        parent->extras->child_index = NULL;
    }
}

static void
note_new_family(cel_node_t *parent, cel_node_t *child)
{
    cel_node_dirty_order(parent);
    cel_node_touch(parent);
    cel_node_touch_paths(parent);
    cel_node_dirty(child, 0);
    /* Another child may now be the included root, which the anchor moves. */
    if (parent->kind == CEL_KIND_SCENE && cel_content_is_anchored(parent->content))
        cel_node_dirty(parent, 0);
}

static void
unlink_child(cel_node_t *parent, cel_node_t *child)
{
    (child->next ? child->next : parent->first_child)->previous = child->previous;
    if (child == parent->first_child)
        parent->first_child = child->next;
    else
        child->previous->next = child->next;
    child->next = child->previous = NULL;
    parent->child_count--;
}

static void
link_child(cel_node_t *parent, cel_node_t *child, cel_node_t *sibling)
{
    cel_node_t *first = parent->first_child, *after = sibling ? sibling : first;

    child->next = sibling;
    child->previous = after ? after->previous : child;
    if (after)
        after->previous = child;
    if (sibling == first)
        parent->first_child = child;
    else
        child->previous->next = child;
    parent->child_count++;
}

void
cel_node_remove(cel_node_t *node)
{
    cel_node_t *parent = node->parent;

    if (!parent)
        return;
    if (node->is_mask)
        parent->extras->mask = NULL;
    else
        unlink_child(parent, node);
    node->parent = NULL;
    node->is_mask = false;
    note_new_family(parent, node);
}

cel_status_t
cel_node_check_adoption(const cel_node_t *parent, const cel_node_t *child)
{
    /* Not climbing for a leaf keeps the building of a deep chain linear. */
    bool is_leaf = !child->first_child && !cel_node_mask(child);

    for (; parent; parent = is_leaf ? NULL : parent->parent)
        if (parent == child)
            return CEL_ERROR_CYCLE;
    return child->is_scene_root ? CEL_ERROR_ARGUMENT : CEL_OK;
}

cel_status_t
cel_node_insert(cel_node_t *parent, cel_node_t *child, cel_node_t *sibling)
{
    CEL_TRY(cel_node_check_adoption(parent, child));
    if (sibling && (sibling->parent != parent || sibling->is_mask))
        return CEL_ERROR_ARGUMENT;
    if (sibling == child)
        return CEL_OK;
    cel_node_remove(child);
    link_child(parent, child, sibling);
    child->parent = parent;
    note_new_family(parent, child);
    cel_node_mark_holders(parent, child->marks & CEL_MARKS_OF_HOLDERS);
    return CEL_OK;
}

cel_status_t
cel_node_append(cel_node_t *parent, cel_node_t *child)
{
    return cel_node_insert(parent, child, NULL);
}

cel_node_t *
cel_node_add(cel_node_t *parent, cel_kind_t kind, const char *name)
{
    cel_node_t *node = parent ? cel_node_create(kind, name) : NULL;

    if (node)
        cel_node_append(parent, node);
    return node;
}

cel_status_t
cel_node_set_mask(cel_node_t *node, cel_node_t *mask)
{
    if (mask) {
        CEL_TRY(cel_node_check_adoption(node, mask));
        if (!cel_node_edit_extras(node))
            return CEL_ERROR_MEMORY;
        cel_node_remove(mask);
    }
    cel_node_destroy(cel_node_mask(node));
    if (mask) {
        node->extras->mask = mask;
        mask->parent = node;
        mask->is_mask = true;
        note_new_family(node, mask);
        cel_node_mark_holders(node, mask->marks & CEL_MARKS_OF_HOLDERS);
    }
    return CEL_OK;
}

cel_node_t *
cel_node_mask(const cel_node_t *node)
{
    return node->extras ? node->extras->mask : NULL;
}

cel_node_t *
cel_node_parent(const cel_node_t *node)
{
    return node->parent;
}

cel_node_t *
cel_node_first_child(const cel_node_t *node)
{
    return node->first_child;
}

cel_node_t *
cel_node_next_sibling(const cel_node_t *node)
{
    return node->next;
}

size_t
cel_node_child_count(const cel_node_t *node)
{
    return node->child_count;
}

size_t
cel_node_index(const cel_node_t *node)
{
    size_t index = 0;

    if (node->parent && !node->is_mask)
        for (const cel_node_t *each = node->parent->first_child; each != node; each = each->next)
            index++;
    return index;
}
