/* High dynamic range, brought into the ordinary range as Chromium does it for a canvas. */
#ifndef CEL_IMAGE_TONE_MAP_H
#define CEL_IMAGE_TONE_MAP_H

#include <celtree/base.h>

/* The codes of ITU-T H.273 for the two curves of high dynamic range. */
enum {
    CEL_TRANSFER_PQ = 16,
    CEL_TRANSFER_HLG = 18
};

#define CEL_TONE_MAPPED_GAMMA 2.2

/* Changes straight RGBA in place, to that gamma in the same primaries. Any other curve is left. */
void cel_tone_map(int transfer, uint8_t *rgba, size_t count);

#endif
