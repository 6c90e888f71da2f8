/* Shaping text and breaking it into lines. The caller holds the fonts' lock. */
#ifndef CEL_PAINT_TEXT_SHAPE_H
#define CEL_PAINT_TEXT_SHAPE_H

#include "paint/text/fonts.h"
#include "paint/text/markup.h"

/* A line of one run, which needs no PangoLayout. */
typedef struct cel_plain_line {
    PangoItem item;
    PangoGlyphItem run;
    PangoLayoutLine line;
    GSList runs, lines;
} cel_plain_line_t;

typedef struct cel_shaping {
    cel_fonts_t *fonts;
    const cel_face_t *face;
    const cel_content_t *content;
    const cel_styled_text_t *styled;
    double font_size; /* the node's own */

    /* Set by cel_shape_text(). */
    const GSList *lines; /* of PangoLayoutLine */
    PangoLayout *layout;
    cel_plain_line_t plain;
    double shrink;  /* what every length of the node's is multiplied by */
    double scale;   /* from shaping pixels to the node's */
    double squeeze; /* what x is then multiplied by, to keep within `maxWidth` */
} cel_shaping_t;

void cel_shape_text(cel_shaping_t *shaping);
void cel_shaping_finish(cel_shaping_t *shaping);

/* These are in the node's space, after shrinking. */
double cel_shaped_run_width(const cel_shaping_t *shaping, const PangoGlyphItem *run);
double cel_shaped_line_width(const cel_shaping_t *shaping, const PangoLayoutLine *line);
double cel_shaped_width(const cel_shaping_t *shaping);
double cel_shaped_line_height(const cel_shaping_t *shaping);

const cel_span_t *cel_shaped_span(const cel_shaping_t *shaping, const GSList *run);

/* The room to add between two neighbouring runs; NULL stands for an end of the line. */
double cel_shaped_gap(const cel_shaping_t *shaping, const GSList *left, const GSList *right);

#endif
