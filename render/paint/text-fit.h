/*
 * Small upright text fitted to the pixels, as a browser's hinting does: the heights that letters
 * share move to the nearest row's edge, and each glyph to the nearest quarter of a pixel.
 */
#ifndef CEL_PAINT_TEXT_FIT_H
#define CEL_PAINT_TEXT_FIT_H

#include "paint/text.h"

/* From y to y in the node's space, downwards: straight between the knots, and a shift past them. */
typedef struct cel_text_fit {
    cel_matrix_t to_device;
    int count;
    struct {
        double from, to, slope; /* the slope is that before the knot */
    } knots[2 * CEL_LETTER_HEIGHTS + 1];
} cel_text_fit_t;

/* False if the text is not to be fitted. `to_device` takes `baseline` to a row's edge. */
bool cel_text_fit_init(cel_text_fit_t *fit, const cel_text_layout_t *layout, double baseline,
                       cel_matrix_t to_device);

/* Adds the glyph to `path`, which has room for it. Nothing moves by more than a pixel. */
void cel_text_fit_append(const cel_text_fit_t *fit, const cel_placed_outline_t *glyph,
                         cel_path_t *path);

#endif
