#include "format/load-cache.h"

#include "base/memory.h"

#include <stdlib.h>

cel_load_cache_t *
cel_load_cache_create(void)
{
    cel_load_cache_t *cache = calloc(1, sizeof *cache);

    if (cache)
        pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

cel_load_cache_t *
cel_load_cache_create_for_shots(void)
{
    cel_load_cache_t *cache = cel_load_cache_create();

    if (cache)
        cache->is_for_shots = true;
    return cache;
}

static void
release(void *block)
{
    cel_shared_release(block);
}

void
cel_load_cache_destroy(cel_load_cache_t *cache)
{
    if (!cache)
        return;
    cel_map_finish(&cache->indexes, release);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

cel_status_t
cel_scene_load_shot(const cel_shot_file_t *file, const cel_load_options_t *options,
                    cel_scene_t **scene, cel_error_t *error)
{
    return file->content.data ? cel_scene_parse(file->content.data, file->content.size, file->path,
                                                options, scene, error)
                              : cel_scene_load(file->path, options, scene, error);
}
