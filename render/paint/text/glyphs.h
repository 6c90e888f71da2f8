/* Glyphs as outlines and pictures, which any thread can draw at any size. */
#ifndef CEL_PAINT_TEXT_GLYPHS_H
#define CEL_PAINT_TEXT_GLYPHS_H

#include "paint/text/text.h"
#include "paint/text/typeface.h"

/* For an em of CEL_SHAPING_SIZE. It has an outline or a picture. */
typedef struct cel_glyph {
    const cel_outline_t *outline;
    cel_picture_t picture;
    uint32_t index;
    bool has_lost_colors; /* they are an SVG document */
} cel_glyph_t;

/* How a colour glyph is to be drawn. It has no padding. */
typedef struct cel_glyph_request {
    uint32_t index;
    uint32_t pixels;        /* to an em */
    cel_color_t foreground; /* for the layers that take the text's colour */
} cel_glyph_request_t;

/* An outline lasts as long as the instance. The caller releases a picture's texture. */
cel_status_t cel_instance_glyph(cel_instance_t *instance, cel_glyph_request_t request,
                                cel_glyph_t *glyph, cel_error_t *error);

/* For the rest, the caller holds the lock of the instance's typeface. */

/* The font's own outline, in a shared block. It is empty for a glyph that is damaged. */
const cel_outline_t *cel_instance_outline(const cel_instance_t *instance, uint32_t index);

/* Leaves `picture` alone unless the glyph has COLR layers. False when out of memory. */
bool cel_draw_color_glyph(const cel_instance_t *instance, cel_glyph_request_t request,
                          cel_picture_t *picture);

#endif
