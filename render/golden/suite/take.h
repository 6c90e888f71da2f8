/* One shot as it is drawn now. */
#ifndef CEL_GOLDEN_SUITE_TAKE_H
#define CEL_GOLDEN_SUITE_TAKE_H

#include "golden/suite/suite.h"

/* It hears its scene's warnings, so it must stay where it is. */
typedef struct cel_take {
    cel_listener_t listener;
    const cel_trial_t *trial;
    cel_scene_t *scene;
    cel_render_options_t render;
    cel_image_t *image;
    CEL_ARRAY(cel_ignored_t) ignored_nodes; /* the boxes of one node are together */
    cel_rects_t ignored;                    /* every region that the comparison leaves out */
} cel_take_t;

/* Loads, poses and draws the trial's scene. Finish the take whatever this returns. */
cel_status_t cel_take_init(cel_take_t *take, cel_run_t *run, const cel_trial_t *trial,
                           cel_error_t *error);
void cel_take_finish(cel_take_t *take);

/* Fills in the ignored regions of a take that has its image. Fails if they leave nothing. */
cel_status_t cel_take_find_ignored(cel_take_t *take, cel_error_t *error);

/* Whether any pixel of the image is outside the ignored regions. */
cel_status_t cel_take_has_pixels_left(const cel_take_t *take, bool *left, cel_error_t *error);

/* Its manifest, to lie beside `golden`, whose folder exists. */
cel_status_t cel_take_describe(const cel_take_t *take, const cel_image_t *golden, cel_bytes_t *text,
                               cel_error_t *error);

#endif
