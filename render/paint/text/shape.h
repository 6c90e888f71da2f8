/* Text as letters, then as lines of glyphs. Lengths are the node's own, before any shrinking. */
#ifndef CEL_PAINT_TEXT_SHAPE_H
#define CEL_PAINT_TEXT_SHAPE_H

#include "paint/text/face.h"
#include "paint/text/markup.h"
#include "paint/text/shaper.h"

/* What is known of one character. */
typedef struct cel_letter {
    cel_instance_t *font; /* its span's face holds it */
    const cel_span_t *span;
    double advance;  /* of the glyphs that it is the first letter of */
    uint32_t offset; /* in the UTF-8 */
    hb_script_t script;
    int8_t level; /* odd for right to left */
    bool starts_cluster;
    bool starts_word; /* nothing is kerned or joined across it */
    bool is_small;    /* a made-up small capital */
    bool is_halved;   /* full-width punctuation that gives up its blank half */
} cel_letter_t;

typedef struct cel_shaped_glyph {
    uint32_t index;
    uint32_t start, end; /* its letters; only the leftmost glyph of a cluster has any */
    cel_point_t at;      /* from its run's origin */
} cel_shaped_glyph_t;

/* Letters in one font, size, script and direction. Its glyphs go from left to right. */
typedef struct cel_run {
    const cel_letter_t *first_letter;
    size_t first_glyph, glyph_count;
    double size, width;
} cel_run_t;

/* Its runs go from left to right. */
typedef struct cel_line {
    size_t first_run, run_count;
    double width;
} cel_line_t;

typedef struct cel_shaping {
    cel_lookup_t *lookup; /* may be NULL, as for cel_lookup_face() */
    const cel_text_content_t *text;
    const cel_styled_text_t *styled;
    cel_face_request_t request;
    cel_caps_t caps;
    cel_point_t room; /* the node's width and height, or NaN */

    /* Set by cel_read_letters(). One more letter marks the end. */
    cel_face_t *face;
    CEL_ARRAY(cel_face_t *) span_faces; /* held */
    uint32_t *codes;
    cel_letter_t *letters;
    size_t count;

    /* Set by cel_shape_text(). */
    cel_shaper_t *shaper;
    CEL_ARRAY(hb_feature_t) features;
    CEL_ARRAY(cel_shaped_glyph_t) glyphs;
    CEL_ARRAY(cel_run_t) runs;
    CEL_ARRAY(cel_line_t) lines;
    char *breaks;   /* libunibreak's verdict on the place after each letter, once it is needed */
    double width;   /* of the widest line */
    double shrink;  /* what every length is multiplied by */
    double squeeze; /* what x is then multiplied by, to keep within `maxWidth` */
} cel_shaping_t;

/* Finish `shaping` in any case. */
cel_status_t cel_shape_text(cel_shaping_t *shaping, cel_error_t *error);
void cel_shaping_finish(cel_shaping_t *shaping);

/* The steps of cel_shape_text(). Those that give a bool are false when out of memory. */
cel_status_t cel_read_letters(cel_shaping_t *shaping, cel_error_t *error);
void cel_halve_punctuation(cel_shaping_t *shaping);
bool cel_shape_line(cel_shaping_t *shaping, size_t start, size_t end);

/* The font size of a span. */
double cel_shaped_size(const cel_shaping_t *shaping, const cel_span_t *span);
double cel_shaped_line_height(const cel_shaping_t *shaping);

#endif
