/* Changing the nodes of an include so that it can still be written as its file's name. */
#ifndef CEL_SCENE_INCLUDE_H
#define CEL_SCENE_INCLUDE_H

#include "kind/structure.h"
#include "scene/property.h"

/* Whether `node` is an include whose nodes are what its file, its `set` and its clip say. */
bool cel_include_is_intact(const cel_node_t *node);

/* The outermost such include that brought `node`, or NULL. */
cel_node_t *cel_include_around(const cel_node_t *node);

/* Makes `include` intact again after edits to `node` and below that it accounts for. */
void cel_include_accept(cel_node_t *include, cel_node_t *node);

/* The path of `node` below the included root, as a shared text; NULL when out of memory. */
const char *cel_include_path(const cel_node_t *include, const cel_node_t *node);

/* Adds to the include's `set`, retaining what it needs. False when out of memory. */
bool cel_include_add_change(cel_node_t *include, cel_change_t change);

#endif
