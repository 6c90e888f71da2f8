/* Where goldens lie. Folders here are absolute, without links, and end in a slash. */
#ifndef CEL_GOLDEN_SUITE_LAYOUT_H
#define CEL_GOLDEN_SUITE_LAYOUT_H

#include "base/error.h"

#define CEL_GOLDEN_FOLDER "golden"
#define CEL_GOLDEN_EXTENSION ".png"
#define CEL_MANIFEST_EXTENSION ".manifest"

/* Each string returned is the caller's to free, and NULL when out of memory. */

char *cel_concat(const char *first, const char *second);

/* `path` with another extension. */
char *cel_layout_sibling(const char *path, const char *extension);

/* A folder in the form above. It need not exist; "" is the working folder. */
cel_status_t cel_layout_folder(const char *path, char **folder, cel_error_t *error);

/* The absolute path of a file, which may itself be a link. */
cel_status_t cel_layout_file(const char *path, char **file, cel_error_t *error);

/*
 * For the scenes in `folder`. `goldens` is the folder that mirrors them, or NULL. For Cocos files,
 * `cocos_folder` is their folder as it was named, and otherwise NULL.
 */
char *cel_layout_goldens(const char *goldens, const char *folder, const char *cocos_folder);

bool cel_layout_is_cocos(const char *path);

/* Whether the folder that `path` lies in is the top of a Cocos project. */
bool cel_layout_in_cocos_top(const char *path);

#endif
