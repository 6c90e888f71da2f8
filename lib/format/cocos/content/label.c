#include "format/cocos/content/label.h"

#include "format/cocos/content/bitmap-label.h"
#include "format/cocos/content/sprite.h"
#include "geom/matrix.h"

#include <math.h>

enum {
    TOP,
    MIDDLE,
    BOTTOM
};
enum {
    CACHED_BY_LETTER = 2
};

typedef struct metrics {
    double font_size, line_height, outline;
    int horizontal, vertical;
    bool by_letter; /* such a label has no room for descenders below its last line */
} metrics_t;

int
cel_cocos_alignment(const json_t *fields, const char *key, int fallback)
{
    int alignment = cel_cocos_integer(fields, key, fallback);

    return alignment >= 0 && alignment <= 2 ? alignment : fallback;
}

double
cel_cocos_baseline(int alignment, double height, double font_size)
{
    return alignment == BOTTOM ? height - COCOS_DESCENT * font_size
                               : COCOS_ASCENT * font_size + (height - font_size) * alignment / 2;
}

static void
add_family(cel_buffer_t *font, const char *name, size_t length)
{
    cel_buffer_text(font, "\"");
    for (size_t i = 0; i < length; i++)
        if (!strchr("\"\\", name[i]) && (unsigned char)name[i] >= ' ')
            cel_buffer_add(font, name + i, 1);
    cel_buffer_text(font, "\", ");
}

/* The engine passes the field to a browser, so it may be a list. */
static void
add_families(cel_buffer_t *font, const char *list)
{
    while (*(list += strspn(list, ", '\"\\\t\r\n"))) {
        size_t length = strcspn(list, ",'\"");
        add_family(font, list, length);
        list += length;
    }
}

void
cel_cocos_set_font(cocos_import_t *import, cel_node_t *part, const json_t *fields, double size,
                   int alignment)
{
    static const char *const alignments[] = {"left", "center", "right"};
    const cocos_font_face_t *face =
        cel_cocos_flag(fields, "_isSystemFontUsed", true)
            ? NULL
            : cel_cocos_asset_font(import, cel_cocos_uuid(fields, "_font"));
    bool italic = cel_cocos_flag(fields, "_isItalic", false) || (face && face->italic);
    int weight = face ? face->weight : 400;
    cel_buffer_t font = {0};

    if (cel_cocos_flag(fields, "_isBold", false) && weight < 700)
        weight = 700;
    cel_buffer_text(&font, italic ? "italic " : "");
    if (weight != 400)
        cel_buffer_printf(&font, "%d ", weight);
    cel_buffer_printf(&font, "%.6gpx ", size);
    if (face)
        add_family(&font, face->family, strlen(face->family));
    else
        add_families(&font, cel_cocos_text(fields, "_fontFamily", "Arial"));
    cel_buffer_text(&font, "sans-serif");
    cel_cocos_set_built(import, part, "font", &font);
    cel_cocos_set(import, part, "textAlign", cel_text(alignments[alignment]));
}

/* Gives the outline's width. Before version 3.8.2 an outline was a component, as was a shadow. */
static double
set_outline(cocos_import_t *import, const cocos_node_t *node, const json_t *label, cel_node_t *part)
{
    const json_t *old = cel_cocos_enabled(node, "cc.LabelOutline");
    bool own = cel_cocos_flag(label, "_enableOutline", false);
    double width =
        own ? cel_cocos_number(label, "_outlineWidth", 2) : cel_cocos_number(old, "_width", 2);

    if ((!own && !old) || width <= 0)
        return 0;
    cel_cocos_set(import, part, "stroke",
                  cel_color(own ? cel_cocos_color(label, "_outlineColor", COCOS_BLACK)
                                : cel_cocos_color(old, "_color", COCOS_BLACK)));
    cel_cocos_set_number(import, part, "lineWidth", 2 * width);
    cel_cocos_set(import, part, "lineJoin", cel_text("round"));
    cel_cocos_set(import, part, "paintOrder", cel_text("stroke"));
    return width;
}

/* The engine's shadow turns and grows with the label, and a scene's is in frame pixels. */
static void
set_shadow(cocos_import_t *import, const cocos_node_t *node, const json_t *label, cel_node_t *part)
{
    bool own = cel_cocos_flag(label, "_enableShadow", false);
    const json_t *fields = own ? label : cel_cocos_enabled(node, "cc.LabelShadow");
    cel_matrix_t world =
        node->reframe ? cel_matrix_multiply(*node->reframe, node->world) : node->world;
    cel_point_t offset =
        cel_cocos_point(fields, own ? "_shadowOffset" : "_offset", (cel_point_t){2, 2});
    double scale = import->zoom * sqrt(fabs(cel_matrix_determinant(world)));

    if (!fields || !isfinite(scale))
        return;
    cel_cocos_set(import, part, "shadow.color",
                  cel_color(cel_cocos_color(fields, own ? "_shadowColor" : "_color", COCOS_BLACK)));
    cel_cocos_set_number(import, part, "shadow.blur",
                         scale *
                             fmax(cel_cocos_number(fields, own ? "_shadowBlur" : "_blur", 2), 0));
    cel_cocos_set_number(import, part, "shadow.offsetX",
                         import->zoom * (world.a * offset.x - world.c * offset.y));
    cel_cocos_set_number(import, part, "shadow.offsetY",
                         import->zoom * (world.b * offset.x - world.d * offset.y));
}

static double
baseline(const metrics_t *metrics, double height)
{
    double lower = metrics->by_letter && metrics->vertical == BOTTOM
                       ? COCOS_DESCENT / 2 * metrics->font_size
                       : 0;

    return cel_cocos_baseline(metrics->vertical, height, metrics->font_size) + lower;
}

/* Where the box follows the text, the anchor is a point of the text, however long that is. */
static void
place_text(cocos_import_t *import, const cocos_node_t *node, cel_node_t *part,
           const metrics_t *metrics, int overflow)
{
    const double *anchor = node->state.anchor, *size = node->state.size;
    cel_box_t box = cel_cocos_node_box(node);
    double across = metrics->horizontal / 2.0, down = metrics->vertical / 2.0, height = 0;
    double x = box.left + across * size[0], y = box.top + down * size[1];

    if (overflow == COCOS_GROW) {
        x = 0;
        across = anchor[0];
        cel_cocos_set_number(import, part, "alignX", across);
    }
    if (overflow == COCOS_GROW || overflow == COCOS_GROW_DOWN) {
        y = 0;
        down = 1 - anchor[1];
        height = metrics->line_height * (metrics->by_letter ? 1 : 1 + COCOS_DESCENT);
    }
    x += metrics->outline * (1 - 2 * across);
    y += metrics->outline * (1 - 2 * down);
    cel_cocos_set_position(import, part, x, y);
    cel_cocos_set_number(import, part, "alignY", down);
    cel_cocos_set_number(import, part, "baselineShift", baseline(metrics, height) - down * height);
    if (overflow == COCOS_CLAMP)
        cel_cocos_clip_to(import, part, cel_box_move(box, -x, -y));
}

static metrics_t
read_metrics(const json_t *label, bool shrinks_by_wrapping)
{
    double size = fmax(cel_cocos_number(label, "_fontSize", 40), 0),
           line_height = cel_cocos_number(label, "_lineHeight", 40);
    metrics_t metrics = {
        .horizontal = cel_cocos_alignment(label, "_horizontalAlign", 1),
        .vertical = cel_cocos_alignment(label, "_verticalAlign", MIDDLE),
        .by_letter = cel_cocos_integer(label, "_cacheMode", 0) == CACHED_BY_LETTER,
    };

    /* The engine's search for a size that fits starts one above the label's own. */
    metrics.font_size =
        shrinks_by_wrapping && size >= 1 && !metrics.by_letter ? floor(size + 1) : size;
    metrics.line_height =
        fmax(floor(line_height > 0 && size >= 1 ? line_height * metrics.font_size / size
                                                : metrics.font_size),
             1);
    return metrics;
}

cel_node_t *
cel_cocos_build_label(cocos_import_t *import, const cocos_node_t *node, const json_t *label,
                      cel_node_t *group)
{
    const json_t *bitmap_font = cel_cocos_bitmap_font(import, label);
    int overflow = cel_cocos_integer(label, "_overflow", COCOS_GROW);
    bool wrap = overflow == COCOS_GROW_DOWN ||
                (overflow != COCOS_GROW && cel_cocos_flag(label, "_enableWrapText", true));
    metrics_t metrics = read_metrics(label, wrap && overflow == COCOS_SHRINK);

    if (bitmap_font)
        return cel_cocos_build_bitmap_label(import, node, label, bitmap_font, group);
    if (metrics.font_size < 1)
        return NULL;
    cel_node_t *part = cel_cocos_add_node(import, group, CEL_KIND_TEXT, "@label");
    cel_cocos_set(import, part, "text", cel_text(cel_cocos_text(label, "_string", "label")));
    cel_cocos_set_font(import, part, label, metrics.font_size, metrics.horizontal);
    cel_cocos_set_number(import, part, "lineHeight", metrics.line_height);
    cel_cocos_set(import, part, "fill", cel_color(cel_cocos_tint(label)));
    if (metrics.by_letter)
        cel_cocos_set_number(import, part, "letterSpacing",
                             cel_cocos_number(label, "_spacingX", 0));
    if (cel_cocos_flag(label, "_isUnderline", false))
        cel_cocos_set_number(import, part, "underline",
                             fmax(cel_cocos_number(label, "_underlineHeight", 2), 0));
    if (wrap || overflow == COCOS_SHRINK)
        cel_cocos_set_number(import, part, "width", fmax(node->state.size[0], 1));
    if (overflow == COCOS_SHRINK) {
        cel_cocos_set_number(import, part, "height", fmax(node->state.size[1], 1));
        cel_cocos_set(import, part, "shrink", cel_flag(true));
        cel_cocos_set(import, part, "wrap", cel_flag(wrap));
    }
    metrics.outline = set_outline(import, node, label, part);
    set_shadow(import, node, label, part);
    place_text(import, node, part, &metrics, overflow);
    return part;
}
