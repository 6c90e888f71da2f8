/* How faded an assembly is. */
#include <celtree/camera.h>

#include "scene/node.h"

static double
distance_to_edge(cel_point_t point, cel_point_t from, cel_point_t to)
{
    double x = to.x - from.x, y = to.y - from.y, squared = x * x + y * y;
    double along = squared > 0 ? ((point.x - from.x) * x + (point.y - from.y) * y) / squared : 0;

    return cel_point_distance(point, cel_point_mix(from, to, cel_clamp(along, 0, 1)));
}

static double
distance_to_box(cel_node_t *node, cel_box_t box, cel_point_t eye)
{
    cel_point_t local, corners[4];
    double nearest = INFINITY;

    if (cel_node_from_world(node, eye, &local) != CEL_OK)
        return INFINITY;
    if (cel_box_contains(box, local))
        return 0;
    cel_box_corners(box, corners);
    for (int i = 0; i < 4; i++)
        nearest = cel_min(distance_to_edge(eye, cel_node_to_world(node, corners[i]),
                                           cel_node_to_world(node, corners[(i + 1) % 4])),
                          nearest);
    return nearest;
}

cel_status_t
cel_node_fade(cel_node_t *node, cel_point_t eye, const cel_measurer_t *measurer, double *factor,
              cel_error_t *error)
{
    double distance = INFINITY;
    cel_box_t box;

    if (!cel_node_has_fade(node)) {
        *factor = 1;
        return CEL_OK;
    }
    CEL_FOR_EACH_IN_SUBTREE (it, node) {
        it.skip = !it.node->active;
        if (it.skip || !cel_kind_draws(it.node->kind))
            continue;
        CEL_TRY(cel_node_content_box(it.node, measurer, &box, error));
        distance = cel_min(distance_to_box(it.node, box, eye), distance);
    }
    double near = node->extras->fade.near, far = node->extras->fade.far,
           least = node->extras->fade.min;
    double progress =
        far != near ? cel_clamp((distance - near) / (far - near), 0, 1) : distance > near;
    *factor = progress < 1 ? least + (1 - least) * progress : 1;
    return CEL_OK;
}
