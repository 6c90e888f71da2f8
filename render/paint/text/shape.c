/* Turns the letters of one line into runs of glyphs, with HarfBuzz. */
#include "paint/text/shape.h"

enum {
    NO_BREAK_SPACE = 0xa0,
    /* HarfBuzz goes through a run once for each feature that covers a part of it. */
    MOST_HALVED_IN_A_RUN = 64,
    MOST_SPACING_EMS = 100000
};

/* The scripts that CSS calls cursive, whose letters get no spacing. */
static bool
is_cursive(hb_script_t script)
{
    static const hb_script_t cursive[] = {
        HB_SCRIPT_ARABIC, HB_SCRIPT_HANIFI_ROHINGYA, HB_SCRIPT_MANDAIC, HB_SCRIPT_MONGOLIAN,
        HB_SCRIPT_NKO,    HB_SCRIPT_PHAGS_PA,        HB_SCRIPT_SYRIAC};

    for (size_t i = 0; i < CEL_COUNT(cursive); i++)
        if (script == cursive[i])
            return true;
    return false;
}

/* The room on the right of the cluster that starts with this letter. */
static double
spacing_of(const cel_shaping_t *shaping, size_t letter)
{
    const cel_text_content_t *text = shaping->text;
    const double most = MOST_SPACING_EMS * shaping->request.style.size;
    const uint32_t code = shaping->codes[letter];

    if (code == ' ' || code == NO_BREAK_SPACE)
        return cel_clamp(text->letter_spacing + text->word_spacing, -most, most);
    return text->letter_spacing == 0 || is_cursive(shaping->letters[letter].script)
               ? 0
               : cel_clamp(text->letter_spacing, -most, most);
}

/* `tags` are four letters each. There is room for them already. */
static void
set_features(cel_shaping_t *shaping, const char *tags, bool is_on, size_t start, size_t end)
{
    for (; *tags; tags += 4)
        shaping->features.items[shaping->features.count++] =
            (hb_feature_t){hb_tag_from_string(tags, 4), is_on, (unsigned)start, (unsigned)end};
}

static bool
has_ligatures(const cel_text_content_t *text)
{
    return text->letter_spacing == 0 && text->rendering != CEL_RENDERING_QUICK;
}

/* key_of() must tell apart whatever this does. */
static bool
choose_features(cel_shaping_t *shaping, size_t start, size_t end)
{
    /* Fonts seldom have petite capitals, so small ones stand in. */
    static const char *const caps[] = {[CEL_CAPS_NORMAL] = "",
                                       [CEL_CAPS_SMALL] = "smcp",
                                       [CEL_CAPS_ALL_SMALL] = "smcpc2sc",
                                       [CEL_CAPS_PETITE] = "pcapsmcp",
                                       [CEL_CAPS_ALL_PETITE] = "pcapc2pcsmcpc2sc",
                                       [CEL_CAPS_UNICASE] = "unic",
                                       [CEL_CAPS_TITLING] = "titl"};
    const cel_text_content_t *text = shaping->text;
    const size_t all = HB_FEATURE_GLOBAL_END;

    shaping->features.count = 0;
    if (!CEL_RESERVE(shaping->features,
                     8 + (end - start < MOST_HALVED_IN_A_RUN ? end - start : MOST_HALVED_IN_A_RUN)))
        return false;
    if (!shaping->letters[start].is_small)
        set_features(shaping, caps[shaping->caps], true, 0, all);
    if (text->kerning == CEL_KERNING_NONE)
        set_features(shaping, "kern", false, 0, all);
    if (!has_ligatures(text))
        set_features(shaping, "ligacligcalt", false, 0, all);
    for (size_t i = start; i < end; i++)
        if (shaping->letters[i].is_halved)
            set_features(shaping, "halt", true, i, i + 1);
    return true;
}

/* Chromium keeps a canvas's font size to a hundredth of a pixel, and then to a sixty-fourth. */
static double
run_size(const cel_shaping_t *shaping, const cel_letter_t *letter)
{
    const double largest_cached = 256;
    double size = cel_shaped_size(shaping, letter->span);

    if (shaping->text->rendering == CEL_RENDERING_GEOMETRIC || size < 1 || size > 1e6)
        return letter->is_small ? 0.8 * size : size;
    size = letter->is_small ? round(0.7 * size) : floor(size * 100 + 1e-6) / 100;
    return size > largest_cached ? size : floor(size * 64) / 64;
}

/* Gives each cluster's letters to its leftmost glyph. */
static void
share_out_letters(cel_shaped_glyph_t *glyphs, size_t count, bool is_backward, uint32_t end)
{
    for (size_t step = 0; step < count;) {
        const size_t last = is_backward ? step : count - 1 - step;
        const uint32_t start = glyphs[last].start;
        size_t leftmost = last;
        for (; step < count && glyphs[is_backward ? step : count - 1 - step].start == start; step++)
            leftmost = is_backward ? last : count - 1 - step;
        glyphs[leftmost].end = end;
        end = start;
    }
}

static bool
take_glyphs(cel_shaping_t *shaping, cel_run_t *run, cel_word_t word, size_t start, size_t end)
{
    const double scale = run->size / CEL_EM_UNITS, grid = run->first_letter->font->grid;

    if (!CEL_RESERVE(shaping->glyphs, word.count + 1))
        return false;
    cel_shaped_glyph_t *glyphs = shaping->glyphs.items + shaping->glyphs.count;
    for (size_t i = 0; i < word.count; i++) {
        const cel_word_glyph_t *glyph = &word.glyphs[i];
        const uint32_t letter = (uint32_t)start + glyph->letter;
        /* A bitmap advances by whole pixels of its own. */
        double advance = grid > 0 ? round(glyph->advance / CEL_EM_UNITS * grid) / grid * run->size
                                  : glyph->advance * scale;
        if (i + 1 == word.count || glyph[1].letter != glyph->letter)
            advance += spacing_of(shaping, letter);
        glyphs[i] =
            (cel_shaped_glyph_t){glyph->index,
                                 letter,
                                 letter,
                                 {run->width + glyph->x_offset * scale, -scale * glyph->y_offset}};
        shaping->letters[letter].advance += advance;
        run->width += advance;
    }
    share_out_letters(glyphs, word.count, run->first_letter->level % 2, (uint32_t)end);
    shaping->glyphs.count += run->glyph_count = word.count;
    return true;
}

/* In a script that joins its letters, those around a run decide how its ends look. */
static bool
stands_alone(const cel_shaping_t *shaping, size_t start, size_t end)
{
    const hb_script_t script = shaping->letters[start].script;

    return ((start == 0 || shaping->codes[start - 1] < 0x80) && shaping->codes[end] < 0x80) ||
           (!is_cursive(script) && hb_script_get_horizontal_direction(script) != HB_DIRECTION_RTL);
}

static hb_language_t
language_of(const cel_shaping_t *shaping)
{
    const char *language = shaping->request.language;

    return language ? hb_language_from_string(language, -1) : NULL;
}

static void
key_of(cel_word_key_t *key, const cel_shaping_t *shaping, size_t start, size_t end)
{
    const cel_letter_t *letters = shaping->letters + start;

    key->font = letters->font->identity;
    key->language = (uintptr_t)language_of(shaping);
    key->script = letters->script;
    key->is_backward = (uint8_t)(letters->level % 2);
    key->caps = (uint8_t)(letters->is_small ? CEL_CAPS_NORMAL : shaping->caps);
    key->switched_off =
        (uint8_t)(2 * (shaping->text->kerning == CEL_KERNING_NONE) + !has_ligatures(shaping->text));
    key->length = (uint8_t)(end - start);
    for (size_t i = 0; i < end - start; i++)
        key->codes[i] = 2 * shaping->codes[start + i] + letters[i].is_halved;
}

/* Leaves the glyphs in the shaper's buffer. */
static bool
call_harfbuzz(cel_shaping_t *shaping, size_t start, size_t end)
{
    const cel_letter_t *letter = &shaping->letters[start];
    hb_buffer_t *buffer = cel_shaper_buffer(shaping->shaper);

    hb_buffer_clear_contents(buffer);
    hb_buffer_set_segment_properties(
        buffer, &(hb_segment_properties_t){letter->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR,
                                           letter->script, language_of(shaping)});
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_codepoints(buffer, shaping->codes, (int)shaping->count, (unsigned)start,
                             (int)(end - start));
    /* HarfBuzz may have other shapers on some machines. */
    return hb_buffer_allocation_successful(buffer) && choose_features(shaping, start, end) &&
           hb_shape_full(letter->font->font, buffer, shaping->features.items,
                         (unsigned)shaping->features.count, (const char *const[]){"ot", NULL});
}

static bool
shape_run(cel_shaping_t *shaping, cel_run_t *run, size_t start, size_t end)
{
    const bool is_kept = end - start <= CEL_LONGEST_WORD && stands_alone(shaping, start, end);
    cel_word_key_t key;
    cel_word_t word;

    if (is_kept)
        key_of(&key, shaping, start, end);
    return ((is_kept && cel_shaper_recall(shaping->shaper, &key, &word)) ||
            (call_harfbuzz(shaping, start, end) &&
             cel_shaper_read(shaping->shaper, (uint32_t)start, is_kept ? &key : NULL, &word))) &&
           take_glyphs(shaping, run, word, start, end);
}

static size_t
find_run_end(const cel_letter_t *letters, size_t start, size_t line_end)
{
    const cel_letter_t *first = &letters[start];
    size_t end = start + 1;

    for (int halved = first->is_halved; end < line_end; end++) {
        const cel_letter_t *next = &letters[end];
        halved += next->is_halved;
        if (next->starts_word || next->font != first->font || next->span != first->span ||
            next->script != first->script || next->is_small != first->is_small ||
            halved > MOST_HALVED_IN_A_RUN)
            break;
    }
    return end;
}

/* Unicode's rule L2: from the highest level down, turn each stretch at or above it round. */
static void
reorder(cel_run_t *runs, size_t count)
{
    int highest = 0;

    for (size_t i = 0; i < count; i++)
        highest = runs[i].first_letter->level > highest ? runs[i].first_letter->level : highest;
    for (int level = highest; level > 0; level--) {
        for (size_t start = 0, end = 0; start < count; start = ++end) {
            while (end < count && runs[end].first_letter->level >= level)
                end++;
            for (size_t left = start, right = end; left + 1 < right;) {
                cel_run_t swapped = runs[left];
                runs[left++] = runs[--right];
                runs[right] = swapped;
            }
        }
    }
}

bool
cel_shape_line(cel_shaping_t *shaping, size_t start, size_t end)
{
    cel_line_t line = {shaping->runs.count};

    for (size_t i = start; i < end; i++)
        shaping->letters[i].advance = 0;
    for (size_t next; start < end; start = next, line.run_count++) {
        cel_letter_t *letter = &shaping->letters[start];
        cel_run_t run = {letter, shaping->glyphs.count, 0, run_size(shaping, letter)};
        next = find_run_end(shaping->letters, start, end);
        if (letter->span->image.texture)
            run.width = letter->advance = letter->span->image.width + spacing_of(shaping, start);
        else if (!shape_run(shaping, &run, start, next))
            return false;
        if (!CEL_PUSH(shaping->runs, run))
            return false;
    }
    if (line.run_count > 1)
        reorder(shaping->runs.items + line.first_run, line.run_count);
    for (size_t i = line.first_run; i < shaping->runs.count; i++) {
        const cel_run_t *run = &shaping->runs.items[i];
        const cel_span_t *span = run->first_letter->span;
        bool starts_span = i == line.first_run || run[-1].first_letter->span != span;
        line.width += run->width + (starts_span ? 2 * span->padding : 0);
    }
    return CEL_PUSH(shaping->lines, line);
}
