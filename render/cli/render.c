#include "destination.h"
#include "files.h"
#include "scene-input.h"
#include "verbs.h"
#include "watch.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct range {
    bool given;
    uint64_t first, last;
} range_t;

typedef struct batch {
    cli_scene_options_t scene;
    const char *output, *node;
    double fps; /* CEL_OWN_FRAMES without --fps */
    bool has_time, watches;
    range_t frames;
    cel_compression_t compression;
    int quality;
    cli_shard_t shard;
    cli_words_t scenes;
    cli_destination_t destination;
    cel_renderer_t *renderer;

    pthread_mutex_t lock;
    size_t done;
    int code;
} batch_t;

typedef struct job {
    const batch_t *batch;
    const char *file;
    cli_scene_t open;
    cel_encode_options_t encoding;
} job_t;

/* The signal that asked a batch to stop, or 0. */
static atomic_int interruption;

static const char *
parse_range(const char *text, void *range)
{
    double ends[2];

    if (cli_scan_numbers(text, "", ends, 1))
        ends[1] = ends[0];
    else if (!cli_scan_numbers(text, "..", ends, 2))
        return "A..B, such as 0..9";
    if (!cli_is_whole(ends[0], 0, 1e15) || !cli_is_whole(ends[1], ends[0], 1e15))
        return "whole numbers A..B, with A from 0 to B";
    *(range_t *)range = (range_t){true, (uint64_t)ends[0], (uint64_t)ends[1]};
    return NULL;
}

static const char *
any_extension(size_t index)
{
    const cel_image_format_t *format = cel_image_format_at(index);

    return format ? cel_image_format_extension(format) : NULL;
}

static const char *
lossy_extension(size_t index)
{
    const cel_image_format_t *format = cel_image_format_at(index);

    return !format || format->has_quality ? any_extension(index) : "";
}

static cel_status_t
save_frame(void *data, uint64_t number, const cel_image_t *image, cel_error_t *error)
{
    const job_t *job = data;
    char *path = cli_destination_path(&job->batch->destination, job->file, number);
    cel_status_t status = cel_image_save(image, path, &job->encoding, error);

    if (status == CEL_OK && interruption) {
        status = CEL_ERROR_CANCELLED;
        *error = (cel_error_t){status, "interrupted"};
    }
    free(path);
    return status;
}

static int
render_still(job_t *job)
{
    char *path = cli_destination_path(&job->batch->destination, job->file, 0);
    cel_bytes_t bytes = {0};
    cel_error_t error;
    int code = cli_check(cel_render_encode(job->batch->renderer, job->open.scene, &job->open.render,
                                           &job->encoding, &bytes, &error),
                         &error);

    if (code == CLI_OK)
        code = cli_scene_check(&job->open);
    if (code == CLI_OK)
        code = cli_write(path, bytes.data, bytes.size);
    free(bytes.data);
    free(path);
    return code;
}

/* Warnings come with drawing, so under --strict every frame is measured before any is written. */
static int
check_frames(job_t *job, const cel_sequence_t *sequence)
{
    cel_error_t error;
    cel_rect_t ink;

    for (uint64_t i = 0; job->batch->scene.strict && i < sequence->count && job->open.warnings == 0;
         i++) {
        double time = cel_clip_frame_time(sequence->clip, sequence->fps,
                                          sequence->first + i * sequence->step);
        if (cel_scene_pose(job->open.scene, sequence->clip, time, &error) != CEL_OK ||
            cel_render_ink(job->batch->renderer, job->open.scene, &job->open.render, &ink,
                           &error) != CEL_OK)
            return cli_fail("%s", error.message);
    }
    return cli_scene_check(&job->open);
}

static int
render_sequence(job_t *job)
{
    const uint64_t max_frames = cel_context_resolve(NULL).max_frames;
    const batch_t *batch = job->batch;
    const cli_shard_t shard = batch->destination.numbered ? batch->shard : (cli_shard_t){0};
    cel_sequence_t sequence = cel_sequence_defaults();
    uint64_t total = cel_clip_frame_count(job->open.clip, batch->fps);
    range_t frames = batch->frames.given ? batch->frames : (range_t){true, 0, total - 1};
    cel_error_t error;

    sequence.clip = job->open.clip;
    sequence.fps = batch->fps;
    sequence.step = shard.count ? (uint64_t)shard.count : 1;
    sequence.first = frames.first + (shard.count ? (uint64_t)shard.index - 1 : 0);
    if (sequence.first > frames.last)
        return CLI_OK;
    sequence.count = (frames.last - sequence.first) / sequence.step + 1;
    if (sequence.count > max_frames / batch->scenes.count)
        return cli_fail("%s: past the limit of %llu frames in one command", job->open.path,
                        (unsigned long long)max_frames);
    sequence.progress = cli_progress;
    sequence.progress_data = (void *)job->open.path;
    job->encoding.jobs = 1;
    if (check_frames(job, &sequence) != CLI_OK)
        return CLI_BAD_INPUT;
    if (batch->destination.kind == CLI_TO_ANIMATION || batch->destination.kind == CLI_TO_STILL)
        return cli_check(cel_render_animation(batch->renderer, job->open.scene, &job->open.render,
                                              &sequence, &job->encoding, batch->output, &error),
                         &error);
    if (cel_render_frames(batch->renderer, job->open.scene, &job->open.render, &sequence,
                          save_frame, job, &error) != CEL_OK)
        return cli_fail("%s", error.message);
    cli_destination_warn_of_stale(&batch->destination, job->file, total);
    return CLI_OK;
}

/* A GIF or a WebP is animated if there is anything to play, unless one moment is asked for. */
static bool
plays_unasked(const job_t *job)
{
    const batch_t *batch = job->batch;
    const cel_image_format_t *format = batch->destination.format;
    const cel_clip_t *clip = job->open.clip;

    return format && format->is_animated && !batch->has_time && !batch->frames.given && clip &&
           (!cel_clip_has_frames(clip) || cel_clip_frame_count(clip, CEL_OWN_FRAMES) > 1);
}

static int
check_clip(const job_t *job)
{
    const batch_t *batch = job->batch;
    const cel_clip_t *clip = job->open.clip;
    const char *path = job->open.path;

    if (!clip && batch->fps > 0)
        return cli_fail("%s: --fps needs --animation NAME", path);
    if (batch->fps == CEL_OWN_FRAMES && !(clip && cel_clip_has_frames(clip)))
        return cli_fail("%s: has no frames of its own, so %s needs --fps%s", path,
                        batch->frames.given ? "--frames" : batch->output,
                        !clip ? " and --animation NAME"
                        : batch->destination.numbered || batch->frames.given
                            ? ""
                            : ", or --time for a still");
    uint64_t total = cel_clip_frame_count(clip, batch->fps);
    if (batch->frames.given && batch->frames.last >= total)
        return cli_fail("%s: --frames: the animation has only frames 0..%llu", path,
                        (unsigned long long)total - 1);
    return CLI_OK;
}

static int
render_open_scene(job_t *job)
{
    const batch_t *batch = job->batch;
    cel_error_t error;

    if (!job->open.clip)
        job->open.clip = cel_scene_timeline(job->open.scene);
    bool is_sequence = batch->destination.numbered || plays_unasked(job);
    if (!is_sequence && !batch->frames.given)
        return render_still(job);
    if (check_clip(job) != CLI_OK)
        return CLI_BAD_INPUT;
    if (is_sequence)
        return render_sequence(job);
    double time = cel_clip_frame_time(job->open.clip, batch->fps, batch->frames.first);
    if (cel_scene_pose(job->open.scene, job->open.clip, time, &error) != CEL_OK)
        return cli_fail("%s", error.message);
    return render_still(job);
}

/* A scene that is not drawn must not lose its art to the others' pictures. */
static void
guard_art(const batch_t *batch, const char *file)
{
    cel_context_t context = cel_context_defaults();

    context.root = batch->scene.root;
    context.guard = cli_guard();
    if (!cli_is_stream(file))
        cli_need_ok(cel_guard_mentioned_files(&context, file, NULL));
}

static int
render_scene(const batch_t *batch, const char *file, int jobs)
{
    job_t job = {.batch = batch, .file = file, .encoding = cel_encode_options_defaults()};
    cel_error_t error;
    int code = cli_scene_open(&job.open, &batch->scene, file);

    job.open.render.jobs = job.encoding.jobs = jobs;
    job.encoding.compression = batch->compression;
    job.encoding.quality = batch->quality;
    job.encoding.format = batch->destination.format;
    job.encoding.guard = cli_guard();
    if (code == CLI_OK)
        cli_need_ok(cel_scene_guard_files(job.open.scene, NULL));
    else
        guard_art(batch, file);
    if (code == CLI_OK && batch->node) {
        job.open.render.node = cel_node_find(cel_scene_root(job.open.scene), batch->node, &error);
        if (!job.open.render.node)
            code = cli_fail("%s: --node: %s", job.open.path, error.message);
    }
    if (code == CLI_OK)
        code = render_open_scene(&job);
    cli_scene_close(&job.open);
    return code;
}

/* It never fails, so that one bad scene does not stop the others. */
static cel_status_t
render_item(void *data, size_t index, int jobs, cel_error_t *error)
{
    batch_t *batch = data;
    int code = interruption ? CLI_BAD_INPUT : render_scene(batch, batch->scenes.items[index], jobs);

    (void)error;
    pthread_mutex_lock(&batch->lock);
    batch->code = code > batch->code ? code : batch->code;
    if (!batch->destination.numbered)
        cli_progress("scenes", ++batch->done, batch->scenes.count);
    pthread_mutex_unlock(&batch->lock);
    return CEL_OK;
}

/* Stills are shared out among threads; a sequence shares out its own frames. */
static void
render_batch(batch_t *batch)
{
    if (!batch->destination.numbered) {
        cel_batch_run(batch->scenes.count, batch->scene.jobs, render_item, batch, NULL);
        return;
    }
    for (size_t i = 0; i < batch->scenes.count; i++)
        render_item(batch, i, batch->scene.jobs, NULL);
}

static void
note_signal(int number)
{
    interruption = number;
    signal(number, SIG_DFL);
}

/*
 * A later scene or frame may read a file that an earlier one would replace, so replacements wait
 * until all are drawn. A signal ends the batch after the pictures in hand, so that no waiting file
 * is left behind; a second one ends it at once.
 */
static void
render_held(batch_t *batch)
{
    static const int signals[] = {SIGINT, SIGTERM};
    cel_error_t error;

    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (signal(signals[i], note_signal) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    cel_guard_hold(cli_guard());
    render_batch(batch);
    if (interruption)
        cel_guard_destroy(cli_guard());
    else if (cel_guard_commit(cli_guard(), &error) != CEL_OK)
        batch->code = cli_fail("%s", error.message);
    if (interruption)
        raise(interruption);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (signal(signals[i], SIG_DFL) == SIG_IGN)
            signal(signals[i], SIG_IGN);
}

static int
compare_words(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* Sorted first, since two machines may list the same files in different orders. */
static void
keep_shard(batch_t *batch)
{
    cli_words_t *scenes = &batch->scenes;
    size_t kept = 0;

    qsort(scenes->items, scenes->count, sizeof *scenes->items, compare_words);
    for (size_t i = 0; i < scenes->count; i++) {
        if (i % (size_t)batch->shard.count == (size_t)batch->shard.index - 1)
            scenes->items[kept++] = scenes->items[i];
        else
            guard_art(batch, scenes->items[i]);
    }
    scenes->count = kept;
}

/* One of a file's own frames is a still, if it goes to a file that is named. */
static bool
asks_for_sequence(const batch_t *batch)
{
    const cel_image_format_t *format = NULL;

    if (batch->fps > 0 || !batch->frames.given)
        return batch->fps > 0;
    cel_image_format_find(batch->output, &format, NULL);
    return batch->frames.first < batch->frames.last || !(format || cli_is_stream(batch->output));
}

static int
plan(const cli_verb_t *verb, batch_t *batch)
{
    if (batch->scenes.count == 0 || !batch->output)
        return cli_misuse(verb, "expected at least one scene, and -o OUT");
    if (cli_destination_init(&batch->destination, batch->output, batch->scenes,
                             asks_for_sequence(batch)) != CLI_OK)
        return CLI_BAD_INPUT;
    if ((batch->destination.numbered || batch->frames.given) && batch->scene.time != 0)
        return cli_misuse(verb, "--time shows one moment; for frames, use --frames");
    if (batch->quality && !(batch->destination.format && batch->destination.format->has_quality))
        return cli_fail("--quality is for a %s",
                        cli_list(&(cli_list_t){0}, lossy_extension, ", a ", " or a "));
    if (batch->shard.count > 1 && batch->destination.kind == CLI_TO_ANIMATION)
        return cli_misuse(verb, "an animation is one file, so it cannot be sharded");
    return CLI_OK;
}

/* It works on a copy of the batch, so that it can run again. */
static int
render_all(void *data)
{
    batch_t batch = *(const batch_t *)data;
    size_t size = batch.scenes.count * sizeof *batch.scenes.items;

    for (size_t i = 0; i < batch.scenes.count; i++) {
        const char *file = batch.scenes.items[i];
        cli_need_ok(
            cel_guard_add_input(cli_guard(), cli_is_stream(file) ? "/dev/stdin" : file, NULL));
    }
    batch.scenes.items = memcpy(cli_need(malloc(size + 1)), batch.scenes.items, size);
    if (batch.shard.count && !batch.destination.numbered)
        keep_shard(&batch);
    pthread_mutex_init(&batch.lock, NULL);
    batch.renderer = cli_need(cel_renderer_create());
    batch.scene.cache = cli_need(cel_load_cache_create());
    if (batch.destination.kind == CLI_TO_PATTERN ||
        (batch.destination.kind == CLI_TO_FOLDER &&
         (batch.destination.numbered || batch.scenes.count > 1)))
        render_held(&batch);
    else
        render_batch(&batch);
    cel_load_cache_destroy(batch.scene.cache);
    cel_renderer_destroy(batch.renderer);
    pthread_mutex_destroy(&batch.lock);
    free(batch.scenes.items);
    return batch.code;
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    batch_t batch = {.scene.time = NAN};
    char *outputs = cli_format("a %s, a folder, %%04d.png, or -",
                               cli_list(&(cli_list_t){0}, any_extension, ", ", " or "));
    const cli_option_t options[] = {
        {"output", "OUT", cli_parse_path, &batch.output, outputs},
        CLI_SCALE_OPTION(&batch.scene),
        CLI_SCENE_OPTIONS(&batch.scene),
        {"node", "PATH", cli_parse_text, &batch.node, "draw only this subtree, cropped to its ink"},
        {"fps", "N", cli_parse_positive, &batch.fps,
         "write the clip's frames at this rate (the file's own)"},
        {"frames", "A..B", parse_range, &batch.frames, "only these frames, from 0, inclusive"},
        {"shard", "I/N", cli_parse_shard, &batch.shard,
         "only every Nth frame or scene, from the Ith"},
        {"compression", "fast|small", cli_parse_compression, &batch.compression,
         "small is slower, and gives smaller files (fast)"},
        {"quality", "1..100", cli_parse_quality, &batch.quality,
         "of a JPEG (90) or a WebP (100, lossless)"},
        {"cairo-only", NULL, NULL, &batch.scene.cairo_only, "use no fast path"},
        CLI_WATCH_OPTION(&batch.watches),
        {0},
    };

    cli_parse(verb, argc, argv, options, &batch.scenes);
    batch.has_time = !isnan(batch.scene.time);
    batch.scene.time = batch.has_time ? batch.scene.time : 0;
    batch.code = plan(verb, &batch);
    if (batch.code == CLI_OK)
        batch.code = cli_run_or_watch(batch.watches, batch.scenes, render_all, &batch);
    free(batch.scene.assignments.items);
    free(outputs);
    return batch.code;
}

const cli_verb_t cli_render = {
    "render",
    "Draw scenes to pictures and animations",
    "SCENE... -o OUT [OPTION...]",
    "  celtree render level.json -o level.png --scale 2\n"
    "  celtree render scenes/*.json -o out/\n"
    "  celtree render level.json -o hero.png --node hero --set hero/sword.rotation=45deg\n"
    "  celtree render level.json -o frames/%04d.png --animation run --fps 30\n"
    "  celtree render hero.aseprite -o run.gif --animation run --scale 4\n",
    run,
};
