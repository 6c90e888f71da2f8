#include "paint/raster/scratch.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    ROW_STEP = 512,
    SLACK = 64, /* for whole vectors */
    MOST_IDLE_BYTES = 4 << 20
};

static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static cel_raster_t *pool;

static void
free_row(cel_raster_t *raster)
{
    cel_aligned_free(raster->crossings);
    free(raster->crossed);
    free(raster->weights);
    free(raster->colors);
    free(raster->runs);
}

static void
reserve_row(cel_target_t *target)
{
    cel_raster_t *raster = target->raster;
    size_t count =
        (size_t)MAX((target->window.width + ROW_STEP) / ROW_STEP * ROW_STEP, CEL_STRIP_PIXELS);

    if (target->window.width < raster->width)
        return;
    free_row(raster);
    raster->crossings =
        cel_aligned_alloc(sizeof *raster->crossings, (count + 1) * sizeof *raster->crossings);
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
    raster->changed_weights = raster->weights + count + SLACK;
    cel_crossings_t none = {0};
    for (int i = 0; i < CEL_SCANLINES; i++)
        none.first[i] = CEL_PLACES;
    for (size_t i = 0; i <= count; i++)
        raster->crossings[i] = none;
}

static void
finish(cel_raster_t *raster)
{
    free(raster->edges.items);
    free(raster->active.items);
    free(raster->first_edges.items);
    free(raster->sums.items);
    free(raster->areas.items);
    free(raster->ramps.items);
    free(raster->stretch.items);
    free_row(raster);
}

void
cel_raster_borrow(cel_target_t *target)
{
    pthread_mutex_lock(&pool_lock);
    cel_raster_t *raster = pool;
    if (raster)
        pool = raster->next_idle;
    pthread_mutex_unlock(&pool_lock);
    target->raster = raster ? raster : calloc(1, sizeof *raster);
    if (target->raster)
        reserve_row(target);
    else
        target->failure = CEL_PAINT_NO_MEMORY;
}

void
cel_raster_return(cel_target_t *target)
{
    cel_raster_t *raster = target->raster;

    target->raster = NULL;
    if (!raster)
        return;
    cel_shared_release(raster->masks);
    raster->masks = NULL;
    if (2 * raster->edges.capacity * sizeof(cel_edge_t) + raster->sums.capacity > MOST_IDLE_BYTES) {
        finish(raster);
        *raster = (cel_raster_t){0};
    }
    pthread_mutex_lock(&pool_lock);
    raster->next_idle = pool;
    pool = raster;
    pthread_mutex_unlock(&pool_lock);
}

/* At exit, or when the library is unloaded. */
__attribute__((destructor)) static void
empty_pool(void)
{
    pthread_mutex_lock(&pool_lock);
    for (cel_raster_t *raster; (raster = pool); free(raster)) {
        pool = raster->next_idle;
        finish(raster);
    }
    pthread_mutex_unlock(&pool_lock);
}
