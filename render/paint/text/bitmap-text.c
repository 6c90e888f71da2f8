#include "paint/text/bitmap-text.h"

#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"
#include "paint/text/place.h"
#include "value/font.h"

#include <stdlib.h>

typedef struct request {
    const cel_context_t *context;
    const char *path;
} request_t;

typedef struct setter {
    cel_lookup_t *lookup;
    const cel_content_t *content;
    cel_bmtext_t text;
    double squeeze; /* across, for `maxWidth` */
    cel_text_layout_t *layout;
    cel_error_t *error;
} setter_t;

/* The painter applies the fill's alpha. */
static cel_color_t
tint_of(const cel_content_t *content)
{
    const cel_brush_t *fill = &content->style.fill;

    return fill->set && !fill->paint
               ? (cel_color_t){fill->color.r, fill->color.g, fill->color.b, 255}
               : (cel_color_t){255, 255, 255, 255};
}

/* The first thing that the text asks for and a bitmap font cannot do, or NULL. */
static const char *
ignored_key(const cel_content_t *content)
{
    const cel_text_content_t *text = cel_text_of(content);

    return content->style.stroke.set   ? "a stroke"
           : content->style.fill.paint ? "a gradient or pattern"
           : text->markup              ? "markup"
           : text->underline > 0       ? "an underline"
           : text->right_to_left       ? "the order of right-to-left text"
                                       : NULL;
}

void
cel_key_add_bitmap_text(cel_buffer_t *key, const cel_lookup_t *lookup, const cel_content_t *content)
{
    cel_color_t tint = tint_of(content);

    cel_key_add_text(key, cel_text_of(content)->bitmap_font);
    cel_key_add_text(key, lookup->scene->folder);
    cel_key_add_text(key, ignored_key(content));
    cel_buffer_add(key, &lookup->assets->identity, sizeof lookup->assets->identity);
    cel_buffer_add(key, &tint, sizeof tint);
}

static cel_status_t
make_font(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const request_t *request = data;
    const cel_bmfont_t *font;

    CEL_TRY(cel_bmfont_load(request->context, request->path, &font, error));
    *block = font;
    *bytes = font->glyphs.capacity * sizeof(cel_bmglyph_t) +
             font->kernings.capacity * sizeof(cel_bmkerning_t);
    return CEL_OK;
}

cel_status_t
cel_lookup_bitmap_font(cel_lookup_t *lookup, const char *name, const cel_bmfont_t **font,
                       cel_error_t *error)
{
    char *path = cel_filename_join(lookup->scene->folder, name), real[CEL_PATH_MAX];
    request_t request = {&lookup->scene->context, path};
    const void *block = NULL;
    cel_status_t status =
        path ? cel_file_identify(request.context, path, real, error) : cel_out_of_memory(error);

    if (status == CEL_OK) {
        cel_key_add_text(cel_lookup_key(lookup, 'B'), real);
        status =
            cel_cache_get(&lookup->assets->files, &lookup->key, make_font, &request, &block, error);
    }
    free(path);
    *font = block;
    return status;
}

static cel_status_t
add_glyph(void *data, const cel_bmglyph_t *glyph, cel_point_t at)
{
    const setter_t *setter = data;
    const char *file = cel_text_of(setter->content)->bitmap_font;
    const cel_rect_t *rect = &glyph->source;
    union {
        cel_numbers_t numbers;
        double room[5];
    } source = {.room = {0, rect->x, rect->y, rect->width, rect->height}};
    cel_picture_t picture = {.box = {at.x * setter->squeeze, at.y,
                                     (at.x + rect->width * setter->text.scale) * setter->squeeze,
                                     at.y + rect->height * setter->text.scale}};
    char *page = cel_bmfont_page_file(setter->text.font, file, glyph->page);

    source.numbers.count = 4;
    const cel_sprite_t sprite = {.image = page,
                                 .source = &source.numbers,
                                 .tint = {.color = tint_of(setter->content), .set = true}};
    cel_status_t status =
        page ? cel_lookup_texture(setter->lookup, &sprite, &picture.texture, setter->error)
             : cel_out_of_memory(setter->error);
    free(page);
    if (status != CEL_OK) {
        cel_error_prefix(setter->error, "%s: char %u", file, glyph->code);
        return status;
    }
    if (CEL_PUSH(setter->layout->pictures, picture))
        return CEL_OK;
    cel_shared_release(picture.texture);
    return cel_out_of_memory(setter->error);
}

static void
warn(const setter_t *setter)
{
    const char *file = cel_text_of(setter->content)->bitmap_font;
    cel_buffer_t *warnings = &setter->layout->warnings;

    if (ignored_key(setter->content))
        CEL_LAYOUT_WARN(warnings, "ignored-key", "text in a bitmap font is drawn without %s",
                        ignored_key(setter->content));
    for (const char *cursor = setter->text.text; *cursor;) {
        uint32_t code = cel_next_code(&cursor);
        if (code >= ' ' && !cel_bmfont_glyph(setter->text.font, code)) {
            CEL_LAYOUT_WARN(warnings, "missing-glyph",
                            "the bitmap font \"%s\" has no glyph for U+%04X", file, code);
            break;
        }
    }
}

/* How far `textBaseline` lies below the top of a line, in texels. */
static double
baseline_depth(const cel_bmfont_t *font, cel_baseline_t baseline)
{
    switch (baseline) {
    case CEL_BASELINE_ALPHABETIC:
        return font->base;
    case CEL_BASELINE_MIDDLE:
        return font->line_height / 2;
    case CEL_BASELINE_IDEOGRAPHIC:
    case CEL_BASELINE_BOTTOM:
        return font->line_height;
    case CEL_BASELINE_TOP:
    case CEL_BASELINE_HANGING:
        break;
    }
    return 0;
}

static cel_status_t
set_text(setter_t *setter, const cel_bmfont_t *font)
{
    const cel_content_t *content = setter->content;
    const cel_text_content_t *own = cel_text_of(content);
    cel_font_t css = {.size = font->size};

    if (own->font)
        cel_font_parse(own->font, &css);
    double scale = css.size / font->size, align = cel_align_fraction(own);
    setter->text = (cel_bmtext_t){
        font,
        own->text,
        scale,
        own->letter_spacing,
        own->word_spacing,
        .line_height = isnan(own->line_height) ? font->line_height * scale : own->line_height,
        .wrap_width = own->wrap && content->width > 0 ? content->width : 0,
        .kerns = own->kerning != CEL_KERNING_NONE};
    warn(setter);
    if (!isnormal(scale) || own->max_width == 0)
        return CEL_OK;
    if (own->shrink)
        cel_bmtext_shrink(&setter->text, css.size,
                          (cel_point_t){content->width > 0 ? content->width : INFINITY,
                                        content->height > 0 ? content->height : INFINITY});
    cel_point_t size = cel_bmtext_measure(&setter->text);
    double depth = size.y - setter->text.line_height;
    setter->squeeze = size.x > own->max_width ? own->max_width / size.x : 1;
    cel_point_t corner = cel_text_corner(
        content,
        (cel_point_t){size.x * setter->squeeze, depth + font->line_height * setter->text.scale},
        (cel_point_t){-size.x * (isnan(own->align_x) ? align : own->align_x),
                      -baseline_depth(font, own->baseline) * setter->text.scale -
                          own->align_y * depth});
    corner.x /= content->anchor_x != 0 ? setter->squeeze : 1;
    corner.y += own->baseline_shift * setter->text.scale / scale;
    return cel_bmtext_place(&setter->text, corner, size.x, align, add_glyph, setter);
}

cel_status_t
cel_lay_out_bitmap_text(cel_lookup_t *lookup, const cel_content_t *content,
                        cel_text_layout_t *layout, cel_error_t *error)
{
    const cel_bmfont_t *font;

    CEL_TRY(cel_lookup_bitmap_font(lookup, cel_text_of(content)->bitmap_font, &font, error));
    cel_status_t status = set_text(
        &(setter_t){.lookup = lookup, .content = content, .layout = layout, .error = error}, font);
    cel_shared_release(font);
    return status == CEL_OK && layout->warnings.failed ? cel_out_of_memory(error) : status;
}
