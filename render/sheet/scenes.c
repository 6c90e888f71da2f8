/* Rendering scenes straight into a packer, which keeps only each frame's trimmed pixels. */
#include <celtree/sequence.h>
#include <celtree/transform.h>

#include "base/context.h"
#include "geom/box.h"
#include "scene/scene.h"
#include "sheet/names.h"
#include "sheet/packer.h"

#include <math.h>

typedef struct job {
    cel_packer_t *packer;
    cel_renderer_t *renderer;
    cel_scene_t *scene;
    cel_clip_t *clip;
    cel_render_options_t render;
    cel_point_t pivot;
    cel_sheet_sprite_t *sprites;
    uint64_t count;
} scene_job_t;

/* Grows `region` around the node in every frame of the clip, or as it stands if there is none. */
static cel_status_t
add_ink(const scene_job_t *job, cel_rect_t *region, cel_error_t *error)
{
    cel_rect_t ink;

    for (uint64_t i = 0; i < job->count; i++) {
        if (job->clip)
            CEL_TRY(
                cel_scene_pose(job->scene, job->clip, (double)i / job->packer->options.fps, error));
        CEL_TRY(cel_render_ink(job->renderer, job->scene, &job->render, &ink, error));
        *region = cel_rect_union(*region, ink);
    }
    return CEL_OK;
}

/* One region holds the node in every frame, and the pivot is its origin. */
static cel_status_t
frame_node(scene_job_t *job, cel_error_t *error)
{
    cel_rect_t region = job->render.region;
    cel_matrix_t view;

    if (cel_rect_is_empty(region))
        CEL_TRY(add_ink(job, &region, error));
    if (job->clip)
        CEL_TRY(cel_scene_pose(job->scene, NULL, 0, error));
    CEL_TRY(cel_render_view(job->scene, &job->render, &view, error));
    cel_matrix_t place = cel_matrix_multiply(view, cel_node_world_matrix(job->render.node));
    if (region.width == 0)
        region = (cel_rect_t){0, 0, 1, 1};
    job->render.region = region;
    if (isfinite(place.tx) && isfinite(place.ty))
        job->pivot = (cel_point_t){(place.tx - region.x) / region.width,
                                   (place.ty - region.y) / region.height};
    return CEL_OK;
}

static cel_status_t
add_frame(void *data, uint64_t number, const cel_image_t *image, cel_error_t *error)
{
    scene_job_t *job = data;
    const cel_sprite_details_t details = {.frame = {.has_pivot = true, .pivot = job->pivot}};

    return cel_packer_fill(job->packer, &job->sprites[number], image, &details, error);
}

static cel_status_t
render_still(scene_job_t *job, const char *name, cel_error_t *error)
{
    cel_image_t *image;

    CEL_TRY(cel_sprite_name_still(job->sprites, name, error));
    CEL_TRY(cel_render(job->renderer, job->scene, &job->render, &image, error));
    cel_status_t status = add_frame(job, 0, image, error);
    cel_image_destroy(image);
    return status;
}

static cel_status_t
render_clip(scene_job_t *job, const char *name, cel_error_t *error)
{
    const cel_pack_options_t *options = &job->packer->options;
    cel_sequence_t sequence = cel_sequence_defaults();

    for (uint64_t i = 0; i < job->count; i++) {
        CEL_TRY(cel_sprite_name_frame(&job->sprites[i], name, i, error));
        job->sprites[i].clip = job->packer->sprites.count + 1;
        job->sprites[i].loops = cel_clip_loops(job->clip);
    }
    sequence.clip = job->clip;
    sequence.fps = options->fps;
    sequence.progress = options->progress;
    sequence.progress_data = options->progress_data;
    return cel_render_frames(job->renderer, job->scene, &job->render, &sequence, add_frame, job,
                             error);
}

static scene_job_t
plan_job(cel_packer_t *packer, cel_renderer_t *renderer, cel_scene_t *scene, cel_clip_t *clip,
         const cel_render_options_t *options)
{
    scene_job_t job = {packer,
                       renderer,
                       scene,
                       clip,
                       cel_render_options_defaults(),
                       {0.5, 0.5},
                       NULL,
                       clip ? cel_clip_frame_count(clip, packer->options.fps) : 1};

    cel_options_read(&job.render, sizeof job.render, options);
    job.render.scale *= packer->options.scale;
    if (job.render.jobs == 0)
        job.render.jobs = packer->options.jobs;
    return job;
}

cel_status_t
cel_packer_measure_clips(cel_packer_t *packer, cel_renderer_t *renderer, cel_scene_t *scene,
                         const cel_render_options_t *options, cel_rect_t *region,
                         cel_error_t *error)
{
    cel_rect_t around = {0};
    uint64_t total = 0;

    for (size_t i = 0; i < cel_scene_clip_count(scene); i++) {
        scene_job_t job = plan_job(packer, renderer, scene, cel_scene_clip(scene, i), options);
        CEL_TRY(cel_check_frames(&scene->context, job.count, error));
        total += job.count;
        CEL_TRY(cel_check_frames(&scene->context, total, error));
        CEL_TRY(add_ink(&job, &around, error));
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
    scene_job_t job = plan_job(packer, renderer, scene, clip, options);

    CEL_TRY(cel_packer_open_batch(packer, job.count, &job.sprites, error));
    cel_status_t status = job.render.node ? frame_node(&job, error) : CEL_OK;
    if (status == CEL_OK)
        status = clip ? render_clip(&job, name, error) : render_still(&job, name, error);
    return cel_packer_close_batch(packer, job.count, status);
}
