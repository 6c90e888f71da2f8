#include "format/cocos/content/build.h"

#include <celtree/transform.h>

#include "format/cocos/content/label.h"
#include "format/cocos/content/mask.h"
#include "format/cocos/content/rich-text.h"
#include "format/cocos/content/sprite.h"
#include "format/cocos/files/asset.h"
#include "format/cocos/model/transform.h"
#include "geom/box.h"

#include <math.h>

enum {
    ZERO,
    ONE,
    SOURCE_ALPHA,
    TARGET_ALPHA,
    NOT_SOURCE_ALPHA,
    NOT_TARGET_ALPHA,
    SOURCE_COLOR,
    TARGET_COLOR,
    NOT_SOURCE_COLOR,
    NOT_TARGET_COLOR
};

static const struct {
    int source, target;
    const char *blend;
} blends[] = {
    {SOURCE_ALPHA, NOT_SOURCE_ALPHA, NULL},
    {ONE, NOT_SOURCE_ALPHA, NULL},
    {SOURCE_ALPHA, ONE, "lighter"},
    {ONE, ONE, "lighter"},
    {SOURCE_ALPHA, TARGET_ALPHA, "lighter"},
    {TARGET_COLOR, ZERO, "multiply"},
    {TARGET_COLOR, NOT_SOURCE_ALPHA, "multiply"},
    {ZERO, SOURCE_COLOR, "multiply"},
    {ONE, NOT_SOURCE_COLOR, "screen"},
    {NOT_TARGET_COLOR, ONE, "screen"},
};

static void
set_blend(cocos_import_t *import, cel_node_t *part, const json_t *renderer)
{
    int source = cel_cocos_integer(renderer, "_srcBlendFactor", SOURCE_ALPHA),
        target = cel_cocos_integer(renderer, "_dstBlendFactor", NOT_SOURCE_ALPHA);
    char name[32];

    for (size_t i = 0; i < CEL_COUNT(blends); i++) {
        if (blends[i].source == source && blends[i].target == target) {
            cel_cocos_set(import, part, "blend", cel_text(blends[i].blend));
            return;
        }
    }
    snprintf(name, sizeof name, "%d with %d", source, target);
    cel_cocos_omit(import, COCOS_OMIT_BLEND, name);
}

/* The alpha of a renderer's colour reaches its descendants too, even when it is disabled. */
static double
opacity(const cocos_node_t *node)
{
    static const char *const renderers[] = {"cc.Sprite", "cc.Label", "cc.Graphics"};
    double own =
        cel_clamp(cel_cocos_number(cel_cocos_enabled(node, "cc.UIOpacity"), "_opacity", 255), 0,
                  255) /
        255;

    for (size_t i = 0; i < CEL_COUNT(renderers); i++) {
        const cocos_component_t *renderer = cel_cocos_component(node, renderers[i]);
        if (renderer)
            return own * cel_cocos_color(renderer->fields, "_color", COCOS_WHITE).a / 255;
    }
    return own;
}

static void
set_placement(cocos_import_t *import, cel_node_t *group, const cel_placement_t *placement)
{
    cel_cocos_set_position(import, group, placement->x, placement->y);
    cel_cocos_set_number(import, group, "rotation", placement->rotation);
    cel_cocos_set_number(import, group, "skewX", placement->skew_x);
    cel_cocos_set_number(import, group, "skewY", placement->skew_y);
    cel_cocos_set_number(import, group, "scaleX", placement->scale_x);
    cel_cocos_set_number(import, group, "scaleY", placement->scale_y);
}

/* Moves a part to where the node's own camera would show it. */
static void
reframe(cocos_import_t *import, const cocos_node_t *node, cel_node_t *part)
{
    cel_placement_t placement = {.scale_x = 1, .scale_y = 1};
    cel_matrix_t inverse;

    if (!part || !node->reframe || !cel_matrix_invert(node->world, &inverse))
        return;
    cel_matrix_t wanted = cel_matrix_multiply(
        *node->reframe, cel_matrix_multiply(node->world, cel_node_local_matrix(part)));
    if (cel_matrix_decompose(cel_matrix_multiply(inverse, wanted), &placement))
        set_placement(import, part, &placement);
}

static void
build_part(cocos_import_t *import, const cocos_node_t *node, cel_node_t *group)
{
    static const struct {
        const char *type;
        cel_node_t *(*build)(cocos_import_t *, const cocos_node_t *, const json_t *, cel_node_t *);
    } renderers[] = {{"cc.Sprite", cel_cocos_build_sprite},
                     {"cc.Label", cel_cocos_build_label},
                     {"cc.RichText", cel_cocos_build_rich_text}};

    for (size_t i = 0; i < CEL_COUNT(renderers); i++) {
        const cocos_component_t *renderer = cel_cocos_component(node, renderers[i].type);
        cel_node_t *part =
            renderer ? renderers[i].build(import, node, renderer->fields, group) : NULL;
        if (!part)
            continue;
        set_blend(import, part, renderer->fields);
        reframe(import, node, part);
        if (node->unseen || !cel_cocos_enabled(node, renderer->type))
            cel_cocos_set(import, part, "active", cel_flag(false));
        /* Last in the list, so that children keep the indexes they have in the editor. */
        if (node->children.count > 0)
            cel_cocos_set_number(import, part, "zIndex", -1);
        return;
    }
}

/* Old files keep the pieces of a RichText, which the engine throws away and makes again. */
static bool
is_leftover(const cocos_node_t *node)
{
    return strncmp(node->state.name, "RICHTEXT_", strlen("RICHTEXT_")) == 0 && node->parent &&
           cel_cocos_component(node->parent, "cc.RichText");
}

void
cel_cocos_build_node(cocos_import_t *import, cocos_node_t *node, cel_node_t *group)
{
    const cocos_state_t *state = &node->state;
    cel_placement_t placement = cel_cocos_place(node);

    set_placement(import, group, &placement);
    cel_cocos_set(import, group, "active", cel_flag(state->active && !is_leftover(node)));
    cel_cocos_set_number(import, group, "alpha", opacity(node));
    if (!state->has_box || !cocos_ok(import))
        return;
    cel_cocos_set_size(import, group, state->size[0], state->size[1]);
    cel_cocos_set_number(import, group, "anchorX", state->anchor[0]);
    cel_cocos_set_number(import, group, "anchorY", 1 - state->anchor[1]);
    if (!cel_cocos_build_mask(import, node, group))
        build_part(import, node, group);
    reframe(import, node, cel_node_mask(group));
}

static void
note_omissions(cocos_import_t *import, const cocos_node_t *node)
{
    for (size_t i = 0; i < node->components.count; i++) {
        const cocos_component_t *component = &node->components.items[i];
        cocos_omission_t kind;
        if (cel_cocos_component_omission(component->type, &kind))
            cel_cocos_omit(import, kind,
                           kind == COCOS_OMIT_SCRIPT
                               ? cel_cocos_script_name(import, component->type)
                               : component->type);
        else if (cel_cocos_uuid(component->fields, "_customMaterial"))
            cel_cocos_omit(import, COCOS_OMIT_MATERIAL, node->state.name);
        else if (cel_cocos_is(component->fields, "cc.UISkew") &&
                 cel_cocos_flag(component->fields, "_rotational", false))
            cel_cocos_omit(import, COCOS_OMIT_COMPONENT, "rotational cc.UISkew");
    }
}

void
cel_cocos_build_tree(cocos_import_t *import, cocos_node_t *node, cel_node_t *group)
{
    node->built = group;
    for (size_t i = 0; i < node->children.count; i++) {
        cocos_node_t *child = node->children.items[i];
        child->built = cel_cocos_add_node(import, group, CEL_KIND_GROUP, child->state.name);
    }
    cel_cocos_build_node(import, node, group);
    note_omissions(import, node);
    for (size_t i = 0; i < node->children.count && cocos_ok(import); i++)
        cel_cocos_build_tree(import, node->children.items[i], node->children.items[i]->built);
}
