/* Shaped glyphs as outlines and pictures, which any thread can draw at any size. */
#ifndef CEL_PAINT_TEXT_GLYPHS_H
#define CEL_PAINT_TEXT_GLYPHS_H

#include "paint/text/fonts.h"
#include "paint/text/text.h"

/*
 * Adds a run to the outlines of `layout`, or its colour glyphs to the pictures. `placement` takes
 * the run's origin and shaping pixels to the node's space. Each character that no font has adds a
 * line to the layout's warnings. The caller holds the fonts' lock.
 */
cel_status_t cel_glyphs_add_run(cel_fonts_t *fonts, const PangoGlyphItem *run,
                                cel_matrix_t placement, cel_text_layout_t *layout,
                                cel_error_t *error);

#endif
