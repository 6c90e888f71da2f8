/* A node's life, and its blocks of properties. */
#include "scene/node.h"

#include "base/map.h"
#include "base/text.h"

#include <stdlib.h>

const cel_node_t *
cel_node_default(void)
{
    static const cel_node_t node = {.scale_x = 1,
                                    .scale_y = 1,
                                    .linear = {1, 0, 0, 1},
                                    .dirty = CEL_DIRTY_WORLD,
                                    .active = true};

    return &node;
}

cel_content_t *
cel_node_edit_content(cel_node_t *node)
{
    if (node->content && cel_shared_is_sole(node->content))
        return node->content;
    cel_content_t *copy = cel_content_create(node->kind, node->content);
    if (!copy)
        return NULL;
    cel_shared_release(node->content);
    node->content = copy;
    return copy;
}

cel_extras_t *
cel_node_edit_extras(cel_node_t *node)
{
    if (!node->extras) {
        node->extras = malloc(sizeof *node->extras);
        if (node->extras)
            *node->extras = *cel_extras_default();
    }
    return node->extras;
}

static void
free_node(cel_node_t *node)
{
    cel_extras_t *extras = node->extras;

    if (extras) {
        if (extras->release_user_data)
            extras->release_user_data(extras->user_data);
        cel_extras_each_shared(extras, cel_shared_release);
        cel_shared_release(extras->player);
        free(extras->child_index);
        free(extras->notes);
        free(extras);
    }
    cel_shared_release(node->content);
    cel_shared_release(node->name);
    free(node);
}

cel_node_t *
cel_node_create(cel_kind_t kind, const char *name)
{
    if (!*cel_kind_name(kind) || (name && !cel_is_utf8(name)))
        return NULL;
    cel_node_t *node = malloc(sizeof *node);
    if (!node)
        return NULL;
    *node = *cel_node_default();
    node->kind = (uint8_t)kind;
    node->marks = kind == CEL_KIND_CAMERA  ? CEL_MARK_MAY_HOLD_CAMERA
                  : kind == CEL_KIND_SCENE ? CEL_MARK_MAY_HOLD_INCLUDE
                                           : 0;
    node->name = name ? cel_shared_text(name) : NULL;
    if ((name && !node->name) || (kind != CEL_KIND_GROUP && !cel_node_edit_content(node))) {
        free_node(node);
        return NULL;
    }
    return node;
}

void
cel_node_destroy(cel_node_t *node)
{
    if (!node || node->is_scene_root)
        return;
    cel_node_remove(node);
    while (node) {
        cel_node_t *below = node->first_child, *parent = node->parent;
        if (below) {
            node->first_child = below->next;
        } else if (node->extras && node->extras->mask) {
            below = node->extras->mask;
            node->extras->mask = NULL;
        } else {
            free_node(node);
        }
        node = below ? below : parent;
    }
}

uint32_t
cel_node_serial(cel_node_t *node)
{
    if (!node->serial)
        node->serial = (uint32_t)cel_fresh_identity(node) | 1;
    return node->serial;
}

cel_kind_t
cel_node_kind(const cel_node_t *node)
{
    return node->kind;
}

const char *
cel_node_name(const cel_node_t *node)
{
    return node->name ? node->name : "";
}

cel_status_t
cel_node_set_user_data(cel_node_t *node, void *data, void (*release)(void *data))
{
    cel_extras_t *extras = cel_node_edit_extras(node);

    if (!extras)
        return CEL_ERROR_MEMORY;
    if (extras->release_user_data && extras->user_data != data)
        extras->release_user_data(extras->user_data);
    extras->user_data = data;
    extras->release_user_data = release;
    return CEL_OK;
}

void *
cel_node_user_data(const cel_node_t *node)
{
    return cel_node_extras(node)->user_data;
}
