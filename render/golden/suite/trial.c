/* Judging one shot against its golden, and replacing the golden. */
#include "golden/suite/take.h"

#include "base/file.h"
#include "base/filename.h"
#include "format/cocos/project.h"
#include "golden/suite/layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A browser cannot open a page that holds much more. */
#define PICTURE_BUDGET ((size_t)128 << 20)

typedef struct judge {
    cel_run_t *run;
    cel_trial_t *trial;
    cel_take_t take;
    char *manifest_path;
    cel_image_t *golden;
    cel_diff_t *diff;
    cel_manifest_t old, new; /* all zeros where there is none */
    cel_error_t remark;      /* why the golden or its manifest is of no use */
} judge_t;

static cel_status_t
load_golden(judge_t *judge, cel_error_t *error)
{
    cel_shot_t *shot = &judge->trial->shot;
    cel_status_t status =
        cel_image_load(&judge->run->golden_context, shot->golden, &judge->golden, error);

    if (status == CEL_OK) {
        shot->golden_width = cel_image_width(judge->golden);
        shot->golden_height = cel_image_height(judge->golden);
    }
    bool is_replaceable = status == CEL_ERROR_FORMAT && judge->run->options.update;
    return status == CEL_ERROR_NOT_FOUND || is_replaceable ? CEL_OK : status;
}

/* The golden compares without its manifest, so a bad one is only remarked on. */
static cel_status_t
load_manifest(judge_t *judge, cel_error_t *error)
{
    const char *path = judge->manifest_path;
    cel_status_t status =
        cel_manifest_load(&judge->run->golden_context, path, &judge->old, &judge->remark);

    if (status == CEL_ERROR_MEMORY)
        return cel_out_of_memory(error);
    if (status == CEL_OK && !cel_manifest_describes(&judge->old, judge->golden)) {
        cel_manifest_finish(&judge->old);
        status = CEL_FAIL(&judge->remark, CEL_ERROR_FORMAT,
                          "%s: was written for other pixels than the golden has", path);
    }
    cel_error_in(&judge->remark, status, "without a manifest the cause is unknown");
    return CEL_OK;
}

static cel_status_t
compare(judge_t *judge, cel_error_t *error)
{
    cel_take_t *take = &judge->take;
    cel_shot_t *shot = &judge->trial->shot;
    cel_diff_options_t options = judge->trial->recipe->diff;

    options.ignored = take->ignored.items;
    options.ignored_count = take->ignored.count;
    cel_diff_destroy(judge->diff);
    judge->diff = NULL;
    CEL_TRY(cel_diff_create(judge->golden, take->image, &options, &judge->diff, error));
    const cel_diff_result_t *result = cel_diff_result(judge->diff);
    shot->outcome = result->passed ? CEL_OUTCOME_PASSED : CEL_OUTCOME_DIFFERENT;
    shot->differing = result->differing;
    shot->max_delta = result->max_delta;
    shot->bounds = result->bounds;
    return CEL_OK;
}

/* An ignored node is left out where it was as well, unless that would leave nothing. */
static cel_status_t
compare_with_old_places(judge_t *judge, cel_error_t *error)
{
    cel_take_t *take = &judge->take;
    const cel_ignored_t *nodes = take->ignored_nodes.items;
    bool left = false;

    for (size_t i = 0; i < take->ignored_nodes.count; i++)
        if ((i == 0 || nodes[i].path != nodes[i - 1].path) &&
            !cel_manifest_add_regions(&judge->old, nodes[i].path, &take->ignored))
            return cel_out_of_memory(error);
    CEL_TRY(cel_take_has_pixels_left(take, &left, error));
    return left ? compare(judge, error) : CEL_OK;
}

/* By way of its text, so that both manifests have been through the same steps. */
static cel_status_t
make_manifest(judge_t *judge, cel_error_t *error)
{
    cel_bytes_t text;

    CEL_TRY(cel_take_describe(&judge->take, judge->take.image, &text, error));
    cel_status_t status =
        cel_manifest_parse(text.data, text.size, judge->manifest_path, &judge->new, error);
    free(text.data);
    return status;
}

static cel_status_t
say(cel_shot_t *shot, const char *message, cel_error_t *error)
{
    free((char *)shot->message);
    shot->message = message ? strdup(message) : NULL;
    return shot->message || !message ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
explain(judge_t *judge, cel_error_t *error)
{
    cel_trial_t *trial = judge->trial;
    cel_shot_t *shot = &trial->shot;

    if (!judge->old.json) {
        if (!cel_diff_result(judge->diff)->same_size)
            cel_error_prefix(&judge->remark, "size %dx%d → %dx%d", shot->golden_width,
                             shot->golden_height, shot->width, shot->height);
        return say(shot, judge->remark.message, error);
    }
    CEL_TRY(make_manifest(judge, error));
    CEL_TRY(cel_blame_find(&trial->blame, &judge->old, &judge->new, judge->diff, error));
    shot->cause_count = trial->blame.count;
    return say(shot, trial->blame.remark, error);
}

/* A shot that passes reads no manifest, unless it may be rewritten. */
static cel_status_t
examine(judge_t *judge, cel_error_t *error)
{
    const cel_shot_t *shot = &judge->trial->shot;

    CEL_TRY(compare(judge, error));
    if (shot->outcome == CEL_OUTCOME_PASSED && !judge->run->options.update)
        return CEL_OK;
    CEL_TRY(load_manifest(judge, error));
    if (judge->old.json && judge->take.ignored_nodes.count > 0)
        CEL_TRY(compare_with_old_places(judge, error));
    return shot->outcome == CEL_OUTCOME_PASSED ? CEL_OK : explain(judge, error);
}

static cel_status_t
keep_picture(cel_run_t *run, const cel_image_t *image, cel_bytes_t *png, cel_error_t *error)
{
    cel_png_options_t options = cel_png_options_defaults();

    options.jobs = run->jobs_per_shot;
    CEL_TRY(cel_image_encode(image, &options, png, error));
    atomic_fetch_add(&run->picture_bytes, png->size);
    return CEL_OK;
}

static cel_status_t
keep_pictures(judge_t *judge, cel_error_t *error)
{
    cel_shot_t *shot = &judge->trial->shot;
    cel_image_t *difference;

    if (!judge->run->options.keep_pictures ||
        atomic_load(&judge->run->picture_bytes) > PICTURE_BUDGET)
        return CEL_OK;
    CEL_TRY(keep_picture(judge->run, judge->take.image, &shot->actual, error));
    if (!judge->diff)
        return CEL_OK;
    CEL_TRY(cel_diff_draw(judge->diff, judge->golden, &difference, error));
    cel_status_t status = keep_picture(judge->run, difference, &shot->difference, error);
    cel_image_destroy(difference);
    return status == CEL_OK ? keep_picture(judge->run, judge->golden, &shot->expected, error)
                            : status;
}

/*
 * The manifest is on disk under a temporary name before the picture is replaced, so a full disk
 * leaves the old pair. If a kill parts the two, the hash of the pixels shows it.
 */
static cel_status_t
write_pair(const judge_t *judge, cel_bytes_t text, cel_bytes_t png, cel_error_t *error)
{
    cel_output_t manifest;

    CEL_TRY(cel_output_open(&manifest, judge->manifest_path, error));
    cel_status_t status = cel_output_write(&manifest, text.data, text.size, error);
    if (status == CEL_OK && png.data)
        status = cel_file_write(judge->trial->shot.golden, png.data, png.size, error);
    return cel_output_close(&manifest, status, error);
}

static cel_status_t
save(judge_t *judge, bool with_picture, cel_error_t *error)
{
    const cel_image_t *image = with_picture ? judge->take.image : judge->golden;
    cel_png_options_t options = cel_png_options_defaults();
    cel_bytes_t text, png = {0};

    options.compression = CEL_COMPRESSION_SMALL;
    options.jobs = judge->run->jobs_per_shot;
    CEL_TRY(cel_file_make_folders(judge->manifest_path, error));
    CEL_TRY(cel_take_describe(&judge->take, image, &text, error));
    cel_status_t status = with_picture ? cel_image_encode(image, &options, &png, error) : CEL_OK;
    if (status == CEL_OK)
        status = write_pair(judge, text, png, error);
    free(text.data);
    free(png.data);
    return status;
}

/* A change that draws the same pixels is recorded, so that a later failure is not blamed on it. */
static cel_status_t
refresh_manifest(judge_t *judge, cel_error_t *error)
{
    if (judge->old.json) {
        if (!cel_manifest_describes(&judge->old, judge->take.image))
            return CEL_OK;
        CEL_TRY(make_manifest(judge, error));
        if (cel_manifest_same_scene(&judge->old, &judge->new))
            return CEL_OK;
    }
    return save(judge, false, error);
}

static cel_status_t
conclude(judge_t *judge, cel_error_t *error)
{
    cel_shot_t *shot = &judge->trial->shot;
    bool update = judge->run->options.update;

    if (shot->outcome == CEL_OUTCOME_PASSED)
        return update ? refresh_manifest(judge, error) : CEL_OK;
    CEL_TRY(keep_pictures(judge, error));
    if (update) {
        shot->outcome = judge->golden ? CEL_OUTCOME_UPDATED : CEL_OUTCOME_CREATED;
        return save(judge, true, error);
    }
    if (judge->golden)
        return CEL_OK;
    cel_error_set(&judge->remark, CEL_ERROR_NOT_FOUND, "the golden %s is missing", shot->golden);
    return say(shot, judge->remark.message, error);
}

/* A Cocos file knows a deleted asset only by its uuid, but the golden's manifest has its name. */
static void
name_lost_file(judge_t *judge, cel_error_t *error)
{
    const char *scene = judge->trial->shot.scene, *name;
    int length = (int)(cel_filename_base(scene) - scene);
    json_t *digest;

    if (cel_manifest_load(&judge->run->golden_context, judge->manifest_path, &judge->old, NULL) !=
        CEL_OK)
        return;
    json_object_foreach (judge->old.files, name, digest) {
        char meta[PATH_MAX];
        snprintf(meta, sizeof meta, "%s.meta", name);
        if (!cel_filename_holds(scene, (size_t)length, meta)) {
            cel_error_prefix(error, "%.*s%s, which the golden shows, is gone", length, scene,
                             cel_filename_holds(scene, (size_t)length, name) ? meta : name);
            return;
        }
    }
}

static cel_status_t
try_shot(judge_t *judge, cel_error_t *error)
{
    cel_shot_t *shot = &judge->trial->shot;

    judge->manifest_path = cel_filename_with_extension(shot->golden, CEL_MANIFEST_EXTENSION);
    if (!judge->manifest_path)
        return cel_out_of_memory(error);
    cel_status_t status = cel_take_init(&judge->take, judge->run, judge->trial, error);
    judge->trial->has_warned = judge->take.listener.first.status != CEL_OK;
    if (status == CEL_ERROR_FORMAT && judge->trial->has_warned && cocos_is_scene_name(shot->scene))
        name_lost_file(judge, error);
    CEL_TRY(status);
    shot->width = cel_image_width(judge->take.image);
    shot->height = cel_image_height(judge->take.image);
    shot->outcome = CEL_OUTCOME_MISSING;
    CEL_TRY(load_golden(judge, error));
    if (judge->golden)
        CEL_TRY(examine(judge, error));
    return conclude(judge, error);
}

static double
now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void
cel_trial_run(cel_run_t *run, cel_trial_t *trial)
{
    const cel_error_t *problem = trial->source->problem;
    judge_t judge = {.run = run, .trial = trial};
    cel_shot_t *shot = &trial->shot;
    double start = now();
    cel_error_t error;

    if (!problem && shot->status == CEL_OK && try_shot(&judge, &error) != CEL_OK)
        problem = &error;
    if (problem)
        shot->status =
            say(shot, problem->message, NULL) == CEL_OK ? problem->status : CEL_ERROR_MEMORY;
    if (shot->status != CEL_OK) {
        shot->outcome = CEL_OUTCOME_ERROR;
        shot->cause_count = 0;
    }
    cel_manifest_finish(&judge.old);
    cel_manifest_finish(&judge.new);
    cel_diff_destroy(judge.diff);
    cel_image_destroy(judge.golden);
    cel_take_finish(&judge.take);
    free(judge.manifest_path);
    shot->seconds = now() - start;
}

void
cel_trial_finish(cel_trial_t *trial)
{
    const cel_shot_t *shot = &trial->shot;
    const char *const owned[] = {shot->name,           shot->scene,         shot->golden,
                                 shot->message,        shot->expected.data, shot->actual.data,
                                 shot->difference.data};

    for (size_t i = 0; i < CEL_COUNT(owned); i++)
        free((char *)owned[i]);
    cel_blame_finish(&trial->blame);
}
