/* A text node's text as plain letters, and the spans that give parts of it their own look. */
#ifndef CEL_PAINT_TEXT_MARKUP_H
#define CEL_PAINT_TEXT_MARKUP_H

#include "paint/text/text.h"

/* An image in the line. Its box is relative to the pen, on the baseline. */
typedef struct cel_inline_image {
    bool present, rotated;
    double source[4]; /* a width of 0 stands for the whole image */
    double x, y, width, height;
    const cel_texture_t *texture; /* held, once it is found */
} cel_inline_image_t;

/* A number that is NaN, and a brush that is not set, are the node's. */
typedef struct cel_span {
    size_t start; /* in bytes; it ends where the next starts */
    cel_piece_style_t piece_style;
    double size, weight, underline;
    double baseline_shift, padding;
    bool italic;
    cel_inline_image_t image;
} cel_span_t;

typedef struct cel_styled_text {
    cel_buffer_t letters;
    CEL_ARRAY(cel_span_t) spans; /* none is empty */
} cel_styled_text_t;

/* Reads the tags if the node has `markup`, and finds its images. Finish `styled` in any case. */
cel_status_t cel_styled_text_read(cel_styled_text_t *styled, const cel_lookup_t *lookup,
                                  const cel_text_content_t *text, cel_error_t *error);
void cel_styled_text_finish(cel_styled_text_t *styled);

#endif
