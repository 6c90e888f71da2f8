/*
 * Reading the COLR table. FreeType and HarfBuzz read its version 1 differently in each release, or
 * not at all, so we read it ourselves. Variable paints keep their default values.
 */
#ifndef CEL_PAINT_TEXT_COLR_H
#define CEL_PAINT_TEXT_COLR_H

#include "geom/matrix.h"

#include <cairo.h>
#include <hb.h>

typedef struct cel_colr {
    const uint8_t *data;
    size_t size;
    hb_face_t *face;
    cel_color_t foreground;
} cel_colr_t;

/* A big-endian number, or 0 past the table's end. */
static inline size_t
cel_colr_number(const cel_colr_t *colr, size_t at, size_t bytes)
{
    size_t number = 0;

    for (size_t i = 0; i < bytes && at + bytes <= colr->size; i++)
        number = number << 8 | colr->data[at + i];
    return number;
}

static inline double
cel_colr_signed(const cel_colr_t *colr, size_t at)
{
    return (int16_t)cel_colr_number(colr, at, 2);
}

static inline double
cel_colr_fraction(const cel_colr_t *colr, size_t at)
{
    return cel_colr_signed(colr, at) / 16384;
}

/* Fills the clip of `cr` with a colour of the palette. */
void cel_colr_fill_color(const cel_colr_t *colr, cairo_t *cr, size_t entry, double alpha);

/* Likewise with the gradient at `paint`. False when out of memory. */
bool cel_colr_fill_gradient(const cel_colr_t *colr, cairo_t *cr, size_t paint);

#endif
