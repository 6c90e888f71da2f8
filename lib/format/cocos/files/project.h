/* A Cocos project on disk: where it is, and which file each uuid names. Contexts are resolved. */
#ifndef CEL_FORMAT_COCOS_FILES_PROJECT_H
#define CEL_FORMAT_COCOS_FILES_PROJECT_H

#include <celtree/scene.h>

#include "base/error.h"
#include "base/map.h"

#include <limits.h>

typedef struct cocos_project {
    char assets[CEL_PATH_MAX]; /* a real path */
    bool found; /* if not, `assets` is the file's own folder, and is indexed without subfolders */
} cocos_project_t;

typedef struct cocos_index {
    cel_map_t names;     /* from each uuid to its asset's path below `assets` */
    cel_error_t problem; /* with a .meta file that could not be read; CEL_OK if none */
} cocos_index_t;

/* The project of the files in `folder`. */
cel_status_t cel_cocos_project_find(const char *folder, cocos_project_t *project,
                                    cel_error_t *error);

/* The index belongs to `cache`. */
cel_status_t cel_cocos_project_index(const cocos_project_t *project, const cel_context_t *context,
                                     cel_load_cache_t *cache, const cocos_index_t **index,
                                     cel_error_t *error);

/* Whether `path` is one of the folders that the editor fills at the top of a project. */
bool cel_cocos_is_generated(const char *path);

/*
 * The twin of `folder`, which is absolute and ends in a slash, in the folder `name` beside the
 * assets. The caller frees it; NULL when out of memory.
 */
char *cel_cocos_project_beside_assets(const cocos_project_t *project, const char *name,
                                      const char *folder);

#endif
