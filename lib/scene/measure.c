/* Content boxes, bounds and picking. */
#include <celtree/measure.h>

#include "base/context.h"
#include "scene/iterator.h"

static cel_query_t
query_of(const cel_node_t *node, const cel_measurer_t *measurer, cel_error_t *error)
{
    cel_query_t query = {cel_node_content(node), node, cel_measurer_defaults(), error};

    cel_options_read(&query.measurer, sizeof query.measurer, measurer);
    return query;
}

cel_status_t
cel_node_content_box(const cel_node_t *node, const cel_measurer_t *measurer, cel_box_t *box,
                     cel_error_t *error)
{
    const cel_query_t query = query_of(node, measurer, error);

    if (cel_kind_class(node->kind)->content_box)
        return cel_kind_class(node->kind)->content_box(&query, box);
    *box = cel_content_box(query.content, (cel_point_t){0, 0});
    return CEL_OK;
}

/* The local box around a node that has no outline; empty when that has no area. */
static cel_status_t
plain_box(const cel_node_t *node, const cel_measurer_t *measurer, cel_box_t *box,
          cel_error_t *error)
{
    const cel_kind_class_t *class = cel_kind_class(node->kind);
    const cel_query_t query = query_of(node, measurer, error);

    CEL_TRY(class->ink ? class->ink(&query, box)
                       : cel_node_content_box(node, measurer, box, error));
    if (!cel_kind_draws(node->kind) || class->outline ||
        !(box->right > box->left && box->bottom > box->top))
        *box = CEL_BOX_EMPTY;
    return CEL_OK;
}

static cel_box_t
shape_bounds(const cel_outline_t *path, const cel_style_t *style, cel_matrix_t matrix)
{
    cel_box_t bounds =
        cel_style_fills(style) ? cel_outline_bounds(path, NULL, matrix) : CEL_BOX_EMPTY;
    cel_pen_t pen;

    return cel_style_pen(style, &pen)
               ? cel_box_union(bounds, cel_outline_bounds(path, &pen, matrix))
               : bounds;
}

cel_status_t
cel_node_bounds(const cel_node_t *node, cel_matrix_t matrix, const cel_measurer_t *measurer,
                cel_box_t *bounds, cel_error_t *error)
{
    const cel_content_t *content = cel_node_content(node);
    cel_outline_room_t room;
    const cel_outline_t *path = cel_content_outline(content, &room);
    cel_box_t box;

    if (path) {
        box = shape_bounds(path, &content->style, matrix);
    } else {
        CEL_TRY(plain_box(node, measurer, &box, error));
        box = cel_matrix_apply_box(matrix, box);
    }
    *bounds = cel_matrix_is_invertible(matrix) && cel_box_is_finite(box) ? box : CEL_BOX_EMPTY;
    return CEL_OK;
}

cel_status_t
cel_node_world_bounds(cel_node_t *node, const cel_measurer_t *measurer, cel_box_t *bounds,
                      cel_error_t *error)
{
    cel_box_t all = CEL_BOX_EMPTY, own;

    CEL_FOR_EACH_IN_SUBTREE (it, node) {
        it.skip = !it.node->active;
        if (it.skip)
            continue;
        CEL_TRY(cel_node_bounds(it.node, cel_node_world_matrix(it.node), measurer, &own, error));
        all = cel_box_union(all, own);
    }
    *bounds = all;
    return CEL_OK;
}

static cel_status_t
clip_contains(const cel_node_t *node, cel_point_t point, const cel_measurer_t *measurer,
              bool *inside, cel_error_t *error)
{
    cel_clipping_t clip = cel_node_extras(node)->clip;
    cel_box_t box = CEL_BOX_ALL;

    if (clip.set && !clip.path)
        CEL_TRY(cel_node_content_box(node, measurer, &box, error));
    *inside = clip.path ? cel_outline_contains(clip.path, NULL, node->extras->clip_even_odd, point)
                        : cel_box_contains(box, point);
    return CEL_OK;
}

static cel_status_t
content_contains(const cel_node_t *node, cel_point_t point, const cel_measurer_t *given,
                 bool *inside, cel_error_t *error)
{
    const cel_content_t *content = cel_node_content(node);
    const cel_query_t query = query_of(node, given, error);
    cel_outline_room_t room;
    const cel_outline_t *path = cel_content_outline(content, &room);
    cel_pen_t pen;
    cel_box_t box;

    if (path) {
        *inside = (cel_style_fills(&content->style) &&
                   cel_outline_contains(path, NULL, content->style.even_odd, point)) ||
                  (cel_style_pen(&content->style, &pen) &&
                   cel_outline_contains(path, &pen, false, point));
        return CEL_OK;
    }
    CEL_TRY(plain_box(node, given, &box, error));
    *inside = cel_box_contains(box, point);
    if (*inside && cel_kind_class(node->kind)->contains)
        return cel_kind_class(node->kind)->contains(&query, point, inside);
    return CEL_OK;
}

cel_status_t
cel_node_pick(cel_node_t *root, cel_point_t point, const cel_measurer_t *measurer,
              cel_node_t **picked, cel_error_t *error)
{
    cel_node_t *topmost = NULL;

    CEL_FOR_EACH_WALKED (it, root, CEL_ORDER_DRAWN) {
        cel_point_t local;
        bool inside = it.node->active && cel_node_from_world(it.node, point, &local) == CEL_OK;
        if (inside)
            CEL_TRY(clip_contains(it.node, local, measurer, &inside, error));
        it.skip = !inside;
        if (inside)
            CEL_TRY(content_contains(it.node, local, measurer, &inside, error));
        if (inside)
            topmost = it.node;
    }
    *picked = topmost;
    return CEL_OK;
}
