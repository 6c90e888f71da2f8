#include "format/cocos/content/rich-text.h"

#include "base/text.h"
#include "format/cocos/content/label.h"
#include "format/cocos/content/rich-tag.h"
#include "format/cocos/files/asset.h"
#include "geom/color.h"

#include <math.h>
#include <stdlib.h>

typedef struct style {
    double size, outline;
    cel_color_t color, outline_color;
    bool bold, italic, underline;
} style_t;

/* Turns the engine's tags into a scene's markup. */
typedef struct translation {
    cocos_import_t *import;
    const json_t *rich;
    cel_node_t *part;
    style_t base;
    CEL_ARRAY(style_t) open;
    double line_height;
    cel_buffer_t markup;
} translation_t;

static style_t
current_style(const translation_t *translation)
{
    return translation->open.count > 0 ? translation->open.items[translation->open.count - 1]
                                       : translation->base;
}

/* The engine sets each piece in a box of one line, so pieces of two sizes share no baseline. */
static double
baseline(const translation_t *translation, double size)
{
    return cel_cocos_baseline(cel_cocos_alignment(translation->rich, "_verticalAlign", 0),
                              (1 + COCOS_DESCENT) * translation->line_height, size);
}

static void
add_color(cel_buffer_t *markup, const char *name, cel_color_t color)
{
    char text[CEL_COLOR_TEXT_SIZE];

    cel_color_format(color, text);
    cel_buffer_printf(markup, " %s='%s'", name, text);
}

/* Both sides know the five entities of XML; any other & is a letter. */
static void
add_escaped(cel_buffer_t *markup, const char *text, const char *end)
{
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};

    for (; text < end; text++) {
        bool is_entity = false;
        for (size_t i = 0; i < CEL_COUNT(entities); i++)
            is_entity |= strncmp(text, entities[i], strlen(entities[i])) == 0;
        if (*text == '<' || *text == '>' || (*text == '&' && !is_entity))
            cel_buffer_text(markup, *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;");
        else if ((unsigned char)*text >= ' ' || *text == '\n' || *text == '\t')
            cel_buffer_add(markup, text, 1);
    }
}

static void
add_text(translation_t *translation, const char *text, const char *end)
{
    const style_t style = current_style(translation), *base = &translation->base;
    cel_buffer_t *markup = &translation->markup;

    if (text == end)
        return;
    cel_buffer_text(markup, "<span");
    if (style.size != base->size)
        cel_buffer_printf(markup, " size='%g' baselineShift='%g'", style.size,
                          baseline(translation, style.size) - baseline(translation, base->size));
    if (!cel_color_equal(style.color, base->color))
        add_color(markup, "fill", style.color);
    if (style.outline > 0) {
        add_color(markup, "stroke", style.outline_color);
        cel_buffer_printf(markup, " lineWidth='%g' padding='%g'", 2 * style.outline, style.outline);
    }
    cel_buffer_printf(markup, "%s%s%s>", style.bold ? " weight='700'" : "",
                      style.italic ? " italic='true'" : "",
                      style.underline ? " underline='2'" : "");
    add_escaped(markup, text, end);
    cel_buffer_text(markup, "</span>");
}

/* "offset=y" or "offset=x,y", with y up. */
static cel_point_t
image_offset(const char *tag)
{
    char value[COCOS_TAG_SIZE] = "";
    const char *cursor = value;
    double first = 0, second = 0;

    cel_cocos_tag_text(tag, "offset", value);
    if (cel_scan_number(&cursor, &first) && *cursor++ == ',' && cel_scan_number(&cursor, &second))
        return (cel_point_t){first, second};
    return (cel_point_t){0, first};
}

static void
add_image(translation_t *translation, const char *tag)
{
    char name[COCOS_TAG_SIZE], align[COCOS_TAG_SIZE] = "";
    cel_point_t offset = image_offset(tag);
    cocos_frame_t frame;

    if (!cel_cocos_tag_text(tag, "src", name) ||
        !cel_cocos_asset_atlas_frame(
            translation->import, cel_cocos_uuid(translation->rich, "_imageAtlas"), name, &frame))
        return;
    double height = cel_cocos_tag_number(tag, "height", 0),
           width = cel_cocos_tag_number(tag, "width", 0);
    height = height > 0 ? height : translation->line_height;
    width = width > 0 ? width : frame.width * height / frame.height;
    cel_cocos_tag_text(tag, "align", align);
    double slack = (translation->line_height - height) * (strcmp(align, "top") == 0      ? 0
                                                          : strcmp(align, "center") == 0 ? 0.5
                                                                                         : 1);
    double top = COCOS_DESCENT / 2 * translation->line_height + slack -
                 baseline(translation, translation->base.size);
    cel_cocos_set(translation->import, translation->part, "inlineImage", cel_text(frame.image));
    cel_buffer_printf(&translation->markup,
                      "<img source='%.0f %.0f %.0f %.0f'%s width='%g' height='%g' x='%g' y='%g'/>",
                      frame.x, frame.y, frame.rotated ? frame.height : frame.width,
                      frame.rotated ? frame.width : frame.height,
                      frame.rotated ? " rotated='true'" : "", width, height, offset.x,
                      top - offset.y);
}

/* Any closing tag ends the latest opening one, whatever their names. */
static void
apply_tag(translation_t *translation, const char *tag)
{
    style_t style = current_style(translation);

    if (*tag == '/') {
        translation->open.count -= translation->open.count > 0;
    } else if (cel_cocos_tag_is(tag, "br")) {
        cel_buffer_text(&translation->markup, "\n");
    } else if (cel_cocos_tag_is(tag, "img")) {
        add_image(translation, tag);
    } else {
        if (cel_cocos_tag_is(tag, "color"))
            style.color = cel_cocos_tag_color(tag, style.color);
        if (cel_cocos_tag_is(tag, "size") && cel_cocos_tag_number(tag, "size", 0) > 0)
            style.size = cel_cocos_tag_number(tag, "size", 0);
        if (cel_cocos_tag_is(tag, "outline")) {
            style.outline = cel_cocos_tag_number(tag, "width", 1);
            style.outline_color = cel_cocos_tag_color(tag, COCOS_WHITE);
        }
        style.bold |= cel_cocos_tag_is(tag, "b");
        style.italic |= cel_cocos_tag_is(tag, "i");
        style.underline |= cel_cocos_tag_is(tag, "u");
        cocos_allocated(translation->import, CEL_PUSH(translation->open, style));
    }
}

static void
translate(translation_t *translation, const char *text)
{
    const char *opening = NULL, *cursor;
    char tag[COCOS_TAG_SIZE];

    for (cursor = text; *cursor; cursor++) {
        if (*cursor == '<')
            opening = cursor;
        if (*cursor != '>' || !opening || opening < text || cursor == opening + 1)
            continue;
        add_text(translation, text, opening);
        snprintf(tag, sizeof tag, "%.*s", (int)fmin((double)(cursor - opening - 1), sizeof tag),
                 opening + 1);
        apply_tag(translation, tag);
        text = cursor + 1;
    }
    /* The engine drops the innermost style from text after the last tag. */
    apply_tag(translation, "/");
    add_text(translation, text, cursor);
}

cel_node_t *
cel_cocos_build_rich_text(cocos_import_t *import, const cocos_node_t *node, const json_t *rich,
                          cel_node_t *group)
{
    translation_t translation = {
        .import = import,
        .rich = rich,
        .part = cel_cocos_add_node(import, group, CEL_KIND_TEXT, "@label"),
        .base = {.size = fmax(cel_cocos_number(rich, "_fontSize", 40), 1),
                 .color = cel_cocos_color(rich, "_fontColor", COCOS_WHITE)},
        .line_height = fmax(cel_cocos_number(rich, "_lineHeight", 40), 1),
    };
    cel_node_t *part = translation.part;
    const double *anchor = node->state.anchor;
    double width = cel_cocos_number(rich, "_maxWidth", 0), down = 1 - anchor[1];
    int alignment = cel_cocos_alignment(rich, "_horizontalAlign", 0);

    translate(&translation, cel_cocos_text(rich, "_string", ""));
    free(translation.open.items);
    cel_cocos_set(import, part, "markup", cel_flag(true));
    cel_cocos_set_built(import, part, "text", &translation.markup);
    cel_cocos_set_font(import, part, rich, translation.base.size, alignment);
    cel_cocos_set_number(import, part, "lineHeight", translation.line_height);
    cel_cocos_set(import, part, "fill", cel_color(translation.base.color));
    cel_cocos_set(import, part, "lineJoin", cel_text("round"));
    cel_cocos_set(import, part, "paintOrder", cel_text("stroke"));
    cel_cocos_set_number(import, part, width > 0 ? "width" : "alignX",
                         width > 0 ? width : anchor[0]);
    cel_cocos_set_number(import, part, "x", fmax(width, 0) * (alignment / 2.0 - anchor[0]));
    cel_cocos_set_number(import, part, "alignY", down);
    cel_cocos_set_number(import, part, "baselineShift",
                         baseline(&translation, translation.base.size) -
                             down * (1 + COCOS_DESCENT) * translation.line_height);
    return part;
}
