#include "paint/raster/mask-store.h"

#include "paint/raster/scratch.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_ENTRIES = 5 << (CEL_STORE_SLOT_BITS - 3)
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cel_mask_store_t *latest;

static void
finish_store(void *block)
{
    free(((cel_mask_store_t *)block)->bytes);
}

static cel_mask_store_t *
create_store(void)
{
    cel_mask_store_t *store = cel_shared_create(sizeof *store, finish_store);

    if (store && (store->bytes = malloc(CEL_STORE_BYTES + CEL_STORE_LOOK_AHEAD)))
        return store;
    cel_shared_release(store);
    return NULL;
}

cel_mask_store_t *
cel_mask_store_take(cel_mask_store_t *full)
{
    pthread_mutex_lock(&lock);
    if (latest == full) {
        cel_shared_release(latest);
        latest = NULL;
    }
    cel_shared_release(full);
    cel_mask_store_t *store = latest = latest ? latest : create_store();
    cel_shared_retain(store);
    pthread_mutex_unlock(&lock);
    return store;
}

static void
take_store(cel_target_t *target)
{
    target->raster->masks = cel_mask_store_take(target->raster->masks);
    if (!target->raster->masks)
        target->failure = CEL_PAINT_NO_MEMORY;
}

bool
cel_target_hold_masks(cel_target_t *target)
{
    if (!target->failure && !target->raster->masks)
        take_store(target);
    return !target->failure;
}

void *
cel_target_reserve_mask(cel_target_t *target, size_t size)
{
    cel_mask_store_t *store = target->raster->masks;

    size = (size + CEL_STORE_OVERRUN + CEL_STORE_ALIGNMENT - 1) & -(size_t)CEL_STORE_ALIGNMENT;
    const size_t start = atomic_fetch_add(&store->used, size);
    if (start + size <= CEL_STORE_BYTES && store->count++ < MOST_ENTRIES)
        return store->bytes + start;
    take_store(target);
    return NULL;
}

void
cel_mask_store_add(cel_mask_store_t *store, const void *entry, uint64_t key)
{
    const uint64_t place = (uint64_t)((const char *)entry - store->bytes) / CEL_STORE_ALIGNMENT;
    _Atomic uint64_t *slot;
    uint64_t old;

    do
        slot = cel_mask_store_slot(store, key, &old);
    while (!atomic_compare_exchange_weak(slot, &old, key << CEL_STORE_PLACE_BITS | place));
}

/* At exit, or when the library is unloaded. */
__attribute__((destructor)) static void
release_latest(void)
{
    pthread_mutex_lock(&lock);
    cel_shared_release(latest);
    latest = NULL;
    pthread_mutex_unlock(&lock);
}
