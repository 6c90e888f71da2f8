#ifndef CEL_FORMAT_COCOS_CONTENT_RICH_TEXT_H
#define CEL_FORMAT_COCOS_CONTENT_RICH_TEXT_H

#include "format/cocos/model/model.h"

/* Gives the part for a cc.RichText, which `group` owns. */
cel_node_t *cel_cocos_build_rich_text(cocos_import_t *import, const cocos_node_t *node,
                                      const json_t *rich, cel_node_t *group);

#endif
