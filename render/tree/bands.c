#include "tree/bands.h"

#include "base/parallel.h"
#include "image/cpu.h"

typedef struct baking {
    const cel_bands_t *bands;
    cel_bake_t *bakes;
    CEL_ARRAY(size_t) items;
    int jobs_each;
} baking_t;

static cel_status_t
bake(void *data, size_t index, int worker, cel_error_t *error)
{
    const baking_t *baking = data;
    size_t item = baking->items.items[index];
    cel_walk_t walk = baking->bands->walk;

    (void)worker;
    cel_bake_layer(&walk, &walk.items[item], &baking->bakes[item], baking->jobs_each);
    return cel_walk_status(&walk, error);
}

static cel_status_t
bake_missing(baking_t *baking, cel_error_t *error)
{
    const cel_bands_t *bands = baking->bands;

    for (size_t i = 0; baking->bakes && i < bands->rows.count; i++) {
        const cel_item_t *item = &bands->walk.items[i];
        if (!cel_item_is_baked(item))
            continue;
        if (cel_bake_is_empty(&baking->bakes[i]) && !cel_layer_needs_no_bake(&bands->walk, item) &&
            !CEL_PUSH(baking->items, i))
            return cel_out_of_memory(error);
        i += item->descendants;
    }
    baking->jobs_each = baking->items.count > 0 && baking->items.count < (size_t)bands->worker_count
                            ? bands->worker_count / (int)baking->items.count
                            : 1;
    return cel_parallel_for(baking->items.count, bands->worker_count, bake, baking, error);
}

static cel_status_t
list_rows(cel_bands_t *bands, const cel_snapshot_t *snapshot, cel_error_t *error)
{
    bands->rows.count = 0;
    if (!CEL_RESERVE(bands->rows, snapshot->items.count))
        return cel_out_of_memory(error);
    for (size_t i = 0; i < snapshot->items.count; i++) {
        const cel_item_t *item = &snapshot->items.items[i];
        double top = item->bounds.y, bottom = top + item->bounds.height;
        bands->rows.items[bands->rows.count++] =
            (cel_item_rows_t){(int16_t)cel_clamp(top, 0, INT16_MAX),
                              (int16_t)cel_clamp(bottom, 0, INT16_MAX), item->descendants};
    }
    return CEL_OK;
}

cel_status_t
cel_bands_begin(cel_bands_t *bands, const cel_snapshot_t *snapshot, cel_bake_t *bakes, int jobs,
                cel_error_t *error)
{
    baking_t baking = {.bands = bands, .bakes = bakes};

    /* A callback runs on the caller's thread. */
    bands->worker_count = snapshot->has_callbacks ? 1 : cel_job_count(jobs);
    CEL_TRY(list_rows(bands, snapshot, error));
    bands->walk = (cel_walk_t){.target = {.direct = !bands->cairo_only, .avx2 = cel_use_avx2()},
                               .items = snapshot->items.items,
                               .rows = bands->rows.items,
                               .bakes = bakes,
                               .bakes_quickly = !bands->cairo_only};
    cel_status_t status = bake_missing(&baking, error);
    free(baking.items.items);
    return status;
}

cel_status_t
cel_bands_paint(const cel_bands_t *bands, int worker, cel_rect_t band, uint32_t *pixels,
                const uint16_t *wanted_before, cel_error_t *error)
{
    cel_walk_t walk = bands->walk;

    (void)worker;
    walk.wanted_before = wanted_before;
    cel_walk_open(&walk, band, pixels);
    if (bands->rows.count > 0)
        cel_walk_items(&walk, walk.items, walk.items + bands->rows.count);
    cel_walk_close(&walk);
    return cel_walk_status(&walk, error);
}

cel_status_t
cel_bakes_create(const cel_snapshot_t *snapshot, cel_bake_t **bakes, cel_error_t *error)
{
    *bakes = snapshot->baked_count > 0 ? calloc(snapshot->items.count + 1, sizeof **bakes) : NULL;
    return *bakes || snapshot->baked_count == 0 ? CEL_OK : cel_out_of_memory(error);
}

void
cel_bakes_destroy(const cel_snapshot_t *snapshot, cel_bake_t *bakes)
{
    for (size_t i = 0; bakes && i < snapshot->items.count; i++)
        cel_bake_finish(&bakes[i]);
    free(bakes);
}

void
cel_bands_finish(cel_bands_t *bands)
{
    free(bands->rows.items);
}
