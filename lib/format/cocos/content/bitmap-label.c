#include "format/cocos/content/bitmap-label.h"

#include "format/cocos/content/label.h"
#include "format/cocos/content/sprite.h"

#include <math.h>

enum {
    FIRST_IDEOGRAPH = 0x2e80,
    MAX_SHRINK_STEPS = 64
};

typedef struct setting {
    const json_t *glyphs;
    const char *text;
    double scale, spacing, line_height;
    double wrap_width; /* 0 for none */
} setting_t;

typedef struct line {
    const char *start, *end, *next; /* `next` is NULL after the last line */
    double width;
} line_t;

const json_t *
cocos_bitmap_font(cocos_import_t *import, const json_t *label)
{
    if (cocos_flag(label, "_isSystemFontUsed", true))
        return NULL;
    const json_t *font =
        json_object_get(cocos_asset_meta(import, cocos_uuid(label, "_font")), "userData");
    return json_object_get(font, "_fntConfig") ? font : NULL;
}

/* The text came from JSON, so it is valid UTF-8. */
static uint32_t
next_code(const char **cursor)
{
    uint32_t code = (unsigned char)*(*cursor)++;
    int more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : code >= 0xc0 ? 1 : 0;

    code &= more ? 0x3fU >> more : 0x7fU;
    while (more-- > 0)
        code = code << 6 | (*(*cursor)++ & 0x3f);
    return code;
}

static const json_t *
find_glyph(const setting_t *setting, uint32_t code)
{
    char key[16];

    snprintf(key, sizeof key, "%u", code);
    return json_object_get(setting->glyphs, key);
}

static double
advance(const setting_t *setting, const json_t *glyph)
{
    return glyph ? cocos_number(glyph, "xAdvance", 0) * setting->scale + setting->spacing : 0;
}

static line_t
break_line(const setting_t *setting, const char *start)
{
    line_t line = {start, start, NULL, 0}, at_break = line;
    double pen = 0;
    uint32_t previous = 0;

    for (const char *cursor = start; *cursor; line.end = cursor) {
        uint32_t code = next_code(&cursor);
        const json_t *glyph = find_glyph(setting, code);
        double right = pen + (cocos_number(glyph, "xOffset", 0) +
                              cocos_number(json_object_get(glyph, "rect"), "width", 0)) *
                                 setting->scale;
        bool is_space = code == '\n' || code == ' ';
        if (is_space ||
            (line.end > start && (code >= FIRST_IDEOGRAPH || previous >= FIRST_IDEOGRAPH)))
            at_break = (line_t){start, line.end, is_space ? cursor : line.end, line.width};
        if (code == '\n')
            return at_break;
        if (setting->wrap_width > 0 && right > setting->wrap_width && code != ' ' &&
            line.end > start)
            return at_break.next ? at_break : (line_t){start, line.end, line.end, line.width};
        line.width = glyph ? right : line.width;
        pen += advance(setting, glyph);
        previous = code;
    }
    return line;
}

static cel_point_t
measure(const setting_t *setting)
{
    cel_point_t size = {0, 0};

    for (line_t line = {.next = setting->text}; line.next;) {
        line = break_line(setting, line.next);
        size = (cel_point_t){fmax(size.x, line.width), size.y + setting->line_height};
    }
    return size;
}

/* Gives the font size that fits. */
static double
shrink(setting_t *setting, double font_size, const double room[2])
{
    const setting_t full = *setting;
    double size = font_size, step = ceil(font_size / MAX_SHRINK_STEPS);

    for (cel_point_t needed = measure(setting);
         size > step && (needed.x > room[0] || needed.y > room[1]); needed = measure(setting)) {
        size -= step;
        setting->scale = full.scale * size / font_size;
        setting->line_height = full.line_height * size / font_size;
    }
    return size;
}

static void
add_line(cocos_import_t *import, cel_node_t *part, const setting_t *setting, const line_t *line,
         cocos_frame_t frame, cel_point_t pen, cel_color_t tint)
{
    const cel_point_t page = {frame.x, frame.y};

    for (const char *cursor = line->start; cursor < line->end && cocos_ok(import);) {
        const json_t *glyph = find_glyph(setting, next_code(&cursor)),
                     *rect = json_object_get(glyph, "rect");
        frame.x = page.x + cocos_pixels(rect, "x");
        frame.y = page.y + cocos_pixels(rect, "y");
        frame.width = cocos_pixels(rect, "width");
        frame.height = cocos_pixels(rect, "height");
        if (frame.width >= 1 && frame.height >= 1) {
            cel_node_t *letter = cocos_add_node(import, part, CEL_KIND_SPRITE, NULL);
            cocos_show_frame(import, letter, &frame);
            cocos_set_position(import, letter,
                               pen.x + cocos_number(glyph, "xOffset", 0) * setting->scale,
                               pen.y + cocos_number(glyph, "yOffset", 0) * setting->scale);
            cocos_set_size(import, letter, frame.width * setting->scale,
                           frame.height * setting->scale);
            cocos_set(import, letter, "tint", cel_color(tint));
        }
        pen.x += advance(setting, glyph);
    }
}

/* A label atlas counts from the corner of a frame, and a bitmap font from that of its image. */
static bool
find_page(cocos_import_t *import, const json_t *font, cocos_frame_t *page)
{
    const char *frame = cocos_text(font, "spriteFrameUuid", NULL);

    if (frame)
        return cocos_asset_frame(import, frame, page) && page->image;
    *page = (cocos_frame_t){0};
    page->image = cocos_asset_image(
        import, cocos_text(font, "textureUuid", "a bitmap font's image"), &page->nearest);
    return page->image;
}

cel_node_t *
cocos_build_bitmap_label(cocos_import_t *import, const cocos_node_t *node, const json_t *label,
                         const json_t *font, cel_node_t *group)
{
    const json_t *config = json_object_get(font, "_fntConfig");
    const double *anchor = node->state.anchor, *room = node->state.size;
    int overflow = cocos_integer(label, "_overflow", COCOS_GROW);
    bool wrap = overflow == COCOS_GROW_DOWN ||
                (overflow != COCOS_GROW && cocos_flag(label, "_enableWrapText", true));
    double font_size = cocos_number(label, "_fontSize", 40);
    setting_t setting = {
        .glyphs = json_object_get(config, "fontDefDictionary"),
        .text = cocos_text(label, "_string", "label"),
        .scale = font_size / fmax(fabs(cocos_number(config, "fontSize", font_size)), 1),
        .spacing = cocos_number(label, "_spacingX", 0),
        .line_height = cocos_number(label, "_lineHeight", 40),
        .wrap_width = wrap ? room[0] : 0,
    };
    cocos_frame_t page;

    if (font_size < 1 ||
        !cocos_spend(import, strlen(setting.text) *
                                 (overflow == COCOS_SHRINK ? 4 * MAX_SHRINK_STEPS : 8)) ||
        !find_page(import, font, &page))
        return NULL;
    if (overflow == COCOS_SHRINK)
        font_size = shrink(&setting, font_size, room);
    cel_point_t text = measure(&setting);
    cel_point_t box = {overflow == COCOS_GROW ? text.x : room[0],
                       overflow == COCOS_GROW || overflow == COCOS_GROW_DOWN ? text.y : room[1]};
    cel_node_t *part = cocos_add_node(import, group, CEL_KIND_GROUP, "@letters");
    double y = (box.y - text.y + setting.line_height - font_size) *
               cocos_alignment(label, "_verticalAlign", 1) / 2;
    cocos_set_position(import, part, -anchor[0] * box.x, (anchor[1] - 1) * box.y);
    cocos_set_size(import, part, box.x, box.y);
    if (overflow == COCOS_CLAMP)
        cocos_clip_to(import, part, (cel_box_t){0, 0, box.x, box.y});
    for (line_t line = {.next = setting.text}; line.next; y += setting.line_height) {
        line = break_line(&setting, line.next);
        add_line(import, part, &setting, &line, page,
                 (cel_point_t){
                     (box.x - line.width) * cocos_alignment(label, "_horizontalAlign", 1) / 2, y},
                 cocos_tint(label));
    }
    return part;
}
