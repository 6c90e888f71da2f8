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

/* A node that may be gone once the tree has changed. */
typedef struct cel_weak_node {
    cel_node_t *node;
    uint32_t serial;
} cel_weak_node_t;

typedef struct cel_track {
    char *path;
    const cel_property_t *property;
    cel_stored_key_t *keys;
    size_t key_count;
    cel_node_t *node; /* what it moves at the clip's `bound_serial`; NULL for a part that left */
    cel_weak_node_t found;  /* what `path` last led to */
    uint32_t parent_serial; /* of that node's parent then */
    cel_slot_t rest;        /* the node's own value, while `has_rest` */
    cel_weak_node_t rested; /* whose value that is */
    bool has_rest;
} cel_track_t;

struct cel_clip {
    char *name;
    double duration;
    bool loop;
    double *starts; /* of its own frames */
    size_t frame_count;
    CEL_ARRAY(cel_track_t) tracks;
    uint64_t bound_serial;
    uint64_t parts_hash; /* of what a joint timeline was worked out from; 0 for nothing */
};

/* Finds the scene's timeline, unless a clip has this name. */
#define CEL_TIMELINE_NAME "timeline"

/* A shared block that is in no scene, or NULL. */
cel_clip_t *cel_clip_create(const char *name, double duration, bool loop);

/* Raises `shape_serial` if the tree has changed on the way to a track's node. */
void cel_scene_notice_edits(cel_scene_t *scene);

/* As cel_scene_pose(), for the tracks of `clip` alone. */
cel_status_t cel_pose_nodes(cel_scene_t *scene, cel_clip_t *clip, double time, cel_error_t *error);

/* Finds nodes in a tree that is not changing. It starts as all zeros but for `root`. */
typedef struct cel_binder {
    cel_node_t *root;
    cel_finder_t finder;
    cel_map_t present; /* the nodes that have serials, once `has_present` */
    bool has_present;
} cel_binder_t;

void cel_binder_finish(cel_binder_t *binder);

/* Forgets `weak` unless its node is still in the tree. */
cel_status_t cel_binder_check(cel_binder_t *binder, cel_weak_node_t *weak, cel_error_t *error);

/* Finds the node of `track`, and checks that the track suits it. */
cel_status_t cel_track_bind(cel_track_t *track, cel_binder_t *binder, cel_error_t *error);

static inline bool
cel_track_places(const cel_track_t *track)
{
    return track->property->dirties & CEL_DIRTY_LOCAL;
}

#endif
