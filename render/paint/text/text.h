/* Text laid out in its node's space. */
#ifndef CEL_PAINT_TEXT_TEXT_H
#define CEL_PAINT_TEXT_TEXT_H

#include "paint/assets/texture.h"
#include "paint/text/metrics.h"

typedef struct cel_picture {
    const cel_texture_t *texture;
    cel_box_t box;
} cel_picture_t;

/* A piece's line, and how its paint departs from its node's. A brush that is not set is the node's.
 */
typedef struct cel_piece_style {
    cel_brush_t fill, stroke;
    double line_width; /* of `stroke`, which has round joins */
    bool unstroked;
    double baseline;
} cel_piece_style_t;

/* A glyph's outline, which all who show it share, or an underline. */
typedef struct cel_placed_outline {
    const cel_outline_t *outline; /* held */
    cel_matrix_t matrix;
} cel_placed_outline_t;

/* An outline as its font knows it, so that a PDF can hold it as text. Spaces are among these. */
typedef struct cel_placed_glyph {
    struct cel_instance *font; /* one of the layout's `fonts` */
    uint32_t index;
    uint32_t text_start, text_size; /* in `letters`; nothing but for a cluster's first glyph */
    cel_point_t origin;
    double size;
} cel_placed_glyph_t;

/* The outlines of a line, or of a span's part in one. They are painted as one path. */
typedef struct cel_text_piece {
    size_t first, count;
    size_t first_glyph, glyph_count;
    cel_box_t hull;
    cel_piece_style_t style;
} cel_text_piece_t;

/* A shared block. */
typedef struct cel_text_layout {
    CEL_ARRAY(cel_placed_outline_t) outlines;
    CEL_ARRAY(cel_text_piece_t) pieces;
    CEL_ARRAY(cel_picture_t) pictures; /* colour glyphs and inline images */
    CEL_ARRAY(cel_placed_glyph_t) glyphs;
    CEL_ARRAY(struct cel_instance *) fonts; /* held: all that it is drawn or measured in */
    char *letters;
    double squeeze; /* what the glyphs' widths are multiplied by */
    cel_box_t bounds;
    double left, width; /* of the widest line, by its advances */
    cel_face_metrics_t metrics;
    double font_size;      /* after shrinking */
    cel_buffer_t warnings; /* each is a static code's address, then a text and its NUL */
} cel_text_layout_t;

/* False when out of memory. */
bool cel_layout_add_outline(cel_text_layout_t *layout, const cel_outline_t *outline,
                            cel_matrix_t matrix);

/* Adds to a layout's `warnings`. `code` is static. */
#define CEL_LAYOUT_WARN(warnings, code, ...)                                                       \
    (cel_buffer_add(warnings, &(const char *){code}, sizeof(const char *)),                        \
     cel_buffer_printf(warnings, __VA_ARGS__), cel_buffer_add(warnings, "", 1))

/* The caller releases `layout`, which is NULL when the node's `text` is unset or empty. */
cel_status_t cel_lookup_text(cel_lookup_t *lookup, const cel_content_t *content,
                             const cel_text_layout_t **layout, cel_error_t *error);

/* One line in a CSS font, among the built-in fonts and the machine's. The width is in ems. */
cel_status_t cel_measure_line(const char *font, const char *line, cel_face_metrics_t *metrics,
                              double *width, cel_error_t *error);

#endif
