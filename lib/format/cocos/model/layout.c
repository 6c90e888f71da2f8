#include "format/cocos/model/layout.h"

#include "format/cocos/model/widget.h"

#include <math.h>

enum {
    ROW = 1,
    COLUMN,
    GRID
};
enum {
    RESIZE_CONTAINER = 1,
    RESIZE_CHILDREN
};
enum {
    FIXED_ROWS = 1,
    FIXED_COLUMNS
};

/* One direction of a layout, from the edge that it starts at. */
typedef struct flow {
    int axis;
    bool backward, scaled;
    double before, after, spacing;
} flow_t;

static flow_t
read_flow(const json_t *layout, int axis)
{
    bool backward = axis ? cel_cocos_integer(layout, "_verticalDirection", 1)
                         : cel_cocos_integer(layout, "_horizontalDirection", 0);
    double low = cel_cocos_number(layout, axis ? "_paddingBottom" : "_paddingLeft", 0),
           high = cel_cocos_number(layout, axis ? "_paddingTop" : "_paddingRight", 0);

    return (flow_t){axis,
                    backward,
                    cel_cocos_flag(layout, "_affectedByScale", false),
                    backward ? high : low,
                    backward ? low : high,
                    cel_cocos_number(layout, axis ? "_spacingY" : "_spacingX", 0)};
}

static bool
takes_part(const cocos_node_t *child)
{
    return child->state.active && child->state.has_box;
}

static double
scale_in(const flow_t *flow, const cocos_node_t *child)
{
    return flow->scaled ? fabs(child->state.scale[flow->axis]) : 1;
}

static double
extent(const flow_t *flow, const cocos_node_t *child)
{
    return child->state.size[flow->axis] * scale_in(flow, child);
}

static double
room(const flow_t *flow, const cocos_node_t *node)
{
    return node->state.size[flow->axis] - flow->before - flow->after;
}

/* Puts the child's leading edge `offset` past the padding. */
static void
put(const flow_t *flow, cocos_node_t *child, double offset)
{
    const cocos_state_t *box = &child->parent->state;
    double size = box->size[flow->axis], low = flow->before + offset;

    if (flow->backward)
        low = size - low - extent(flow, child);
    child->state.position[flow->axis] = low - box->anchor[flow->axis] * size +
                                        child->state.anchor[flow->axis] * extent(flow, child);
}

static void
arrange_line(cocos_node_t *node, const json_t *layout, const flow_t *flow)
{
    int resize = cel_cocos_integer(layout, "_resizeMode", 0);
    double count = 0, total = 0, offset = 0;

    for (size_t i = 0; i < node->children.count; i++) {
        if (!takes_part(node->children.items[i]))
            continue;
        count++;
        total += extent(flow, node->children.items[i]);
    }
    double gaps = (count - 1) * flow->spacing;
    if (resize == RESIZE_CONTAINER)
        cel_cocos_resize(node, flow->axis, flow->before + total + gaps + flow->after);
    for (size_t i = 0; i < node->children.count; i++) {
        cocos_node_t *child = node->children.items[i];
        if (!takes_part(child))
            continue;
        if (resize == RESIZE_CHILDREN && scale_in(flow, child) > 0)
            cel_cocos_resize(child, flow->axis,
                             (room(flow, node) - gaps) / count / scale_in(flow, child));
        if (cel_cocos_flag(layout, "_isAlign", false))
            child->state.position[!flow->axis] = 0;
        put(flow, child, offset);
        offset += extent(flow, child) + flow->spacing;
    }
}

/* How many cells a line of the grid holds; 0 for as many as fit. */
static double
cells_in_line(const cocos_node_t *node, const json_t *layout, int axis)
{
    int constraint = cel_cocos_integer(layout, "_constraint", 0);
    double number = fmax(cel_cocos_number(layout, "_constraintNum", 2), 1), count = 0;

    if (constraint != FIXED_ROWS && constraint != FIXED_COLUMNS)
        return 0;
    if ((constraint == FIXED_ROWS) == (axis == 1))
        return number;
    for (size_t i = 0; i < node->children.count; i++)
        count += takes_part(node->children.items[i]);
    return ceil(count / number);
}

/* Gives how deep the lines are in all. */
static double
fill_grid(cocos_node_t *node, const flow_t *along, const flow_t *across, double limit)
{
    double offset = 0, line = 0, depth = 0, cells = 0;

    for (size_t i = 0; i < node->children.count; i++) {
        cocos_node_t *child = node->children.items[i];
        if (!takes_part(child))
            continue;
        if (cells > 0 && (limit > 0 ? cells >= limit
                                    : offset + extent(along, child) > room(along, node) + 1e-6)) {
            line += depth + across->spacing;
            offset = depth = cells = 0;
        }
        put(along, child, offset);
        /* Across the lines the engine measures from a child's far edge, whichever way they run. */
        put(across, child,
            line + (across->backward ? 0 : 1 - 2 * child->state.anchor[across->axis]) *
                       extent(across, child));
        offset += extent(along, child) + along->spacing;
        depth = fmax(depth, extent(across, child));
        cells++;
    }
    return line + depth;
}

static void
arrange_grid(cocos_node_t *node, const json_t *layout)
{
    int axis = cel_cocos_integer(layout, "_startAxis", 0) == 1,
        resize = cel_cocos_integer(layout, "_resizeMode", 0);
    const flow_t flows[2] = {read_flow(layout, 0), read_flow(layout, 1)}, *across = &flows[!axis];
    const json_t *cell = json_object_get(layout, "_cellSize");
    double limit = cells_in_line(node, layout, axis);

    for (size_t i = 0; i < node->children.count && resize == RESIZE_CHILDREN; i++) {
        cocos_node_t *child = node->children.items[i];
        for (int side = 0; side < 2; side++)
            if (takes_part(child) && scale_in(&flows[side], child) > 0)
                cel_cocos_resize(child, side,
                                 cel_cocos_number(cell, side ? "height" : "width", 40) /
                                     scale_in(&flows[side], child));
    }
    double depth = fill_grid(node, &flows[axis], across, limit);
    if (resize != RESIZE_CONTAINER)
        return;
    cel_cocos_resize(node, !axis, across->before + depth + across->after);
    fill_grid(node, &flows[axis], across, limit);
}

void
cel_cocos_arrange(cocos_node_t *node, const json_t *layout)
{
    int type =
        cel_cocos_integer(layout, "_layoutType", cel_cocos_integer(layout, "_N$layoutType", 0));

    if (type == GRID) {
        arrange_grid(node, layout);
    } else if (type == ROW || type == COLUMN) {
        flow_t flow = read_flow(layout, type == COLUMN);
        arrange_line(node, layout, &flow);
    }
}
