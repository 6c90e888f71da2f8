/* Text laid out in its node's space. */
#ifndef CEL_PAINT_TEXT_TEXT_H
#define CEL_PAINT_TEXT_TEXT_H

#include "paint/assets/texture.h"
#include "paint/text/metrics.h"

typedef struct cel_picture {
    const cel_texture_t *texture;
    cel_box_t box; /* from `origin` */
    cel_point_t origin;
    uint64_t identity; /* of a font's glyph, which no other has had; otherwise 0 */
    bool is_bitmap;    /* in its font, rather than layers of outlines */
} cel_picture_t;

static inline cel_box_t
cel_picture_box(const cel_picture_t *picture)
{
    return cel_box_move(picture->box, picture->origin.x, picture->origin.y);
}

/* A piece's line, and how its paint departs from its node's. A brush that is not set is the node's.
 */
typedef struct cel_piece_style {
    cel_brush_t fill, stroke;
    double line_width; /* of `stroke`, which has round joins */
    bool is_underline; /* which is never stroked */
    double baseline;
} cel_piece_style_t;

/* Spaces are among these, so that a PDF can hold them as text. */
typedef struct cel_placed_glyph {
    struct cel_instance *font;    /* one of the layout's `fonts` */
    const cel_outline_t *outline; /* which the font keeps; NULL if it is empty */
    cel_point_t origin;
    double size;
    uint16_t index;
    uint16_t text_size;  /* nothing but for a cluster's first glyph */
    uint32_t text_start; /* in `letters` */
} cel_placed_glyph_t;

/* The glyphs of a line, or of a span's part in one, which are painted as one path; or an underline.
 */
typedef struct cel_text_piece {
    size_t first_glyph, glyph_count;
    cel_box_t hull;           /* an underline fills it */
    double largest, farthest; /* the most that a glyph has as a side, and reaches from its origin */
    cel_piece_style_t style;
} cel_text_piece_t;

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define CEL_LAYOUT_LIST(type)                                                                      \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }

/* A shared block, which has room for its lists and its letters. */
typedef struct cel_text_layout {
    /* Painters read none of these, so they never wait on the count of owners, which lies before. */
    const char *text, *font, *language; /* held: shared blocks of what it was made from */
    cel_buffer_t warnings;              /* each is a static code's address, a text and its NUL */
    double left, width;                 /* of the widest line, by its advances */
    size_t bytes;                       /* of the block */
    char *letters;

    cel_box_t bounds;
    double font_size;                             /* after shrinking */
    double squeeze;                               /* what the glyphs' widths are multiplied by */
    const cel_face_metrics_t *metrics;            /* of the first font, or zeros */
    CEL_ARRAY(cel_picture_t) pictures;            /* colour glyphs and inline images */
    CEL_LAYOUT_LIST(struct cel_instance *) fonts; /* held: the first choice, then the rest */
    CEL_LAYOUT_LIST(cel_text_piece_t) pieces;
    CEL_LAYOUT_LIST(cel_placed_glyph_t) glyphs;
} cel_text_layout_t;

/* An empty layout with room for so many of each, or NULL. */
cel_text_layout_t *cel_layout_create(size_t fonts, size_t pieces, size_t glyphs, size_t letters);

/* From a glyph's outline to the node's space. */
static inline cel_matrix_t
cel_glyph_placement(const cel_text_layout_t *layout, const cel_placed_glyph_t *glyph)
{
    const double scale = glyph->size / CEL_SHAPING_SIZE;

    return (cel_matrix_t){scale * layout->squeeze, 0, 0, scale, glyph->origin.x, glyph->origin.y};
}

/* Adds to a layout's `warnings`. `code` is static. */
#define CEL_LAYOUT_WARN(warnings, code, ...)                                                       \
    (cel_buffer_add(warnings, &(const char *){code}, sizeof(const char *)),                        \
     cel_buffer_printf(warnings, __VA_ARGS__), cel_buffer_add(warnings, "", 1))

/*
 * The caller releases `layout`, which is NULL when the node's `text` is unset or empty. That text
 * need not be a shared block.
 */
cel_status_t cel_lookup_text(cel_lookup_t *lookup, const cel_content_t *content,
                             const cel_text_layout_t **layout, cel_error_t *error);

/* One line in a CSS font, among the built-in fonts and the machine's. The width is in ems. */
cel_status_t cel_measure_line(const char *font, const char *line, cel_face_metrics_t *metrics,
                              double *width, cel_error_t *error);

#endif
