/* Local and world matrices, computed when read. */
#include "kind/structure.h"
#include "scene/iterator.h"

void
cel_node_dirty(cel_node_t *node, unsigned local_bits)
{
    node->dirty |= (uint8_t)local_bits;
    if (node->dirty & CEL_DIRTY_WORLD)
        return;
    CEL_FOR_EACH_WALKED (it, node, CEL_ORDER_WITH_MASKS) {
        it.skip = it.node->dirty & CEL_DIRTY_WORLD;
        it.node->dirty |= CEL_DIRTY_WORLD;
    }
}

static cel_placement_t
placement_of(const cel_node_t *node)
{
    const cel_extras_t *extras = cel_node_extras(node);

    return (cel_placement_t){node->x,        node->y,       node->rotation, extras->skew_x,
                             extras->skew_y, node->scale_x, node->scale_y};
}

static cel_matrix_t
given_matrix(const cel_node_t *node)
{
    const double *given = cel_node_extras(node)->matrix->items;

    return (cel_matrix_t){given[0], given[1], given[2], given[3], given[4], given[5]};
}

cel_matrix_t
cel_node_local_matrix(cel_node_t *node)
{
    if (node->extras && node->extras->matrix)
        return given_matrix(node);
    if (node->dirty & CEL_DIRTY_LINEAR) {
        cel_placement_t placement = placement_of(node);
        cel_matrix_t local = cel_matrix_compose(&placement);
        memcpy(node->linear, (double[]){local.a, local.b, local.c, local.d}, sizeof node->linear);
        node->linear_updates++;
    }
    node->dirty &= (uint8_t)~CEL_DIRTY_LOCAL;
    return (cel_matrix_t){node->linear[0], node->linear[1], node->linear[2],
                          node->linear[3], node->x,         node->y};
}

static bool
is_pinned(const cel_node_t *node)
{
    return node->extras && node->extras->following.how == CEL_ON_SCREEN;
}

/* The space that `parent` gives `node`. An include's anchor moves its first child's. */
static cel_matrix_t
space_for(const cel_node_t *node, const cel_node_t *parent, cel_matrix_t parent_world)
{
    if (parent->kind != CEL_KIND_SCENE || !cel_content_is_anchored(parent->content) ||
        node->is_mask || (parent->first_child && parent->first_child != node))
        return parent_world;
    cel_point_t shift = cel_include_shift(parent->content);
    return cel_matrix_multiply(parent_world, (cel_matrix_t){1, 0, 0, 1, shift.x, shift.y});
}

/* From the space that the node's local matrix leads to, to the world. */
static cel_matrix_t
outer_matrix(const cel_node_t *node, cel_matrix_t parent_world)
{
    if (!node->extras || node->extras->following.how == CEL_UNMOVED)
        return parent_world;
    return is_pinned(node) ? node->extras->following.matrix
                           : cel_matrix_multiply(parent_world, node->extras->following.matrix);
}

cel_matrix_t
cel_node_world_matrix(cel_node_t *node)
{
    cel_node_t *stale = NULL;

    for (cel_node_t *above = node; above && above->dirty & CEL_DIRTY_WORLD; above = above->parent) {
        above->world.stale_child = stale;
        stale = above;
    }
    while (stale) {
        cel_node_t *below = stale->world.stale_child;
        cel_matrix_t local = cel_node_local_matrix(stale);
        const cel_node_t *parent = stale->parent;
        stale->world.matrix =
            !parent && !cel_node_follows_view(stale)
                ? local
                : cel_matrix_multiply(
                      outer_matrix(stale, parent ? space_for(stale, parent, parent->world.matrix)
                                                 : cel_matrix_identity()),
                      local);
        stale->is_on_screen = is_pinned(stale) || (parent && parent->is_on_screen);
        stale->dirty &= (uint8_t)~CEL_DIRTY_WORLD;
        stale->world_updates++;
        stale = below;
    }
    return node->world.matrix;
}

static double
round_to(double number, double steps)
{
    return round(number * steps) / steps + 0.0;
}

cel_matrix_t
cel_node_frame_matrix(cel_node_t *node, cel_matrix_t view)
{
    const double fine = 0x1p32, coarse = 0x1p20;
    cel_matrix_t m = cel_matrix_multiply(view, cel_node_world_matrix(node));

    if (!node->is_on_screen)
        return m;
    /* The view and its inverse leave an error that would move a pixel now and then. */
    return (cel_matrix_t){round_to(m.a, fine), round_to(m.b, fine),    round_to(m.c, fine),
                          round_to(m.d, fine), round_to(m.tx, coarse), round_to(m.ty, coarse)};
}

/* The inverse of the node's outer matrix under `parent`, which may be NULL. */
static cel_status_t
invert_outer(const cel_node_t *node, cel_node_t *parent, cel_matrix_t *inverse)
{
    cel_matrix_t outer =
        outer_matrix(node, parent ? space_for(node, parent, cel_node_world_matrix(parent))
                                  : cel_matrix_identity());

    return cel_matrix_invert(outer, inverse) ? CEL_OK : CEL_ERROR_SINGULAR;
}

/* The node has extras if `placement` has a skew. */
static void
place(cel_node_t *node, const cel_placement_t *placement)
{
    node->x = placement->x;
    node->y = placement->y;
    node->rotation = placement->rotation;
    node->scale_x = placement->scale_x;
    node->scale_y = placement->scale_y;
    if (node->extras) {
        node->extras->skew_x = placement->skew_x;
        node->extras->skew_y = placement->skew_y;
        cel_shared_release(node->extras->matrix);
        node->extras->matrix = NULL;
    }
    cel_node_dirty(node, CEL_DIRTY_LOCAL);
    cel_node_touch(node);
}

cel_placement_t
cel_node_placement(const cel_node_t *node)
{
    cel_placement_t placement = placement_of(node);

    if (cel_node_extras(node)->matrix)
        cel_matrix_decompose(given_matrix(node), &placement);
    return placement;
}

void
cel_node_unfold_matrix(cel_node_t *node)
{
    if (!node->extras || !node->extras->matrix)
        return;
    cel_placement_t placement = cel_node_placement(node);
    place(node, &placement);
}

static cel_status_t
set_pair(cel_node_t *node, double *first, double *second, cel_point_t values, unsigned dirty_bit)
{
    if (!isfinite(values.x) || !isfinite(values.y))
        return CEL_ERROR_ARGUMENT;
    cel_node_unfold_matrix(node);
    if (*first == values.x && *second == values.y)
        return CEL_OK;
    *first = values.x;
    *second = values.y;
    cel_node_dirty(node, dirty_bit);
    cel_node_touch(node);
    return CEL_OK;
}

cel_status_t
cel_node_set_position(cel_node_t *node, double x, double y)
{
    return node ? set_pair(node, &node->x, &node->y, (cel_point_t){x, y}, CEL_DIRTY_POSITION)
                : CEL_ERROR_ARGUMENT;
}

cel_status_t
cel_node_set_rotation(cel_node_t *node, double radians)
{
    return node ? set_pair(node, &node->rotation, &node->rotation, (cel_point_t){radians, radians},
                           CEL_DIRTY_ROTATION)
                : CEL_ERROR_ARGUMENT;
}

cel_status_t
cel_node_set_scale(cel_node_t *node, double x, double y)
{
    return node ? set_pair(node, &node->scale_x, &node->scale_y, (cel_point_t){x, y},
                           CEL_DIRTY_SCALE)
                : CEL_ERROR_ARGUMENT;
}

cel_point_t
cel_node_to_world(cel_node_t *node, cel_point_t point)
{
    return cel_matrix_apply(cel_node_world_matrix(node), point);
}

cel_status_t
cel_node_from_world(cel_node_t *node, cel_point_t point, cel_point_t *local)
{
    cel_matrix_t inverse;

    if (!cel_matrix_invert(cel_node_world_matrix(node), &inverse))
        return CEL_ERROR_SINGULAR;
    *local = cel_matrix_apply(inverse, point);
    return CEL_OK;
}

cel_point_t
cel_node_world_position(cel_node_t *node)
{
    return cel_node_to_world(node, (cel_point_t){0, 0});
}

cel_status_t
cel_node_set_world_position(cel_node_t *node, double x, double y)
{
    cel_matrix_t inverse;

    CEL_TRY(invert_outer(node, node->parent, &inverse));
    cel_point_t point = cel_matrix_apply(inverse, (cel_point_t){x, y});
    return cel_node_set_position(node, point.x, point.y);
}

static cel_placement_t
world_placement(cel_node_t *node)
{
    cel_placement_t placement = placement_of(node);

    cel_matrix_decompose(cel_node_world_matrix(node), &placement);
    return placement;
}

double
cel_node_world_rotation(cel_node_t *node)
{
    return world_placement(node).rotation;
}

cel_point_t
cel_node_world_scale(cel_node_t *node)
{
    cel_placement_t placement = world_placement(node);

    return (cel_point_t){placement.scale_x, placement.scale_y};
}

/* Prefers position, rotation, skew and scale, which can be animated, to a `matrix`. */
static cel_status_t
set_local_matrix(cel_node_t *node, cel_matrix_t local)
{
    cel_placement_t placement = placement_of(node);

    if (!cel_matrix_is_finite(local))
        return CEL_ERROR_ARGUMENT;
    if (cel_node_extras(node)->matrix || !cel_matrix_decompose(local, &placement))
        return cel_node_set(
            node, "matrix",
            cel_list((double[]){local.a, local.b, local.c, local.d, local.tx, local.ty}, 6), NULL);
    if (placement.skew_x != 0 && !cel_node_edit_extras(node))
        return CEL_ERROR_MEMORY;
    place(node, &placement);
    return CEL_OK;
}

/* Tells clips that the node's place is now the caller's doing. */
static void
mark_carried(cel_node_t *node)
{
    node->marks |= CEL_MARK_CARRIED;
    if (node->parent)
        node->parent->marks |= CEL_MARK_LOST_A_PART;
}

cel_status_t
cel_node_attach(cel_node_t *parent, cel_node_t *child)
{
    cel_matrix_t inverse;

    CEL_TRY(cel_node_check_adoption(parent, child));
    CEL_TRY(invert_outer(child, parent, &inverse));
    CEL_TRY(set_local_matrix(child, cel_matrix_multiply(inverse, cel_node_world_matrix(child))));
    if (child->parent != parent)
        mark_carried(child);
    return cel_node_append(parent, child);
}

cel_status_t
cel_node_detach(cel_node_t *node)
{
    cel_matrix_t inverse;

    if (!node->parent)
        return CEL_OK;
    CEL_TRY(invert_outer(node, NULL, &inverse));
    CEL_TRY(set_local_matrix(node, cel_matrix_multiply(inverse, cel_node_world_matrix(node))));
    mark_carried(node);
    cel_node_remove(node);
    return CEL_OK;
}
