/* Where two full-width marks meet, one gives up its blank half, as CSS's text-spacing-trim says. */
#include "paint/text/shape.h"

typedef enum mark {
    OTHER,
    OPENING,
    CLOSING,
    MIDDLE,
    NARROW_OPENING,
    NARROW_CLOSING
} mark_t;

/* Stops and colons lie left in Japanese fonts, and in the middle in some Chinese ones. */
static mark_t
classify_by_ink(hb_font_t *font, hb_codepoint_t glyph)
{
    const double half = CEL_EM_UNITS / 2;
    hb_glyph_extents_t ink;

    if (!hb_font_get_glyph_extents(font, glyph, &ink))
        return OTHER;
    if ((double)ink.x_bearing + ink.width <= half)
        return CLOSING;
    if (ink.x_bearing >= half)
        return OPENING;
    return ink.width <= half && ink.x_bearing >= half / 2 ? MIDDLE : OTHER;
}

static mark_t
classify(uint32_t code, hb_font_t *font)
{
    static const cel_code_range_t middles[] = {
        {0xb7, 0xb7}, {0x2027, 0x2027}, {0x3000, 0x3000}, {0x30fb, 0x30fb}};
    static const cel_code_range_t stops[] = {
        {0x3001, 0x3002}, {0xff0c, 0xff0c}, {0xff0e, 0xff0e}, {0xff1a, 0xff1b}};
    const hb_unicode_general_category_t category = cel_category_of(code);
    const bool opens = category == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION || code == 0x2018 ||
                       code == 0x201c,
               closes = category == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION ||
                        code == 0x2019 || code == 0x201d;
    hb_codepoint_t glyph;

    if (cel_ranges_hold(middles, CEL_COUNT(middles), code))
        return MIDDLE;
    if (!(opens || closes || cel_ranges_hold(stops, CEL_COUNT(stops), code)) ||
        !hb_font_get_nominal_glyph(font, code, &glyph))
        return OTHER;
    if (!opens && !closes)
        return classify_by_ink(font, glyph);
    if (hb_font_get_glyph_h_advance(font, glyph) < 0.9 * CEL_EM_UNITS)
        return opens ? NARROW_OPENING : NARROW_CLOSING;
    return opens ? OPENING : CLOSING;
}

void
cel_halve_punctuation(cel_shaping_t *shaping)
{
    for (size_t i = 1; i < shaping->count; i++) {
        cel_letter_t *right = &shaping->letters[i], *left = right - 1;
        if (right->starts_word || !(left->font->has_half_widths || right->font->has_half_widths))
            continue;
        const mark_t first = classify(shaping->codes[i - 1], left->font->font),
                     second = classify(shaping->codes[i], right->font->font);
        if (second == OPENING && first != OTHER && first != NARROW_CLOSING)
            right->is_halved = true;
        if (first == CLOSING && (second == CLOSING || second == MIDDLE || second == NARROW_CLOSING))
            left->is_halved = true;
    }
}
