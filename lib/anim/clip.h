#ifndef CEL_ANIM_CLIP_H
#define CEL_ANIM_CLIP_H

#include "scene/naming.h"
#include "scene/property.h"
#include "scene/scene.h"

typedef struct cel_stored_key {
    double time;
    cel_slot_t value;
    cel_ease_t ease;
} cel_stored_key_t;

typedef struct cel_track {
    char *path;
    const cel_property_t *property;
    cel_stored_key_t *keys;
    size_t key_count;
    cel_node_t *node;      /* what `path` meant at the clip's `bound_serial` */
    cel_slot_t rest;       /* the node's own value, while `has_rest` */
    cel_node_t *rest_node; /* whose value that is; it may be gone once the tree has changed */
    uint32_t rest_serial;
    bool has_rest;
} cel_track_t;

struct cel_clip {
    char *name;
    double duration;
    bool loop;
    CEL_ARRAY(cel_track_t) tracks;
    uint64_t bound_serial;
};

/* Finds the node of `track`, and checks that the track suits it. */
cel_status_t cel_track_bind(cel_track_t *track, cel_finder_t *finder, cel_node_t *root,
                            cel_error_t *error);

#endif
