/* Tracks from poses: a node is built afresh at many times, and what differs becomes keys. */
#ifndef CEL_FORMAT_COCOS_CLIPS_FILM_H
#define CEL_FORMAT_COCOS_CLIPS_FILM_H

#include <celtree/clip.h>

#include "format/cocos/import.h"

typedef struct cocos_pose {
    double time;
    cel_node_t *group; /* as cel_cocos_build_node() left it; the film owns it */
} cocos_pose_t;

/* Poses in order of time. Two at one time make a jump. It starts as all zeros. */
typedef CEL_ARRAY(cocos_pose_t) cocos_film_t;

/* Adds tracks for `group`, its parts and its mask. It gains, hidden, parts that only a pose has. */
void cel_cocos_film_record(cocos_import_t *import, const cocos_film_t *film, cel_node_t *group,
                           cel_clip_t *clip);

void cel_cocos_film_finish(cocos_film_t *film);

#endif
