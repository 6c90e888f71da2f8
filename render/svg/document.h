/* An SVG that is ready to draw, on one thread at a time. */
#ifndef CEL_SVG_DOCUMENT_H
#define CEL_SVG_DOCUMENT_H

#include <celtree/image.h>

#include "svg/librsvg.h"
#include "svg/translate.h"

/* The picture is from 0,0 to its size, in whole pixels. */
typedef struct cel_svg {
    int width, height;
    bool has_text, has_filters;
    cel_strings_t links; /* as in cel_svg_text_t */

    const cel_rsvg_t *rsvg;
    void *handle;
    cel_point_t viewport; /* the root element's size */
    cel_point_t corner;   /* the picture's, in that viewport */
    cel_box_t tiles;      /* as in cel_svg_text_t */
    size_t bytes;         /* roughly what it weighs */
} cel_svg_t;

/* Messages name the source. Finish `svg` even after a failure. */
cel_status_t cel_svg_init(cel_svg_t *svg, const cel_svg_source_t *source, cel_error_t *error);
void cel_svg_finish(cel_svg_t *svg);

/*
 * Draws under `matrix` on a cairo_t of librsvg's Cairo, whose own matrix must be upright, and may
 * be moved. What reaches outside the picture is drawn too, but only from 0,0 to `width`,`height` of
 * the cairo_t is sure to be.
 */
cel_status_t cel_svg_draw(const cel_svg_t *svg, cairo_t *cr, cel_matrix_t matrix, int width,
                          int height, cel_error_t *error);

/* The same, on rows of premultiplied ARGB32. */
cel_status_t cel_svg_draw_pixels(const cel_svg_t *svg, void *pixels, cel_matrix_t matrix, int width,
                                 int height, cel_error_t *error);

/* The whole picture, stretched to a size. */
cel_status_t cel_svg_draw_image(const cel_svg_t *svg, const cel_context_t *context, int width,
                                int height, cel_image_t **image, cel_error_t *error);

#endif
