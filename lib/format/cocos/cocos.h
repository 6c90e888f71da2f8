/* Cocos Creator 3 scenes and prefabs. */
#ifndef CEL_FORMAT_COCOS_COCOS_H
#define CEL_FORMAT_COCOS_COCOS_H

#include <celtree/scene.h>

#include <jansson.h>

/* Whether a file is one of Cocos Creator's, of any version: they are lists of typed objects. */
bool cel_cocos_detect(const json_t *json);

/*
 * Fills a new scene, whose file is set, from its parsed text. `options` is complete. After a
 * failure the scene is fit only to be destroyed.
 */
cel_status_t cel_cocos_import(cel_scene_t *scene, json_t *json, const cel_load_options_t *options,
                              cel_error_t *error);

#endif
