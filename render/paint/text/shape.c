#include "paint/text/shape.h"

#include "base/text.h"

/* Pango counts a line's width in an int, and FreeType an outline's size in 16 bits. */
enum {
    MAX_EMS = 100,
    MAX_SPAN_EMS = 30
};

/* `length` is as the node gives it, so it shrinks along with the letters. */
static int
to_pango_units(const cel_shaping_t *shaping, double length, double most)
{
    return (int)round(cel_clamp(length * CEL_SHAPING_SIZE / shaping->font_size, -most, most) *
                      PANGO_SCALE);
}

static void
add_attribute(PangoAttrList *list, PangoAttribute *attribute, size_t start, size_t end)
{
    attribute->start_index = (guint)start;
    attribute->end_index = (guint)end;
    pango_attr_list_insert(list, attribute);
}

static void
add_span(const cel_shaping_t *shaping, PangoAttrList *list, size_t index)
{
    const cel_styled_text_t *styled = shaping->styled;
    const cel_span_t *span = &styled->spans.items[index];
    size_t start = span->start,
           end = index + 1 < styled->spans.count ? span[1].start : styled->letters.size;

    /* The colour is never drawn: it makes Pango end a run where the span ends. */
    if (index % 2)
        add_attribute(list, pango_attr_foreground_new(1, 0, 0), start, end);
    if (!isnan(span->size))
        add_attribute(
            list,
            pango_attr_size_new_absolute(MAX(
                to_pango_units(shaping, span->size, MAX_SPAN_EMS * CEL_SHAPING_SIZE), PANGO_SCALE)),
            start, end);
    if (!isnan(span->weight))
        add_attribute(list, pango_attr_weight_new((PangoWeight)cel_clamp(span->weight, 100, 1000)),
                      start, end);
    if (span->italic)
        add_attribute(list, pango_attr_style_new(PANGO_STYLE_ITALIC), start, end);
    if (span->image.texture) {
        PangoRectangle room = {
            .width = to_pango_units(shaping, span->image.width, MAX_EMS * CEL_SHAPING_SIZE)};
        add_attribute(list, pango_attr_shape_new(&room, &room), start, end);
    }
}

/* The scripts that CSS calls cursive. Marks and punctuation go with the letter before them. */
static bool
is_cursive(gunichar character, bool follows_cursive)
{
    enum {
        TATWEEL = 0x640
    };
    static const GUnicodeScript cursive[] = {
        G_UNICODE_SCRIPT_ARABIC,  G_UNICODE_SCRIPT_HANIFI_ROHINGYA,
        G_UNICODE_SCRIPT_MANDAIC, G_UNICODE_SCRIPT_MONGOLIAN,
        G_UNICODE_SCRIPT_NKO,     G_UNICODE_SCRIPT_PHAGS_PA,
        G_UNICODE_SCRIPT_SYRIAC};
    GUnicodeScript script = g_unichar_get_script(character);

    for (size_t i = 0; i < CEL_COUNT(cursive); i++)
        if (script == cursive[i])
            return true;
    return character == TATWEEL ||
           (follows_cursive && !g_unichar_isspace(character) && !g_unichar_isdigit(character) &&
            (script == G_UNICODE_SCRIPT_COMMON || script == G_UNICODE_SCRIPT_INHERITED));
}

static bool
parts_words(gunichar character)
{
    return character == ' ' || character == '\t' || character == 0xa0;
}

/* As in Chromium, letters that join get no spacing, and the spaces between their words do. */
static void
add_spacing(const cel_shaping_t *shaping, PangoAttrList *list)
{
    const cel_text_content_t *text = cel_text_of(shaping->content);
    const char *letters = shaping->styled->letters.data;

    for (const char *start = letters, *end = letters; *start; start = end) {
        bool cursive = is_cursive(g_utf8_get_char(start), false),
             is_gap = parts_words(g_utf8_get_char(start));
        double spacing = cursive ? 0 : text->letter_spacing + (is_gap ? text->word_spacing : 0);
        while (*end && is_cursive(g_utf8_get_char(end), cursive) == cursive &&
               (text->word_spacing == 0 || parts_words(g_utf8_get_char(end)) == is_gap))
            end = g_utf8_find_next_char(end, NULL);
        add_attribute(list,
                      pango_attr_letter_spacing_new(
                          to_pango_units(shaping, spacing, MAX_EMS * CEL_SHAPING_SIZE)),
                      (size_t)(start - letters), (size_t)(end - letters));
    }
}

static PangoLayout *
create_lines(const cel_shaping_t *shaping)
{
    const cel_text_content_t *text = cel_text_of(shaping->content);
    char *spaced = g_strdelimit(g_strdup(shaping->styled->letters.data), "\t\f\v", ' ');
    PangoContext *context = shaping->fonts->context;
    PangoAttrList *attributes = pango_attr_list_new();

    pango_context_set_base_dir(context,
                               text->right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR);
    PangoLayout *lines = pango_layout_new(context);
    pango_layout_set_auto_dir(lines, FALSE);
    pango_layout_set_font_description(lines, shaping->face->description);
    pango_layout_set_text(lines, spaced, -1);
    pango_layout_set_wrap(lines, PANGO_WRAP_WORD_CHAR);
    g_free(spaced);
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    if (text->letter_spacing != 0 || text->word_spacing != 0)
        add_spacing(shaping, attributes);
    if (text->kerning == CEL_KERNING_NONE)
        pango_attr_list_insert(attributes, pango_attr_font_features_new("kern=0"));
    if (text->language && *text->language)
        pango_attr_list_insert(attributes,
                               pango_attr_language_new(pango_language_from_string(text->language)));
    for (size_t i = 0; i < shaping->styled->spans.count; i++)
        add_span(shaping, attributes, i);
    pango_layout_set_attributes(lines, attributes);
    pango_attr_list_unref(attributes);
    return lines;
}

double
cel_shaped_run_width(const cel_shaping_t *shaping, const PangoGlyphItem *run)
{
    double width = 0;

    for (int i = 0; i < run->glyphs->num_glyphs; i++)
        width += run->glyphs->glyphs[i].geometry.width;
    return width / PANGO_SCALE * shaping->scale;
}

const cel_span_t *
cel_shaped_span(const cel_shaping_t *shaping, const GSList *run)
{
    return run ? cel_styled_text_span(shaping->styled,
                                      (size_t)((const PangoGlyphItem *)run->data)->item->offset)
               : NULL;
}

/* What follows each letter of a run, as the node gives it. */
static double
run_spacing(const cel_shaping_t *shaping, const GSList *run)
{
    const PangoItem *item = ((const PangoGlyphItem *)run->data)->item;

    for (const GSList *each = item->analysis.extra_attrs; each; each = each->next) {
        const PangoAttrInt *attribute = each->data;
        if (attribute->attr.klass->type == PANGO_ATTR_LETTER_SPACING && attribute->value == 0)
            return 0;
    }
    bool is_gap = parts_words(g_utf8_get_char(shaping->styled->letters.data + item->offset));
    return cel_text_of(shaping->content)->letter_spacing +
           (is_gap ? cel_text_of(shaping->content)->word_spacing : 0);
}

double
cel_shaped_gap(const cel_shaping_t *shaping, const GSList *left, const GSList *right)
{
    const cel_span_t *before = cel_shaped_span(shaping, left),
                     *after = cel_shaped_span(shaping, right);
    /* Pango puts half the spacing on each side of a letter, and browsers all on its right. */
    double gap = left && right ? (run_spacing(shaping, left) - run_spacing(shaping, right)) / 2 : 0;

    if (before != after)
        gap += (before ? before->padding : 0) + (after ? after->padding : 0);
    return gap * shaping->shrink;
}

double
cel_shaped_line_width(const cel_shaping_t *shaping, const PangoLayoutLine *line)
{
    /* Pango drops the last letter's spacing, and browsers keep it. */
    double last = line->runs ? run_spacing(shaping, g_slist_last(line->runs))
                             : cel_text_of(shaping->content)->letter_spacing;
    double width = last * shaping->shrink + cel_shaped_gap(shaping, NULL, line->runs);

    for (const GSList *run = line->runs; run; run = run->next)
        width += cel_shaped_run_width(shaping, run->data) + cel_shaped_gap(shaping, run, run->next);
    return width;
}

double
cel_shaped_width(const cel_shaping_t *shaping)
{
    double widest = 0;

    for (const GSList *line = shaping->lines; line; line = line->next)
        widest = cel_max(widest, cel_shaped_line_width(shaping, line->data));
    return widest;
}

double
cel_shaped_line_height(const cel_shaping_t *shaping)
{
    double height = cel_text_of(shaping->content)->line_height;

    return (isnan(height) ? 1.2 * shaping->font_size : height) * shaping->shrink;
}

static void
set_size(cel_shaping_t *shaping, double size)
{
    const cel_content_t *content = shaping->content;

    shaping->shrink = size / shaping->font_size;
    shaping->scale = size / CEL_SHAPING_SIZE;
    if (cel_text_of(content)->wrap && content->width > 0)
        pango_layout_set_width(shaping->layout,
                               to_pango_units(shaping, content->width / shaping->shrink, 2e6));
    shaping->lines = pango_layout_get_lines_readonly(shaping->layout);
}

/* A side that is unset is NaN, which nothing exceeds. */
static bool
overflows(const cel_shaping_t *shaping)
{
    const double slack = 1e-7 * shaping->font_size;

    return cel_shaped_width(shaping) > shaping->content->width + slack ||
           pango_layout_get_line_count(shaping->layout) * cel_shaped_line_height(shaping) >
               shaping->content->height + slack;
}

static void
shape_in_layout(cel_shaping_t *shaping)
{
    /* Sizes are whole, unless the units are so small or so large that this means nothing. */
    const double step =
        shaping->font_size <= 1 || shaping->font_size > 1e6 ? shaping->font_size / 1024 : 1;
    double fitting = 1, too_large = ceil(shaping->font_size / step);

    shaping->layout = create_lines(shaping);
    set_size(shaping, shaping->font_size);
    if (!cel_text_of(shaping->content)->shrink || !overflows(shaping))
        return;
    while (too_large - fitting > 1) {
        double steps = floor((fitting + too_large) / 2);
        set_size(shaping, steps * step);
        *(overflows(shaping) ? &too_large : &fitting) = steps;
    }
    set_size(shaping, fitting * step);
}

/* The script of a text that Pango would make one run of in the first font; otherwise none. */
static PangoScript
plain_script(const cel_shaping_t *shaping)
{
    const cel_text_content_t *text = cel_text_of(shaping->content);
    const cel_face_t *face = shaping->face;
    PangoScript script = PANGO_SCRIPT_COMMON;

    if (text->markup || text->shrink || text->right_to_left || text->letter_spacing != 0 ||
        text->word_spacing != 0 || text->kerning == CEL_KERNING_NONE || text->language ||
        (text->wrap && shaping->content->width > 0) ||
        pango_font_description_get_variant(face->description) != PANGO_VARIANT_NORMAL)
        return PANGO_SCRIPT_INVALID_CODE;
    for (const unsigned char *at = (const unsigned char *)text->text; *at; at++) {
        if (*at >= CEL_COUNT(face->has_ascii) || !face->has_ascii[*at])
            return PANGO_SCRIPT_INVALID_CODE;
        if (cel_to_lower((char)*at) >= 'a' && cel_to_lower((char)*at) <= 'z')
            script = PANGO_SCRIPT_LATIN;
    }
    return script;
}

/* Most labels are such, and a layout would spend far longer on them than shaping does. */
static void
shape_plainly(cel_shaping_t *shaping, PangoScript script)
{
    const cel_buffer_t *letters = &shaping->styled->letters;
    const int length = (int)letters->size;
    cel_plain_line_t *plain = &shaping->plain;

    *plain = (cel_plain_line_t){
        .item = {.length = length,
                 .num_chars = length,
                 .analysis = {.font = shaping->face->font,
                              .script = (guint8)script,
                              .language = pango_context_get_language(shaping->fonts->context)}},
        .run = {&plain->item, pango_glyph_string_new()},
        .line = {.length = length, .runs = &plain->runs},
        .runs = {&plain->run},
        .lines = {&plain->line}};
    pango_shape_with_flags(letters->data, length, letters->data, length, &plain->item.analysis,
                           plain->run.glyphs, PANGO_SHAPE_NONE);
    shaping->lines = &plain->lines;
    shaping->shrink = 1;
    shaping->scale = shaping->font_size / CEL_SHAPING_SIZE;
}

void
cel_shape_text(cel_shaping_t *shaping)
{
    PangoScript script = plain_script(shaping);

    if (script == PANGO_SCRIPT_INVALID_CODE)
        shape_in_layout(shaping);
    else
        shape_plainly(shaping, script);
    double width = cel_shaped_width(shaping), most = cel_text_of(shaping->content)->max_width;
    shaping->squeeze = width > most ? most / width : 1;
}

void
cel_shaping_finish(cel_shaping_t *shaping)
{
    if (shaping->layout)
        g_object_unref(shaping->layout);
    else
        pango_glyph_string_free(shaping->plain.run.glyphs);
}
