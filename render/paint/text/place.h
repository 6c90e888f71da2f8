#ifndef CEL_PAINT_TEXT_PLACE_H
#define CEL_PAINT_TEXT_PLACE_H

#include "paint/text/shape.h"

/* Lays shaped text where fillText() would draw it. The caller releases `made` in any case. */
cel_status_t cel_place_text(const cel_shaping_t *shaping, const cel_content_t *content,
                            cel_color_t foreground, cel_text_layout_t **made, cel_error_t *error);

/* How much of a line's width lies left of the origin. */
double cel_align_fraction(const cel_text_content_t *text);

/* The top left corner of lines of this `size`. An axis whose anchor is 0 keeps `unanchored`. */
cel_point_t cel_text_corner(const cel_content_t *content, cel_point_t size, cel_point_t unanchored);

#endif
