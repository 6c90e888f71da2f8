#include "scene/include.h"

#include "scene/iterator.h"
#include "scene/naming.h"

#include <stdlib.h>

static bool
is_as_included(const cel_node_t *node)
{
    return node && node->marks & CEL_MARK_AS_INCLUDED;
}

bool
cel_include_is_intact(const cel_node_t *node)
{
    return node->kind == CEL_KIND_SCENE && cel_include_of(node->content)->file &&
           is_as_included(node->first_child);
}

cel_node_t *
cel_include_around(const cel_node_t *node)
{
    cel_node_t *include = NULL;

    for (; is_as_included(node) && node->parent; node = node->parent)
        if (node->parent->first_child == node && cel_include_is_intact(node->parent))
            include = node->parent;
    return include;
}

void
cel_include_accept(cel_node_t *include, cel_node_t *node)
{
    CEL_FOR_EACH_WALKED (it, node, CEL_ORDER_WITH_MASKS) {
        it.skip = is_as_included(it.node);
        it.node->marks |= CEL_MARK_AS_INCLUDED;
    }
    for (; node != include; node = node->parent)
        node->marks |= CEL_MARK_AS_INCLUDED;
}

const char *
cel_include_path(const cel_node_t *include, const cel_node_t *node)
{
    char *path = cel_node_path_below(include->first_child, node);
    const char *shared = path ? cel_shared_text(path) : NULL;

    free(path);
    return shared;
}

static void
release_change(const cel_change_t *change)
{
    cel_shared_release(change->path);
    cel_slot_release(change->property, &change->value);
}

static void
finish_changes(void *block)
{
    cel_change_list_t *list = block;

    for (size_t i = 0; i < list->count; i++)
        release_change(&list->items[i]);
    free(list->items);
}

/* There is room. */
static void
append(cel_change_list_t *list, cel_change_t change)
{
    cel_shared_retain(change.path);
    cel_slot_retain(change.property, &change.value);
    list->items[list->count++] = change;
}

/* A list with one owner and room for one more, or NULL. */
static cel_change_list_t *
edit_changes(cel_include_t *include)
{
    cel_change_list_t *old = include->changes;

    if (old && cel_shared_is_sole(old))
        return CEL_RESERVE(*old, 1) ? old : NULL;
    cel_change_list_t *list = cel_shared_create(sizeof *list, finish_changes);
    if (!list || !CEL_RESERVE(*list, old ? old->count + 1 : 1)) {
        cel_shared_release(list);
        return NULL;
    }
    for (size_t i = 0; old && i < old->count; i++)
        append(list, old->items[i]);
    cel_shared_release(old);
    return include->changes = list;
}

/* A name changes what paths mean, and a matrix what the keys that it stands for do. */
static bool
bears_on_others(const cel_property_t *property)
{
    return strcmp(property->name, "name") == 0 || strcmp(property->name, "matrix") == 0;
}

/* So that a program may assign to one property for ever. */
static void
drop_superseded(cel_change_list_t *list, cel_change_t change)
{
    const size_t reach = 4096;
    size_t oldest = list->count > reach ? list->count - reach : 0;

    for (size_t i = list->count; i-- > oldest && !bears_on_others(list->items[i].property);) {
        cel_change_t *earlier = &list->items[i];
        if (earlier->property == change.property && strcmp(earlier->path, change.path) == 0) {
            release_change(earlier);
            memmove(earlier, earlier + 1, (--list->count - i) * sizeof *earlier);
            return;
        }
    }
}

bool
cel_include_add_change(cel_node_t *include, cel_change_t change)
{
    cel_content_t *content = cel_node_edit_content(include);
    cel_change_list_t *list = content ? edit_changes(cel_include_edit(content)) : NULL;

    if (!list)
        return false;
    drop_superseded(list, change);
    append(list, change);
    return true;
}
