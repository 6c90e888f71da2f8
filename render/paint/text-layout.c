/* Breaking text into lines and placing them as fillText() would. */
#include "paint/glyphs.h"

#include <stdlib.h>

/* Pango counts a line's width in an int. */
enum {
    MAX_CHARACTERS = 50000,
    MAX_SPACING_EMS = 100
};

typedef struct request {
    cel_lookup_t *lookup;
    const cel_content_t *content;
    cel_font_t font;
    double scale; /* from shaping pixels to the node's */
} request_t;

static void
finish_layout(void *block)
{
    cel_text_layout_t *layout = block;

    for (size_t i = 0; i < layout->lines.count; i++)
        cel_shared_release(layout->lines.items[i]);
    for (size_t i = 0; i < layout->pictures.count; i++)
        cel_shared_release(layout->pictures.items[i].texture);
    free(layout->lines.items);
    free(layout->pictures.items);
    cel_buffer_finish(&layout->warnings);
}

static int
to_pango_units(const request_t *request, double length, double most)
{
    return (int)round(cel_clamp(length / request->scale, -most, most) * PANGO_SCALE);
}

static PangoLayout *
shape(const request_t *request, cel_fonts_t *fonts, const PangoFontDescription *description)
{
    const cel_text_content_t *text = &request->content->as.text;
    char *spaced = g_strdelimit(g_strdup(text->text), "\t\f\v", ' ');

    pango_context_set_base_dir(fonts->context,
                               text->right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR);
    PangoLayout *shaped = pango_layout_new(fonts->context);
    pango_layout_set_auto_dir(shaped, FALSE);
    pango_layout_set_font_description(shaped, description);
    pango_layout_set_text(shaped, spaced, -1);
    g_free(spaced);
    if (request->content->width > 0) {
        pango_layout_set_width(shaped, to_pango_units(request, request->content->width, 2e6));
        pango_layout_set_wrap(shaped, PANGO_WRAP_WORD_CHAR);
    }
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    if (text->letter_spacing != 0)
        pango_attr_list_insert(
            attributes, pango_attr_letter_spacing_new(to_pango_units(
                            request, text->letter_spacing, MAX_SPACING_EMS * CEL_SHAPING_SIZE)));
    pango_layout_set_attributes(shaped, attributes);
    pango_attr_list_unref(attributes);
    return shaped;
}

static double
run_width(const request_t *request, const PangoGlyphItem *run)
{
    double width = 0;

    for (int i = 0; i < run->glyphs->num_glyphs; i++)
        width += run->glyphs->glyphs[i].geometry.width;
    return width / PANGO_SCALE * request->scale;
}

/* How much of a line's width lies left of the origin. */
static double
align_fraction(const cel_text_content_t *text)
{
    switch ((cel_align_t)text->align) {
    case CEL_ALIGN_START:
        return text->right_to_left;
    case CEL_ALIGN_END:
        return !text->right_to_left;
    case CEL_ALIGN_RIGHT:
        return 1;
    case CEL_ALIGN_CENTER:
        return 0.5;
    case CEL_ALIGN_LEFT:
        break;
    }
    return 0;
}

static cel_status_t
add_line(const request_t *request, cel_fonts_t *fonts, const PangoLayoutLine *line, double y,
         cel_text_layout_t *layout, cel_error_t *error)
{
    const cel_text_content_t *text = &request->content->as.text;
    cel_path_builder_t outlines = {0};
    cel_status_t status = CEL_OK;
    double width = text->letter_spacing; /* Pango drops the last letter's, and browsers keep it */

    for (const GSList *run = line->runs; run; run = run->next)
        width += run_width(request, run->data);
    cel_matrix_t placement = {
        request->scale, 0, 0, request->scale, -width * align_fraction(text), y};
    for (const GSList *run = line->runs; run && status == CEL_OK; run = run->next) {
        status = cel_glyphs_add_run(fonts, run->data, placement, &outlines, layout, error);
        placement.tx += run_width(request, run->data);
    }
    const cel_path_t *path = cel_path_build(&outlines, NULL);
    if (path && CEL_PUSH(layout->lines, path))
        return status;
    cel_shared_release(path);
    return cel_out_of_memory(error);
}

static cel_status_t
add_lines(const request_t *request, cel_fonts_t *fonts, cel_text_layout_t *layout,
          cel_error_t *error)
{
    const cel_text_content_t *text = &request->content->as.text;
    PangoFontDescription *description =
        cel_fonts_describe(fonts, &request->font, &layout->warnings);
    PangoLayout *shaped = shape(request, fonts, description);
    double y = -cel_fonts_baseline(fonts, description, text->baseline) * request->font.size;
    cel_status_t status = CEL_OK;

    for (const GSList *line = pango_layout_get_lines_readonly(shaped); line && status == CEL_OK;
         line = line->next) {
        status = add_line(request, fonts, line->data, y, layout, error);
        y += isnan(text->line_height) ? 1.2 * request->font.size : text->line_height;
    }
    g_object_unref(shaped);
    pango_font_description_free(description);
    return status == CEL_OK && layout->warnings.failed ? cel_out_of_memory(error) : status;
}

/* Returns what the layout weighs. */
static size_t
take_bounds(cel_text_layout_t *layout)
{
    size_t bytes = sizeof *layout;

    layout->bounds = CEL_BOX_EMPTY;
    for (size_t i = 0; i < layout->lines.count; i++) {
        layout->bounds = cel_box_union(layout->bounds, layout->lines.items[i]->hull);
        bytes += layout->lines.items[i]->count * sizeof(cel_segment_t);
    }
    for (size_t i = 0; i < layout->pictures.count; i++)
        layout->bounds = cel_box_union(layout->bounds, layout->pictures.items[i].box);
    return bytes;
}

static cel_status_t
make_layout(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    request_t *request = data;
    const cel_text_content_t *text = &request->content->as.text;
    cel_fonts_t *fonts;

    if (g_utf8_strlen(text->text, -1) > MAX_CHARACTERS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d characters in one text",
                        MAX_CHARACTERS);
    cel_font_parse(text->font ? text->font : CEL_DEFAULT_FONT, &request->font);
    request->scale = request->font.size / CEL_SHAPING_SIZE;
    CEL_TRY(cel_lookup_fonts(request->lookup, &fonts, error));
    cel_text_layout_t *layout = cel_shared_create(sizeof *layout, finish_layout);
    cel_status_t status = layout ? CEL_OK : cel_out_of_memory(error);
    if (layout && isnormal(request->scale)) {
        pthread_mutex_lock(&fonts->lock);
        status = add_lines(request, fonts, layout, error);
        pthread_mutex_unlock(&fonts->lock);
    }
    cel_shared_release(fonts);
    if (status == CEL_OK) {
        *bytes = take_bounds(layout);
        status = cel_assets_check_memory(request->lookup->assets, request->lookup->scene,
                                         (double)*bytes, error);
    }
    if (status == CEL_OK)
        *block = layout;
    else
        cel_shared_release(layout);
    return status;
}

static void
give_warnings(const cel_scene_t *scene, const cel_buffer_t *warnings)
{
    for (const char *line = warnings->data; line && *line; line = strchr(line, '\n') + 1) {
        cel_error_t warning;
        cel_error_set(&warning, CEL_ERROR_NOT_FOUND, "%.*s", (int)strcspn(line, "\n"), line);
        cel_scene_warn(scene, warning.message);
    }
}

cel_status_t
cel_lookup_text(cel_lookup_t *lookup, const cel_content_t *content,
                const cel_text_layout_t **layout, cel_error_t *error)
{
    const cel_text_content_t *text = &content->as.text;
    const double numbers[] = {content->width, text->line_height, text->letter_spacing,
                              text->align,    text->baseline,    text->right_to_left};
    const void *block = NULL;

    *layout = NULL;
    if (!text->text || !*text->text)
        return CEL_OK;
    cel_buffer_t *key = cel_lookup_key(lookup, 'l');
    cel_key_add_fonts(key, lookup->scene);
    cel_buffer_add(key, numbers, sizeof numbers);
    cel_key_add_text(key, text->font);
    cel_key_add_text(key, text->text);
    CEL_TRY(cel_cache_get(&lookup->assets->derived, key, make_layout,
                          &(request_t){.lookup = lookup, .content = content}, &block, error));
    *layout = block;
    give_warnings(lookup->scene, &(*layout)->warnings);
    return CEL_OK;
}
