#ifndef CEL_FORMAT_COCOS_CLIPS_ANIMATION_H
#define CEL_FORMAT_COCOS_CLIPS_ANIMATION_H

#include "format/cocos/model/model.h"

/* Adds a clip for each that a built tree uses. It plays on every node that holds it. */
void cel_cocos_import_clips(cocos_import_t *import, cocos_node_t *root);

#endif
