#include "format/cocos/model/transform.h"

#include <math.h>

static const double DEGREE = M_PI / 180;

/* The engine turns about y, then z, then x. */
void
cel_cocos_rotation_from_euler(const double degrees[3], double rotation[4])
{
    double s[3], c[3];

    for (int i = 0; i < 3; i++) {
        s[i] = cel_sin(degrees[i] * DEGREE / 2);
        c[i] = cel_cos(degrees[i] * DEGREE / 2);
    }
    rotation[0] = s[0] * c[1] * c[2] + c[0] * s[1] * s[2];
    rotation[1] = c[0] * s[1] * c[2] + s[0] * c[1] * s[2];
    rotation[2] = c[0] * c[1] * s[2] - s[0] * s[1] * c[2];
    rotation[3] = c[0] * c[1] * c[2] - s[0] * s[1] * s[2];
}

/* The turn about z. Only the Euler angle tells 370° from 10°, so it is used where it agrees. */
static double
planar_angle(const cocos_state_t *state)
{
    double angle = 2 * cel_atan2(state->rotation[2], state->rotation[3]),
           euler = state->euler[2] * DEGREE;

    return fabs(remainder(angle - euler, 2 * M_PI)) < 1e-7 ? euler : angle;
}

/* Where the node's three axes and its origin seem to be in the parent's plane, with y down. It sets
 * `depth` too. */
static void
project_axes(cocos_node_t *node, cel_point_t seen[4])
{
    static const cocos_node_t top = {.depth = {0, 0, 1, 0}};
    const cocos_state_t *state = &node->state;
    const cocos_node_t *parent = node->parent ? node->parent : &top;
    cel_point_t lean = parent->lean;
    double x = state->rotation[0], y = state->rotation[1], z = state->rotation[2],
           w = state->rotation[3];
    const double columns[4][3] = {
        {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
        {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
        {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)},
        {state->position[0], state->position[1], state->position[2]},
    };

    for (int i = 0; i < 4; i++) {
        const double *column = columns[i];
        double scale = i < 3 ? state->scale[i] : 1, flipped = i == 1 ? -scale : scale;
        seen[i] = (cel_point_t){(column[0] + lean.x * column[2]) * flipped,
                                (lean.y * column[2] - column[1]) * flipped};
        node->depth[i] = (parent->depth[0] * column[0] + parent->depth[1] * column[1] +
                          parent->depth[2] * column[2]) *
                         scale;
    }
    node->depth[3] += parent->depth[3];
}

static cel_matrix_t
skew_matrix(const json_t *skew)
{
    cel_point_t degrees = cel_cocos_point(skew, "_skew", (cel_point_t){0, 0});

    return (cel_matrix_t){1, -cel_tan(degrees.y * DEGREE), -cel_tan(degrees.x * DEGREE), 1, 0, 0};
}

cel_placement_t
cel_cocos_place(cocos_node_t *node)
{
    const cocos_state_t *state = &node->state;
    const json_t *skew = cel_cocos_enabled(node, "cc.UISkew");
    cel_point_t seen[4];
    cel_matrix_t inverse;

    project_axes(node, seen);
    cel_placement_t placement = {seen[3].x, seen[3].y,       -planar_angle(state), 0,
                                 0,         state->scale[0], state->scale[1]};
    cel_matrix_t local = cel_matrix_multiply(
        (cel_matrix_t){seen[0].x, seen[0].y, seen[1].x, seen[1].y, 0, 0}, skew_matrix(skew));
    node->lean = cel_matrix_invert(local, &inverse) ? cel_matrix_apply(inverse, seen[2])
                                                    : (cel_point_t){0, 0};
    local.tx = seen[3].x;
    local.ty = seen[3].y;
    if (skew || state->rotation[0] != 0 || state->rotation[1] != 0) {
        /* With these signs a card that flips passes through a scale of 0, and does not spin. */
        placement.scale_x = local.a * cel_cos(state->euler[2] * DEGREE) -
                            local.b * cel_sin(state->euler[2] * DEGREE);
        placement.scale_y = cel_matrix_determinant(local) * placement.scale_x;
        if (!cel_matrix_decompose(local, &placement))
            placement = (cel_placement_t){.x = local.tx, .y = local.ty};
    }
    node->world = cel_matrix_multiply(node->parent ? node->parent->world : cel_matrix_identity(),
                                      cel_matrix_compose(&placement));
    return placement;
}

void
cel_cocos_place_tree(cocos_node_t *root)
{
    cel_cocos_place(root);
    for (size_t i = 0; i < root->children.count; i++)
        cel_cocos_place_tree(root->children.items[i]);
}
