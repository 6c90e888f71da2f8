/* One shot as it is drawn now. */
#ifndef CEL_GOLDEN_SUITE_DRAWN_SHOT_H
#define CEL_GOLDEN_SUITE_DRAWN_SHOT_H

#include "golden/suite/suite.h"

/* It hears its scene's warnings, so it must stay where it is. */
typedef struct cel_drawn_shot {
    cel_listener_t listener;
    cel_subject_t subject;
    cel_renderer_t *renderer;
    cel_scene_t *scene; /* a given shot's is borrowed, as is its image */
    cel_render_options_t render;
    cel_image_t *image;
    CEL_ARRAY(cel_ignored_t) ignored_nodes; /* the boxes of one node are together */
    cel_rects_t ignored_regions;            /* those given as numbers */
    cel_rects_t ignored;                    /* every region that the comparison leaves out; */
} cel_drawn_shot_t;

/* Loads, poses and draws the subject's scene. Finish it whatever this returns. */
cel_status_t cel_drawn_shot_init(cel_drawn_shot_t *drawn, cel_test_run_t *run,
                                 cel_subject_t subject, cel_error_t *error);
void cel_drawn_shot_finish(cel_drawn_shot_t *drawn);

/* Fills in the ignored regions of a shot that has its image. Fails if they leave nothing. */
cel_status_t cel_drawn_shot_find_ignored(cel_drawn_shot_t *drawn, cel_error_t *error);

/*
 * Also leaves out where the ignored nodes were, unless that would leave nothing. A node that has
 * outgrown its recorded area is compared where it is now, and `growth` tells of the first such.
 */
cel_status_t cel_drawn_shot_ignore_as_recorded(cel_drawn_shot_t *drawn,
                                               const cel_manifest_t *manifest, cel_error_t *growth,
                                               cel_error_t *error);

/* Whether any pixel of `image` is outside `regions`, which it puts in another order. */
bool cel_leaves_pixels(cel_rects_t *regions, const cel_image_t *image);

/* Its manifest, to lie beside `golden`, whose file may be NULL. */
cel_status_t cel_drawn_shot_describe(const cel_drawn_shot_t *drawn, const cel_image_t *golden,
                                     const char *golden_file, cel_bytes_t *text,
                                     cel_error_t *error);

/* Its manifest as it would be read back. */
cel_status_t cel_drawn_shot_survey(const cel_drawn_shot_t *drawn, cel_manifest_t *manifest,
                                   cel_error_t *error);

#endif
