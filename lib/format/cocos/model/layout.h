#ifndef CEL_FORMAT_COCOS_MODEL_LAYOUT_H
#define CEL_FORMAT_COCOS_MODEL_LAYOUT_H

#include "format/cocos/model/model.h"

/* Puts the children of `node` in the row, column or grid that its cc.Layout asks for. */
void cel_cocos_arrange(cocos_node_t *node, const json_t *layout);

#endif
