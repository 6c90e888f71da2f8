#ifndef CEL_SCENE_SCENE_H
#define CEL_SCENE_SCENE_H

#include <celtree/clip.h>
#include <celtree/measure.h>

#include "base/context.h"
#include "base/map.h"
#include "base/memory.h"

typedef CEL_ARRAY(cel_clip_t *) cel_clip_list_t;

void cel_clip_list_finish(cel_clip_list_t *clips);

struct cel_scene {
    cel_context_t context; /* resolved; it passes each distinct warning to the caller's once */
    cel_context_t caller;
    cel_map_t warned;
    char *file;   /* for messages; NULL for a scene made in code */
    char *folder; /* what file names are relative to: "", or ending in a slash */
    /* The bytes of `file`, if it was parsed from memory and its nodes draw from it. */
    cel_bytes_t held;
    uint64_t held_hash;
    const cel_map_t *bitmaps; /* a canvas's pictures, by the address of their names; or NULL */
    int width, height;
    cel_color_t background;
    cel_node_t *root;
    CEL_ARRAY(char *) fonts;
    bool system_fonts;
    const void *held_fonts; /* a shared block with a canvas's `fonts`, which are then not read */
    CEL_ARRAY(const void *) machine_fonts; /* kept by the renderer: those that its text has used */
    char *test;                            /* the `test` key as JSON, or NULL */
    char *notes; /* the top-level notes as the members of a JSON object, or NULL */
    CEL_ARRAY(struct cel_facts *) facts; /* shared blocks: see format/facts.h */

    /* Kept by anim/. The clips are shared blocks, so that this layer can release them. */
    cel_clip_list_t clips;
    cel_clip_t *joint_timeline; /* spans the clips that includes play; NULL if none ever did */
    cel_clip_t *posed;
    double posed_time;
    uint64_t posed_serial; /* the next one's value when the rest values were taken */
    uint64_t shape_serial; /* rises whenever node paths may mean other nodes */

    uint64_t identity; /* differs between scenes, and changes with the fonts */
    /* Kept by the renderer. */
    void *measured_by;
    cel_measurer_t measurer;
};

/* Says which file the scene came from, and so which folder its file names are relative to. */
cel_status_t cel_scene_set_file(cel_scene_t *scene, const char *file, cel_error_t *error);

/* Keeps a copy of the bytes of its file in `held`. False when out of memory. */
bool cel_scene_hold(cel_scene_t *scene, const char *data, size_t size);

/* Destroys the root, and takes over `root`, which has no parent, in its place. */
void cel_scene_set_root(cel_scene_t *scene, cel_node_t *root);

/* Places the nodes that follow the view, for the scene's first camera. */
void cel_scene_aim(cel_scene_t *scene);

/* These pass `status` on. A failure's message gains the path of `node`, if any, and the file. */
cel_status_t cel_error_in_node(cel_error_t *error, cel_status_t status, const cel_node_t *node);
cel_status_t cel_error_in_scene(cel_error_t *error, cel_status_t status, const cel_scene_t *scene,
                                const cel_node_t *node);

/* As cel_warn() and cel_warning_give(), about `node` if it is not NULL. Each text is given once. */
void cel_scene_warn(const cel_scene_t *scene, const cel_node_t *node, const char *code,
                    const char *format, ...) CEL_PRINTF(4, 5);
void cel_scene_give_warning(const cel_scene_t *scene, const cel_node_t *node,
                            cel_warning_t warning);

#endif
