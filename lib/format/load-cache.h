/* What the loads of one run share. */
#ifndef CEL_FORMAT_LOAD_CACHE_H
#define CEL_FORMAT_LOAD_CACHE_H

#include <celtree/scene.h>

#include "base/map.h"

#include <pthread.h>

struct cel_load_cache {
    pthread_mutex_t lock;
    cel_map_t indexes; /* of Cocos projects, by project and root; shared blocks that never change */
    bool is_for_shots;
    /* The files of many shots that were last asked for, latest first, as shared blocks. */
    struct cel_opened_file *opened[8];
};

/*
 * A cache for a run of golden tests. Its loads gather facts, and take it that no file changes while
 * it lasts. NULL when out of memory.
 */
cel_load_cache_t *cel_load_cache_create_for_shots(void);

/* A scene that is loaded to be drawn once. */
typedef struct cel_shot_file {
    const char *path;
    cel_bytes_t content;   /* the file's, or all zeros to have it read */
    const char *animation; /* that will pose it, or NULL */
    double time;
} cel_shot_file_t;

/*
 * As cel_scene_load() or cel_scene_parse(), with a cache for shots. A file of many frames or levels
 * is parsed once for them all, and the scene has only what this shot needs.
 */
cel_status_t cel_scene_load_shot(const cel_shot_file_t *file, const cel_load_options_t *options,
                                 cel_scene_t **scene, cel_error_t *error);

#endif
