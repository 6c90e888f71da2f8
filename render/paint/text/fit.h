/*
 * Small upright text fitted to the pixels, as a browser's hinting does: the heights that letters
 * share move to the nearest row's edge, and each glyph to the nearest quarter of a pixel.
 */
#ifndef CEL_PAINT_TEXT_FIT_H
#define CEL_PAINT_TEXT_FIT_H

#include "paint/text/text.h"

/* From y to y in a glyph's own space, downwards: straight between the knots, a shift past them. */
typedef struct cel_text_fit {
    int count;
    struct {
        double from, to, slope; /* the slope is that before the knot */
    } knots[2 * CEL_LETTER_HEIGHTS + 1];
} cel_text_fit_t;

enum {
    CEL_FITTED_PHASES = 4,
    CEL_FITTED_REACH = 3
};

/* Whether text is of a size to be fitted, and is upright. */
bool cel_text_can_fit(const cel_text_layout_t *layout, cel_matrix_t to_device);

/* For such text. `to_device` takes its baseline to a row's edge. */
void cel_text_fit_init(cel_text_fit_t *fit, const cel_text_layout_t *layout,
                       cel_matrix_t to_device);

double cel_text_fit_y(const cel_text_fit_t *fit, double y);

/* A glyph's placement, moved along the line to the nearest phase. */
cel_matrix_t cel_text_fit_place(cel_matrix_t placement, cel_matrix_t to_device);

/*
 * As cel_path_append(), and gives the hull of what it adds. Nothing moves by more than
 * CEL_FITTED_REACH pixels, nor at all if `fit` is NULL.
 */
cel_box_t cel_text_fit_append(const cel_text_fit_t *fit, cel_path_t *path,
                              const cel_outline_t *glyph, cel_matrix_t matrix);

/* Whether a glyph may touch `area`, fitted or not. `pen` is NULL for a fill. */
bool cel_glyph_is_in_sight(const cel_text_layout_t *layout, const cel_placed_glyph_t *glyph,
                           cel_matrix_t to_device, const cel_pen_t *pen, cel_rect_t area);

#endif
