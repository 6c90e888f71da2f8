/* Labels in a bitmap font. Its .meta file has every metric, so they become rows of sprites. */
#ifndef CEL_FORMAT_COCOS_CONTENT_BITMAP_LABEL_H
#define CEL_FORMAT_COCOS_CONTENT_BITMAP_LABEL_H

#include "format/cocos/model/model.h"

/* The settings of the label's font, if that is a bitmap font or a label atlas. */
const json_t *cel_cocos_bitmap_font(cocos_import_t *import, const json_t *label);

cel_node_t *cel_cocos_build_bitmap_label(cocos_import_t *import, const cocos_node_t *node,
                                         const json_t *label, const json_t *font,
                                         cel_node_t *group);

#endif
