#include "format/cocos/content/sprite.h"

#include "format/cocos/content/stand-in.h"
#include "geom/box.h"

#include <math.h>

enum {
    SIMPLE,
    SLICED,
    TILED,
    FILLED
};
enum {
    HORIZONTAL,
    VERTICAL,
    RADIAL
};
enum {
    SIZE_TRIMMED = 1,
    SIZE_RAW
};

cel_color_t
cel_cocos_tint(const json_t *renderer)
{
    cel_color_t color = cel_cocos_color(renderer, "_color", COCOS_WHITE);

    color.a = 255;
    return color;
}

void
cel_cocos_fit_to_frame(cocos_import_t *import, cocos_node_t *node)
{
    const cocos_component_t *sprite = cel_cocos_component(node, "cc.Sprite");
    int mode = sprite ? cel_cocos_integer(sprite->fields, "_sizeMode", SIZE_TRIMMED) : 0;
    cocos_frame_t frame;

    if ((mode != SIZE_TRIMMED && mode != SIZE_RAW) ||
        !cel_cocos_asset_frame(import, cel_cocos_uuid(sprite->fields, "_spriteFrame"), &frame))
        return;
    node->state.size[0] = mode == SIZE_RAW ? frame.raw_width : frame.width;
    node->state.size[1] = mode == SIZE_RAW ? frame.raw_height : frame.height;
}

void
cel_cocos_show_frame(cocos_import_t *import, cel_node_t *part, const cocos_frame_t *frame)
{
    cel_cocos_set(import, part, "image", cel_text(frame->image));
    cel_cocos_set(import, part, "source",
                  COCOS_LIST(frame->x, frame->y, frame->rotated ? frame->height : frame->width,
                             frame->rotated ? frame->width : frame->height));
    cel_cocos_set(import, part, "rotated", cel_flag(frame->rotated));
    if (frame->nearest)
        cel_cocos_set(import, part, "smoothing", cel_flag(false));
}

static void
show_image(cocos_import_t *import, cel_node_t *part, const cocos_look_t *look)
{
    const cocos_frame_t *frame = &look->frame;

    cel_cocos_show_frame(import, part, frame);
    cel_cocos_set_size(import, part, look->width, look->height);
    cel_cocos_set(import, part, "tint", cel_color(look->tint));
    cel_cocos_set(import, part, "grayscale", cel_flag(look->gray));
    if (look->untrimmed)
        cel_cocos_set(import, part, "trim",
                      COCOS_LIST(frame->left, frame->top, frame->raw_width, frame->raw_height));
    if (look->sliced &&
        frame->border_top + frame->border_right + frame->border_bottom + frame->border_left > 0)
        cel_cocos_set(import, part, "slice",
                      COCOS_LIST(frame->border_top, frame->border_right, frame->border_bottom,
                                 frame->border_left));
}

/*
 * The engine tiles from the bottom, and a scene from the top. So the body is made a whole number of
 * tiles tall and cut short, and the top border is drawn apart.
 */
static void
show_tiles(cocos_import_t *import, cel_node_t *part, cocos_look_t look)
{
    const cocos_frame_t *frame = &look.frame;
    double tile = frame->height - frame->border_top - frame->border_bottom,
           middle = look.height - frame->border_top - frame->border_bottom;
    double extra = tile > 0 && middle > 0 ? ceil(middle / tile) * tile - middle : 0;
    cel_node_t *body = cel_cocos_add_node(import, part, CEL_KIND_SPRITE, "body");

    if (frame->border_top > 0) {
        cel_node_t *top = cel_cocos_add_node(import, part, CEL_KIND_SPRITE, "top");
        show_image(import, top, &look);
        cel_cocos_set(import, top, "tiled", cel_flag(true));
        cel_cocos_clip_to(import, top, (cel_box_t){0, 0, look.width, frame->border_top});
    }
    look.height += extra;
    show_image(import, body, &look);
    cel_cocos_set(import, body, "tiled", cel_flag(true));
    cel_cocos_set_position(import, body, 0, -extra);
    cel_cocos_clip_to(import, body,
                      (cel_box_t){0, extra + frame->border_top, look.width, look.height});
}

/* `start` and `range` are in turns, counter-clockwise from the x axis. */
static void
clip_to_wedge(cocos_import_t *import, cel_node_t *part, const cocos_look_t *look,
              cel_point_t center, double start, double range)
{
    double x = center.x * look->width, y = (1 - center.y) * look->height;
    double reach = 2 * (fabs(x) + fabs(y) + look->width + look->height);
    cel_buffer_t path = {0};

    cel_buffer_printf(&path, "M%.7g %.7g", x, y);
    for (int i = 0; i <= 4; i++) {
        double angle = 2 * M_PI * (start + range * i / 4);
        cel_buffer_printf(&path, "L%.7g %.7g", x + reach * cel_cos(angle),
                          y - reach * cel_sin(angle));
    }
    cel_buffer_text(&path, "Z");
    cel_cocos_set_built(import, part, "clip", &path);
}

static void
clip_to_fill(cocos_import_t *import, cel_node_t *part, const json_t *sprite,
             const cocos_look_t *look)
{
    double start = cel_cocos_number(sprite, "_fillStart", 0),
           range = cel_cocos_number(sprite, "_fillRange", 0);
    int type = cel_cocos_integer(sprite, "_fillType", HORIZONTAL);

    start += fmin(range, 0);
    double low = cel_clamp(start, 0, 1), high = cel_clamp(start + fabs(range), 0, 1);
    if (type == RADIAL)
        clip_to_wedge(import, part, look,
                      cel_cocos_point(sprite, "_fillCenter", (cel_point_t){0, 0}), start,
                      fmin(fabs(range), 1));
    else if (type == VERTICAL)
        cel_cocos_clip_to(
            import, part,
            (cel_box_t){0, (1 - high) * look->height, look->width, (1 - low) * look->height});
    else
        cel_cocos_clip_to(import, part,
                          (cel_box_t){low * look->width, 0, high * look->width, look->height});
}

cel_node_t *
cel_cocos_build_sprite(cocos_import_t *import, const cocos_node_t *node, const json_t *sprite,
                       cel_node_t *group)
{
    int type =
        cel_cocos_is(sprite, "cc.Sprite") ? cel_cocos_integer(sprite, "_type", SIMPLE) : SIMPLE;
    const double *size = node->state.size;
    cel_box_t box = cel_cocos_node_box(node);
    cocos_look_t look = {
        .width = fabs(size[0]),
        .height = fabs(size[1]),
        .tint = cel_cocos_tint(sprite),
        .gray = cel_cocos_flag(sprite, "_useGrayscale", false),
        .sliced = type == SLICED || type == TILED,
        .untrimmed = type == SIMPLE && !cel_cocos_flag(sprite, "_isTrimmedMode", true),
    };

    if (!cel_cocos_asset_frame(import, cel_cocos_uuid(sprite, "_spriteFrame"), &look.frame))
        return NULL;
    /* Each form has its own name, so that a clip can switch from one to another. */
    const char *name = look.frame.stand_in ? "@stand-in" : type == TILED ? "@tiles" : "@sprite";
    cel_node_t *part = cel_cocos_add_node(
        import, group, look.frame.stand_in || type == TILED ? CEL_KIND_GROUP : CEL_KIND_SPRITE,
        name);
    cel_cocos_set_position(import, part, box.left, box.top);
    cel_cocos_set_size(import, part, look.width, look.height);
    cel_cocos_set_number(import, part, "scaleX", size[0] < 0 ? -1 : 1);
    cel_cocos_set_number(import, part, "scaleY", size[1] < 0 ? -1 : 1);
    /* A sprite with no size would take that of its image. */
    cel_cocos_set(import, part, "active", cel_flag(look.width > 0 && look.height > 0));
    if (look.frame.stand_in)
        cel_cocos_draw_stand_in(import, part, &look);
    else if (type == TILED)
        show_tiles(import, part, look);
    else
        show_image(import, part, &look);
    if (type == FILLED)
        clip_to_fill(import, part, sprite, &look);
    return part;
}
