/* Includes that play clips of their own files, beside whatever clip poses the scene. */
#ifndef CEL_ANIM_PLAY_H
#define CEL_ANIM_PLAY_H

#include "anim/clip.h"
#include "kind/structure.h"

/* An included file's clips, in a shared block that all its instances hold. */
typedef struct cel_clip_set {
    cel_clip_list_t clips;
    const char *file;    /* shared; for messages */
    cel_error_t problem; /* with reading them, which matters only once one is played */
} cel_clip_set_t;

/* Takes the clips out of `scene`. NULL when out of memory. */
cel_clip_set_t *cel_clip_set_take(cel_scene_t *scene, const char *file);

/* The clip that an include plays, or NULL for none. */
cel_status_t cel_include_clip(const cel_node_t *include, const cel_clip_t **clip,
                              cel_error_t *error);

/* Its `animationOffset`, with those of the includes that it lies in. */
double cel_include_offset(const cel_node_t *include);

/* Poses each include for the scene's `posed_time`. `played` says whether any had something to do.
 */
cel_status_t cel_includes_play(cel_scene_t *scene, bool *played, cel_error_t *error);

/* After includes were added or changed: poses them, and brings the joint timeline up to date. */
cel_status_t cel_includes_refresh(cel_scene_t *scene, cel_error_t *error);

#endif
