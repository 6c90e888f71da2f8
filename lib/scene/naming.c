#include "scene/naming.h"

#include "base/buffer.h"
#include "base/sort.h"
#include "base/text.h"
#include "scene/iterator.h"

#include <stdlib.h>

#define MASK_STEP "[mask]"

/* Up to this many children, a search is quicker than an index. */
enum {
    FEW_CHILDREN = 16
};

/* A parent's children in list order, then again by name. */
typedef struct family {
    size_t count;
    cel_node_t *children[];
} family_t;

static int
compare_names(const void *first, const void *second)
{
    return strcmp(cel_node_name(*(cel_node_t *const *)first),
                  cel_node_name(*(cel_node_t *const *)second));
}

/* NULL when a plain search will do, or must for want of memory. */
static const family_t *
family_of(cel_finder_t *finder, const cel_node_t *parent)
{
    size_t count = parent->child_count;
    uintptr_t key = (uintptr_t)parent;

    if (!finder || count <= FEW_CHILDREN)
        return NULL;
    family_t *family = cel_map_get(&finder->families, &key, sizeof key);
    if (family)
        return family;
    family = malloc(sizeof *family + 2 * count * sizeof(cel_node_t *));
    if (!family || !cel_map_put(&finder->families, &key, sizeof key, family)) {
        free(family);
        return NULL;
    }
    family->count = 0;
    CEL_FOR_EACH_CHILD (child, parent)
        family->children[family->count++] = child;
    memcpy(family->children + count, family->children, count * sizeof(cel_node_t *));
    cel_sort(family->children + count, count, sizeof(cel_node_t *), compare_names);
    return family;
}

void
cel_finder_finish(cel_finder_t *finder)
{
    cel_map_finish(&finder->families, free);
}

/* How many children have `name`, counting no further than 2; `found` is one of them. */
static int
count_named(cel_finder_t *finder, const cel_node_t *parent, const char *name, cel_node_t **found)
{
    const family_t *family = family_of(finder, parent);
    int count = 0;

    if (!family) {
        for (cel_node_t *child = parent->first_child; child && count < 2; child = child->next) {
            if (strcmp(cel_node_name(child), name) == 0) {
                *found = child;
                count++;
            }
        }
        return count;
    }
    cel_node_t *const *sorted = family->children + family->count;
    size_t low = 0, high = family->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(cel_node_name(sorted[middle]), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < family->count && count < 2 && strcmp(cel_node_name(sorted[low]), name) == 0;
         count++)
        *found = sorted[low++];
    return count;
}

static cel_node_t *
child_at(cel_finder_t *finder, const cel_node_t *parent, size_t index)
{
    const family_t *family = family_of(finder, parent);
    cel_node_t *child = parent->first_child;

    if (index >= parent->child_count)
        return NULL;
    if (family)
        return family->children[index];
    while (index-- > 0)
        child = child->next;
    return child;
}

static cel_status_t
report_missing(const cel_node_t *parent, const char *name, cel_error_t *error)
{
    cel_suggestion_t suggestion = {.typed = name};

    CEL_FOR_EACH_CHILD (child, parent)
        if (error && *cel_node_name(child))
            cel_suggestion_offer(&suggestion, child->name);
    if (!suggestion.best)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "no child is called \"%s\"", name);
    return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "no child is called \"%s\"; the nearest is \"%s\"",
                    name, suggestion.best);
}

/* Follows the step at `*cursor` from `*node`. `name` has room for the step. */
static cel_status_t
take_step(cel_finder_t *finder, const char **cursor, char *name, cel_node_t **node,
          cel_error_t *error)
{
    const cel_node_t *parent = *node;
    const char *at = *cursor;
    size_t length = 0;

    for (; *at && *at != '/' && *at != '['; at++) {
        at += *at == '\\' && at[1] && strchr("/[\\", at[1]);
        name[length++] = *at;
    }
    name[length] = '\0';
    *cursor = at + strcspn(at, "/");
    if (*at != '[') {
        int count = count_named(finder, parent, name, node);
        if (count > 1)
            return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                            "several children are called \"%s\"; add an index, as in \"%s[%zu]\"",
                            name, name, cel_node_index(*node));
        return count ? CEL_OK : report_missing(parent, name, error);
    }
    size_t digits = strspn(at + 1, "0123456789"), size = (size_t)(*cursor - at);
    if (size == strlen(MASK_STEP) && length == 0 && strncmp(at, MASK_STEP, size) == 0)
        *node = cel_node_mask(parent);
    else
        *node = digits > 0 && size == digits + 2 && at[digits + 1] == ']'
                    ? child_at(finder, parent, strtoull(at + 1, NULL, 10))
                    : NULL;
    if (!*node || (length > 0 && strcmp(cel_node_name(*node), name) != 0))
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "nothing is at \"%s%.*s\"", name, (int)size,
                        at);
    return CEL_OK;
}

cel_status_t
cel_finder_find(cel_finder_t *finder, cel_node_t *root, const char *path, cel_node_t **node,
                cel_error_t *error)
{
    /* With any likely path, a search cannot fail for want of memory. */
    char room[4096], *name = strlen(path) < sizeof room ? room : strdup(path);
    cel_status_t status = name ? CEL_OK : cel_out_of_memory(error);

    for (const char *cursor = path; status == CEL_OK && *cursor;) {
        if (*cursor == '/')
            cursor++;
        else
            status = take_step(finder, &cursor, name, &root, error);
    }
    if (name != room)
        free(name);
    if (status == CEL_ERROR_NOT_FOUND)
        cel_error_prefix(error, "no node \"%s\"", path);
    *node = status == CEL_OK ? root : NULL;
    return status;
}

cel_node_t *
cel_node_find(cel_node_t *root, const char *path, cel_error_t *error)
{
    cel_finder_find(NULL, root, path, &root, error);
    return root;
}

cel_node_t *
cel_node_find_name(cel_node_t *root, const char *name)
{
    CEL_FOR_EACH_IN_SUBTREE (it, root)
        if (strcmp(cel_node_name(it.node), name) == 0)
            return it.node;
    return NULL;
}

static void
add_step(cel_finder_t *finder, cel_buffer_t *path, const cel_node_t *node, size_t index)
{
    const char *name = cel_node_name(node);
    cel_node_t *namesake;

    if (path->size > 0)
        cel_buffer_text(path, "/");
    if (node->is_mask) {
        cel_buffer_text(path, MASK_STEP);
        return;
    }
    for (const char *at = name; *at; at++) {
        if (strchr("/[\\", *at))
            cel_buffer_text(path, "\\");
        cel_buffer_add(path, at, 1);
    }
    if (!*name || count_named(finder, node->parent, name, &namesake) > 1)
        cel_buffer_printf(path, "[%zu]", index);
}

char *
cel_node_path_below(const cel_node_t *top, const cel_node_t *node)
{
    CEL_ARRAY(const cel_node_t *) lineage = {0};
    cel_buffer_t path = {0};

    for (; node != top && node->parent && !path.failed; node = node->parent)
        path.failed = !CEL_PUSH(lineage, node);
    while (lineage.count > 0) {
        node = lineage.items[--lineage.count];
        add_step(NULL, &path, node, cel_node_index(node));
    }
    free(lineage.items);
    return cel_buffer_take_text(&path);
}

char *
cel_node_path(const cel_node_t *node)
{
    return cel_node_path_below(NULL, node);
}

typedef struct level {
    const cel_node_t *node;
    size_t path_size, next_index;
} level_t;

cel_status_t
cel_node_visit_paths(cel_node_t *root, cel_path_visitor_t visit, void *data)
{
    CEL_ARRAY(level_t) levels = {0};
    cel_finder_t finder = {0};
    cel_buffer_t path = {0};
    cel_status_t status = CEL_OK;

    cel_buffer_text(&path, "");
    CEL_FOR_EACH_WALKED (it, root, CEL_ORDER_WITH_MASKS) {
        while (levels.count > 1 && levels.items[levels.count - 1].node != it.node->parent)
            levels.count--;
        if (levels.count > 0) {
            level_t *parent = &levels.items[levels.count - 1];
            cel_buffer_truncate(&path, parent->path_size);
            add_step(&finder, &path, it.node, parent->next_index++);
        }
        status = !path.failed && CEL_PUSH(levels, (level_t){it.node, path.size, 0})
                     ? visit(data, it.node, path.data)
                     : CEL_ERROR_MEMORY;
        if (status != CEL_OK)
            break;
    }
    cel_buffer_finish(&path);
    cel_finder_finish(&finder);
    free(levels.items);
    return status;
}
