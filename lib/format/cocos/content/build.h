/*
 * From the engine's tree to a scene's. Each node becomes a group, and what it draws becomes a child
 * of that group, a "part", whose name starts with @. Effects on a part leave the children alone.
 */
#ifndef CEL_FORMAT_COCOS_CONTENT_BUILD_H
#define CEL_FORMAT_COCOS_CONTENT_BUILD_H

#include "format/cocos/model/model.h"

/* Gives `group` the node's place, opacity, mask and parts, but none of its children. */
void cel_cocos_build_node(cocos_import_t *import, cocos_node_t *node, cel_node_t *group);

/* Builds `node` into `group`, with its descendants, and notes what they hold that is not shown. */
void cel_cocos_build_tree(cocos_import_t *import, cocos_node_t *node, cel_node_t *group);

#endif
