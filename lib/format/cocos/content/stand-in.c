#include "format/cocos/content/stand-in.h"

#include <math.h>

struct cocos_stand_in {
    const char *uuid;
    uint8_t width, height, margin_x, margin_y; /* trimmed, and the clear space around that */
    uint8_t border_x, border_y;
    uint8_t radius;
    uint32_t face, rim; /* 0xRRGGBBAA; the rim is one pixel wide */
    const char *emblem; /* path data, in the trimmed frame's pixels */
    uint32_t emblem_color;
};

#define TICK "M1 10L4 8L8 12L18 0L20 2L8 18Z"
#define BOXED_TICK "M5 15L8 13L12 17L22 5L24 7L12 23Z"
#define LANDSCAPE "M2 34V20L12.5 10L27 25L38 20V34ZM26 9a5 5 0 0 0 10 0a5 5 0 0 0 -10 0Z"

/* clang-format off */
static const cocos_stand_in_t stand_ins[] = {
    /* Buttons: disabled, normal, pressed. Then the edit box and the panel. */
    {"951249e0-9f16-456d-8b85-a6ca954da16b", 40, 40, 0, 0, 12, 12, 3, 0x7d7d7dff, 0, NULL, 0},
    {"20835ba4-6145-4fbc-a58a-051ce700aa3e", 40, 40, 0, 0, 12, 12, 3, 0xdadadaff, 0, NULL, 0},
    {"544e49d6-3f05-4fa8-9a9e-091f98fc2ce8", 40, 40, 0, 0, 12, 12, 3, 0x525252ff, 0x7d7d7d7a, NULL, 0},
    {"bd1bcaba-bd7d-4a71-b143-997c882383e4", 40, 40, 0, 0, 12, 12, 3, 0x7d7d7dff, 0, NULL, 0},
    {"b730527c-3233-41c2-aaf7-7cdab58f9749", 20, 20, 0, 0, 8, 8, 4, 0xf2f2f2ff, 0, NULL, 0},
    /* The progress bar and its track; radio buttons, off and on. */
    {"24a704da-2867-446d-8d1a-5e920c75e09d", 30, 15, 0, 0, 10, 4, 3, 0xefefefff, 0x7171717a, NULL, 0},
    {"9fd900dd-221b-4f89-8f2c-fba34243c835", 60, 15, 0, 0, 10, 4, 3, 0x7b7b7bff, 0x3838387a, NULL, 0},
    {"f12a23c4-b924-4322-a260-3d982428f1e8", 26, 26, 3, 3, 13, 13, 13, 0xefefefff, 0x7171717a, NULL, 0},
    {"45828f25-b50d-4c52-a591-e19491a62b8c", 30, 30, 1, 1, 0, 0, 0, 0, 0,
     "M2.5 15a12.5 12.5 0 0 0 25 0a12.5 12.5 0 0 0 -25 0Z", 0x109cf4ff},
    /* Scroll bars and their tracks. */
    {"0da256a2-21f6-481b-90b6-d3643a09179b", 30, 15, 0, 0, 0, 0, 3, 0xdadadaff, 0xffffff7a, NULL, 0},
    {"28765e2f-040a-4c65-8e8c-f9d0bb79d863", 30, 15, 0, 0, 10, 4, 3, 0x919191ff, 0x3838387a, NULL, 0},
    {"afc47931-f066-46b0-90be-9fe61f213428", 15, 30, 0, 0, 4, 10, 3, 0xdadadaff, 0xffffff7a, NULL, 0},
    {"ffb88a8f-af62-48f4-8f1d-3cb606443a43", 15, 30, 0, 0, 4, 10, 3, 0x919191ff, 0x3838387a, NULL, 0},
    /* The placeholder picture, and plain white. */
    {"57520716-48c8-4a19-8acf-41c9f8777fb0", 40, 36, 0, 2, 0, 0, 2, 0xf2f2f2ff, 0, LANDSCAPE, 0x353535ff},
    {"7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca", 2, 2, 0, 0, 0, 0, 0, 0xffffffff, 0, NULL, 0},
    /* Toggles: the tick, then disabled, normal and pressed. */
    {"158e7e52-3220-4cd7-9694-713e0e6e8278", 20, 18, 4, 5, 0, 0, 0, 0, 0, TICK, 0x01ff25ff},
    {"ca7e121b-293c-4763-829a-b7a5fa81f0d2", 28, 28, 0, 0, 0, 0, 3, 0x606060ff, 0x8484847a, BOXED_TICK, 0x404042ff},
    {"11bdc4b0-64a8-4eb7-a2a7-9fb9e233e977", 28, 28, 0, 0, 0, 0, 3, 0x7b7b7bff, 0x4747477a, NULL, 0},
    {"a04e994f-ee49-47b6-9d08-2f59e3773fcc", 28, 28, 0, 0, 0, 0, 3, 0x989898ff, 0xc3c3c37a, BOXED_TICK, 0x757575ff},
};
/* clang-format on */

bool
cel_cocos_stand_in_frame(const char *uuid, cocos_frame_t *frame)
{
    for (size_t i = 0; i < CEL_COUNT(stand_ins); i++) {
        const cocos_stand_in_t *image = &stand_ins[i];
        if (strncmp(uuid, image->uuid, strlen(image->uuid)) != 0)
            continue;
        *frame = (cocos_frame_t){
            .stand_in = image,
            .width = image->width,
            .height = image->height,
            .left = image->margin_x,
            .top = image->margin_y,
            .raw_width = image->width + 2 * image->margin_x,
            .raw_height = image->height + 2 * image->margin_y,
        };
        return true;
    }
    return false;
}

static cel_value_t
shade(const cocos_look_t *look, uint32_t rgba)
{
    double red = rgba >> 24, green = rgba >> 16 & 255, blue = rgba >> 8 & 255;

    if (look->gray)
        red = green = blue = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    return cel_color((cel_color_t){(uint8_t)lround(red * look->tint.r / 255),
                                   (uint8_t)lround(green * look->tint.g / 255),
                                   (uint8_t)lround(blue * look->tint.b / 255), (uint8_t)rgba});
}

/* How much the corners grow along one side: a slice keeps them, unless there is no room. */
static double
corner_scale(bool sliced, double size, double natural, double border)
{
    return sliced && border > 0 ? fmin(size / (2 * border), 1) : size / natural;
}

/* `inset` is in the image's pixels, which `scale` stretches. */
static void
add_plate(cocos_import_t *import, cel_node_t *part, const char *name, cel_box_t box,
          cel_point_t scale, double inset, double radius, cel_value_t fill)
{
    cel_node_t *plate = cel_cocos_add_node(import, part, CEL_KIND_RECT, name);

    cel_cocos_set_position(import, plate, box.left + inset * scale.x, box.top + inset * scale.y);
    cel_cocos_set_number(import, plate, "scaleX", scale.x);
    cel_cocos_set_number(import, plate, "scaleY", scale.y);
    cel_cocos_set_size(import, plate, (box.right - box.left) / scale.x - 2 * inset,
                       (box.bottom - box.top) / scale.y - 2 * inset);
    if (radius > inset)
        cel_cocos_set_number(import, plate, "radius", radius - inset);
    cel_cocos_set(import, plate, "fill", fill);
}

void
cel_cocos_draw_stand_in(cocos_import_t *import, cel_node_t *part, const cocos_look_t *look)
{
    const cocos_frame_t *frame = &look->frame;
    const cocos_stand_in_t *image = frame->stand_in;
    double x = look->untrimmed ? frame->left * look->width / frame->raw_width : 0,
           y = look->untrimmed ? frame->top * look->height / frame->raw_height : 0;
    double width = fmax(look->width - 2 * x, 1e-3), height = fmax(look->height - 2 * y, 1e-3);
    cel_box_t box = {x, y, x + width, y + height};
    cel_point_t scale = {1, 1};

    if (image->radius > 0)
        scale = (cel_point_t){corner_scale(look->sliced, width, image->width, image->border_x),
                              corner_scale(look->sliced, height, image->height, image->border_y)};
    if (image->rim)
        add_plate(import, part, "rim", box, scale, 0, image->radius, shade(look, image->rim));
    if (image->face)
        add_plate(import, part, "face", box, scale, image->rim ? 1 : 0, image->radius,
                  shade(look, image->face));
    if (image->emblem) {
        cel_node_t *emblem = cel_cocos_add_node(import, part, CEL_KIND_PATH, "emblem");
        cel_cocos_set(import, emblem, "d", cel_text(image->emblem));
        cel_cocos_set_position(import, emblem, x, y);
        cel_cocos_set_number(import, emblem, "scaleX", width / image->width);
        cel_cocos_set_number(import, emblem, "scaleY", height / image->height);
        cel_cocos_set(import, emblem, "fill", shade(look, image->emblem_color));
    }
}
