/* A clip kept as coverage, so that the fast paths can run under it. */
#ifndef CEL_PAINT_RASTER_CLIP_H
#define CEL_PAINT_RASTER_CLIP_H

#include "paint/drawing.h"

/* Pixels in a row, from `start` up to `end`. */
typedef struct cel_interval {
    int start, end;
} cel_interval_t;

struct cel_clip_mask {
    cel_rect_t area;
    cel_interval_t *rows; /* by row of `area`; outside them, weights count as 0 and are not set */
    uint16_t *weights;
};

/*
 * Narrows the target's clip for its fast paths, or else turns them off. The caller narrows Cairo's.
 * Nothing will be drawn outside `ink`. It gives memory to free() once the target's `window`,
 * `direct` and `clip` have been put back.
 */
void *cel_clip_quickly(cel_target_t *target, const cel_outline_t *path, unsigned how,
                       cel_rect_t ink);

/* Narrows `pixels` of row `y` to the clip, and gives their weights; NULL if none are left. */
static inline const uint16_t *
cel_clip_row(const cel_clip_mask_t *clip, int y, cel_interval_t *pixels)
{
    int row = y - clip->area.y;

    if (row < 0 || row >= clip->area.height)
        return NULL;
    pixels->start = pixels->start > clip->rows[row].start ? pixels->start : clip->rows[row].start;
    pixels->end = pixels->end < clip->rows[row].end ? pixels->end : clip->rows[row].end;
    return pixels->start < pixels->end ? clip->weights + (size_t)row * (size_t)clip->area.width +
                                             (pixels->start - clip->area.x)
                                       : NULL;
}

#endif
