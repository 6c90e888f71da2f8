#ifndef CEL_FORMAT_COCOS_CONTENT_FRAMING_H
#define CEL_FORMAT_COCOS_CONTENT_FRAMING_H

#include "format/cocos/import.h"

/*
 * Moves a built prefab into the frame. That is made just large enough for all that it draws, at
 * rest and in its clips, unless `keep_size`; then the prefab is centred in it.
 */
void cel_cocos_frame_prefab(cocos_import_t *import, bool keep_size);

#endif
