/* Rendering scenes straight into a packer, which keeps only each frame's trimmed pixels. */
#include <celtree/sequence.h>
#include <celtree/transform.h>

#include "base/context.h"
#include "base/file.h"
#include "geom/box.h"
#include "scene/scene.h"
#include "sheet/drawn-art.h"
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
    double fps;
    cel_drawn_art_t art;
} scene_job_t;

/* Grows `region` around the node in every frame of the clip, or as it stands if there is none. */
static cel_status_t
add_ink(const scene_job_t *job, cel_rect_t *region, cel_error_t *error)
{
    cel_rect_t ink;

    for (uint64_t i = 0; i < job->count; i++) {
        if (job->clip)
            CEL_TRY(cel_scene_pose(job->scene, job->clip,
                                   cel_clip_frame_time(job->clip, job->fps, i), error));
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
    cel_sprite_details_t details = {
        .frame = {.has_pivot = !job->art.atlas || job->render.node, .pivot = job->pivot}};
    double time = job->clip ? cel_clip_frame_time(job->clip, job->fps, number) : 0;

    if (job->clip && job->fps == CEL_OWN_FRAMES)
        details.frame.duration = cel_clip_frame_time(job->clip, job->fps, number + 1) - time;
    if (job->art.atlas) {
        size_t frame = cel_drawn_art_frame(&job->art, job->clip, time);
        cel_drawn_art_describe(&job->art, frame, image, &details);
        CEL_TRY(cel_drawn_art_cut(&job->art, job->packer, frame, image, job->sprites + job->count,
                                  error));
    }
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
    sequence.fps = job->fps;
    sequence.progress = options->progress;
    sequence.progress_data = options->progress_data;
    return cel_render_frames(job->renderer, job->scene, &job->render, &sequence, add_frame, job,
                             error);
}

static scene_job_t
plan_job(cel_packer_t *packer, cel_renderer_t *renderer, cel_scene_t *scene, cel_clip_t *clip,
         const cel_render_options_t *options)
{
    scene_job_t job = {.packer = packer,
                       .renderer = renderer,
                       .scene = scene,
                       .clip = clip,
                       .render = cel_render_options_defaults(),
                       .pivot = {0.5, 0.5},
                       .fps = clip && cel_clip_has_frames(clip) && !packer->options.fixed_rate
                                  ? CEL_OWN_FRAMES
                                  : packer->options.fps};

    job.count = clip ? cel_clip_frame_count(clip, job.fps) : 1;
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

static cel_status_t
render_all(scene_job_t *job, const char *name, const char *tag_prefix, cel_error_t *error)
{
    const char *file = job->scene->file;

    /* Art often lies beside its export, and a clash of their names should name both. */
    for (size_t i = 0; file && cel_scene_format(file) && i < job->count; i++) {
        job->sprites[i].file = strdup(file);
        if (!job->sprites[i].file)
            return cel_out_of_memory(error);
    }
    if (job->render.node)
        CEL_TRY(frame_node(job, error));
    CEL_TRY(cel_drawn_art_place(&job->art, job->scene, &job->render, error));
    if (tag_prefix && job->art.atlas) {
        CEL_TRY(cel_drawn_art_name_slices(&job->art, name, job->sprites + job->count, error));
        CEL_TRY(cel_atlas_list_tags(job->art.atlas, tag_prefix, &job->sprites->tags,
                                    sizeof *job->sprites, error));
    }
    CEL_TRY(job->clip ? render_clip(job, name, error) : render_still(job, name, error));
    CEL_TRY(cel_scene_guard_files(job->scene, error));
    CEL_TRY(cel_guard_merge(job->packer->context.guard, job->scene->context.guard, error));
    job->packer->has_scenes = true;
    return CEL_OK;
}

/* `tag_prefix` is NULL unless it is the whole timeline. */
static cel_status_t
add(scene_job_t *job, const char *name, const char *tag_prefix, cel_error_t *error)
{
    cel_status_t status =
        cel_drawn_art_open(&job->art, job->scene, tag_prefix && !job->render.node, error);
    uint64_t count = job->count + job->art.slices.count;

    if (status == CEL_OK)
        status = cel_packer_open_batch(job->packer, count, &job->sprites, error);
    if (status == CEL_OK)
        status =
            cel_packer_close_batch(job->packer, count, render_all(job, name, tag_prefix, error));
    cel_drawn_art_finish(&job->art);
    return status;
}

cel_status_t
cel_packer_add_scene(cel_packer_t *packer, const char *name, cel_renderer_t *renderer,
                     cel_scene_t *scene, cel_clip_t *clip, const cel_render_options_t *options,
                     cel_error_t *error)
{
    scene_job_t job = plan_job(packer, renderer, scene, clip, options);

    return add(&job, name, NULL, error);
}

cel_status_t
cel_packer_add_timeline(cel_packer_t *packer, const char *name, const char *tag_prefix,
                        cel_renderer_t *renderer, cel_scene_t *scene,
                        const cel_render_options_t *options, cel_error_t *error)
{
    scene_job_t job = plan_job(packer, renderer, scene, cel_scene_timeline(scene), options);

    if (!job.clip)
        return cel_error_in_scene(
            error, CEL_FAIL(error, CEL_ERROR_ARGUMENT, "has no frames of its own"), scene, NULL);
    job.fps = CEL_OWN_FRAMES;
    job.count = cel_clip_frame_count(job.clip, job.fps);
    if (job.count == 1) {
        CEL_TRY(cel_scene_pose(scene, job.clip, 0, error));
        job.clip = NULL;
    }
    CEL_TRY(add(&job, name, tag_prefix, error));
    return cel_scene_pose(scene, NULL, 0, error);
}
