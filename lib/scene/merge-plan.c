/* Which layers are merged, and how. */
#include "scene/merge.h"

#include "scene/iterator.h"

enum {
    /* These bound the recursion, and keep the sum of the offsets in an int. */
    DEEPEST = 64,
    FARTHEST = 1000000
};

/* What a group hands down to the layers in it. */
typedef struct group {
    cel_merge_t *merge;
    int *places; /* how many layers have been counted, hidden ones too */
    int x, y;
    bool shown;
} group_t;

/* False if Aseprite has no such mode. */
static bool
find_mix(const cel_node_t *node, cel_mix_t *mix)
{
#define BLEND_NAME(name, operator) name,
    static const char *const blends[] = {CEL_BLENDS(BLEND_NAME)};
    uint8_t mode = cel_layer_of(node->content)->mode, blend = cel_node_extras(node)->blend;

    if (mode != CEL_LAYER_BLENDS && blend == 0) {
        *mix = (cel_mix_t)(CEL_MIX_SUBTRACT + mode - CEL_LAYER_SUBTRACTS);
        return true;
    }
    for (*mix = CEL_MIX_NORMAL; cel_mix_blend(*mix); ++*mix)
        if (strcmp(cel_mix_blend(*mix), blends[blend]) == 0)
            return true;
    return false;
}

static bool
is_whole(double offset)
{
    return fabs(offset) <= FARTHEST && offset == floor(offset);
}

static bool
is_plain(cel_node_t *node)
{
    const cel_extras_t *extras = cel_node_extras(node);
    cel_matrix_t local = cel_node_local_matrix(node);
    cel_mix_t mix;

    return node->kind == CEL_KIND_LAYER && local.a == 1 && local.b == 0 && local.c == 0 &&
           local.d == 1 && is_whole(local.tx) && is_whole(local.ty) &&
           node->smoothing == CEL_SMOOTHING_INHERITED && find_mix(node, &mix) &&
           extras->blur == 0 && !extras->filters && !extras->mask && !extras->clip.set &&
           !cel_node_has_shadow(node) && !cel_node_has_fade(node) &&
           (extras->alpha == 1 || !node->first_child);
}

static bool
can_merge(cel_node_t *node, int depth)
{
    if (depth > DEEPEST || !node->active)
        return !node->active;
    for (cel_node_t *child = node->first_child; child; child = child->next)
        if (!can_merge(child, depth + 1))
            return false;
    return is_plain(node);
}

cel_node_t *
cel_merge_rest(cel_node_t *layer)
{
    cel_node_t *child = cel_node_first_drawn(layer);

    while (child && cel_layer_has_size(layer->content) && can_merge(child, 1))
        child = child->next_drawn;
    return child;
}

static int
to_level(double fraction)
{
    return (int)lround(255 * fraction);
}

static bool
add_cel(const group_t *group, const cel_node_t *node, cel_merge_step_t step)
{
    step.cel = cel_layer_of(node->content)->cel;
    step.rect = cel_layer_cel_rect(node->content);
    step.rect.x += group->x;
    step.rect.y += group->y;
    return !group->shown || cel_rect_is_empty(step.rect) || CEL_PUSH(group->merge->steps, step);
}

static bool add_layer(group_t group, cel_node_t *node, int depth);

static bool
add_children(const group_t *group, cel_node_t *node, const cel_node_t *end, int depth)
{
    for (cel_node_t *child = cel_node_first_drawn(node); child != end; child = child->next_drawn)
        if (!add_layer(*group, child, depth + 1))
            return false;
    return true;
}

/* The node's own cel, under its children up to `end`, on nothing. */
static bool
add_contents(const group_t *outer, cel_node_t *node, const cel_node_t *end, int depth)
{
    int places = 0;
    const group_t group = {outer->merge, &places, outer->x, outer->y, outer->shown};

    return add_cel(&group, node, (cel_merge_step_t){.opacity = 255}) &&
           add_children(&group, node, end, depth);
}

static bool
add_layer(group_t group, cel_node_t *node, int depth)
{
    const cel_extras_t *extras = cel_node_extras(node);
    size_t index = group.merge->steps.count;

    if (node->kind != CEL_KIND_LAYER || depth > DEEPEST)
        return true;
    cel_merge_step_t step = {.opacity =
                                 cel_mix_times(to_level(extras->alpha), to_level(extras->opacity)),
                             .place = ++*group.places,
                             .order = (int)cel_layer_of(node->content)->order};
    find_mix(node, &step.mix);
    group.shown = group.shown && node->active;
    if (group.shown) {
        group.x += (int)cel_node_local_matrix(node).tx;
        group.y += (int)cel_node_local_matrix(node).ty;
    }
    if (!node->first_child ||
        (!extras->isolate && step.opacity == 255 && step.mix == CEL_MIX_NORMAL))
        return add_cel(&group, node, step) && add_children(&group, node, NULL, depth);
    if (!CEL_PUSH(group.merge->steps, step) || !add_contents(&group, node, NULL, depth))
        return false;
    group.merge->steps.items[index].descendants = (uint32_t)(group.merge->steps.count - index - 1);
    if (group.merge->steps.count == index + 1)
        group.merge->steps.count--;
    return true;
}

cel_status_t
cel_merge_plan(cel_node_t *layer, cel_merge_t *merge, cel_error_t *error)
{
    *merge = (cel_merge_t){.area = cel_layer_area(layer->content)};
    return add_contents(&(group_t){.merge = merge, .shown = true}, layer, cel_merge_rest(layer), 0)
               ? CEL_OK
               : cel_out_of_memory(error);
}
