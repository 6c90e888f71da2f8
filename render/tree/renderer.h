#ifndef CEL_TREE_RENDERER_H
#define CEL_TREE_RENDERER_H

#include "tree/screen.h"

struct cel_renderer {
    cel_assets_t assets;
};

cel_render_options_t cel_render_options_resolve(const cel_render_options_t *given);

/* The functions below take resolved options. */

/* `to_device` takes the pixels of the options' region to the space that `visible` is in. */
cel_status_t cel_scene_snapshot(cel_snapshot_t *snapshot, cel_renderer_t *renderer,
                                cel_scene_t *scene, const cel_render_options_t *options,
                                cel_matrix_t to_device, cel_box_t visible, cel_error_t *error);

/* Sets up an unused screen for the options' region, or else the whole frame. */
cel_status_t cel_screen_init(cel_screen_t *screen, const cel_scene_t *scene,
                             const cel_render_options_t *options, cel_error_t *error);

/* Takes the screen's next snapshot from the scene as it stands. */
cel_status_t cel_screen_snapshot(cel_screen_t *screen, cel_renderer_t *renderer, cel_scene_t *scene,
                                 const cel_render_options_t *options, cel_error_t *error);

/* The failure for a node that was to be cropped to its ink and has none. */
cel_status_t cel_report_no_ink(const cel_scene_t *scene, const cel_node_t *node,
                               cel_error_t *error);

#endif
