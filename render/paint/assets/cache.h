/* Shared blocks by key, each made once however many threads ask for it. */
#ifndef CEL_PAINT_ASSETS_CACHE_H
#define CEL_PAINT_ASSETS_CACHE_H

#include "base/buffer.h"
#include "base/map.h"

#include <pthread.h>

typedef struct cel_cache {
    pthread_mutex_t lock;
    pthread_cond_t made;
    cel_map_t entries;
    size_t bytes;
    size_t budget;   /* what may be kept for blocks that nothing else holds */
    size_t sweep_at; /* the total at which those are dropped */
} cel_cache_t;

/* Gives a new shared block and what it weighs. No lock is held, so it may use the cache. */
typedef cel_status_t (*cel_maker_t)(void *data, const void **block, size_t *bytes,
                                    cel_error_t *error);

void cel_cache_init(cel_cache_t *cache, size_t budget);
void cel_cache_finish(cel_cache_t *cache);

/* The caller must release `block`. `key` is read only before `make` is called. */
cel_status_t cel_cache_get(cel_cache_t *cache, const cel_buffer_t *key, cel_maker_t make,
                           void *data, const void **block, cel_error_t *error);

/* What the cache weighs, after dropping the unused blocks if it is past `limit`. */
size_t cel_cache_weigh(cel_cache_t *cache, uint64_t limit);

#endif
