#include "paint/text/metrics.h"

#include "paint/text/typeface.h"

#include <hb-ot.h>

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
               ? height / CEL_EM_UNITS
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
    return (extents.y_bearing + (is_top ? 0 : extents.height)) / CEL_EM_UNITS;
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

cel_face_metrics_t
cel_instance_metrics(const cel_instance_t *instance)
{
    hb_font_t *font = instance->font;
    hb_font_extents_t extents;

    hb_font_get_h_extents(font, &extents);
    double ascent = extents.ascender / CEL_EM_UNITS, descent = -extents.descender / CEL_EM_UNITS;
    cel_face_metrics_t metrics = {
        ascent, descent, em_ascent(font, ascent, descent),
        stated_baseline(font, HB_OT_LAYOUT_BASELINE_TAG_HANGING),
        stated_baseline(font, HB_OT_LAYOUT_BASELINE_TAG_IDEO_EMBOX_BOTTOM_OR_LEFT)};
    measure_heights(font, metrics.heights);
    return metrics;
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
