/*
 * Each worker poses the scene and takes a snapshot under one lock, then draws and encodes on a
 * screen of its own, which redraws only what changed since that worker's last frame.
 */
#include "tree/sequence.h"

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
    const char *path;
    void *state;       /* the encoder's */
    bool is_surveying; /* in the pass before the one that writes */
    cel_image_t *last; /* the frame that was compared last */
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
    uint64_t compared, done;
    bool failed;
} run_t;

static cel_status_t
plan_frames(cel_sequence_t *sequence, const cel_scene_t *scene, cel_error_t *error)
{
    if (!sequence->clip ||
        !(sequence->fps == CEL_OWN_FRAMES ? cel_clip_has_frames(sequence->clip)
                                          : sequence->fps > 0 && isfinite(sequence->fps)))
        return CEL_FAIL(
            error, CEL_ERROR_ARGUMENT,
            "expected a clip, and a frame rate above 0 unless it has frames of its own");
    uint64_t total = cel_clip_frame_count(sequence->clip, sequence->fps);
    sequence->step = sequence->step ? sequence->step : 1;
    uint64_t available =
        sequence->first < total ? (total - 1 - sequence->first) / sequence->step + 1 : 0;
    if (available == 0 || sequence->count > available)
        return CEL_FAIL(
            error, CEL_ERROR_ARGUMENT, "animation \"%s\" has only frames 0..%" PRIu64 "%s",
            cel_clip_name(sequence->clip), total - 1, sequence->fps > 0 ? " at this rate" : "");
    sequence->count = sequence->count ? sequence->count : available;
    return cel_check_frames(&scene->context, sequence->count, error);
}

static double
frame_time(const run_t *run, uint64_t number)
{
    return cel_clip_frame_time(run->sequence.clip, run->sequence.fps, number);
}

static cel_status_t
pose_frame(const run_t *run, uint64_t number, cel_error_t *error)
{
    return cel_scene_pose(run->scene, run->sequence.clip, frame_time(run, number), error);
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

/* Waits until `count` frames have passed this step. False if they never will, as one has failed. */
static bool
await_turn(run_t *run, const uint64_t *passed, uint64_t count)
{
    pthread_mutex_lock(&run->lock);
    while (*passed != count && !run->failed)
        pthread_cond_wait(&run->advanced, &run->lock);
    bool is_turn = !run->failed;
    pthread_mutex_unlock(&run->lock);
    return is_turn;
}

static void
pass_step(run_t *run, uint64_t *passed, cel_status_t status)
{
    bool is_progress = passed == &run->done && !(run->animation && run->animation->is_surveying);

    pthread_mutex_lock(&run->lock);
    run->failed |= status != CEL_OK;
    ++*passed;
    if (is_progress && run->sequence.progress && !run->failed)
        run->sequence.progress(run->sequence.progress_data, run->done, run->sequence.count);
    pthread_cond_broadcast(&run->advanced);
    pthread_mutex_unlock(&run->lock);
}

/* From the first frame's start to that of the one at `place` among those asked for. */
static double
elapsed(const run_t *run, uint64_t place)
{
    const cel_sequence_t *sequence = &run->sequence;

    return frame_time(run, sequence->first + place * sequence->step) -
           frame_time(run, sequence->first);
}

static cel_animation_frame_t
describe_frame(const run_t *run, size_t index, const cel_image_t *image)
{
    const animation_t *animation = run->animation;
    uint64_t place = index * animation->stride,
             next = index + 1 < run->sequence.count ? place + animation->stride : animation->asked;

    return (cel_animation_frame_t){
        .image = image,
        .index = (uint32_t)index,
        .count = (uint32_t)run->sequence.count,
        .start = elapsed(run, place),
        .duration = cel_max(elapsed(run, next) - elapsed(run, place),
                            cel_encoder_of(&animation->options)->shortest_frame),
        .loops = cel_clip_loops(run->sequence.clip),
    };
}

static cel_status_t
join_frame(animation_t *animation, const cel_animation_frame_t *frame, const cel_buffer_t *bytes,
           cel_error_t *error)
{
    const cel_encoder_t *encoder = cel_encoder_of(&animation->options);
    cel_writer_t *writer = &animation->writer;

    if (animation->is_surveying) {
        encoder->survey_frame(animation->state, frame);
        return CEL_OK;
    }
    if (bytes->size > 0)
        cel_buffer_add(&writer->bytes, bytes->data, bytes->size);
    if (bytes->failed || writer->bytes.failed)
        return cel_out_of_memory(error);
    return encoder->join_frame ? encoder->join_frame(animation->state, writer, frame, error)
                               : cel_writer_flush(writer, error);
}

/* Frames are compared in turn, encoded side by side, and joined in turn. */
static cel_status_t
animate_frame(run_t *run, size_t index, const cel_image_t *image, cel_error_t *error)
{
    animation_t *animation = run->animation;
    const cel_encoder_t *encoder = cel_encoder_of(&animation->options);
    cel_animation_frame_t frame = describe_frame(run, index, image);
    cel_buffer_t bytes = {0};

    if (!await_turn(run, &run->compared, index))
        return CEL_OK;
    cel_status_t status = cel_change_find(&animation->last, image, &frame.change, error);
    pass_step(run, &run->compared, status);
    if (status == CEL_OK && encoder->write_frame && !animation->is_surveying)
        status = encoder->write_frame(&bytes, &frame, &animation->options, error);
    if (status == CEL_OK && await_turn(run, &run->done, index))
        status = join_frame(animation, &frame, &bytes, error);
    cel_buffer_finish(&bytes);
    cel_image_destroy(frame.change.before);
    return status;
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

    pthread_mutex_lock(&run->scene_lock);
    cel_status_t status = pose_frame(run, number, error);
    if (status == CEL_OK)
        status = cel_screen_snapshot(screen, run->renderer, run->scene, &run->options, error);
    pthread_mutex_unlock(&run->scene_lock);
    if (status == CEL_OK)
        status = cel_error_in_scene(error, cel_screen_draw(screen, error), run->scene, NULL);
    if (status == CEL_OK)
        status = run->animation ? animate_frame(run, index, screen->image, error)
                                : run->sink(run->sink_data, number, screen->image, error);
    pass_step(run, &run->done, status);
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

/* Sets the encoder up, which may take a pass over all the frames. */
static cel_status_t
prepare_encoder(run_t *run, int workers, cel_error_t *error)
{
    animation_t *animation = run->animation;
    const cel_encoder_t *encoder = cel_encoder_of(&animation->options);

    if (encoder->create_state) {
        animation->state = encoder->create_state(run->screens->width, run->screens->height);
        if (!animation->state)
            return cel_out_of_memory(error);
    }
    if (!encoder->survey_frame)
        return CEL_OK;
    animation->is_surveying = true;
    CEL_TRY(cel_parallel_for(run->sequence.count, workers, render_frame, run, error));
    encoder->end_survey(animation->state, &run->scene->context, animation->path);
    animation->is_surveying = false;
    cel_image_destroy(animation->last);
    animation->last = NULL;
    run->compared = run->done = 0;
    return CEL_OK;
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
    cel_status_t status = run->animation ? prepare_encoder(run, workers, error) : CEL_OK;
    if (status == CEL_OK)
        status = cel_parallel_for(run->sequence.count, workers, render_frame, run, error);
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
limit_frame_rate(run_t *run)
{
    animation_t *animation = run->animation;
    double shortest = cel_encoder_of(&animation->options)->shortest_frame,
           fps = run->sequence.fps / (double)run->sequence.step;

    animation->asked = run->sequence.count;
    animation->stride =
        (uint64_t)cel_clamp(ceil(shortest * fps - 1e-9), 1, (double)animation->asked);
    run->sequence.count /= animation->stride;
    if (animation->stride > 1)
        cel_warn(&run->scene->context, "frames-dropped", animation->path,
                 "browsers play %s at up to %.0f fps, so it has 1 frame in %" PRIu64
                 " of those at %g fps",
                 animation->options.format->name, floor(1 / shortest), animation->stride, fps);
}

/* None of a clip's own frames is left out. */
static void
warn_of_short_frames(const run_t *run)
{
    const animation_t *animation = run->animation;
    double shortest = cel_encoder_of(&animation->options)->shortest_frame;
    uint64_t count = 0;

    for (uint64_t place = 0; place < animation->asked; place++)
        count += elapsed(run, place + 1) - elapsed(run, place) < shortest - 1e-9;
    if (count > 0)
        cel_warn(&run->scene->context, "frames-lengthened", animation->path,
                 "browsers play no %s frame shorter than %.0f ms, so %" PRIu64
                 " of its frames last that long instead",
                 animation->options.format->name, 1000 * shortest, count);
}

/* Leaves in the animation's writer the bytes that it has not flushed. */
static cel_status_t
animate(run_t *run, animation_t *animation, cel_error_t *error)
{
    run->animation = animation;
    limit_frame_rate(run);
    if (run->sequence.fps == CEL_OWN_FRAMES)
        warn_of_short_frames(run);
    cel_status_t status = perform(run, error);
    cel_shared_release(animation->state);
    cel_image_destroy(animation->last);
    return status;
}

cel_status_t
cel_encode_animation(cel_renderer_t *renderer, cel_scene_t *scene,
                     const cel_render_options_t *options, const cel_sequence_t *sequence,
                     const cel_encode_options_t *encoding, cel_bytes_t *bytes, cel_error_t *error)
{
    animation_t animation = {.options = *encoding, .path = "the animation"};
    run_t run;

    CEL_TRY(init_run(&run, renderer, scene, options, sequence, error));
    cel_status_t status = animate(&run, &animation, error);
    if (status == CEL_OK)
        status = cel_buffer_take(&animation.writer.bytes, bytes, error);
    cel_buffer_finish(&animation.writer.bytes);
    return status;
}

cel_status_t
cel_render_animation(cel_renderer_t *renderer, cel_scene_t *scene,
                     const cel_render_options_t *options, const cel_sequence_t *sequence,
                     const cel_encode_options_t *encoding, const char *path, cel_error_t *error)
{
    cel_output_t output;
    animation_t animation = {.writer.output = &output, .path = path};
    run_t run;

    CEL_TRY(cel_encoder_choose(encoding, path, &animation.options, error));
    if (!animation.options.format->is_animated)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: an animation cannot be written as %s", path,
                        animation.options.format->name);
    CEL_TRY(cel_scene_guard_files(scene, error));
    CEL_TRY(init_run(&run, renderer, scene, options, sequence, error));
    CEL_TRY(cel_output_open(&output, scene->context.guard, path, error));
    cel_status_t status = animate(&run, &animation, error);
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
