/* A camera's view, and the nodes whose place depends on it: pinned ones and those with parallax. */
#include <celtree/camera.h>

#include "kind/structure.h"
#include "scene/iterator.h"

typedef struct view {
    cel_node_t *camera; /* may be NULL */
    cel_point_t frame;
    cel_matrix_t to_world;
} view_t;

static void
set_following(cel_node_t *node, cel_following_t following)
{
    if (!node->extras ||
        (following.how == CEL_UNMOVED && node->extras->following.how == CEL_UNMOVED))
        return;
    node->extras->following = following;
    cel_node_dirty(node, 0);
}

static cel_following_t
pin(const cel_node_t *node, const view_t *view)
{
    int column = (node->extras->pin - 1) % 3, row = (node->extras->pin - 1) / 3;
    cel_matrix_t to_frame = {1, 0, 0, 1, view->frame.x * column / 2, view->frame.y * row / 2};

    return (cel_following_t){CEL_ON_SCREEN, cel_matrix_multiply(view->to_world, to_frame)};
}

static cel_following_t
shift(const cel_node_t *node, cel_node_t *camera)
{
    const cel_extras_t *extras = node->extras;
    const double *origin =
        extras->parallax_origin ? extras->parallax_origin->items : (const double[]){0, 0};
    cel_point_t eye = cel_node_world_position(camera);

    if (node->parent && cel_node_from_world(node->parent, eye, &eye) != CEL_OK)
        return (cel_following_t){CEL_UNMOVED};
    return (cel_following_t){CEL_SHIFTED,
                             {1, 0, 0, 1, (1 - extras->parallax_x) * (eye.x - origin[0]),
                              (1 - extras->parallax_y) * (eye.y - origin[1])}};
}

static cel_following_t
follow(const cel_node_t *node, const view_t *view)
{
    const cel_node_t *above = cel_node_follows_view(node) ? view->camera : node;

    while (above && above != node)
        above = above->parent;
    if (above || !(node->extras->pin || view->camera))
        return (cel_following_t){CEL_UNMOVED};
    return node->extras->pin ? pin(node, view) : shift(node, view->camera);
}

cel_status_t
cel_view_aim(cel_node_t *root, cel_node_t *camera, cel_point_t frame, cel_matrix_t *matrix)
{
    view_t view = {camera, frame, cel_matrix_identity()};
    cel_matrix_t inverse;

    /* What carries the camera cannot also follow it. */
    for (cel_node_t *above = camera; above; above = above->parent)
        set_following(above, (cel_following_t){CEL_UNMOVED});
    if (camera) {
        cel_matrix_t world = cel_node_world_matrix(camera);
        double zoom = camera->kind == CEL_KIND_CAMERA ? cel_camera_of(camera->content)->zoom : 1;
        if (!cel_matrix_invert(world, &inverse))
            return CEL_ERROR_SINGULAR;
        *matrix = cel_matrix_multiply((cel_matrix_t){zoom, 0, 0, zoom, frame.x / 2, frame.y / 2},
                                      inverse);
        view.to_world =
            cel_matrix_multiply(world, (cel_matrix_t){1 / zoom, 0, 0, 1 / zoom, -frame.x / 2 / zoom,
                                                      -frame.y / 2 / zoom});
    } else {
        *matrix = cel_matrix_identity();
    }
    CEL_FOR_EACH_WALKED (it, root, CEL_ORDER_WITH_MASKS) {
        it.skip = !(it.node->marks & CEL_MARK_MAY_FOLLOW_VIEW);
        if (!it.skip)
            set_following(it.node, follow(it.node, &view));
    }
    return CEL_OK;
}

cel_status_t
cel_camera_view(cel_node_t *camera, double width, double height, cel_matrix_t *view)
{
    cel_node_t *root = camera;

    while (root && root->parent)
        root = root->parent;
    return cel_view_aim(root, camera, (cel_point_t){width, height}, view);
}
