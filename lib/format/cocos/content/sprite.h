#ifndef CEL_FORMAT_COCOS_CONTENT_SPRITE_H
#define CEL_FORMAT_COCOS_CONTENT_SPRITE_H

#include "format/cocos/files/asset.h"
#include "format/cocos/model/model.h"

/* Gives the part for a cc.Sprite, which `group` owns, or the caller when that is NULL. */
cel_node_t *cel_cocos_build_sprite(cocos_import_t *import, const cocos_node_t *node,
                                   const json_t *sprite, cel_node_t *group);

/* Points the sprite node `part` at a frame of an image. */
void cel_cocos_show_frame(cocos_import_t *import, cel_node_t *part, const cocos_frame_t *frame);

/* Resizes the node to its sprite's frame if the size mode says so, as assigning a frame does. */
void cel_cocos_fit_to_frame(cocos_import_t *import, cocos_node_t *node);

/* A renderer's colour without its alpha, which the node's group carries. */
cel_color_t cel_cocos_tint(const json_t *renderer);

#endif
