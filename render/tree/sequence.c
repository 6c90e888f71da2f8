/*
 * Each worker poses the scene and takes a snapshot under one lock, then draws and encodes on a
 * screen of its own, which redraws only what changed since that worker's last frame.
 */
#include <celtree/sequence.h>

#include "base/context.h"
#include "base/parallel.h"
#include "image/encoder.h"
#include "scene/iterator.h"
#include "tree/renderer.h"

#include <inttypes.h>
#include <stdlib.h>

/* One file for all the frames. */
typedef struct animation {
    cel_encode_options_t options;
    cel_writer_t writer;
    uint64_t asked;  /* frames, before any is left out */
    uint64_t stride; /* how many of those each written frame stands for */
} animation_t;

typedef struct run {
    cel_renderer_t *renderer;
    cel_scene_t *scene;
    cel_render_options_t options;
    cel_sequence_t sequence;
    cel_frame_sink_t sink;
    void *sink_data;
    animation_t *animation; /* NULL for the sink */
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

static cel_status_t
append_frame(animation_t *animation, const cel_buffer_t *bytes, bool is_last, cel_error_t *error)
{
    const cel_encoder_t *encoder = cel_encoder_of(&animation->options);
    cel_writer_t *writer = &animation->writer;

    if (!encoder->finish_animation)
        return cel_output_write(writer->output, bytes->data, bytes->size, error);
    cel_buffer_add(&writer->bytes, bytes->data, bytes->size);
    if (writer->bytes.failed)
        return cel_out_of_memory(error);
    if (!is_last)
        return CEL_OK;
    CEL_TRY(encoder->finish_animation(&writer->bytes, error));
    return cel_writer_flush(writer, error);
}

/* Counts a frame as done. An animation's frames wait for their turn to be written. */
static cel_status_t
commit(run_t *run, size_t index, const cel_buffer_t *bytes, cel_status_t status, cel_error_t *error)
{
    pthread_mutex_lock(&run->lock);
    while (status == CEL_OK && run->animation && run->done != index && !run->failed)
        pthread_cond_wait(&run->advanced, &run->lock);
    if (status == CEL_OK && run->animation && !run->failed)
        status = append_frame(run->animation, bytes, index + 1 == run->sequence.count, error);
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
    const animation_t *animation = run->animation;
    const cel_encoder_t *encoder = cel_encoder_of(&animation->options);
    double period = (double)run->sequence.step / run->sequence.fps;
    uint64_t before = index * animation->stride,
             own = index + 1 < run->sequence.count ? animation->stride : animation->asked - before;
    const cel_animation_frame_t frame = {
        .image = image,
        .index = (uint32_t)index,
        .count = (uint32_t)run->sequence.count,
        .start = (double)before * period,
        .duration = cel_max((double)own * period, encoder->shortest_frame),
        .loops = cel_clip_loops(run->sequence.clip),
    };

    CEL_TRY(encoder->write_frame(bytes, &frame, &animation->options, error));
    return bytes->failed ? cel_out_of_memory(error) : CEL_OK;
}

/* An animation that plays once stays on its last frame, so that one is never left out. */
static uint64_t
frame_number(const run_t *run, size_t index)
{
    uint64_t place = run->animation ? index * run->animation->stride : index;

    if (run->animation && index + 1 == run->sequence.count && !cel_clip_loops(run->sequence.clip))
        place = run->animation->asked - 1;
    return run->sequence.first + place * run->sequence.step;
}

static cel_status_t
render_frame(void *data, size_t index, int worker, cel_error_t *error)
{
    run_t *run = data;
    cel_screen_t *screen = &run->screens[worker];
    uint64_t number = frame_number(run, index);
    cel_buffer_t bytes = {0};

    pthread_mutex_lock(&run->scene_lock);
    cel_status_t status = pose_frame(run, number, error);
    if (status == CEL_OK)
        status = cel_screen_snapshot(screen, run->renderer, run->scene, &run->options, error);
    pthread_mutex_unlock(&run->scene_lock);
    if (status == CEL_OK)
        status = cel_error_in_scene(error, cel_screen_draw(screen, error), run->scene, NULL);
    if (status == CEL_OK)
        status = run->animation ? encode_frame(run, index, screen->image, &bytes, error)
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

/* Keeps the clip's speed and length, with frames that are long enough for browsers. */
static void
limit_frame_rate(run_t *run, const char *path)
{
    animation_t *animation = run->animation;
    double shortest = cel_encoder_of(&animation->options)->shortest_frame,
           fps = run->sequence.fps / (double)run->sequence.step;

    animation->asked = run->sequence.count;
    animation->stride =
        (uint64_t)cel_clamp(ceil(shortest * fps - 1e-9), 1, (double)animation->asked);
    run->sequence.count /= animation->stride;
    if (animation->stride > 1)
        cel_warn(&run->scene->context, "frames-dropped", path,
                 "browsers play %s at up to %.0f fps, so it has 1 frame in %" PRIu64
                 " of those at %g fps",
                 animation->options.format->name, floor(1 / shortest), animation->stride, fps);
}

cel_status_t
cel_render_animation(cel_renderer_t *renderer, cel_scene_t *scene,
                     const cel_render_options_t *options, const cel_sequence_t *sequence,
                     const cel_encode_options_t *encoding, const char *path, cel_error_t *error)
{
    cel_output_t output;
    animation_t animation = {.writer.output = &output};
    run_t run;

    CEL_TRY(cel_encoder_choose(encoding, path, &animation.options, error));
    if (!animation.options.format->is_animated)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: an animation cannot be written as %s", path,
                        animation.options.format->name);
    CEL_TRY(init_run(&run, renderer, scene, options, sequence, error));
    run.animation = &animation;
    limit_frame_rate(&run, path);
    CEL_TRY(cel_output_open(&output, path, error));
    cel_status_t status = perform(&run, error);
    cel_buffer_finish(&animation.writer.bytes);
    return cel_output_close(&output, status, error);
}

cel_status_t
cel_render_apng(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
                const cel_sequence_t *sequence, cel_compression_t compression, const char *path,
                cel_error_t *error)
{
    cel_encode_options_t encoding = cel_encode_options_defaults();

    encoding.compression = compression;
    encoding.format = &cel_apng_encoder.format;
    return cel_render_animation(renderer, scene, options, sequence, &encoding, path, error);
}
