#ifndef CEL_FORMAT_COCOS_CONTENT_MASK_H
#define CEL_FORMAT_COCOS_CONTENT_MASK_H

#include "format/cocos/model/model.h"

/* Cuts `group` by the node's cc.Mask. False if it has none; if it has, it draws nothing itself. */
bool cel_cocos_build_mask(cocos_import_t *import, const cocos_node_t *node, cel_node_t *group);

#endif
