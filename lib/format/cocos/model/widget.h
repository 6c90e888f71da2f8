/* Fitting an interface to a screen. */
#ifndef CEL_FORMAT_COCOS_MODEL_WIDGET_H
#define CEL_FORMAT_COCOS_MODEL_WIDGET_H

#include "format/cocos/model/model.h"

/* Applies the node's Widget, if any. The screen is the box of the tree's root, if it has one. */
void cel_cocos_align(cocos_node_t *node);

/* Applies every active Widget and Layout under `root`. */
void cel_cocos_align_tree(cocos_import_t *import, cocos_node_t *root);

/* Sets one side of the node's box, and notes whether that changed it. */
void cel_cocos_resize(cocos_node_t *node, int axis, double size);

#endif
