/* Premultiplying rounds translucent colours. Those of pixel art are put back after drawing. */
#ifndef CEL_TREE_EXACT_COLORS_H
#define CEL_TREE_EXACT_COLORS_H

#include "tree/bands.h"

/*
 * `rgba` has the straight pixels of `band`, as wide as the frame. Where one is no more than a texel
 * that was rounded, it gets that texel's own colour. How it looks over anything stays the same.
 */
void cel_restore_exact_colors(const cel_bands_t *bands, cel_rect_t band, uint8_t *rgba);

#endif
