/* What a CSS font comes to among a scene's fonts, at any size. */
#ifndef CEL_PAINT_TEXT_FACE_H
#define CEL_PAINT_TEXT_FACE_H

#include "kind/text.h"
#include "paint/text/fonts.h"

/* A height that many letters reach, and how far the round ones pass it. NaN if they are missing. */
typedef struct cel_letter_height {
    double flat, round;
} cel_letter_height_t;

/* Descenders, the baseline, small letters, capitals and ascenders. */
enum {
    CEL_SMALL_LETTERS = 2,
    CEL_LETTER_HEIGHTS = 5
};

/* In ems; each but `descent` is above the alphabetic baseline. */
typedef struct cel_face_metrics {
    double ascent, descent;
    double em_ascent;            /* the top of the em square */
    double hanging, ideographic; /* as the font states them, or NaN */
    cel_letter_height_t heights[CEL_LETTER_HEIGHTS];
} cel_face_metrics_t;

typedef struct cel_face {
    PangoFontDescription *description; /* at the shaping size */
    PangoFont *font;                   /* the first choice; NULL if there are no fonts */
    bool has_ascii[128];               /* which printable characters that has */
    cel_face_metrics_t metrics;
    cel_buffer_t warnings; /* as a layout's, of the families that are missing */
} cel_face_t;

/* It lasts as long as `fonts`, whose lock the caller holds. NULL when out of memory. */
const cel_face_t *cel_fonts_face(cel_fonts_t *fonts, const cel_font_t *font, int caps);

/* A font's ascent and descent in pixels, as browsers round them. */
void cel_face_extents(const cel_face_metrics_t *metrics, double size, double *ascent,
                      double *descent);

/* How far below the alphabetic baseline a node's `textBaseline` lies. */
double cel_face_baseline(const cel_face_metrics_t *metrics, cel_baseline_t baseline, double size);

#endif
