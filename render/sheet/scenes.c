/* Rendering scenes straight into a packer, which keeps only each frame's trimmed pixels. */
#include <celtree/sequence.h>
#include <celtree/transform.h>

#include "base/context.h"
#include "geom/box.h"
#include "scene/scene.h"
#include "sheet/names.h"
#include "sheet/packer.h"

#include <math.h>

typedef struct shoot {
    cel_packer_t *packer;
    cel_renderer_t *renderer;
    cel_scene_t *scene;
    cel_clip_t *clip;
    cel_render_options_t render;
    cel_point_t pivot;
    cel_sprite_t *sprites;
    uint64_t count;
} shoot_t;

/* Grows `region` around the node in every frame of the clip, or as it stands if there is none. */
static cel_status_t
add_ink(const shoot_t *shoot, cel_rect_t *region, cel_error_t *error)
{
    cel_rect_t ink;

    for (uint64_t i = 0; i < shoot->count; i++) {
        if (shoot->clip)
            CEL_TRY(cel_scene_pose(shoot->scene, shoot->clip,
                                   (double)i / shoot->packer->options.fps, error));
        CEL_TRY(cel_render_ink(shoot->renderer, shoot->scene, &shoot->render, &ink, error));
        *region = cel_rect_union(*region, ink);
    }
    return CEL_OK;
}

/* One region holds the node in every frame, and the pivot is its origin. */
static cel_status_t
frame_node(shoot_t *shoot, cel_error_t *error)
{
    cel_rect_t region = shoot->render.region;
    cel_matrix_t view;

    if (cel_rect_is_empty(region))
        CEL_TRY(add_ink(shoot, &region, error));
    if (shoot->clip)
        CEL_TRY(cel_scene_pose(shoot->scene, NULL, 0, error));
    CEL_TRY(cel_render_view(shoot->scene, &shoot->render, &view, error));
    cel_matrix_t place = cel_matrix_multiply(view, cel_node_world_matrix(shoot->render.node));
    if (region.width == 0)
        region = (cel_rect_t){0, 0, 1, 1};
    shoot->render.region = region;
    if (isfinite(place.tx) && isfinite(place.ty))
        shoot->pivot = (cel_point_t){(place.tx - region.x) / region.width,
                                     (place.ty - region.y) / region.height};
    return CEL_OK;
}

static cel_status_t
take_frame(void *data, uint64_t number, const cel_image_t *image, cel_error_t *error)
{
    shoot_t *shoot = data;
    cel_sprite_t *sprite = &shoot->sprites[number];

    CEL_TRY(cel_packer_fill(shoot->packer, sprite, image, error));
    if (!sprite->frame.has_pivot)
        sprite->frame.pivot = shoot->pivot;
    sprite->frame.has_pivot = true;
    return CEL_OK;
}

static cel_status_t
shoot_still(shoot_t *shoot, const char *name, cel_error_t *error)
{
    cel_image_t *image;

    CEL_TRY(cel_sprite_name_still(shoot->sprites, name, error));
    CEL_TRY(cel_render(shoot->renderer, shoot->scene, &shoot->render, &image, error));
    cel_status_t status = take_frame(shoot, 0, image, error);
    cel_image_destroy(image);
    return status;
}

static cel_status_t
shoot_clip(shoot_t *shoot, const char *name, cel_error_t *error)
{
    const cel_pack_options_t *options = &shoot->packer->options;
    cel_sequence_t sequence = cel_sequence_defaults();

    for (uint64_t i = 0; i < shoot->count; i++) {
        CEL_TRY(cel_sprite_name_frame(&shoot->sprites[i], name, i, error));
        shoot->sprites[i].clip = shoot->packer->sprites.count + 1;
        shoot->sprites[i].loops = cel_clip_loops(shoot->clip);
    }
    sequence.clip = shoot->clip;
    sequence.fps = options->fps;
    sequence.progress = options->progress;
    sequence.progress_data = options->progress_data;
    return cel_render_frames(shoot->renderer, shoot->scene, &shoot->render, &sequence, take_frame,
                             shoot, error);
}

static shoot_t
plan_shoot(cel_packer_t *packer, cel_renderer_t *renderer, cel_scene_t *scene, cel_clip_t *clip,
           const cel_render_options_t *options)
{
    shoot_t shoot = {packer,
                     renderer,
                     scene,
                     clip,
                     cel_render_options_defaults(),
                     {0.5, 0.5},
                     NULL,
                     clip ? cel_clip_frame_count(clip, packer->options.fps) : 1};

    cel_options_read(&shoot.render, sizeof shoot.render, options);
    shoot.render.scale *= packer->options.scale;
    if (shoot.render.jobs == 0)
        shoot.render.jobs = packer->options.jobs;
    return shoot;
}

cel_status_t
cel_packer_measure_clips(cel_packer_t *packer, cel_renderer_t *renderer, cel_scene_t *scene,
                         const cel_render_options_t *options, cel_rect_t *region,
                         cel_error_t *error)
{
    cel_rect_t around = {0};
    uint64_t total = 0;

    for (size_t i = 0; i < cel_scene_clip_count(scene); i++) {
        shoot_t shoot = plan_shoot(packer, renderer, scene, cel_scene_clip(scene, i), options);
        CEL_TRY(cel_check_frames(&scene->context, shoot.count, error));
        total += shoot.count;
        CEL_TRY(cel_check_frames(&scene->context, total, error));
        CEL_TRY(add_ink(&shoot, &around, error));
    }
    CEL_TRY(cel_scene_pose(scene, NULL, 0, error));
    *region = around;
    return CEL_OK;
}

cel_status_t
cel_packer_add_scene(cel_packer_t *packer, const char *name, cel_renderer_t *renderer,
                     cel_scene_t *scene, cel_clip_t *clip, const cel_render_options_t *options,
                     cel_error_t *error)
{
    shoot_t shoot = plan_shoot(packer, renderer, scene, clip, options);

    CEL_TRY(cel_packer_open_batch(packer, shoot.count, &shoot.sprites, error));
    cel_status_t status = shoot.render.node ? frame_node(&shoot, error) : CEL_OK;
    if (status == CEL_OK)
        status = clip ? shoot_clip(&shoot, name, error) : shoot_still(&shoot, name, error);
    return cel_packer_close_batch(packer, shoot.count, status);
}
