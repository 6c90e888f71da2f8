#ifndef CEL_FORMAT_COCOS_MODEL_BUTTON_H
#define CEL_FORMAT_COCOS_MODEL_BUTTON_H

#include "format/cocos/model/model.h"

/* Gives the target of each Button that changes colour its normal one, as loading it does. */
void cel_cocos_reset_buttons(cocos_import_t *import, cocos_node_t *root);

#endif
