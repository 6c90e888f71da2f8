/* The heights of a font. */
#ifndef CEL_PAINT_TEXT_METRICS_H
#define CEL_PAINT_TEXT_METRICS_H

#include "kind/text.h"

/* The em of every glyph's outline and picture. Its placement scales it to the font's size. */
enum {
    CEL_SHAPING_SIZE = 32
};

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

struct cel_instance;

cel_face_metrics_t cel_instance_metrics(const struct cel_instance *instance);

/* A font's ascent and descent in pixels, as browsers round them. */
void cel_face_extents(const cel_face_metrics_t *metrics, double size, double *ascent,
                      double *descent);

/* How far below the alphabetic baseline a node's `textBaseline` lies. */
double cel_face_baseline(const cel_face_metrics_t *metrics, cel_baseline_t baseline, double size);

#endif
