#include "format/cocos/model/button.h"

enum {
    COLOR_TRANSITION = 1
};

static cocos_node_t *
find_saved(cocos_import_t *import, cocos_node_t *node, const json_t *saved)
{
    cocos_node_t *found = node->saved == saved || node->stub == saved ? node : NULL;

    for (size_t i = 0; i < node->children.count && !found && cel_cocos_spend(import, 1); i++)
        found = find_saved(import, node->children.items[i], saved);
    return found;
}

static void
reset_button(cocos_import_t *import, cocos_node_t *node, const cocos_component_t *button)
{
    const json_t *saved = cel_cocos_follow(button->document, button->saved, "_target");
    cocos_node_t *target = json_is_object(saved) ? find_saved(import, node, saved) : node;

    if (!target)
        return;
    cocos_component_t *renderer = cel_cocos_component(target, "cc.Sprite");
    renderer = renderer ? renderer : cel_cocos_component(target, "cc.Label");
    if (renderer)
        cel_cocos_assign(import, target, renderer, "color", NULL,
                         json_object_get(button->fields, "_normalColor"));
}

void
cel_cocos_reset_buttons(cocos_import_t *import, cocos_node_t *root)
{
    const cocos_component_t *button = cel_cocos_component(root, "cc.Button");

    if (button && cel_cocos_integer(button->fields, "_transition", 0) == COLOR_TRANSITION &&
        cel_cocos_flag(button->fields, "_interactable", true))
        reset_button(import, root, button);
    for (size_t i = 0; i < root->children.count; i++)
        cel_cocos_reset_buttons(import, root->children.items[i]);
}
