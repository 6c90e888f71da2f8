/* Finds each character's font, direction and script, and the words that are shaped apart. */
#include "paint/text/shape.h"

#include "base/text.h"

#include <fribidi.h>
#include <stdlib.h>

enum {
    SHARP_S = 0xdf,
    FIRST_RIGHT_TO_LEFT = 0x590,
    ZERO_WIDTH_SPACE = 0x200b
};

double
cel_shaped_size(const cel_shaping_t *shaping, const cel_span_t *span)
{
    const double size = shaping->request.style.size;

    return isnan(span->size) ? size : cel_clamp(span->size, size / 32, size * 30);
}

static cel_status_t
find_face(cel_shaping_t *shaping, const cel_span_t *span, cel_face_t **face, cel_error_t *error)
{
    cel_face_request_t request = shaping->request;

    *face = shaping->face;
    if (isnan(span->size) && isnan(span->weight) && !span->italic)
        return CEL_OK;
    request.style.size = cel_shaped_size(shaping, span);
    if (!isnan(span->weight))
        request.style.weight = cel_clamp(span->weight, 1, 1000);
    if (span->italic)
        request.style.slant = CEL_ITALIC_SLANT;
    if (!CEL_RESERVE(shaping->span_faces, 1))
        return cel_out_of_memory(error);
    CEL_TRY(cel_lookup_face(shaping->lookup, &request, face, error));
    shaping->span_faces.items[shaping->span_faces.count++] = *face;
    return CEL_OK;
}

/* Whether small capitals are asked for, and the font has none of its own. */
static bool
makes_up_caps(cel_caps_t caps, const cel_instance_t *font)
{
    switch (caps) {
    case CEL_CAPS_SMALL:
    case CEL_CAPS_PETITE:
    case CEL_CAPS_UNICASE:
        return !font->has_small_caps;
    case CEL_CAPS_ALL_SMALL:
    case CEL_CAPS_ALL_PETITE:
        return !font->has_small_caps || !font->has_caps_to_small;
    case CEL_CAPS_NORMAL:
    case CEL_CAPS_TITLING:
        break;
    }
    return false;
}

static void
make_up_caps(cel_shaping_t *shaping, size_t first)
{
    const cel_caps_t caps = shaping->caps;

    for (size_t i = first; i < shaping->count; i++) {
        cel_letter_t *letter = &shaping->letters[i];
        const uint32_t capital = cel_upper_case(shaping->codes[i]);
        const bool is_lower = capital != shaping->codes[i];
        const bool follows =
            cel_is_mark(capital) ||
            (capital == ' ' && shaping->text->rendering == CEL_RENDERING_GEOMETRIC);
        if (i > first && follows)
            letter->is_small = letter[-1].is_small;
        else if (caps == CEL_CAPS_UNICASE)
            letter->is_small = !is_lower;
        else
            letter->is_small =
                is_lower || caps == CEL_CAPS_ALL_SMALL || caps == CEL_CAPS_ALL_PETITE;
        if (caps != CEL_CAPS_UNICASE)
            shaping->codes[i] = capital;
    }
}

static void
add_letter(cel_shaping_t *shaping, const cel_span_t *span, const char *at, uint32_t code)
{
    shaping->codes[shaping->count] = code == '\t' || code == '\v' || code == '\f' ? ' ' : code;
    shaping->letters[shaping->count++] =
        (cel_letter_t){.span = span,
                       .offset = (uint32_t)(at - shaping->styled->letters.data),
                       .level = (int8_t)shaping->text->right_to_left};
}

static cel_status_t
choose_fonts(cel_shaping_t *shaping, cel_face_t *face, size_t first, cel_error_t *error)
{
    cel_instance_t *font = face->first;

    for (size_t i = first, length; i < shaping->count; i += length) {
        const uint32_t *codes = shaping->codes + i;
        const bool is_break = cel_ends_line(*codes);
        length = is_break ? 1 : cel_cluster_length(codes, shaping->count - i);
        /* What is invisible stays in the run before it. */
        if (!is_break && !shaping->letters[i].span->image.present &&
            (length > 1 || !cel_is_ignorable(*codes)))
            CEL_TRY(cel_face_choose(face, codes, length, &font, error));
        shaping->letters[i].starts_cluster = true;
        for (size_t j = 0; j < length; j++)
            shaping->letters[i + j].font = font;
    }
    return CEL_OK;
}

static cel_status_t
read_span(cel_shaping_t *shaping, const cel_span_t *span, const char *end, cel_error_t *error)
{
    const size_t first = shaping->count;
    cel_face_t *face;

    CEL_TRY(find_face(shaping, span, &face, error));
    const bool makes_caps = makes_up_caps(shaping->caps, face->first);
    for (const char *at = shaping->styled->letters.data + span->start; at < end;) {
        const char *start = at;
        const uint32_t code = cel_next_code(&at);
        const bool doubles = code == SHARP_S && makes_caps && shaping->caps != CEL_CAPS_UNICASE;
        add_letter(shaping, span, start, doubles ? 's' : code);
        if (doubles)
            add_letter(shaping, span, at, 's');
    }
    if (makes_caps)
        make_up_caps(shaping, first);
    return choose_fonts(shaping, face, first, error);
}

static bool
find_levels(cel_shaping_t *shaping, size_t start, size_t end)
{
    const FriBidiStrIndex count = (FriBidiStrIndex)(end - start);
    FriBidiParType direction = shaping->text->right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    FriBidiCharType *types =
        malloc((end - start) * (sizeof *types + sizeof(FriBidiBracketType) + sizeof(FriBidiLevel)));

    if (!types)
        return false;
    FriBidiBracketType *brackets = types + count;
    FriBidiLevel *levels = (FriBidiLevel *)(brackets + count);
    fribidi_get_bidi_types(shaping->codes + start, count, types);
    fribidi_get_bracket_types(shaping->codes + start, count, types, brackets);
    bool is_done = fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels);
    for (size_t i = start; is_done && i < end; i++) {
        cel_letter_t *letter = &shaping->letters[i];
        letter->level = letter->starts_cluster ? levels[i - start] : letter[-1].level;
    }
    free(types);
    return is_done;
}

static bool
find_directions(cel_shaping_t *shaping)
{
    for (size_t start = 0, end = 0; start < shaping->count; start = ++end) {
        bool is_mixed = shaping->text->right_to_left;
        for (; end < shaping->count && !cel_ends_line(shaping->codes[end]); end++)
            is_mixed |= shaping->codes[end] >= FIRST_RIGHT_TO_LEFT;
        if (is_mixed && end > start && !find_levels(shaping, start, end))
            return false;
    }
    return true;
}

static bool
lends_space(const cel_letter_t *letter, const cel_letter_t *space)
{
    hb_codepoint_t glyph;

    return letter->span == space->span && letter->level == space->level &&
           !letter->font->typeface->is_color &&
           hb_font_get_nominal_glyph(letter->font->font, ' ', &glyph);
}

/* In a scene, the spaces between words of a fallback font are that font's too. */
static void
share_fonts_with_spaces(cel_shaping_t *shaping)
{
    cel_letter_t *letters = shaping->letters;

    for (size_t start = 0, end = 0; start < shaping->count; start = ++end) {
        while (shaping->codes[end] == ' ')
            end++;
        for (size_t i = start; i < end; i++) {
            if (start > 0 && !cel_ends_line(shaping->codes[start - 1]) &&
                lends_space(&letters[start - 1], &letters[i]))
                letters[i].font = letters[start - 1].font;
            else if (lends_space(&letters[end], &letters[i]))
                letters[i].font = letters[end].font;
        }
    }
}

/* Common for what any script uses. The two kinds of kana are shaped together. */
static hb_script_t
script_of(uint32_t code)
{
    if (code < 0x80)
        return cel_is_letter((char)code) ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    if (script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN)
        return HB_SCRIPT_COMMON;
    return script == HB_SCRIPT_KATAKANA ? HB_SCRIPT_HIRAGANA : script;
}

static bool
parts_words(uint32_t code)
{
    return code == ' ' || code == ZERO_WIDTH_SPACE;
}

/*
 * Chromium shapes a canvas's text word by word, unless it is asked for kerning or ligatures and the
 * font has such rules for the space.
 */
static bool
shapes_whole_lines(const cel_shaping_t *shaping)
{
    const cel_text_content_t *text = shaping->text;
    const bool is_legible = text->rendering == CEL_RENDERING_LEGIBLE;
    cel_instance_t *font = shaping->face->first;

    return text->rendering == CEL_RENDERING_GEOMETRIC ||
           (is_legible && cel_instance_has_space_rules(font, false)) ||
           ((text->kerning == CEL_KERNING_NORMAL ||
             (is_legible && text->kerning != CEL_KERNING_NONE)) &&
            cel_instance_has_space_rules(font, true));
}

/* Each ideograph or kana is a word, with the punctuation around it. */
static size_t
find_word_end(const cel_shaping_t *shaping, size_t start, bool is_whole)
{
    const uint32_t *codes = shaping->codes;
    const cel_letter_t *letters = shaping->letters;
    const bool is_cjk = cel_is_cjk(codes[start]);
    bool has_script = letters[start].script != HB_SCRIPT_COMMON;
    size_t end = start + 1;

    for (; end < shaping->count; end++) {
        if (!letters[end].starts_cluster)
            continue;
        const bool is_scripted = letters[end].script != HB_SCRIPT_COMMON;
        if (letters[end].level != letters[start].level || cel_ends_line(codes[end - 1]))
            break;
        if (!is_whole &&
            (parts_words(codes[start]) || parts_words(codes[end]) ||
             cel_is_cjk(codes[end]) != is_cjk || (is_cjk && has_script && is_scripted)))
            break;
        has_script |= is_scripted;
    }
    return end;
}

/* Punctuation takes the script before it in its word, or else the first one after. */
static void
find_words(cel_shaping_t *shaping)
{
    const bool is_whole = shapes_whole_lines(shaping);
    cel_letter_t *letters = shaping->letters;

    for (size_t i = 0; i < shaping->count; i++)
        letters[i].script = script_of(shaping->codes[i]);
    for (size_t start = 0, end; start < shaping->count; start = end) {
        hb_script_t script = HB_SCRIPT_COMMON;
        end = find_word_end(shaping, start, is_whole);
        letters[start].starts_word = true;
        for (size_t i = start; i < end && script == HB_SCRIPT_COMMON; i++)
            script = letters[i].script;
        for (size_t i = start; i < end; i++) {
            if (letters[i].starts_cluster && letters[i].script != HB_SCRIPT_COMMON)
                script = letters[i].script;
            letters[i].script = script;
        }
    }
}

cel_status_t
cel_read_letters(cel_shaping_t *shaping, cel_error_t *error)
{
    const cel_styled_text_t *styled = shaping->styled;
    const size_t size = styled->letters.size;

    CEL_TRY(cel_lookup_face(shaping->lookup, &shaping->request, &shaping->face, error));
    shaping->letters = malloc((size + 1) * (sizeof *shaping->letters + sizeof *shaping->codes));
    if (!shaping->letters)
        return cel_out_of_memory(error);
    shaping->codes = (uint32_t *)(shaping->letters + size + 1);
    for (size_t i = 0; i < styled->spans.count; i++) {
        const cel_span_t *span = &styled->spans.items[i];
        CEL_TRY(read_span(
            shaping, span,
            styled->letters.data + (i + 1 < styled->spans.count ? span[1].start : size), error));
    }
    shaping->codes[shaping->count] = 0;
    shaping->letters[shaping->count] =
        (cel_letter_t){.offset = (uint32_t)size, .starts_cluster = true};
    if (!find_directions(shaping))
        return cel_out_of_memory(error);
    if (shaping->text->rendering == CEL_RENDERING_GEOMETRIC)
        share_fonts_with_spaces(shaping);
    find_words(shaping);
    cel_halve_punctuation(shaping);
    return CEL_OK;
}
