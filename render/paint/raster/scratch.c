#include "paint/raster/scratch.h"

#include <stdlib.h>
#include <sys/param.h>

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
    free(raster->runs);
}

void
cel_raster_reserve(cel_target_t *target)
{
    cel_raster_t *raster = target->raster;
    size_t count =
        (size_t)MAX((target->window.width + ROW_STEP) / ROW_STEP * ROW_STEP, CEL_STRIP_PIXELS);

    if (!raster || target->window.width < raster->width)
        return;
    free_row(raster);
    raster->crossings =
        aligned_alloc(sizeof *raster->crossings, (count + 1) * sizeof *raster->crossings);
    raster->crossed = calloc(count / 32 + 1, sizeof *raster->crossed);
    raster->weights = calloc(2 * (count + SLACK), sizeof *raster->weights);
    raster->colors = calloc(count + SLACK, sizeof *raster->colors);
    raster->runs = calloc(count / CEL_SCANLINES + 2, sizeof *raster->runs);
    if (!raster->crossings || !raster->crossed || !raster->weights || !raster->colors ||
        !raster->runs) {
        raster->width = 0;
        target->failure = CEL_PAINT_NO_MEMORY;
        return;
    }
    raster->width = (int)count;
    cel_crossings_t none = {0};
    for (int i = 0; i < CEL_SCANLINES; i++)
        none.first[i] = CEL_PLACES;
    for (size_t i = 0; i <= count; i++)
        raster->crossings[i] = none;
    raster->full_weights = raster->weights + count + SLACK;
    for (size_t i = 0; i < count; i++)
        raster->full_weights[i] = 256;
}

void
cel_raster_finish(cel_raster_t *raster)
{
    free(raster->edges.items);
    free(raster->active.items);
    free(raster->first_edges.items);
    free(raster->sums.items);
    cel_glyph_masks_destroy(raster->glyphs);
    free_row(raster);
}
