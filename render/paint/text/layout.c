/* Making a text's layout, and keeping it for all that show the same. */
#include "paint/text/bitmap-text.h"
#include "paint/text/place.h"

#include <stdlib.h>

/* Pango counts a line's width in an int. */
enum {
    MAX_CHARACTERS = 50000,
    MAX_STACKED_MARKS = 250
};

typedef struct request {
    cel_lookup_t *lookup;
    const cel_content_t *content;
} request_t;

static void
finish_layout(void *block)
{
    cel_text_layout_t *layout = block;

    for (size_t i = 0; i < layout->outlines.count; i++)
        cel_shared_release(layout->outlines.items[i].outline);
    for (size_t i = 0; i < layout->pictures.count; i++)
        cel_shared_release(layout->pictures.items[i].texture);
    free(layout->pieces.items);
    free(layout->outlines.items);
    free(layout->pictures.items);
    cel_buffer_finish(&layout->warnings);
}

static cel_status_t
add_text(cel_shaping_t shaping, const cel_font_t *font, cel_text_layout_t *layout,
         cel_error_t *error)
{
    cel_status_t status = CEL_OK;

    cel_fonts_lock();
    shaping.face = cel_fonts_face(shaping.fonts, font, cel_text_of(shaping.content)->caps);
    shaping.font_size = font->size;
    if (shaping.face) {
        if (shaping.face->warnings.size)
            cel_buffer_add(&layout->warnings, shaping.face->warnings.data,
                           shaping.face->warnings.size);
        cel_shape_text(&shaping);
        status = cel_place_text(&shaping, layout, error);
        cel_shaping_finish(&shaping);
    }
    cel_fonts_unlock();
    return status == CEL_OK && (!shaping.face || layout->warnings.failed) ? cel_out_of_memory(error)
                                                                          : status;
}

static cel_status_t
lay_out(const request_t *request, cel_text_layout_t *layout, cel_error_t *error)
{
    const cel_text_content_t *text = cel_text_of(request->content);
    cel_styled_text_t styled;
    cel_shaping_t shaping = {.content = request->content, .styled = &styled};
    cel_font_t font;

    if (text->bitmap_font)
        return cel_lay_out_bitmap_text(request->lookup, request->content, layout, error);
    cel_font_parse(text->font ? text->font : CEL_DEFAULT_FONT, &font);
    CEL_TRY(cel_lookup_fonts(request->lookup, &shaping.fonts, error));
    cel_status_t status = cel_styled_text_read(&styled, request->lookup, text, error);
    if (status == CEL_OK && styled.letters.size > 0 && isnormal(font.size / CEL_SHAPING_SIZE))
        status = add_text(shaping, &font, layout, error);
    cel_styled_text_finish(&styled);
    cel_shared_release(shaping.fonts);
    return status;
}

/* Returns what the layout weighs. */
static size_t
measure_layout(cel_text_layout_t *layout)
{
    layout->bounds = CEL_BOX_EMPTY;
    for (size_t i = 0; i < layout->pieces.count; i++) {
        const cel_text_piece_t *piece = &layout->pieces.items[i];
        layout->bounds = cel_box_union(
            layout->bounds,
            cel_box_grow(piece->hull, piece->style.stroke.set ? piece->style.line_width / 2 : 0));
    }
    for (size_t i = 0; i < layout->pictures.count; i++)
        layout->bounds = cel_box_union(layout->bounds, layout->pictures.items[i].box);
    return sizeof *layout + layout->outlines.capacity * sizeof(cel_placed_outline_t) +
           layout->pieces.capacity * sizeof(cel_text_piece_t) +
           layout->pictures.capacity * sizeof(cel_picture_t);
}

static cel_status_t
check_length(const char *text, cel_error_t *error)
{
    int marks = 0;

    if (strlen(text) <= MAX_STACKED_MARKS)
        return CEL_OK;
    if (g_utf8_strlen(text, -1) > MAX_CHARACTERS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d characters in one text",
                        MAX_CHARACTERS);
    /* Shaping takes time in the square of the marks on one letter. */
    for (; *text && marks <= MAX_STACKED_MARKS; text = g_utf8_find_next_char(text, NULL))
        marks = g_unichar_ismark(g_utf8_get_char(text)) ? marks + 1 : 0;
    if (marks > MAX_STACKED_MARKS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d combining marks in a row",
                        MAX_STACKED_MARKS);
    return CEL_OK;
}

static cel_status_t
make_layout(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    request_t *request = data;
    const cel_text_content_t *text = cel_text_of(request->content);

    CEL_TRY(check_length(text->text, error));
    cel_text_layout_t *layout = cel_shared_create(sizeof *layout, finish_layout);
    cel_status_t status = layout ? lay_out(request, layout, error) : cel_out_of_memory(error);
    if (status == CEL_OK) {
        *bytes = measure_layout(layout);
        status = cel_assets_check_memory(request->lookup->assets, request->lookup->scene,
                                         (double)*bytes, error);
    }
    if (status == CEL_OK)
        *block = layout;
    else
        cel_shared_release(layout);
    return status;
}

/* A layout is kept, so each scene that shows it is warned from its record. */
static void
give_warnings(const cel_lookup_t *lookup, const cel_buffer_t *warnings)
{
    for (size_t at = 0; at < warnings->size; at += strlen(warnings->data + at) + 1) {
        const char *code;
        memcpy(&code, warnings->data + at, sizeof code);
        at += sizeof code;
        cel_scene_warn(lookup->scene, lookup->node, code, "%s", warnings->data + at);
    }
}

cel_status_t
cel_lookup_text(cel_lookup_t *lookup, const cel_content_t *content,
                const cel_text_layout_t **layout, cel_error_t *error)
{
    const cel_text_content_t *text = cel_text_of(content);
    const double numbers[] = {
        content->width,       text->line_height,   text->letter_spacing, text->word_spacing,
        text->max_width,      text->kerning,       text->caps,           text->align,
        text->baseline,       text->right_to_left, text->align_x,        text->align_y,
        text->baseline_shift, text->underline,     text->wrap,           text->shrink,
        content->height,      content->anchor_x,   content->anchor_y,    text->markup};
    const void *block = NULL;

    *layout = NULL;
    if (!text->text || !*text->text)
        return CEL_OK;
    cel_buffer_t *key = cel_lookup_key(lookup, 'l');
    cel_key_add_fonts(key, lookup->scene);
    cel_buffer_add(key, numbers, sizeof numbers);
    cel_key_add_text(key, text->font);
    cel_key_add_text(key, text->text);
    cel_key_add_text(key, text->language);
    if (text->bitmap_font)
        cel_key_add_bitmap_text(key, lookup, content);
    if (text->image) {
        cel_buffer_add(key, &lookup->assets->identity, sizeof lookup->assets->identity);
        cel_key_add_text(key, lookup->scene->folder);
        cel_key_add_text(key, text->image);
    }
    CEL_TRY(cel_cache_get(&lookup->assets->derived, key, make_layout,
                          &(request_t){.lookup = lookup, .content = content}, &block, error));
    *layout = block;
    give_warnings(lookup, &(*layout)->warnings);
    return CEL_OK;
}
