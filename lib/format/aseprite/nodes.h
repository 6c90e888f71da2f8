/* An Aseprite file as nodes and clips. */
#ifndef CEL_FORMAT_ASEPRITE_NODES_H
#define CEL_FORMAT_ASEPRITE_NODES_H

#include "base/buffer.h"
#include "format/aseprite/document.h"

extern const cel_importer_t cel_aseprite_importer;

/* A picture's part is "frame=3", or "frame=3&layer=KEY" for one cel. */
#define CEL_ASE_FRAME "frame="
#define CEL_ASE_LAYER "&layer="

enum {
    CEL_ASE_POSE_SIZE = 4
};

/* The properties that change from frame to frame. */
extern const char *const cel_ase_posed[CEL_ASE_POSE_SIZE];

/* Their values for one layer in one frame. It starts as all zeros; finish `name` afterwards. */
typedef struct cel_ase_pose {
    cel_value_t values[CEL_ASE_POSE_SIZE];
    cel_buffer_t name;
    double box[4];
} cel_ase_pose_t;

/* `file` is the name by which cels are found. False when out of memory. */
bool cel_ase_pose(const cel_ase_t *ase, const char *file, size_t frame, size_t layer,
                  cel_ase_pose_t *pose);

/* A root that shows `frame`. Its descendants, in the order listed, are the file's layers. */
cel_status_t cel_ase_nodes(const cel_ase_t *ase, const char *file, size_t frame, cel_node_t **root,
                           cel_error_t *error);

/* Gives a new scene its size, and such a root. */
cel_status_t cel_ase_fill_scene(cel_scene_t *scene, const cel_ase_t *ase, size_t frame,
                                const cel_load_options_t *options, cel_error_t *error);

/* The name of the clip of all the frames, which gives way to a tag's. */
void cel_ase_timeline_name(const cel_ase_t *ase, char name[32]);

/* Adds that clip, and then the tags', to a scene whose root shows frame 0. */
cel_status_t cel_ase_add_clips(const cel_ase_t *ase, const char *file, cel_scene_t *scene,
                               cel_error_t *error);

/* The importer's `shots`, `open_shots` and `load_shot`. */
cel_status_t cel_ase_list_shots(const cel_context_t *context, const cel_input_t *input,
                                json_t **test, cel_error_t *error);
cel_status_t cel_ase_open_shots(const cel_context_t *context, const cel_input_t *input,
                                const void **block, cel_error_t *error);
cel_status_t cel_ase_load_shot(cel_scene_t *scene, const void *block,
                               const struct cel_shot_file *shot, const cel_load_options_t *options,
                               cel_error_t *error);

#endif
