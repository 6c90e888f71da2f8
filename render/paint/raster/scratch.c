#include "paint/raster/scratch.h"

#include <stdlib.h>

enum {
    ROW_STEP = 512,
    SLACK = 64 /* for whole vectors */
};

static void
free_row(cel_raster_t *raster)
{
    free(raster->crossings);
    free(raster->crossed);
    free(raster->weights);
    free(raster->colors);
}

bool
cel_raster_reserve(cel_target_t *target, int width)
{
    cel_raster_t *raster = target->raster;
    size_t count = (size_t)(width + ROW_STEP - 1) / ROW_STEP * ROW_STEP;

    if (width <= raster->width)
        return true;
    free_row(raster);
    raster->crossings = calloc(count, sizeof *raster->crossings);
    raster->crossed = calloc(count / 64, sizeof *raster->crossed);
    raster->weights = calloc(count + SLACK, sizeof *raster->weights);
    raster->colors = calloc(count + SLACK, sizeof *raster->colors);
    raster->width =
        raster->crossings && raster->crossed && raster->weights && raster->colors ? (int)count : 0;
    if (raster->width == 0)
        target->failure = CEL_PAINT_NO_MEMORY;
    return raster->width > 0;
}

void
cel_raster_finish(cel_raster_t *raster)
{
    free(raster->edges.items);
    free(raster->active.items);
    free(raster->first_edges.items);
    free_row(raster);
}
