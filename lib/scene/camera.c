#include <celtree/camera.h>

#include "scene/node.h"

static bool
is_included_root(const cel_node_t *node)
{
    return node->parent && node->parent->kind == CEL_KIND_SCENE &&
           node->parent->first_child == node;
}

static cel_node_t *
first_camera(cel_node_t *root, const char *name)
{
    CEL_FOR_EACH_IN_SUBTREE (it, root) {
        it.skip = !(it.node->marks & CEL_MARK_MAY_HOLD_CAMERA) ||
                  (!name && (!it.node->active || is_included_root(it.node)));
        if (!it.skip && it.node->kind == CEL_KIND_CAMERA &&
            (!name || strcmp(cel_node_name(it.node), name) == 0))
            return it.node;
    }
    return NULL;
}

cel_status_t
cel_camera_find(cel_node_t *root, const char *name, cel_node_t **camera, cel_error_t *error)
{
    cel_node_t *found = name ? cel_node_find(root, name, NULL) : NULL;

    if (!found || found->kind != CEL_KIND_CAMERA)
        found = first_camera(root, name);
    if (!found && name)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "no camera has the name or path \"%s\"", name);
    *camera = found;
    return CEL_OK;
}
