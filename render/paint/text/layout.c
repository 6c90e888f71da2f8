/* Making a text's layout, and keeping it for all that show the same. */
#include "base/text.h"
#include "paint/text/bitmap-text.h"
#include "paint/text/place.h"

#include <stdlib.h>

enum {
    MAX_CHARACTERS = 50000,
    MAX_STACKED_MARKS = 250
};

typedef struct request {
    cel_lookup_t *lookup;
    const cel_content_t *content;
    cel_color_t foreground; /* for the layers of colour glyphs that take the text's colour */
} request_t;

static void
finish_layout(void *block)
{
    cel_text_layout_t *layout = block;

    for (size_t i = 0; i < layout->pictures.count; i++)
        cel_shared_release(layout->pictures.items[i].texture);
    for (size_t i = 0; i < layout->fonts.count; i++)
        cel_instance_release(layout->fonts.items[i]);
    cel_shared_release(layout->text);
    cel_shared_release(layout->font);
    cel_shared_release(layout->language);
    free(layout->pictures.items);
    cel_buffer_finish(&layout->warnings);
}

cel_text_layout_t *
cel_layout_create(size_t fonts, size_t pieces, size_t glyphs, size_t letters)
{
    static const cel_face_metrics_t no_metrics;
    const size_t bytes = sizeof(cel_text_layout_t) + fonts * sizeof(cel_instance_t *) +
                         pieces * sizeof(cel_text_piece_t) + glyphs * sizeof(cel_placed_glyph_t) +
                         letters;
    cel_text_layout_t *layout = cel_shared_create(bytes, finish_layout);

    if (!layout)
        return NULL;
    layout->fonts.items = (void *)(layout + 1);
    layout->pieces.items = (void *)(layout->fonts.items + fonts);
    layout->glyphs.items = (void *)(layout->pieces.items + pieces);
    layout->letters = (void *)(layout->glyphs.items + glyphs);
    layout->metrics = &no_metrics;
    layout->bytes = bytes;
    return layout;
}

static cel_shaping_t
begin_shaping(const cel_text_content_t *text, cel_styled_text_t *styled)
{
    cel_font_t font;

    if (!text->font || !cel_font_parse(text->font, &font))
        cel_font_parse(CEL_DEFAULT_FONT, &font);
    return (cel_shaping_t){
        .text = text,
        .styled = styled,
        .request = {font.families, text->language && *text->language ? text->language : NULL,
                    cel_font_style_of(&font)},
        .caps = text->caps == CEL_CAPS_NORMAL && font.small_caps ? CEL_CAPS_SMALL : text->caps};
}

/* The caller releases `layout` in any case. It is left alone for text that draws nothing. */
static cel_status_t
lay_out_in_fonts(const request_t *request, cel_text_layout_t **layout, cel_error_t *error)
{
    const cel_content_t *content = request->content;
    const cel_text_content_t *text = cel_text_of(content);
    cel_styled_text_t styled;
    cel_shaping_t shaping = begin_shaping(text, &styled);

    shaping.lookup = request->lookup;
    shaping.room = (cel_point_t){content->width, content->height};
    cel_status_t status = cel_styled_text_read(&styled, request->lookup, text, error);
    if (status == CEL_OK && styled.letters.size > 0 &&
        isnormal(shaping.request.style.size / CEL_SHAPING_SIZE)) {
        status = cel_shape_text(&shaping, error);
        if (status == CEL_OK)
            status = cel_place_text(&shaping, content, request->foreground, layout, error);
    }
    cel_shaping_finish(&shaping);
    cel_styled_text_finish(&styled);
    return status;
}

static bool
hold_texts(cel_text_layout_t *layout, const cel_text_content_t *text)
{
    cel_shared_retain(layout->font = text->font);
    cel_shared_retain(layout->language = text->language);
    layout->text = cel_shared_text(text->text);
    return layout->text;
}

/* The caller releases `layout` in any case. */
static cel_status_t
lay_out(const request_t *request, cel_text_layout_t **layout, cel_error_t *error)
{
    const bool is_bitmap = cel_text_of(request->content)->bitmap_font;

    if (!is_bitmap)
        CEL_TRY(lay_out_in_fonts(request, layout, error));
    if (!*layout)
        *layout = cel_layout_create(0, 0, 0, 1);
    if (!*layout || (*layout)->warnings.failed ||
        !hold_texts(*layout, cel_text_of(request->content)))
        return cel_out_of_memory(error);
    return is_bitmap ? cel_lay_out_bitmap_text(request->lookup, request->content, *layout, error)
                     : CEL_OK;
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
        layout->bounds = cel_box_union(layout->bounds, cel_picture_box(&layout->pictures.items[i]));
    return layout->bytes + strlen(layout->text) + layout->warnings.capacity +
           layout->pictures.capacity * sizeof(cel_picture_t);
}

static cel_status_t
check_length(const char *text, cel_error_t *error)
{
    int marks = 0;

    if (strlen(text) <= MAX_STACKED_MARKS)
        return CEL_OK;
    if (cel_count_codes(text) > MAX_CHARACTERS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d characters in one text",
                        MAX_CHARACTERS);
    /* Shaping takes time in the square of the marks on one letter. */
    while (*text && marks <= MAX_STACKED_MARKS)
        marks = cel_is_mark(cel_next_code(&text)) ? marks + 1 : 0;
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
    cel_text_layout_t *layout = NULL;
    cel_status_t status = lay_out(request, &layout, error);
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

static bool
note_machine_fonts(cel_scene_t *scene, const cel_text_layout_t *layout)
{
    for (size_t i = 0; i < layout->fonts.count; i++) {
        const cel_machine_font_t *font = layout->fonts.items[i]->typeface->machine;
        if (font && !cel_scene_note_machine_font(scene, font))
            return false;
    }
    return true;
}

/* Only text that has a colour glyph is laid out again for each colour. */
static bool
has_color_font(const cel_text_layout_t *layout)
{
    for (size_t i = 0; i < layout->fonts.count; i++)
        if (layout->fonts.items[i]->typeface->is_color && layout->fonts.items[i]->strike < 0)
            return true;
    return false;
}

/* Most text leaves most numbers unset, so only the others are added, after a bit for each. */
static void
key_add_settings(cel_buffer_t *key, const request_t *request)
{
    const cel_content_t *content = request->content;
    const cel_text_content_t *text = cel_text_of(content);
    const double numbers[] = {content->width,     content->height,      text->line_height,
                              text->max_width,    text->align_x,        content->anchor_x,
                              content->anchor_y,  text->align_y,        text->letter_spacing,
                              text->word_spacing, text->baseline_shift, text->underline};
    const size_t unset_as_nan = 5; /* the rest are unset as 0 */
    struct {
        cel_color_t foreground;
        uint8_t choices[10];
        uint16_t given;
        double numbers[CEL_COUNT(numbers)];
    } settings;
    size_t count = 0;

    settings.foreground = request->foreground;
    memcpy(settings.choices,
           (const uint8_t[]){text->kerning, text->caps, text->align, text->baseline,
                             text->right_to_left, text->wrap, text->shrink, text->markup,
                             text->rendering, text->language != NULL},
           sizeof settings.choices);
    settings.given = 0;
    for (size_t i = 0; i < CEL_COUNT(numbers); i++) {
        if (i < unset_as_nan ? isnan(numbers[i]) : numbers[i] == 0)
            continue;
        settings.given |= (uint16_t)(1U << i);
        settings.numbers[count++] = numbers[i];
    }
    cel_buffer_add(key, &settings, sizeof settings - sizeof numbers + count * sizeof *numbers);
}

static cel_status_t
find_layout(request_t request, const cel_text_layout_t **layout, cel_error_t *error)
{
    cel_lookup_t *lookup = request.lookup;
    const cel_content_t *content = request.content;
    const cel_text_content_t *text = cel_text_of(content);
    const void *block = NULL;

    cel_buffer_t *key = cel_lookup_key(lookup, 'l');
    cel_key_add_fonts(key, lookup->scene);
    key_add_settings(key, &request);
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
    CEL_TRY(cel_cache_get(&lookup->assets->derived, key, make_layout, &request, &block, error));
    *layout = block;
    return CEL_OK;
}

cel_status_t
cel_lookup_text(cel_lookup_t *lookup, const cel_content_t *content,
                const cel_text_layout_t **layout, cel_error_t *error)
{
    const char *text = cel_text_of(content)->text;
    const cel_brush_t *fill = &content->style.fill;
    const cel_color_t color = fill->set && !fill->paint ? fill->color : (cel_color_t){0};
    const cel_text_layout_t *found;

    *layout = NULL;
    if (!text || !*text)
        return CEL_OK;
    CEL_TRY(find_layout((request_t){lookup, content}, &found, error));
    if ((color.r || color.g || color.b) && has_color_font(found)) {
        cel_shared_release(found);
        CEL_TRY(
            find_layout((request_t){lookup, content, {color.r, color.g, color.b}}, &found, error));
    }
    if (!note_machine_fonts(lookup->scene, found)) {
        cel_shared_release(found);
        return cel_out_of_memory(error);
    }
    give_warnings(lookup, &found->warnings);
    *layout = found;
    return CEL_OK;
}

cel_status_t
cel_measure_line(const char *font, const char *line, cel_face_metrics_t *metrics, double *width,
                 cel_error_t *error)
{
    const cel_text_content_t text = {.text = line, .font = font, .max_width = NAN};
    cel_styled_text_t styled;

    CEL_TRY(check_length(line, error));
    cel_shaping_t shaping = begin_shaping(&text, &styled);
    cel_status_t status = cel_styled_text_read(&styled, &(cel_lookup_t){0}, &text, error);
    if (status == CEL_OK)
        status = cel_shape_text(&shaping, error);
    if (status == CEL_OK) {
        *metrics = shaping.face->first->metrics;
        *width = shaping.width / shaping.request.style.size;
    }
    cel_shaping_finish(&shaping);
    cel_styled_text_finish(&styled);
    return status;
}
