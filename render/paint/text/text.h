/* Text laid out in its node's space. */
#ifndef CEL_PAINT_TEXT_TEXT_H
#define CEL_PAINT_TEXT_TEXT_H

#include "paint/assets/texture.h"
#include "paint/text/face.h"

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

/* The outlines of a line, or of a span's part in one. They are painted as one path. */
typedef struct cel_text_piece {
    size_t first, count;
    cel_box_t hull;
    cel_piece_style_t style;
} cel_text_piece_t;

/* A shared block that needs no font to be drawn. */
typedef struct cel_text_layout {
    CEL_ARRAY(cel_placed_outline_t) outlines;
    CEL_ARRAY(cel_text_piece_t) pieces;
    CEL_ARRAY(cel_picture_t) pictures; /* colour glyphs and inline images */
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

#endif
