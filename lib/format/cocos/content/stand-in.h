/* The engine's built-in interface images are in no project, so shapes stand in for them. */
#ifndef CEL_FORMAT_COCOS_CONTENT_STAND_IN_H
#define CEL_FORMAT_COCOS_CONTENT_STAND_IN_H

#include "format/cocos/files/asset.h"

/* How a frame is to be shown, in a box whose corner is at the origin. */
typedef struct cocos_look {
    cocos_frame_t frame;
    double width, height;
    cel_color_t tint;
    bool gray, sliced, untrimmed;
} cocos_look_t;

/* False unless `uuid` is that of a built-in image. */
bool cel_cocos_stand_in_frame(const char *uuid, cocos_frame_t *frame);

/* Adds the shapes to the group `part`. */
void cel_cocos_draw_stand_in(cocos_import_t *import, cel_node_t *part, const cocos_look_t *look);

#endif
