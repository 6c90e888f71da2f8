#ifndef CEL_GOLDEN_SUITE_WALK_H
#define CEL_GOLDEN_SUITE_WALK_H

#include "base/error.h"

/* Hears of a file, or of a folder that cannot be read, for which errno is set. */
typedef cel_status_t (*cel_walker_t)(void *data, const char *path, bool unreadable,
                                     cel_error_t *error);

/*
 * Visits the files under `top` in order of name. It passes over hidden names, links to folders, and
 * the folders that package managers and the Cocos editor fill.
 */
cel_status_t cel_walk(const char *top, cel_walker_t visit, void *data, cel_error_t *error);

/* Whether nothing has this name, as opposed to something that cannot be read. */
bool cel_is_absent(const char *path);

#endif
