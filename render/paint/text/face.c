#include "paint/text/face.h"

#include "paint/text/text.h"

#include <hb-ot.h>

#define SHAPING_UNITS ((double)CEL_SHAPING_SIZE * PANGO_SCALE)

static PangoFontDescription *
describe(const cel_fonts_t *fonts, const cel_font_t *font, cel_buffer_t *warnings)
{
    static const PangoStyle styles[] = {[CEL_SLANT_NONE] = PANGO_STYLE_NORMAL,
                                        [CEL_SLANT_ITALIC] = PANGO_STYLE_ITALIC,
                                        [CEL_SLANT_OBLIQUE] = PANGO_STYLE_OBLIQUE};
    PangoFontDescription *description = pango_font_description_new();
    GString *list = g_string_new("");
    char family[CEL_FAMILY_SIZE];
    bool found = false;

    for (const char *families = font->families; cel_font_next_family(&families, family);) {
        found = found || cel_fonts_have_family(fonts, family);
        if (!found)
            CEL_LAYOUT_WARN(warnings, "font-stand-in",
                            "the font family \"%s\" is missing, so another is used", family);
        g_string_append_printf(list, "%s%s", list->len ? "," : "", family);
    }
    pango_font_description_set_family(description, list->str);
    g_string_free(list, TRUE);
    pango_font_description_set_absolute_size(description, CEL_SHAPING_SIZE * PANGO_SCALE);
    pango_font_description_set_weight(description, (PangoWeight)(int)font->weight);
    pango_font_description_set_stretch(description, (PangoStretch)font->stretch);
    /* No face leans backwards, so the upright one is the nearest. */
    pango_font_description_set_style(description,
                                     styles[font->angle < 0 ? CEL_SLANT_NONE : font->slant]);
    if (font->small_caps)
        pango_font_description_set_variant(description, PANGO_VARIANT_SMALL_CAPS);
    return description;
}

/* The share of the em square above the baseline, which browsers take from the OS/2 table. */
static double
em_ascent(hb_font_t *font, double ascent, double descent)
{
    enum {
        TYPO_ASCENDER = 68
    };
    hb_blob_t *table = hb_face_reference_table(hb_font_get_face(font), HB_TAG('O', 'S', '/', '2'));
    unsigned size;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(table, &size);

    if (size >= TYPO_ASCENDER + 4 && (bytes[TYPO_ASCENDER] || bytes[TYPO_ASCENDER + 1])) {
        ascent = (int16_t)(bytes[TYPO_ASCENDER] << 8 | bytes[TYPO_ASCENDER + 1]);
        descent = -(int16_t)(bytes[TYPO_ASCENDER + 2] << 8 | bytes[TYPO_ASCENDER + 3]);
    }
    hb_blob_destroy(table);
    return ascent + descent > 0 ? ascent / (ascent + descent) : 0.8;
}

static double
stated_baseline(hb_font_t *font, hb_ot_layout_baseline_tag_t baseline)
{
    hb_position_t height;

    return hb_ot_layout_get_baseline(font, baseline, HB_DIRECTION_LTR, HB_OT_TAG_DEFAULT_SCRIPT,
                                     HB_OT_TAG_DEFAULT_LANGUAGE, &height)
               ? height / SHAPING_UNITS
               : NAN;
}

static double
letter_edge(hb_font_t *font, char letter, bool is_top)
{
    hb_codepoint_t glyph;
    hb_glyph_extents_t extents;

    if (!hb_font_get_nominal_glyph(font, (hb_codepoint_t)letter, &glyph) ||
        !hb_font_get_glyph_extents(font, glyph, &extents))
        return NAN;
    return (extents.y_bearing + (is_top ? 0 : extents.height)) / SHAPING_UNITS;
}

static void
measure_heights(hb_font_t *font, cel_letter_height_t heights[CEL_LETTER_HEIGHTS])
{
    static const struct {
        char flat, round;
        bool is_top;
    } letters[] = {
        {'p', 'p', false}, {'H', 'O', false}, {'z', 'o', true}, {'H', 'O', true}, {'l', 'l', true}};

    for (int i = 0; i < CEL_LETTER_HEIGHTS; i++)
        heights[i] = (cel_letter_height_t){letter_edge(font, letters[i].flat, letters[i].is_top),
                                           letter_edge(font, letters[i].round, letters[i].is_top)};
}

static void
survey(cel_face_t *face)
{
    hb_font_t *font = pango_font_get_hb_font(face->font);
    hb_font_extents_t extents;

    hb_font_get_h_extents(font, &extents);
    double ascent = extents.ascender / SHAPING_UNITS, descent = -extents.descender / SHAPING_UNITS;
    face->metrics = (cel_face_metrics_t){
        ascent, descent, em_ascent(font, ascent, descent),
        stated_baseline(font, HB_OT_LAYOUT_BASELINE_TAG_HANGING),
        stated_baseline(font, HB_OT_LAYOUT_BASELINE_TAG_IDEO_EMBOX_BOTTOM_OR_LEFT)};
    measure_heights(font, face->metrics.heights);
    for (gunichar character = ' '; character <= '~'; character++)
        face->has_ascii[character] = pango_font_has_char(face->font, character);
}

static void
finish_face(void *block)
{
    cel_face_t *face = block;

    pango_font_description_free(face->description);
    g_clear_object(&face->font);
    cel_buffer_finish(&face->warnings);
}

static cel_face_t *
create_face(cel_fonts_t *fonts, const cel_font_t *font, int caps)
{
    cel_face_t *face = cel_shared_create(sizeof *face, finish_face);

    if (!face)
        return NULL;
    face->description = describe(fonts, font, &face->warnings);
    if (caps)
        pango_font_description_set_variant(face->description, (PangoVariant)caps);
    face->font = pango_context_load_font(fonts->context, face->description);
    if (face->font)
        survey(face);
    return face;
}

const cel_face_t *
cel_fonts_face(cel_fonts_t *fonts, const cel_font_t *font, int caps)
{
    const int looks[] = {(int)font->weight, font->stretch,    (int)font->slant,
                         font->angle < 0,   font->small_caps, caps};
    cel_buffer_t key = {0};

    cel_buffer_add(&key, looks, sizeof looks);
    cel_buffer_text(&key, font->families);
    cel_face_t *face = key.failed ? NULL : cel_map_get(&fonts->faces, key.data, key.size);
    if (!face && !key.failed) {
        face = create_face(fonts, font, caps);
        if (face &&
            (face->warnings.failed || !cel_map_put(&fonts->faces, key.data, key.size, face))) {
            cel_shared_release(face);
            face = NULL;
        }
    }
    cel_buffer_finish(&key);
    return face;
}

void
cel_face_extents(const cel_face_metrics_t *metrics, double size, double *ascent, double *descent)
{
    *ascent = metrics->ascent * size;
    *descent = metrics->descent * size;
    /* In small units, rounding would leave nothing. */
    if (*ascent >= 3) {
        *ascent = round(*ascent);
        *descent = round(*descent);
    }
}

double
cel_face_baseline(const cel_face_metrics_t *metrics, cel_baseline_t baseline, double size)
{
    double top = -metrics->em_ascent * size, ascent, descent;

    cel_face_extents(metrics, size, &ascent, &descent);
    const double offsets[] = {[CEL_BASELINE_TOP] = top,
                              [CEL_BASELINE_HANGING] = -0.8 * ascent,
                              [CEL_BASELINE_MIDDLE] = top + size / 2,
                              [CEL_BASELINE_IDEOGRAPHIC] = descent,
                              [CEL_BASELINE_BOTTOM] = top + size};
    return offsets[baseline];
}
