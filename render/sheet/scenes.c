/* Rendering scenes straight into a packer, which keeps only each frame's trimmed pixels. */
#include <celtree/sequence.h>
#include <celtree/transform.h>

#include "base/context.h"
#include "base/file.h"
#include "geom/box.h"
#include "scene/scene.h"
#include "sheet/choose-art.h"
#include "sheet/drawn-art.h"
#include "sheet/names.h"
#include "sheet/packer.h"

#include <math.h>
#include <stdlib.h>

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
    const char *source, *layer; /* the layer is NULL unless they are split */
    bool *is_left_out;          /* for each frame, by its tags; or NULL */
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
    if (job->is_left_out && job->is_left_out[number])
        return CEL_OK;
    cel_status_t status = CEL_OK;
    if (job->art.atlas) {
        size_t frame = cel_drawn_art_frame(&job->art, job->clip, time);
        CEL_TRY(cel_drawn_art_cut(&job->art, job->packer, frame, image, job->sprites + job->count,
                                  error));
        status = cel_drawn_art_describe(&job->art, frame, image, &details, error);
    }
    if (status == CEL_OK && !job->art.drops_canvas)
        status = cel_packer_fill_drawn(job->packer, &job->sprites[number], image, details, error);
    cel_shared_release(details.frame.slices);
    return status;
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

    job->packer->clip_count++;
    for (uint64_t i = 0; i < job->count; i++) {
        CEL_TRY(cel_sprite_name_frame(&job->sprites[i], name, i, error));
        job->sprites[i].clip = job->packer->clip_count;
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
set_origins(scene_job_t *job, cel_error_t *error)
{
    /* Art often lies beside its export, and a clash of their names should name both. */
    const char *file =
        job->scene->file && cel_scene_format(job->scene->file) ? job->scene->file : NULL;
    bool is_tag = job->clip && job->clip != cel_scene_timeline(job->scene);

    for (size_t i = 0; i < job->count + job->art.slices.count; i++) {
        cel_sheet_sprite_t *sprite = &job->sprites[i];
        CEL_TRY(cel_sprite_set_source(job->packer, sprite, job->source, file, error));
        if (job->layer && !(sprite->origin.layer = strdup(job->layer)))
            return cel_out_of_memory(error);
        if (is_tag)
            CEL_TRY(cel_sprite_set_tag(sprite, cel_clip_name(job->clip), i, error));
        sprite->origin.needs_tag = is_tag && job->packer->source;
        sprite->origin.has_frame = job->art.atlas != NULL;
    }
    return CEL_OK;
}

/* Of the tags that hold a frame, a name template gets the one that started last. */
static cel_status_t
add_tag(scene_job_t *job, const cel_animation_t *tag, const char *prefix, cel_error_t *error)
{
    for (size_t i = 0; i < tag->frames.count; i++) {
        cel_sheet_sprite_t *sprite = &job->sprites[tag->frames.items[i]];
        if (!cel_tags_add(&sprite->tags, prefix, strlen(prefix),
                          (cel_tag_use_t){(char *)tag->name, i, tag->playback, tag->user_data}))
            return cel_out_of_memory(error);
        if (!sprite->origin.tag || i <= sprite->origin.tag_frame)
            CEL_TRY(cel_sprite_set_tag(sprite, tag->name, i, error));
    }
    return CEL_OK;
}

/* A frame stays if a tag that is taken holds it, or if it has no tag and none was asked for. */
static cel_status_t
add_tags(scene_job_t *job, const char *prefix, cel_error_t *error)
{
    const char *const *asked = job->packer->options.tags;
    const cel_animation_t *tag;
    bool takes;

    for (size_t i = 0; (tag = cel_atlas_animation_at(job->art.atlas, i)); i++) {
        CEL_TRY(cel_packer_takes_tag(job->packer, tag->name, &takes, error));
        if (takes)
            CEL_TRY(add_tag(job, tag, prefix, error));
        for (size_t j = 0; j < tag->frames.count; j++)
            job->is_left_out[tag->frames.items[j]] = true;
    }
    for (size_t i = 0; i < job->count; i++)
        job->is_left_out[i] =
            job->sprites[i].tags.count == 0 && (job->is_left_out[i] || (asked && *asked));
    for (size_t i = 0; i < job->art.slices.count; i++) {
        const cel_provenance_t *canvas = &job->sprites[job->art.slices.items[i]->page].origin;
        if (canvas->tag)
            CEL_TRY(cel_sprite_set_tag(&job->sprites[job->count + i], canvas->tag,
                                       canvas->tag_frame, error));
    }
    return CEL_OK;
}

static cel_status_t
render_all(scene_job_t *job, const char *name, const char *tag_prefix, cel_error_t *error)
{
    CEL_TRY(set_origins(job, error));
    if (job->render.node)
        CEL_TRY(frame_node(job, error));
    CEL_TRY(cel_drawn_art_place(&job->art, job->scene, &job->render, error));
    if (tag_prefix && job->art.atlas) {
        job->is_left_out = calloc(job->count, sizeof(bool));
        if (!job->is_left_out)
            return cel_out_of_memory(error);
        CEL_TRY(cel_drawn_art_name_slices(&job->art, name, job->sprites + job->count, error));
        CEL_TRY(add_tags(job, tag_prefix, error));
    }
    CEL_TRY(job->clip ? render_clip(job, name, error) : render_still(job, name, error));
    CEL_TRY(cel_scene_guard_files(job->scene, error));
    CEL_TRY(cel_guard_merge(job->packer->context.guard, job->scene->context.guard, error));
    job->packer->has_scenes = true;
    return CEL_OK;
}

static cel_status_t
add_batch(scene_job_t *job, const char *name, const char *tag_prefix, cel_error_t *error)
{
    uint64_t count = job->count + job->art.slices.count;

    CEL_TRY(cel_packer_open_batch(job->packer, count, &job->sprites, error));
    cel_status_t status = render_all(job, name, tag_prefix, error);
    free(job->is_left_out);
    job->is_left_out = NULL;
    return cel_packer_close_batch(job->packer, count, status);
}

/* Its frames are NAME/LAYER_0000.png onwards, and its tags LAYER/TAG. */
static cel_status_t
add_layer(scene_job_t *job, const char *name, const char *tag_prefix, cel_error_t *error)
{
    cel_buffer_t frames = {0}, tags = {0};

    cel_buffer_printf(&frames, "%s/%s", name, job->layer);
    if (tag_prefix)
        cel_buffer_printf(&tags, "%s%s/", tag_prefix, job->layer);
    cel_status_t status = frames.failed || tags.failed
                              ? cel_out_of_memory(error)
                              : add_batch(job, frames.data, tags.data, error);
    cel_buffer_finish(&frames);
    cel_buffer_finish(&tags);
    return status;
}

static cel_status_t
add_layers(scene_job_t *job, const cel_art_layers_t *layers, const char *name,
           const char *tag_prefix, cel_error_t *error)
{
    for (size_t i = 0; i < layers->count; i++) {
        const cel_art_layer_t *layer = &layers->items[i];
        if (layer->is_group || !layer->is_shown)
            continue;
        if (!job->packer->options.split_layers) {
            CEL_TRY(cel_art_layers_show(layers, NULL, error));
            return add_batch(job, name, tag_prefix, error);
        }
        job->layer = layer->path;
        CEL_TRY(cel_art_layers_show(layers, layer, error));
        CEL_TRY(add_layer(job, name, tag_prefix, error));
    }
    return layers->count == 0 ? add_batch(job, name, tag_prefix, error) : CEL_OK;
}

static void
keep_first(cel_sprites_t *sprites, size_t count)
{
    if (sprites->count > count)
        cel_sprites_finish(sprites->items + count, sprites->count - count);
    sprites->count = count;
}

/* `tag_prefix` is NULL unless it is the whole timeline. */
static cel_status_t
add(scene_job_t *job, const char *name, const char *tag_prefix, cel_error_t *error)
{
    cel_packer_t *packer = job->packer;
    size_t sprites = packer->sprites.count, maps = packer->maps.count;
    cel_art_layers_t layers = {0};
    cel_status_t status =
        cel_drawn_art_open(&job->art, packer, job->scene, tag_prefix && !job->render.node, error);
    bool takes = true;

    job->source = packer->source ? packer->source : name;
    if (status == CEL_OK && job->art.atlas && job->clip && !tag_prefix)
        status = cel_packer_takes_tag(packer, cel_clip_name(job->clip), &takes, error);
    if (status == CEL_OK && job->art.atlas)
        status = cel_art_layers_list(packer, job->scene->root, &layers, error);
    if (status == CEL_OK && takes)
        status = add_layers(job, &layers, name, tag_prefix, error);
    if (status != CEL_OK) {
        keep_first(&packer->sprites, sprites);
        keep_first(&packer->maps, maps);
    }
    cel_art_layers_finish(&layers);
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
