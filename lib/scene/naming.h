/* Between nodes and their paths. */
#ifndef CEL_SCENE_NAMING_H
#define CEL_SCENE_NAMING_H

#include "base/map.h"
#include "scene/node.h"

/* Speeds up many lookups in a tree that is not changing. It starts as all zeros. */
typedef struct cel_finder {
    cel_map_t families;
} cel_finder_t;

/* As cel_node_find(). `finder` may be NULL. */
cel_status_t cel_finder_find(cel_finder_t *finder, cel_node_t *root, const char *path,
                             cel_node_t **node, cel_error_t *error);

void cel_finder_finish(cel_finder_t *finder);

/* As cel_node_path(), as if `top` were the root. */
char *cel_node_path_below(const cel_node_t *top, const cel_node_t *node);

#endif
