/* An SVG that threads share, with the pixels last drawn of it, so that bands need not draw it
 * again. */
#ifndef CEL_PAINT_SVG_FILE_H
#define CEL_PAINT_SVG_FILE_H

#include "paint/assets/assets.h"
#include "svg/document.h"

#include <cairo.h>

/* A shared block. */
typedef struct cel_svg_file cel_svg_file_t;

/* `name` is as a node has it. `size` receives the picture's, with a corner of 0,0. */
cel_status_t cel_lookup_svg_file(cel_lookup_t *lookup, const char *name, cel_svg_file_t **file,
                                 cel_rect_t *size, cel_error_t *error);

/* Its size, its links and its librsvg, which never change. */
const cel_svg_t *cel_svg_file_facts(const cel_svg_file_t *file);

/* These draw `part` of the picture under `matrix`, and return false when out of memory. */

/* Fills the rows of `pixels` with `area` of the result, whose pixels never depend on `area`. */
bool cel_svg_file_pixels(cel_svg_file_t *file, cel_box_t part, cel_matrix_t matrix, cel_rect_t area,
                         uint32_t *pixels);

/* As shapes, over `area` of the device space of `cr`. It changes the matrix, and needs
 * `shares_cairo`. */
bool cel_svg_file_shapes(cel_svg_file_t *file, cel_matrix_t matrix, cel_rect_t area, cairo_t *cr);

#endif
