/* Playing a clip on one node as the engine would, to find the tracks that have the same effect. */
#ifndef CEL_FORMAT_COCOS_CLIPS_BAKE_H
#define CEL_FORMAT_COCOS_CLIPS_BAKE_H

#include <celtree/clip.h>

#include "format/cocos/clips/curve.h"
#include "format/cocos/model/model.h"

/* A curve, and the field that it drives. */
typedef struct cocos_channel {
    cocos_node_t *node;
    cocos_component_t *component; /* NULL for the node itself */
    const char *key, *member;
    cocos_curve_t curve;
} cocos_channel_t;

typedef struct cocos_timing {
    double duration; /* of the curves, in their own time */
    double speed;    /* above 0 */
    double rate;
    bool reversed, ping_pong;
} cocos_timing_t;

/* Adds tracks to `clip` for `channels`, which all drive one built node. */
void cel_cocos_bake(cocos_import_t *import, const cocos_channel_t *channels, size_t count,
                    const cocos_timing_t *timing, cel_clip_t *clip);

#endif
