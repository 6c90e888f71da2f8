#ifndef CEL_FORMAT_COCOS_MODEL_PREFAB_H
#define CEL_FORMAT_COCOS_MODEL_PREFAB_H

#include "format/cocos/model/model.h"

/*
 * The tree of a surveyed scene or prefab, with each prefab instance expanded and overridden. The
 * caller destroys it, even after a failure.
 */
cocos_node_t *cel_cocos_instantiate(cocos_import_t *import, const cocos_document_t *document);

#endif
