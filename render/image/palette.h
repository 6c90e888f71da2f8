/* Up to 256 colours, and choosing them for a picture that has more. */
#ifndef CEL_IMAGE_PALETTE_H
#define CEL_IMAGE_PALETTE_H

#include "base/memory.h"

/* A colour here is 0xAARRGGBB; this one is transparent. */
enum {
    CEL_CLEAR = 0,
    CEL_PALETTE_SIZE = 256
};

/* It starts as all zeros. */
typedef struct cel_palette {
    uint32_t colors[CEL_PALETTE_SIZE];
    int count;
    uint16_t slots[4 * CEL_PALETTE_SIZE]; /* by hash: an index plus 1 */
} cel_palette_t;

/* The index of `color`, which is added if it is new; -1 if there is no room for that. */
int cel_palette_index(cel_palette_t *palette, uint32_t color);

/* How often each colour occurs. Similar ones are merged once there are very many. */
typedef struct cel_histogram cel_histogram_t;

/* To free(); NULL when out of memory. */
cel_histogram_t *cel_histogram_create(void);
void cel_histogram_add(cel_histogram_t *histogram, uint32_t color, uint64_t count);

/*
 * Fills `palette` up to `size` with the colours that stand for the histogram best. Each refinement
 * compares all its colours with all of those.
 */
void cel_histogram_choose(cel_histogram_t *histogram, cel_palette_t *palette, int size,
                          int refinements);

/* The chosen colour that stands for `color`. */
uint32_t cel_histogram_nearest(const cel_histogram_t *histogram, uint32_t color);

#endif
