#include "format/cocos/content/mask.h"

#include "format/cocos/content/sprite.h"
#include "geom/box.h"

#include <math.h>

enum {
    RECTANGLE,
    ELLIPSE,
    GRAPHICS,
    SPRITE
};

/* The engine's ellipse is a polygon, which a few segments make plain. */
static void
add_outline(cel_buffer_t *path, cel_box_t box, int type, const json_t *mask)
{
    int segments = (int)cel_clamp(cocos_number(mask, "_segments", 64), 3, 256);

    if (type != ELLIPSE) {
        cocos_add_box(path, type == GRAPHICS ? (cel_box_t){0, 0, 0, 0} : box);
        return;
    }
    for (int i = 0; i < segments; i++) {
        double angle = 2 * M_PI * i / segments;
        cel_buffer_printf(path, "%c%.6g %.6g", i ? 'L' : 'M',
                          box.left + (box.right - box.left) * (1 + cos(angle)) / 2,
                          box.top + (box.bottom - box.top) * (1 - sin(angle)) / 2);
    }
    cel_buffer_text(path, "Z");
}

static void
attach(cocos_import_t *import, cel_node_t *group, cel_node_t *stencil, bool inverted)
{
    if (!stencil || !cocos_allocated(import, cel_node_set_mask(group, stencil) == CEL_OK)) {
        if (cel_node_mask(group) != stencil)
            cel_node_destroy(stencil);
        return;
    }
    cocos_set(import, group, "maskInverted", cel_flag(inverted));
}

bool
cocos_build_mask(cocos_import_t *import, const cocos_node_t *node, cel_node_t *group)
{
    const json_t *mask = cocos_enabled(node, "cc.Mask");
    const cocos_component_t *sprite = cocos_component(node, "cc.Sprite");
    int type = cocos_integer(mask, "_type", RECTANGLE);
    bool inverted = cocos_flag(mask, "_inverted", false);
    cel_buffer_t path = {0};

    if (!mask)
        return false;
    if (type == SPRITE) {
        /* Before version 3.6 the mask held the frame itself. */
        const json_t *fields = sprite ? sprite->fields : mask;
        attach(import, group, cocos_build_sprite(import, node, fields, NULL), inverted);
        cocos_set_number(import, group, "maskThreshold",
                         cel_clamp(cocos_number(mask, "_alphaThreshold", 0.1), 0, 0.998));
        return true;
    }
    if (type == GRAPHICS)
        cocos_omit(import, COCOS_OMIT_COMPONENT, "cc.Mask drawn by a script");
    add_outline(&path, cocos_node_box(node), type, mask);
    if (inverted || node->reframe) {
        cel_node_t *stencil = cocos_add_node(import, NULL, CEL_KIND_PATH, NULL);
        cocos_set_built(import, stencil, "d", &path);
        attach(import, group, stencil, inverted);
    } else {
        cocos_set_built(import, group, "clip", &path);
    }
    return true;
}
