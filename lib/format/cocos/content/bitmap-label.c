#include "format/cocos/content/bitmap-label.h"

#include "base/text.h"
#include "format/bmfont/bmfont.h"
#include "format/cocos/content/label.h"
#include "format/cocos/content/sprite.h"

#include <math.h>

typedef struct letters {
    cocos_import_t *import;
    cel_node_t *part;
    cocos_frame_t page;
    double scale;
    cel_color_t tint;
} letters_t;

const json_t *
cel_cocos_bitmap_font(cocos_import_t *import, const json_t *label)
{
    if (cel_cocos_flag(label, "_isSystemFontUsed", true))
        return NULL;
    const json_t *font =
        json_object_get(cel_cocos_asset_meta(import, cel_cocos_uuid(label, "_font")), "userData");
    return json_object_get(font, "_fntConfig") ? font : NULL;
}

/* The editor has read the font into its metadata. Only the glyphs of `text` are taken from there.
 */
static cel_bmfont_t *
read_font(const json_t *glyphs, const char *text)
{
    cel_bmfont_t *font = cel_bmfont_create();
    char key[16];

    while (font && *text) {
        uint32_t code = cel_next_code(&text);
        snprintf(key, sizeof key, "%u", code);
        const json_t *fields = json_object_get(glyphs, key),
                     *rect = json_object_get(fields, "rect");
        cel_bmglyph_t glyph = {
            .code = code,
            .source = {(int)cel_cocos_pixels(rect, "x"), (int)cel_cocos_pixels(rect, "y"),
                       (int)cel_cocos_pixels(rect, "width"), (int)cel_cocos_pixels(rect, "height")},
            .offset = {cel_cocos_number(fields, "xOffset", 0),
                       cel_cocos_number(fields, "yOffset", 0)},
            .advance = cel_cocos_number(fields, "xAdvance", 0)};
        if (fields && !CEL_PUSH(font->glyphs, glyph)) {
            cel_shared_release(font);
            return NULL;
        }
    }
    if (font)
        cel_bmfont_sort(font);
    return font;
}

static cel_status_t
add_letter(void *data, const cel_bmglyph_t *glyph, cel_point_t top_left)
{
    const letters_t *letters = data;
    cocos_import_t *import = letters->import;
    cel_node_t *letter = cel_cocos_add_node(import, letters->part, CEL_KIND_SPRITE, NULL);
    cocos_frame_t frame = letters->page;

    frame.x += glyph->source.x;
    frame.y += glyph->source.y;
    frame.width = glyph->source.width;
    frame.height = glyph->source.height;
    cel_cocos_show_frame(import, letter, &frame);
    cel_cocos_set_position(import, letter, top_left.x, top_left.y);
    cel_cocos_set_size(import, letter, frame.width * letters->scale, frame.height * letters->scale);
    cel_cocos_set(import, letter, "tint", cel_color(letters->tint));
    return import->status;
}

/* A label atlas counts from the corner of a frame, and a bitmap font from that of its image. */
static bool
find_page(cocos_import_t *import, const json_t *font, cocos_frame_t *page)
{
    const char *frame = cel_cocos_text(font, "spriteFrameUuid", NULL);

    if (frame)
        return cel_cocos_asset_frame(import, frame, page) && page->image;
    *page = (cocos_frame_t){0};
    page->image = cel_cocos_asset_image(
        import, cel_cocos_text(font, "textureUuid", "a bitmap font's image"), &page->nearest);
    return page->image;
}

cel_node_t *
cel_cocos_build_bitmap_label(cocos_import_t *import, const cocos_node_t *node, const json_t *label,
                             const json_t *font, cel_node_t *group)
{
    const json_t *config = json_object_get(font, "_fntConfig");
    const double *anchor = node->state.anchor, *room = node->state.size;
    int overflow = cel_cocos_integer(label, "_overflow", COCOS_GROW);
    bool wrap = overflow == COCOS_GROW_DOWN ||
                (overflow != COCOS_GROW && cel_cocos_flag(label, "_enableWrapText", true));
    double font_size = cel_cocos_number(label, "_fontSize", 40);
    cel_bmtext_t text = {
        .text = cel_cocos_text(label, "_string", "label"),
        .scale = font_size / fmax(fabs(cel_cocos_number(config, "fontSize", font_size)), 1),
        .letter_spacing = cel_cocos_number(label, "_spacingX", 0),
        .line_height = cel_cocos_number(label, "_lineHeight", 40),
        .wrap_width = wrap ? room[0] : 0,
    };
    letters_t letters = {.import = import, .tint = cel_cocos_tint(label)};

    if (font_size < 1 ||
        !cel_cocos_spend(import,
                         strlen(text.text) *
                             (overflow == COCOS_SHRINK ? 4 * CEL_BMTEXT_SHRINK_STEPS : 8)) ||
        !find_page(import, font, &letters.page))
        return NULL;
    text.font = read_font(json_object_get(config, "fontDefDictionary"), text.text);
    if (!text.font) {
        cocos_check(import, cel_out_of_memory(import->error));
        return NULL;
    }
    if (overflow == COCOS_SHRINK)
        font_size = cel_bmtext_shrink(&text, font_size, (cel_point_t){room[0], room[1]});
    cel_point_t size = cel_bmtext_measure(&text);
    cel_point_t box = {overflow == COCOS_GROW ? size.x : room[0],
                       overflow == COCOS_GROW || overflow == COCOS_GROW_DOWN ? size.y : room[1]};
    double y = (box.y - size.y + text.line_height - font_size) *
               cel_cocos_alignment(label, "_verticalAlign", 1) / 2;
    letters.part = cel_cocos_add_node(import, group, CEL_KIND_GROUP, "@letters");
    letters.scale = text.scale;
    cel_cocos_set_position(import, letters.part, -anchor[0] * box.x, (anchor[1] - 1) * box.y);
    cel_cocos_set_size(import, letters.part, box.x, box.y);
    if (overflow == COCOS_CLAMP)
        cel_cocos_clip_to(import, letters.part, (cel_box_t){0, 0, box.x, box.y});
    cel_bmtext_place(&text, (cel_point_t){0, y}, box.x,
                     cel_cocos_alignment(label, "_horizontalAlign", 1) / 2.0, add_letter, &letters);
    cel_shared_release(text.font);
    return letters.part;
}
