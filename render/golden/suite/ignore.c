/* The regions that a shot's comparison leaves out. */
#include "golden/suite/drawn-shot.h"

#include <celtree/celtree.h>

#include "geom/box.h"

typedef struct search {
    cel_drawn_shot_t *drawn;
    const char *path;
    cel_matrix_t view;
    const cel_measurer_t *measurer;
} search_t;

static cel_status_t
find_ink(const search_t *search, cel_node_t *node, cel_rect_t *ink, cel_error_t *error)
{
    cel_drawn_shot_t *drawn = search->drawn;
    cel_render_options_t subtree = drawn->render;

    subtree.node = node;
    *ink = (cel_rect_t){0};
    return cel_node_get(node, "active").as.flag
               ? cel_render_ink(drawn->renderer, drawn->scene, &subtree, ink, error)
               : CEL_OK;
}

static cel_status_t
add_box(const search_t *search, cel_rect_t box, cel_error_t *error)
{
    cel_drawn_shot_t *drawn = search->drawn;

    return CEL_PUSH(drawn->ignored_nodes, (cel_ignored_t){search->path, box})
               ? CEL_OK
               : cel_out_of_memory(error);
}

static bool
has_effects(const cel_node_t *node)
{
    static const char *const lengths[] = {"blur", "shadow.blur", "shadow.offsetX",
                                          "shadow.offsetY"};

    for (size_t i = 0; i < CEL_COUNT(lengths); i++) {
        cel_value_t value = cel_node_get(node, lengths[i]);
        if (value.kind == CEL_VALUE_NUMBER && value.as.number != 0)
            return true;
    }
    return false;
}

/* The box of what the node draws by itself. */
static cel_status_t
find_own_box(const search_t *search, cel_node_t *node, cel_rect_t *own, cel_error_t *error)
{
    cel_matrix_t matrix = cel_node_frame_matrix(node, search->view);
    cel_box_t box = CEL_BOX_EMPTY;

    if (cel_node_kind(node) != CEL_KIND_GROUP && cel_node_kind(node) != CEL_KIND_SCENE)
        CEL_TRY(cel_node_bounds(node, matrix, search->measurer, &box, error));
    /* Smoothing and snapping can touch the next pixel. */
    *own = cel_box_is_empty(box) ? (cel_rect_t){0} : cel_box_pixels(cel_box_grow(box, 1));
    return CEL_OK;
}

/* How far a node's blur and shadow take its `ink` past that of its parts, of which it has `own`.
 */
static cel_status_t
find_spread(const search_t *search, cel_node_t *node, cel_rect_t own, cel_rect_t ink,
            double *spread, cel_error_t *error)
{
    cel_rect_t parts = own, part;

    CEL_FOR_EACH_CHILD (child, node) {
        CEL_TRY(find_ink(search, child, &part, error));
        parts = cel_rect_union(parts, part);
    }
    cel_box_t inner = cel_rect_box(parts), outer = cel_rect_box(ink);
    *spread = 1 + cel_max(cel_max(inner.left - outer.left, outer.right - inner.right),
                          cel_max(inner.top - outer.top, outer.bottom - inner.bottom));
    return CEL_OK;
}

static cel_rect_t
widen(cel_rect_t rect, double spread, cel_rect_t limit)
{
    return cel_rect_is_empty(rect)
               ? rect
               : cel_rect_intersect(cel_box_pixels(cel_box_grow(cel_rect_box(rect), spread)),
                                    limit);
}

/* `spread` is that of the effects above `node`, and nothing of it is drawn outside `limit`. */
static cel_status_t
add_boxes(const search_t *search, cel_node_t *node, double spread, cel_rect_t limit,
          cel_error_t *error)
{
    bool is_cut = cel_node_mask(node) || cel_node_get(node, "clip").kind == CEL_VALUE_TEXT;
    cel_rect_t ink, own;
    double further = 0;

    CEL_TRY(find_ink(search, node, &ink, error));
    limit = widen(ink, spread, limit);
    if (cel_rect_is_empty(limit))
        return CEL_OK;
    /* The reach of effects cannot be told from ink that was cut first. */
    if (!cel_node_first_child(node) || (is_cut && has_effects(node)))
        return add_box(search, limit, error);
    CEL_TRY(find_own_box(search, node, &own, error));
    if (has_effects(node))
        CEL_TRY(find_spread(search, node, own, ink, &further, error));
    spread += cel_max(further, 0);
    if (!cel_rect_is_empty(own))
        CEL_TRY(add_box(search, widen(own, spread, limit), error));
    CEL_FOR_EACH_CHILD (child, node)
        CEL_TRY(add_boxes(search, child, spread, limit, error));
    return CEL_OK;
}

static bool
ignores_node(const cel_drawn_shot_t *drawn, const char *path)
{
    for (size_t i = 0; i < drawn->ignored_nodes.count; i++)
        if (strcmp(drawn->ignored_nodes.items[i].path, path) == 0)
            return true;
    return false;
}

static cel_status_t
ignore_node(cel_drawn_shot_t *drawn, const char *path, cel_error_t *error)
{
    search_t search = {.drawn = drawn,
                       .path = path,
                       .measurer = cel_renderer_measurer(drawn->renderer, drawn->scene)};
    cel_rect_t reach = cel_box_pixels(cel_box_grow((cel_box_t){0}, CEL_MANIFEST_REACH));
    cel_node_t *node = cel_node_find(cel_scene_root(drawn->scene), path, error);
    size_t count = drawn->ignored_nodes.count;

    if (!node) {
        cel_error_prefix(error, "%s: test: ignore", drawn->subject.source->path);
        return CEL_ERROR_NOT_FOUND;
    }
    if (ignores_node(drawn, path))
        return CEL_OK;
    CEL_TRY(cel_render_view(drawn->scene, &drawn->render, &search.view, error));
    CEL_TRY(add_boxes(&search, node, 0, reach, error));
    /* One that draws nothing now is still ignored where it was. */
    return drawn->ignored_nodes.count > count ? CEL_OK : add_box(&search, (cel_rect_t){0}, error);
}

static cel_status_t
ignore_item(cel_drawn_shot_t *drawn, const json_t *item, cel_error_t *error)
{
    cel_rect_t region;

    if (json_is_string(item))
        return ignore_node(drawn, json_string_value(item), error);
    CEL_TRY(
        cel_ignored_region_read(item, CEL_PLACE_FILE(drawn->subject.source->path), &region, error));
    return CEL_PUSH(drawn->ignored_regions, region) ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_drawn_shot_find_ignored(cel_drawn_shot_t *drawn, cel_error_t *error)
{
    const cel_shot_settings_t *settings = drawn->subject.settings;

    for (size_t i = 0; i < settings->diff.ignored_count; i++)
        if (!CEL_PUSH(drawn->ignored_regions, settings->diff.ignored[i]))
            return cel_out_of_memory(error);
    for (size_t level = 0; level < CEL_COUNT(settings->levels); level++) {
        const json_t *list = json_object_get(settings->levels[level], "ignore");
        for (size_t i = 0; i < json_array_size(list); i++)
            CEL_TRY(ignore_item(drawn, json_array_get(list, i), error));
    }
    for (size_t i = 0; i < drawn->ignored_regions.count; i++)
        if (!CEL_PUSH(drawn->ignored, drawn->ignored_regions.items[i]))
            return cel_out_of_memory(error);
    for (size_t i = 0; i < drawn->ignored_nodes.count; i++)
        if (!CEL_PUSH(drawn->ignored, drawn->ignored_nodes.items[i].region))
            return cel_out_of_memory(error);
    return cel_leaves_pixels(&drawn->ignored, drawn->image)
               ? CEL_OK
               : CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                          "%s: every pixel is ignored, so there is nothing to compare",
                          drawn->subject.source->path);
}
