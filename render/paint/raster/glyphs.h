/* Glyphs painted through masks, each of which is made once for all threads. */
#ifndef CEL_PAINT_RASTER_GLYPHS_H
#define CEL_PAINT_RASTER_GLYPHS_H

#include "paint/raster/compositor.h"
#include "paint/text/fit.h"

/* A piece of a layout, as it is to be painted. */
typedef struct cel_shown_piece {
    const cel_text_layout_t *layout;
    const cel_text_piece_t *piece;
    cel_matrix_t matrix; /* in place of the target's */
    bool is_fitted;
} cel_shown_piece_t;

/* Paints the drawing's one brush. False if the piece must be painted as a path. */
bool cel_paint_glyphs_quickly(const cel_drawing_t *drawing, cel_target_t *target,
                              const cel_shown_piece_t *shown);

/* `pen` is NULL for a fill. */
bool cel_glyphs_can_be_kept(const cel_shown_piece_t *shown, const cel_pen_t *pen);
void cel_cover_by_glyphs(cel_compositor_t *compositor, const cel_shown_piece_t *shown,
                         const cel_pen_t *pen);

/* For a quick target, and a colour glyph of such a size that fills `box`, counted from (x, y). */
void cel_paint_kept_picture(const cel_drawing_t *drawing, cel_target_t *target,
                            const cel_picture_t *picture, int x, int y, cel_box_t box);

#endif
