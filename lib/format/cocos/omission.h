/* What a Cocos file holds and the picture lacks, gathered into one warning for each kind. */
#ifndef CEL_FORMAT_COCOS_OMISSION_H
#define CEL_FORMAT_COCOS_OMISSION_H

#include <celtree/scene.h>

#include "base/buffer.h"
#include "base/map.h"

typedef enum cocos_omission {
    COCOS_OMIT_SCRIPT,
    COCOS_OMIT_PARTICLES,
    COCOS_OMIT_SKELETON,
    COCOS_OMIT_MATERIAL,
    COCOS_OMIT_3D,
    COCOS_OMIT_COMPONENT,
    COCOS_OMIT_BLEND,
    COCOS_OMIT_ANIMATION,
    /* Those above cannot be shown; the rest are faults of the project. */
    COCOS_OMIT_ASSET,
    COCOS_OMIT_META,
    COCOS_OMIT_KINDS
} cocos_omission_t;

/* It starts as all zeros. */
typedef struct cocos_omissions {
    cel_map_t names[COCOS_OMIT_KINDS];
    cel_buffer_t examples[COCOS_OMIT_KINDS];
} cocos_omissions_t;

/* False when out of memory. */
bool cel_cocos_omissions_add(cocos_omissions_t *omissions, cocos_omission_t kind, const char *name);

/* False for a component that is drawn, or that would draw nothing. */
bool cel_cocos_component_omission(const char *type, cocos_omission_t *kind);

void cel_cocos_omissions_warn(const cocos_omissions_t *omissions, const cel_scene_t *scene);
void cel_cocos_omissions_finish(cocos_omissions_t *omissions);

#endif
