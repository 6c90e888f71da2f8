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
    int segments = (int)cel_clamp(cel_cocos_number(mask, "_segments", 64), 3, 256);

    if (type != ELLIPSE) {
        cel_cocos_add_box(path, type == GRAPHICS ? (cel_box_t){0, 0, 0, 0} : box);
        return;
    }
    for (int i = 0; i < segments; i++) {
        double angle = 2 * M_PI * i / segments;
        cel_buffer_printf(path, "%c%.6g %.6g", i ? 'L' : 'M',
                          box.left + (box.right - box.left) * (1 + cel_cos(angle)) / 2,
                          box.top + (box.bottom - box.top) * (1 - cel_sin(angle)) / 2);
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
    cel_cocos_set(import, group, "maskInverted", cel_flag(inverted));
}

bool
cel_cocos_build_mask(cocos_import_t *import, const cocos_node_t *node, cel_node_t *group)
{
    const json_t *mask = cel_cocos_enabled(node, "cc.Mask");
    const cocos_component_t *sprite = cel_cocos_component(node, "cc.Sprite");
    int type = cel_cocos_integer(mask, "_type", RECTANGLE);
    bool inverted = cel_cocos_flag(mask, "_inverted", false);
    cel_buffer_t path = {0};

    if (!mask)
        return false;
    if (type == SPRITE) {
        /* Before version 3.6 the mask held the frame itself. */
        const json_t *fields = sprite ? sprite->fields : mask;
        attach(import, group, cel_cocos_build_sprite(import, node, fields, NULL), inverted);
        cel_cocos_set_number(import, group, "maskThreshold",
                             cel_clamp(cel_cocos_number(mask, "_alphaThreshold", 0.1), 0, 0.998));
        return true;
    }
    if (type == GRAPHICS)
        cel_cocos_omit(import, COCOS_OMIT_COMPONENT, "cc.Mask drawn by a script");
    add_outline(&path, cel_cocos_node_box(node), type, mask);
    if (inverted || node->reframe) {
        cel_node_t *stencil = cel_cocos_add_node(import, NULL, CEL_KIND_PATH, NULL);
        cel_cocos_set_built(import, stencil, "d", &path);
        attach(import, group, stencil, inverted);
    } else {
        cel_cocos_set_built(import, group, "clip", &path);
    }
    return true;
}
