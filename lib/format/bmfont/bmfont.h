/* Bitmap fonts as AngelCode's BMFont describes them, and text set in one. */
#ifndef CEL_FORMAT_BMFONT_BMFONT_H
#define CEL_FORMAT_BMFONT_BMFONT_H

#include <celtree/geom.h>

#include "base/error.h"
#include "base/memory.h"

/* The code of the glyph that stands in for those that a font lacks. */
#define CEL_BMFONT_FALLBACK UINT32_MAX

/* Lengths are in texels, and the offset is from the pen at the top of the line. */
typedef struct cel_bmglyph {
    uint32_t code, page;
    cel_rect_t source;
    cel_point_t offset;
    double advance;
    size_t order; /* of two with one code, the later counts */
} cel_bmglyph_t;

typedef struct cel_bmkerning {
    uint32_t first, second;
    double amount;
    size_t order;
} cel_bmkerning_t;

/* A shared block. */
typedef struct cel_bmfont {
    double size, line_height, base;
    CEL_ARRAY(char *) pages; /* by id, relative to the font's folder; NULL for an id not in use */
    CEL_ARRAY(cel_bmglyph_t) glyphs;
    CEL_ARRAY(cel_bmkerning_t) kernings;
} cel_bmfont_t;

/* Empty, or NULL when out of memory. Sort it once it is filled. */
cel_bmfont_t *cel_bmfont_create(void);
void cel_bmfont_sort(cel_bmfont_t *font);

/* Reads the text, XML or binary form. The caller releases `font`. */
cel_status_t cel_bmfont_parse(const char *data, size_t size, const char *path,
                              const cel_bmfont_t **font, cel_error_t *error);
cel_status_t cel_bmfont_load(const cel_context_t *context, const char *path,
                             const cel_bmfont_t **font, cel_error_t *error);

/* A page of the font called `file`, named from the same folder as that. The caller frees it. */
char *cel_bmfont_page_file(const cel_bmfont_t *font, const char *file, size_t page);

/* NULL if it has none. */
const cel_bmglyph_t *cel_bmfont_glyph(const cel_bmfont_t *font, uint32_t code);
double cel_bmfont_kerning(const cel_bmfont_t *font, uint32_t first, uint32_t second);

/* Lengths are the text's own: texels times `scale`. */
typedef struct cel_bmtext {
    const cel_bmfont_t *font;
    const char *text; /* valid UTF-8 */
    double scale, letter_spacing, word_spacing, line_height;
    double wrap_width; /* 0 for none */
    bool kerns;
} cel_bmtext_t;

enum {
    CEL_BMTEXT_SHRINK_STEPS = 64
};

/* The widest line's width, and the height of all the lines. */
cel_point_t cel_bmtext_measure(const cel_bmtext_t *text);

/* Scales down a text whose font has `size` until it fits `room`, and gives the size then. */
double cel_bmtext_shrink(cel_bmtext_t *text, double size, cel_point_t room);

typedef cel_status_t (*cel_bmglyph_visitor_t)(void *data, const cel_bmglyph_t *glyph,
                                              cel_point_t top_left);

/*
 * Visits each glyph that has pixels, in a box of `width` that starts at `corner`. `align` runs from
 * 0 for lines at its left to 1 for its right.
 */
cel_status_t cel_bmtext_place(const cel_bmtext_t *text, cel_point_t corner, double width,
                              double align, cel_bmglyph_visitor_t visit, void *data);

#endif
