/* What a scene's Aseprite file says of the frames that are drawn from it. */
#ifndef CEL_SHEET_DRAWN_ART_H
#define CEL_SHEET_DRAWN_ART_H

#include "sheet/packer.h"

/* It starts as all zeros, and stays so for any other scene. */
typedef struct cel_drawn_art {
    cel_atlas_t *atlas;
    cel_scene_t *scene;
    CEL_ARRAY(const cel_frame_t *) slices; /* that become sprites, in order of frame */
    bool drops_canvas;                     /* only those are packed */
    cel_matrix_t to_picture;               /* from the canvas */
} cel_drawn_art_t;

/* Finish `art` afterwards, even after a failure. */
cel_status_t cel_drawn_art_open(cel_drawn_art_t *art, const cel_packer_t *packer,
                                cel_scene_t *scene, bool takes_slices, cel_error_t *error);
void cel_drawn_art_finish(cel_drawn_art_t *art);

/* Says how the scene is going to be drawn. */
cel_status_t cel_drawn_art_place(cel_drawn_art_t *art, cel_scene_t *scene,
                                 const cel_render_options_t *options, cel_error_t *error);

/* The file's frame that `clip` shows at `time`; without a clip, the one that the scene shows. */
size_t cel_drawn_art_frame(const cel_drawn_art_t *art, const cel_clip_t *clip, double time);

/* Adds the pivot, borders and slices of `frame`, whose picture is `image`. Release the slices. */
cel_status_t cel_drawn_art_describe(const cel_drawn_art_t *art, size_t frame,
                                    const cel_image_t *image, cel_sprite_details_t *details,
                                    cel_error_t *error);

/* As cel_packer_fill(), by the packer's rules, for a picture that was drawn at its scale. */
cel_status_t cel_packer_fill_drawn(cel_packer_t *packer, cel_sheet_sprite_t *sprite,
                                   const cel_image_t *image, cel_sprite_details_t details,
                                   cel_error_t *error);

/* `sprites` has one for each of the slices. Threads may cut different frames at once. */
cel_status_t cel_drawn_art_name_slices(const cel_drawn_art_t *art, const char *name,
                                       cel_sheet_sprite_t *sprites, cel_error_t *error);
cel_status_t cel_drawn_art_cut(const cel_drawn_art_t *art, cel_packer_t *packer, size_t frame,
                               const cel_image_t *image, cel_sheet_sprite_t *sprites,
                               cel_error_t *error);

#endif
