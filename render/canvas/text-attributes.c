/* The attributes for text. */
#include "canvas/canvas.h"

#include "base/text.h"
#include "geom/length.h"
#include "kind/text.h"
#include "value/font.h"

/* Roughly what a parsed font takes, with its place in the cache. */
enum {
    BYTES_PER_FONT = 200
};

static const char *const directions[] = {"inherit", "ltr", "rtl", NULL};

CEL_KEYWORD_ATTRIBUTE(text_align, align, cel_text_aligns.choices)
CEL_KEYWORD_ATTRIBUTE(text_baseline, baseline, cel_text_baselines.choices)
CEL_KEYWORD_ATTRIBUTE(direction, direction, directions)
CEL_KEYWORD_ATTRIBUTE(font_kerning, kerning, cel_text_kernings.choices)
CEL_KEYWORD_ATTRIBUTE(font_stretch, stretch, cel_font_stretches)
CEL_KEYWORD_ATTRIBUTE(text_rendering, rendering, cel_text_renderings.choices)

static void
finish_font(void *block)
{
    cel_shared_release(((cel_canvas_font_t *)block)->text);
}

const char *
cel_font_share(const cel_font_t *font)
{
    cel_buffer_t text = {0};

    cel_font_serialize(font, &text);
    const char *shared = text.failed ? NULL : cel_shared_text(text.data);
    cel_buffer_finish(&text);
    return shared;
}

/* The font's text stays NULL if it is not valid. */
static cel_status_t
make_font(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    cel_canvas_font_t *font = cel_shared_create(sizeof *font, finish_font);
    const char *text = data;
    cel_font_t parsed;

    if (!font)
        return cel_out_of_memory(error);
    if (cel_is_utf8(text) && cel_font_parse(text, &parsed) && parsed.is_valid_css) {
        const char *serialized = cel_font_share(&parsed);
        if (!serialized) {
            cel_shared_release(font);
            return cel_out_of_memory(error);
        }
        /* Nodes have the font as it is given back, whose size is rounded. */
        cel_font_parse(serialized, &parsed);
        *font = (cel_canvas_font_t){serialized, parsed.size, (uint8_t)parsed.stretch,
                                    parsed.small_caps ? CEL_CAPS_SMALL : 0};
    }
    *block = font;
    *bytes = BYTES_PER_FONT + strlen(text);
    return CEL_OK;
}

/* A renderer's canvases share what has been parsed. */
static bool
replace_font(cel_canvas_t *canvas, const char *value)
{
    cel_buffer_t *key = cel_lookup_key(&canvas->lookup, 'p');
    const void *block = NULL;

    cel_key_add_text(key, value);
    cel_cache_get(&canvas->lookup.assets->derived, key, make_font, (void *)value, &block, NULL);
    const cel_canvas_font_t *font = block;
    if (!font || !font->text) {
        cel_shared_release(font);
        return false;
    }
    CEL_REPLACE(canvas->state.font, font);
    return true;
}

void
cel_canvas_warn_of_ignored(cel_canvas_t *canvas, const char *what, const char *value)
{
    /* Each warning is remembered, and a program may compute a new bad value for every frame. */
    const size_t most_warnings = 100;

    if (canvas->record.scene->warned.count < most_warnings)
        cel_scene_warn(canvas->record.scene, NULL, "ignored-value", "the %s \"%s\" is ignored",
                       what, cel_is_utf8(value) ? value : "\xef\xbf\xbd");
}

void
cel_canvas_set_font(cel_canvas_t *canvas, const char *value)
{
    if (!replace_font(canvas, value)) {
        cel_canvas_warn_of_ignored(canvas, "font", value);
        return;
    }
    canvas->state.stretch = canvas->state.font->stretch;
    canvas->state.caps = canvas->state.font->caps;
}

const char *
cel_canvas_font(const cel_canvas_t *canvas)
{
    return canvas->state.font ? canvas->state.font->text : CEL_DEFAULT_FONT;
}

/* Small capitals are part of `font` too. */
void
cel_canvas_set_font_variant_caps(cel_canvas_t *canvas, const char *value)
{
    int caps = cel_word_index(cel_text_caps.choices, value);
    cel_font_t font;

    if (caps < 0 || caps == canvas->state.caps)
        return;
    cel_font_parse(cel_canvas_font(canvas), &font);
    font.small_caps = caps == CEL_CAPS_SMALL;
    const char *text = cel_font_share(&font);
    if (text && replace_font(canvas, text))
        canvas->state.caps = (uint8_t)caps;
    cel_shared_release(text);
}

const char *
cel_canvas_font_variant_caps(const cel_canvas_t *canvas)
{
    return cel_text_caps.choices[canvas->state.caps];
}

void
cel_canvas_set_lang(cel_canvas_t *canvas, const char *value)
{
    const char *language = strcmp(value, "inherit") != 0 ? cel_shared_text(value) : NULL;

    if (cel_is_utf8(value))
        CEL_REPLACE(canvas->state.language, language);
    else
        cel_shared_release(language);
}

const char *
cel_canvas_lang(const cel_canvas_t *canvas)
{
    return canvas->state.language ? canvas->state.language : "inherit";
}

/* As the number, then the unit in lower case. */
static const char *
share_length(const char *start, const char *end)
{
    cel_buffer_t text = {0};
    double number;

    cel_scan_number(&start, &number);
    cel_buffer_printf(&text, "%g%s", number + 0.0, start == end ? "px" : "");
    for (; start < end; start++)
        cel_buffer_printf(&text, "%c", cel_to_lower(*start));
    const char *shared = text.failed ? NULL : cel_shared_text(text.data);
    cel_buffer_finish(&text);
    return shared;
}

/* With no page, the viewport has no size. */
static bool
scan_viewport_unit(const char **cursor)
{
    static const char *const units[] = {"vw", "vh", "vi", "vb", "vmin", "vmax"};

    for (size_t i = 0; i < CEL_COUNT(units); i++)
        if (cel_scan_word(cursor, units[i]))
            return true;
    return false;
}

/* As in browsers, it is one number and a unit, and never calc(). */
static void
set_spacing(cel_spacing_t *spacing, const char *text)
{
    double number, pixels = 0, at_one_em = 0;

    cel_scan_space(&text);
    const char *end = text;
    if (!cel_scan_number(&end, &number))
        return;
    if (!scan_viewport_unit(&end)) {
        const char *again = end = text;
        if (!cel_scan_length(&end, 0, &pixels) || !cel_scan_length(&again, 1, &at_one_em))
            return;
    }
    const char *rest = end;
    cel_scan_space(&rest);
    const char *serialized = *rest ? NULL : share_length(text, end);
    if (!serialized)
        return;
    cel_shared_release(spacing->text);
    *spacing = (cel_spacing_t){serialized, pixels, at_one_em - pixels};
}

#define SPACING_ATTRIBUTE(name)                                                                    \
    void cel_canvas_set_##name(cel_canvas_t *canvas, const char *value)                            \
    {                                                                                              \
        set_spacing(&canvas->state.name, value);                                                   \
    }                                                                                              \
    const char *cel_canvas_##name(const cel_canvas_t *canvas)                                      \
    {                                                                                              \
        return canvas->state.name.text ? canvas->state.name.text : "0px";                          \
    }

SPACING_ATTRIBUTE(letter_spacing)
SPACING_ATTRIBUTE(word_spacing)
