/*
 * Each worker poses the scene and takes a snapshot under one lock, then draws and encodes on a
 * screen of its own, which redraws only what changed since that worker's last frame.
 */
#include <celtree/sequence.h>

#include "base/file.h"
#include "base/parallel.h"
#include "image/apng.h"
#include "scene/iterator.h"
#include "tree/renderer.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct run {
    cel_renderer_t *renderer;
    cel_scene_t *scene;
    cel_render_options_t options;
    cel_sequence_t sequence;
    cel_frame_sink_t sink;
    void *sink_data;
    cel_apng_t apng;
    cel_output_t *output; /* the animated PNG's, or NULL for the sink */
    cel_screen_t *screens;

    pthread_mutex_t scene_lock, lock;
    pthread_cond_t advanced;
    uint64_t done;
    bool failed;
} run_t;

static cel_status_t
plan_frames(cel_sequence_t *sequence, const cel_scene_t *scene, cel_error_t *error)
{
    if (!sequence->clip || !(sequence->fps > 0 && isfinite(sequence->fps)))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a clip, and a frame rate above 0");
    uint64_t total = cel_clip_frame_count(sequence->clip, sequence->fps);
    sequence->step = sequence->step ? sequence->step : 1;
    uint64_t available =
        sequence->first < total ? (total - 1 - sequence->first) / sequence->step + 1 : 0;
    if (available == 0 || sequence->count > available)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "animation \"%s\" has only frames 0..%" PRIu64 " at %g fps",
                        cel_clip_name(sequence->clip), total - 1, sequence->fps);
    sequence->count = sequence->count ? sequence->count : available;
    return cel_check_frames(&scene->context, sequence->count, error);
}

static cel_status_t
pose_frame(const run_t *run, uint64_t number, cel_error_t *error)
{
    return cel_scene_pose(run->scene, run->sequence.clip, (double)number / run->sequence.fps,
                          error);
}

/* Over every frame of the clip, so that shards agree on it. */
static cel_status_t
crop_to_ink(run_t *run, cel_error_t *error)
{
    uint64_t total = cel_clip_frame_count(run->sequence.clip, run->sequence.fps);
    cel_rect_t all = {0}, ink;

    CEL_TRY(cel_error_in_scene(error, cel_check_frames(&run->scene->context, total, error),
                               run->scene, NULL));
    for (uint64_t number = 0; number < total; number++) {
        CEL_TRY(pose_frame(run, number, error));
        CEL_TRY(cel_render_ink(run->renderer, run->scene, &run->options, &ink, error));
        all = cel_rect_union(all, ink);
    }
    run->options.region = all;
    return cel_rect_is_empty(all) ? cel_report_no_ink(run->scene, run->options.node, error)
                                  : CEL_OK;
}

/* Counts a frame as done. An animated PNG's frames wait for their turn to be written. */
static cel_status_t
commit(run_t *run, size_t index, const cel_buffer_t *bytes, cel_status_t status, cel_error_t *error)
{
    pthread_mutex_lock(&run->lock);
    while (status == CEL_OK && run->output && run->done != index && !run->failed)
        pthread_cond_wait(&run->advanced, &run->lock);
    if (status == CEL_OK && run->output && !run->failed)
        status = cel_output_write(run->output, bytes->data, bytes->size, error);
    run->failed |= status != CEL_OK;
    run->done++;
    if (run->sequence.progress && !run->failed)
        run->sequence.progress(run->sequence.progress_data, run->done, run->sequence.count);
    pthread_cond_broadcast(&run->advanced);
    pthread_mutex_unlock(&run->lock);
    return status;
}

static cel_status_t
encode_frame(const run_t *run, size_t index, const cel_image_t *image, cel_buffer_t *bytes,
             cel_error_t *error)
{
    if (index == 0)
        cel_apng_add_header(bytes, &run->apng);
    CEL_TRY(cel_apng_add_frame(bytes, &run->apng, (uint32_t)index, image, error));
    if (index + 1 == run->sequence.count)
        cel_apng_add_end(bytes);
    return bytes->failed ? cel_out_of_memory(error) : CEL_OK;
}

static cel_status_t
render_frame(void *data, size_t index, int worker, cel_error_t *error)
{
    run_t *run = data;
    cel_screen_t *screen = &run->screens[worker];
    uint64_t number = run->sequence.first + index * run->sequence.step;
    cel_buffer_t bytes = {0};

    pthread_mutex_lock(&run->scene_lock);
    cel_status_t status = pose_frame(run, number, error);
    if (status == CEL_OK)
        status = cel_screen_shoot(screen, run->renderer, run->scene, &run->options, error);
    pthread_mutex_unlock(&run->scene_lock);
    if (status == CEL_OK)
        status = cel_error_in_scene(error, cel_screen_draw(screen, error), run->scene, NULL);
    if (status == CEL_OK)
        status = run->output ? encode_frame(run, index, screen->image, &bytes, error)
                             : run->sink(run->sink_data, number, screen->image, error);
    status = commit(run, index, &bytes, status, error);
    cel_buffer_finish(&bytes);
    return status;
}

static int
count_workers(const run_t *run, const cel_screen_t *screen)
{
    double fitting =
        (double)run->scene->context.max_memory / (8.0 * screen->width * screen->height);

    /* A callback reads its node while it draws, so the scene must keep its pose. */
    CEL_FOR_EACH_WALKED (it, run->scene->root, CEL_ORDER_WITH_MASKS)
        if (it.node->kind == CEL_KIND_CALLBACK)
            return 1;
    return (int)cel_clamp(cel_min(fitting, (double)run->sequence.count), 1,
                          cel_job_count(run->options.jobs));
}

static cel_status_t
render_all(run_t *run, cel_error_t *error)
{
    cel_screen_t screen;

    if (run->options.node && cel_rect_is_empty(run->options.region))
        CEL_TRY(crop_to_ink(run, error));
    CEL_TRY(cel_screen_init(&screen, run->scene, &run->options, error));
    int workers = count_workers(run, &screen);
    screen.jobs = cel_job_count(run->options.jobs) / workers;
    run->apng.width = screen.width;
    run->apng.height = screen.height;
    run->screens = calloc((size_t)workers, sizeof screen);
    if (!run->screens)
        return cel_out_of_memory(error);
    for (int i = 0; i < workers; i++)
        run->screens[i] = screen;
    cel_status_t status = cel_parallel_for(run->sequence.count, workers, render_frame, run, error);
    for (int i = 0; i < workers; i++)
        cel_screen_finish(&run->screens[i]);
    free(run->screens);
    return status;
}

static cel_status_t
init_run(run_t *run, cel_renderer_t *renderer, cel_scene_t *scene,
         const cel_render_options_t *options, const cel_sequence_t *sequence, cel_error_t *error)
{
    *run = (run_t){.renderer = renderer,
                   .scene = scene,
                   .options = cel_render_options_resolve(options),
                   .sequence = cel_sequence_defaults(),
                   .scene_lock = PTHREAD_MUTEX_INITIALIZER,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .advanced = PTHREAD_COND_INITIALIZER};
    cel_options_read(&run->sequence, sizeof run->sequence, sequence);
    return cel_error_in_scene(error, plan_frames(&run->sequence, scene, error), scene, NULL);
}

static cel_status_t
perform(run_t *run, cel_error_t *error)
{
    cel_status_t status = render_all(run, error);
    cel_status_t rested = cel_scene_pose(run->scene, NULL, 0, status == CEL_OK ? error : NULL);

    pthread_mutex_destroy(&run->scene_lock);
    pthread_mutex_destroy(&run->lock);
    pthread_cond_destroy(&run->advanced);
    return status == CEL_OK ? rested : status;
}

cel_status_t
cel_render_frames(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
                  const cel_sequence_t *sequence, cel_frame_sink_t sink, void *data,
                  cel_error_t *error)
{
    run_t run;

    CEL_TRY(init_run(&run, renderer, scene, options, sequence, error));
    run.sink = sink;
    run.sink_data = data;
    return perform(&run, error);
}

cel_status_t
cel_render_apng(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
                const cel_sequence_t *sequence, cel_compression_t compression, const char *path,
                cel_error_t *error)
{
    cel_output_t output;
    run_t run;

    CEL_TRY(init_run(&run, renderer, scene, options, sequence, error));
    run.apng = (cel_apng_t){.frame_count = (uint32_t)run.sequence.count,
                            .fps = run.sequence.fps / (double)run.sequence.step,
                            .loops = cel_clip_loops(run.sequence.clip),
                            .compression = compression};
    CEL_TRY(cel_output_open(&output, path, error));
    run.output = &output;
    return cel_output_close(&output, perform(&run, error), error);
}
