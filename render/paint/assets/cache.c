#include "paint/assets/cache.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct entry {
    const void *block; /* NULL until it has been made */
    size_t bytes;
    size_t users; /* threads that are making it or waiting for it */
    bool is_being_made;
} entry_t;

void
cel_cache_init(cel_cache_t *cache, size_t budget)
{
    *cache = (cel_cache_t){.lock = PTHREAD_MUTEX_INITIALIZER,
                           .made = PTHREAD_COND_INITIALIZER,
                           .budget = budget,
                           .sweep_at = budget};
}

static void
free_entry(void *value)
{
    entry_t *entry = value;

    cel_shared_release(entry->block);
    free(entry);
}

void
cel_cache_finish(cel_cache_t *cache)
{
    cel_map_finish(&cache->entries, free_entry);
    pthread_mutex_destroy(&cache->lock);
    pthread_cond_destroy(&cache->made);
}

static bool
drop_unused(void *value, void *data)
{
    entry_t *entry = value;
    cel_cache_t *cache = data;

    if (entry->users > 0 || (entry->block && !cel_shared_is_sole(entry->block)))
        return false;
    cache->bytes -= entry->bytes;
    free_entry(entry);
    return true;
}

static void
sweep(cel_cache_t *cache)
{
    cel_map_drop_if(&cache->entries, drop_unused, cache);
    cache->sweep_at = cache->bytes + cache->bytes / 2 + cache->budget;
}

static entry_t *
find_or_add(cel_cache_t *cache, const cel_buffer_t *key)
{
    entry_t *entry = cel_map_get(&cache->entries, key->data, key->size);

    if (entry)
        return entry;
    entry = calloc(1, sizeof *entry);
    if (entry && cel_map_put(&cache->entries, key->data, key->size, entry))
        return entry;
    free(entry);
    return NULL;
}

static cel_status_t
fill(cel_cache_t *cache, entry_t *entry, size_t key_size, cel_maker_t make, void *data,
     cel_error_t *error)
{
    const void *block = NULL;
    size_t bytes = 0;

    entry->is_being_made = true;
    pthread_mutex_unlock(&cache->lock);
    cel_status_t status = make(data, &block, &bytes, error);
    pthread_mutex_lock(&cache->lock);
    entry->is_being_made = false;
    pthread_cond_broadcast(&cache->made);
    if (status != CEL_OK)
        return status;
    if (cache->bytes > cache->sweep_at)
        sweep(cache);
    entry->block = block;
    entry->bytes = bytes + key_size + sizeof *entry;
    cache->bytes += entry->bytes;
    return CEL_OK;
}

cel_status_t
cel_cache_get(cel_cache_t *cache, const cel_buffer_t *key, cel_maker_t make, void *data,
              const void **block, cel_error_t *error)
{
    cel_status_t status = CEL_OK;

    pthread_mutex_lock(&cache->lock);
    entry_t *entry = key->failed ? NULL : find_or_add(cache, key);
    if (entry) {
        entry->users++;
        while (entry->is_being_made)
            pthread_cond_wait(&cache->made, &cache->lock);
        if (!entry->block)
            status = fill(cache, entry, key->size, make, data, error);
        entry->users--;
        cel_shared_retain(entry->block);
        *block = entry->block;
    }
    pthread_mutex_unlock(&cache->lock);
    return entry ? status : cel_out_of_memory(error);
}

size_t
cel_cache_weigh(cel_cache_t *cache, uint64_t limit)
{
    pthread_mutex_lock(&cache->lock);
    if (cache->bytes > limit)
        sweep(cache);
    size_t bytes = cache->bytes;
    pthread_mutex_unlock(&cache->lock);
    return bytes;
}
