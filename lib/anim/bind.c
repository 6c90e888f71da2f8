/* Which node each track moves. */
#include "anim/clip.h"

#include "scene/iterator.h"

void
cel_binder_finish(cel_binder_t *binder)
{
    cel_finder_finish(&binder->finder);
    cel_map_finish(&binder->present, NULL);
}

cel_status_t
cel_binder_check(cel_binder_t *binder, cel_weak_node_t *weak, cel_error_t *error)
{
    if (!binder->has_present) {
        CEL_FOR_EACH_WALKED (it, binder->root, CEL_ORDER_WITH_MASKS) {
            const uintptr_t key[] = {(uintptr_t)it.node, it.node->serial};
            if (it.node->serial && !cel_map_put(&binder->present, key, sizeof key, it.node))
                return cel_out_of_memory(error);
        }
        binder->has_present = true;
    }
    const uintptr_t key[] = {(uintptr_t)weak->node, weak->serial};
    weak->node = cel_map_get(&binder->present, key, sizeof key);
    return CEL_OK;
}

/* Has changes to the tree at or above `node` noticed. */
static void
watch(cel_node_t *node)
{
    for (; node; node = node->parent)
        node->marks |= CEL_MARK_ON_TRACK_PATH;
}

/* Whether a child was carried away from a node on the way down `path`. It may come back there. */
static bool
passes_lost_part(cel_binder_t *binder, char *path)
{
    cel_node_t *deepest = binder->root, *node;
    bool found = true;

    for (char *end = path; *end && found; end++) {
        if (*end == '\\' && end[1]) {
            end++;
        } else if (*end == '/') {
            *end = '\0';
            found = cel_finder_find(&binder->finder, binder->root, path, &node, NULL) == CEL_OK;
            deepest = found ? node : deepest;
            *end = '/';
        }
    }
    watch(deepest);
    while (deepest && !(deepest->marks & CEL_MARK_LOST_A_PART))
        deepest = deepest->parent;
    return deepest != NULL;
}

/* A track goes with a part that is carried off, but places it only under its old parent. */
static cel_status_t
follow_part(cel_track_t *track, cel_binder_t *binder, cel_error_t *error)
{
    cel_weak_node_t part = track->found;

    CEL_TRY(cel_binder_check(binder, &part, error));
    if (part.node && (!cel_track_places(track) ||
                      (part.node->parent && part.node->parent->serial == track->parent_serial)))
        track->node = part.node;
    return CEL_OK;
}

static cel_status_t
find_node(cel_track_t *track, cel_binder_t *binder, cel_error_t *error)
{
    cel_node_t *node = NULL;
    cel_error_t missing;
    cel_status_t status =
        cel_finder_find(&binder->finder, binder->root, track->path, &node, &missing);
    /* When a part leaves, the indices of its siblings shift. */
    bool is_in_doubt =
        status == CEL_ERROR_NOT_FOUND || (track->found.node && strchr(track->path, '['));

    if (is_in_doubt && passes_lost_part(binder, track->path))
        return follow_part(track, binder, error);
    if (status != CEL_OK)
        return CEL_FAIL(error, status, "%s", missing.message);
    track->node = node;
    track->found = (cel_weak_node_t){node, cel_node_serial(node)};
    track->parent_serial = node->parent ? cel_node_serial(node->parent) : 0;
    return CEL_OK;
}

cel_status_t
cel_track_bind(cel_track_t *track, cel_binder_t *binder, cel_error_t *error)
{
    track->node = NULL;
    CEL_TRY(find_node(track, binder, error));
    cel_node_t *node = track->node;
    if (!node)
        return CEL_OK;
    if (!cel_property_applies(track->property, node->kind))
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "node \"%s\" is of type \"%s\", which has no \"%s\"", track->path,
                        cel_kind_name(node->kind), track->property->name);
    if (track->property->flags & CEL_PROPERTY_PLACES && cel_node_extras(node)->matrix)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "node \"%s\" has a \"matrix\", so its \"%s\" cannot be animated",
                        track->path, track->property->name);
    watch(node);
    return CEL_OK;
}
