/* Painting the pixels of layers and shadows, whose device offsets say where they lie. */
#ifndef CEL_PAINT_SURFACES_H
#define CEL_PAINT_SURFACES_H

#include "paint/target.h"

/* It is transparent, and may be Cairo's error surface. */
cairo_surface_t *cel_create_surface(cairo_format_t format, cel_rect_t area);

/* Likewise in ARGB32, with pixels that are left to fill. NULL when out of memory. */
cairo_surface_t *cel_reserve_surface(cel_rect_t area);

cel_rect_t cel_surface_area(cairo_surface_t *surface);

/* The alpha of `picture`, as an A8 surface over `area`, which holds all of the picture. */
cairo_surface_t *cel_alpha_of(cairo_surface_t *picture, cel_rect_t area);

/* A pattern that any thread may have, of `surface` moved by (x, y). */
cairo_pattern_t *cel_read_surface(cairo_surface_t *surface, double x, double y);

/* For a quick target. Only pixels under the picture change, whatever the blend. */
void cel_paint_surface(cel_target_t *target, cairo_surface_t *picture, cairo_operator_t blend,
                       double opacity);

bool cel_shadow_shows(cairo_surface_t *alpha, cel_point_t offset, cel_rect_t window);

/* Paints `color` through `alpha`, moved by `offset`, on a target of pixels. */
void cel_paint_shadow(cel_target_t *target, cairo_surface_t *alpha, cel_point_t offset,
                      cel_color_t color, cairo_operator_t blend);

#endif
