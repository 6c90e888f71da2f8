#include "format/cocos/model/widget.h"

#include "format/cocos/model/layout.h"

#include <math.h>

typedef struct margin {
    uint32_t flag;
    const char *key, *absolute_key;
} margin_t;

/* For each axis: the low edge, the centre and the high edge. */
static const margin_t margins[2][3] = {
    {{8, "_left", "_isAbsLeft"},
     {16, "_horizontalCenter", "_isAbsHorizontalCenter"},
     {32, "_right", "_isAbsRight"}},
    {{4, "_bottom", "_isAbsBottom"},
     {2, "_verticalCenter", "_isAbsVerticalCenter"},
     {1, "_top", "_isAbsTop"}},
};

void
cel_cocos_resize(cocos_node_t *node, int axis, double size)
{
    node->resized |= fabs(node->state.size[axis] - size) > 0.01;
    node->state.size[axis] = size;
}

static const cocos_node_t *
find_target(const cocos_node_t *node)
{
    const cocos_component_t *widget = cel_cocos_component(node, "cc.Widget");
    const json_t *saved = cel_cocos_follow(widget->document, widget->saved, "_target");

    for (const cocos_node_t *above = node->parent; above && json_is_object(saved);
         above = above->parent)
        if (above->saved == saved || above->stub == saved)
            return above;
    return node->parent;
}

/* A target with no box stands for the screen. */
static const cocos_state_t *
target_box(const cocos_node_t *target)
{
    if (!target->state.has_box)
        while (target->parent)
            target = target->parent;
    return target->state.has_box ? &target->state : NULL;
}

/* From the target's space to that of the node's parent. Like the engine, it ignores rotation. */
static double
to_parent(const cocos_node_t *parent, const cocos_node_t *target, int axis, double place)
{
    if (parent == target)
        return place;
    double scale = parent->state.scale[axis];
    return (to_parent(parent->parent, target, axis, place) - parent->state.position[axis]) /
           (scale != 0 ? scale : 1);
}

static void
align_axis(cocos_node_t *node, const json_t *widget, const cocos_node_t *target,
           const cocos_state_t *box, int axis)
{
    uint32_t flags = cel_cocos_as_bits(json_object_get(widget, "_alignFlags"), 0);
    cocos_state_t *state = &node->state;
    double scale = fabs(state->scale[axis]),
           anchor = state->scale[axis] < 0 ? 1 - state->anchor[axis] : state->anchor[axis];
    double places[3];
    bool held[3];

    for (int i = 0; i < 3; i++) {
        const margin_t *margin = &margins[axis][i];
        double inset = cel_cocos_number(widget, margin->key, 0) *
                       (cel_cocos_flag(widget, margin->absolute_key, true) ? 1 : box->size[axis]);
        places[i] =
            to_parent(node->parent, target, axis,
                      (i / 2.0 - box->anchor[axis]) * box->size[axis] + (i == 2 ? -inset : inset));
        held[i] = flags & margin->flag;
    }
    if (held[0] && held[2]) {
        if (scale != 0)
            cel_cocos_resize(node, axis, (places[2] - places[0]) / scale);
        state->position[axis] = places[0] + anchor * (places[2] - places[0]);
    } else if (held[0] || held[1] || held[2]) {
        int i = held[1] ? 1 : held[0] ? 0 : 2;
        state->position[axis] = places[i] + (anchor - i / 2.0) * state->size[axis] * scale;
    }
}

void
cel_cocos_align(cocos_node_t *node)
{
    const json_t *widget = cel_cocos_enabled(node, "cc.Widget");

    if (!widget || !node->parent || !node->state.has_box)
        return;
    const cocos_node_t *target = find_target(node);
    const cocos_state_t *box = target_box(target);
    for (int axis = 0; axis < 2 && box; axis++)
        align_axis(node, widget, target, box, axis);
}

static void
align_children(cocos_import_t *import, cocos_node_t *node, bool only_resized)
{
    for (size_t i = 0; i < node->children.count && cel_cocos_spend(import, 16); i++) {
        cocos_node_t *child = node->children.items[i];
        if (!child->state.active || (only_resized && !child->resized))
            continue;
        if (!only_resized)
            cel_cocos_align(child);
        cel_cocos_align_tree(import, child);
    }
}

/* Widgets work from the top down, and layouts from the bottom up. What one resizes is done again.
 */
void
cel_cocos_align_tree(cocos_import_t *import, cocos_node_t *root)
{
    const json_t *layout = root->state.has_box ? cel_cocos_enabled(root, "cc.Layout") : NULL;

    root->resized = false;
    align_children(import, root, false);
    if (!layout)
        return;
    cel_cocos_arrange(root, layout);
    align_children(import, root, true);
    if (root->resized) {
        cel_cocos_align(root);
        cel_cocos_arrange(root, layout);
    }
    root->resized = false;
}
