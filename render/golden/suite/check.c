#include "golden/suite/check.h"

#include "base/context.h"
#include "base/file.h"
#include "base/parallel.h"
#include "golden/compare.h"

#include <stdlib.h>

static cel_status_t
advance_side(void *data, size_t index, int worker, cel_error_t *error)
{
    cel_check_t *check = data;

    (void)worker, (void)error;
    cel_side_advance(index == 0 ? &check->actual : &check->expected, check->run, check->entry);
    return CEL_OK;
}

/* Decoding is nearly all of a comparison's cost, so each side has a thread if there are two. */
static cel_status_t
advance(cel_check_t *check, cel_error_t *error)
{
    const cel_error_t *actual = &check->actual.problem;

    CEL_TRY(cel_parallel_for(2, check->run->jobs_per_shot, advance_side, check, error));
    check->frames_read++;
    const cel_error_t *problem = actual->status != CEL_OK ? actual : &check->expected.problem;
    return problem->status == CEL_OK ? CEL_OK
                                     : CEL_FAIL(error, problem->status, "%s", problem->message);
}

static cel_status_t
keep_picture(cel_test_run_t *run, const cel_image_t *image, cel_bytes_t *png, cel_error_t *error)
{
    return image ? cel_picture_store_encode(&run->suite->pictures, image, run->jobs_per_shot, png,
                                            error)
                 : CEL_OK;
}

cel_status_t
cel_check_keep_pictures(cel_check_t *check, cel_error_t *error)
{
    cel_image_t *difference = NULL;
    cel_shot_t *shot = check->shot;

    if (!check->run->options.keep_pictures || check->has_pictures)
        return CEL_OK;
    check->has_pictures = true;
    CEL_TRY(keep_picture(check->run, check->actual.image, &shot->actual, error));
    CEL_TRY(keep_picture(check->run, check->expected.image, &shot->expected, error));
    if (check->diff)
        CEL_TRY(cel_diff_draw(check->diff, check->expected.image, &difference, error));
    cel_status_t status = keep_picture(check->run, difference, &shot->difference, error);
    cel_image_destroy(difference);
    return status;
}

static void
note_diff(cel_shot_t *shot, const cel_diff_result_t *result)
{
    shot->outcome = result->passed ? CEL_OUTCOME_PASSED : CEL_OUTCOME_DIFFERENT;
    shot->differing = result->differing;
    shot->excused = result->excused;
    shot->max_delta = result->max_delta;
    shot->bounds = result->bounds;
}

/* What the counts cannot show, such as another colour profile. */
static cel_status_t
add_remark(cel_shot_t *shot, const cel_diff_result_t *result, cel_error_t *error)
{
    return *result->remark
               ? cel_shot_say(shot, error, "%s%s%s", result->remark, shot->message ? "; " : "",
                              shot->message ? shot->message : "")
               : CEL_OK;
}

/* A scene loosens the comparison with its own golden, but not that with another file. */
static cel_status_t
choose_options(cel_check_t *check, cel_error_t *error)
{
    cel_drawn_shot_t *drawn = &check->actual.drawn;
    cel_side_t *golden = &check->expected;

    check->options = cel_shot_settings_of_options(&check->run->options).diff;
    if (!golden->golden || !drawn->scene)
        return CEL_OK;
    if (drawn->ignored_nodes.count > 0 || cel_side_has_stray_manifest(golden))
        CEL_TRY(cel_side_recall(golden, error));
    if (drawn->ignored_nodes.count > 0 && golden->manifest.json)
        CEL_TRY(cel_drawn_shot_ignore_as_recorded(drawn, &golden->manifest, &check->growth, error));
    check->options = drawn->subject.settings->diff;
    check->options.ignored = drawn->ignored.items;
    check->options.ignored_count = drawn->ignored.count;
    return CEL_OK;
}

/* What a game reads from an artist's file can change while no pixel does. */
static bool
keeps_facts(const cel_check_t *check)
{
    const cel_side_t *expected = &check->expected;
    cel_scene_t *scene = check->actual.drawn.scene;

    if (scene && expected->drawn.scene)
        return cel_scenes_have_same_facts(expected->drawn.scene, scene);
    return !scene || !expected->manifest_text.data ||
           cel_manifest_text_has_facts_of(expected->manifest_text.data, scene);
}

static cel_status_t
judge(cel_check_t *check, const cel_playback_check_t *playback, cel_error_t *error)
{
    const cel_compare_options_t *hooks = &check->run->hooks;
    cel_shot_t *shot = check->shot;

    note_diff(shot, cel_diff_result(check->diff));
    shot->frame = check->frames_read - 1;
    CEL_TRY(cel_check_migrate(check, error));
    if (cel_playback_differs(playback, check) || !keeps_facts(check) ||
        check->growth.status != CEL_OK)
        shot->outcome = CEL_OUTCOME_DIFFERENT;
    if (hooks->on_compared)
        CEL_TRY(hooks->on_compared(hooks->data,
                                   (size_t)(check->entry - check->run->suite->entries.items), shot,
                                   check->diff, check->expected.image, error));
    if (shot->outcome == CEL_OUTCOME_PASSED)
        return CEL_OK;
    CEL_TRY(cel_check_explain(check, error));
    CEL_TRY(add_remark(shot, cel_diff_result(check->diff), error));
    return cel_check_keep_pictures(check, error);
}

/* The shot reports the first frame that differs, or else the last. */
static cel_status_t
compare_frames(cel_check_t *check, cel_playback_check_t *playback, cel_error_t *error)
{
    size_t shared = MIN(check->expected.count, check->actual.count);

    CEL_TRY(choose_options(check, error));
    for (;;) {
        bool is_last = check->frames_read == shared;
        CEL_TRY(cel_diff_create(check->expected.image, check->actual.image, &check->options,
                                &check->diff, error));
        if (cel_playback_note(playback, check) || (is_last && check->shot->differing_frames == 0))
            CEL_TRY(judge(check, playback, error));
        else
            CEL_TRY(cel_playback_keep(playback, check, error));
        if (is_last)
            return cel_playback_describe(playback, check, error);
        cel_diff_destroy(check->diff);
        check->diff = NULL;
        CEL_TRY(advance(check, error));
    }
}

static void
note_sides(cel_check_t *check)
{
    const cel_side_t *expected = &check->expected, *actual = &check->actual;
    const char *manifest = expected->manifest_text.data;
    cel_shot_t *shot = check->shot;

    if (expected->image) {
        shot->golden_width = cel_image_width(expected->image);
        shot->golden_height = cel_image_height(expected->image);
    }
    if (actual->image) {
        shot->width = cel_image_width(actual->image);
        shot->height = cel_image_height(actual->image);
    }
    shot->edition = actual->image && actual->drawn.scene ? CEL_EDITION : 0;
    shot->golden_edition = manifest ? cel_manifest_edition(manifest) : 0;
    check->entry->has_warned = actual->drawn.listener.first.status != CEL_OK;
}

static cel_status_t
compare_sides(cel_check_t *check, cel_error_t *error)
{
    cel_playback_check_t playback = {0};
    cel_status_t status = advance(check, error);

    note_sides(check);
    if (status == CEL_OK && check->expected.image && check->actual.image)
        status = compare_frames(check, &playback, error);
    else
        check->shot->outcome = check->expected.image ? CEL_OUTCOME_DIFFERENT : CEL_OUTCOME_MISSING;
    cel_buffer_finish(&playback.differing);
    cel_buffer_finish(&playback.later);
    return status;
}

static cel_status_t
compare_and_settle(cel_check_t *check, cel_error_t *error)
{
    cel_status_t status = compare_sides(check, error);
    bool is_replaceable = check->run->options.update && check->actual.problem.status == CEL_OK &&
                          check->actual.image && check->expected.problem.status == CEL_ERROR_FORMAT;

    /* An expected file that cannot be read is shown with the picture that would replace it. */
    if (check->actual.image && check->shot->outcome == CEL_OUTCOME_MISSING)
        CEL_TRY(cel_check_keep_pictures(check, error));
    if (status != CEL_OK && !is_replaceable)
        return status;
    return check->expected.golden ? cel_check_settle_golden(check, error)
                                  : cel_check_settle_file(check, error);
}

static bool
is_readable_file(const cel_test_run_t *run, const cel_source_t *source)
{
    const cel_context_t context = cel_source_context(source, run->context);

    return !source->content.data && cel_file_check_inside(&context, source->path, NULL) == CEL_OK;
}

/* Two plain PNG files need not be held in memory, unless their own pixels are wanted. */
static bool
compare_as_read(const cel_test_run_t *run, const cel_shot_entry_t *entry, cel_diff_t *diff)
{
    const cel_source_t *expected = entry->expected.source, *actual = entry->actual.source;

    return expected && (!run->hooks.on_compared || run->hooks.only_draws) &&
           is_readable_file(run, expected) && is_readable_file(run, actual) &&
           cel_diff_png_files(&run->golden_context, (const char *[]){expected->path, actual->path},
                              run->options.diff, run->jobs_per_shot, run->hooks.on_compared != NULL,
                              diff) &&
           (diff->result.passed || !(run->options.keep_pictures || run->options.update));
}

static cel_status_t
judge_as_read(const cel_test_run_t *run, cel_shot_entry_t *entry, const cel_diff_t *diff,
              cel_error_t *error)
{
    cel_shot_t *shot = &entry->shot;

    note_diff(shot, &diff->result);
    shot->width = shot->golden_width = diff->result.width;
    shot->height = shot->golden_height = diff->result.height;
    if (run->hooks.on_compared)
        CEL_TRY(run->hooks.on_compared(run->hooks.data, (size_t)(entry - run->suite->entries.items),
                                       shot, diff, NULL, error));
    return diff->result.passed ? CEL_OK : add_remark(shot, &diff->result, error);
}

cel_status_t
cel_shot_check(cel_test_run_t *run, cel_shot_entry_t *entry, cel_error_t *error)
{
    cel_shot_t *shot = &entry->shot;
    cel_check_t check = {.run = run,
                         .entry = entry,
                         .shot = shot,
                         .expected.subject = entry->expected,
                         .actual.subject = entry->actual};

    cel_diff_t diff = {0};
    bool is_compared = compare_as_read(run, entry, &diff);
    cel_status_t status = is_compared ? judge_as_read(run, entry, &diff, error) : CEL_OK;
    free(diff.marks);
    if (is_compared)
        return status;
    if (!entry->expected.source)
        check.expected.golden = shot->old_golden ? shot->old_golden : shot->golden;
    status = compare_and_settle(&check, error);
    if (status == CEL_ERROR_FORMAT && entry->has_warned)
        cel_check_name_lost_file(&check, error);
    cel_diff_destroy(check.diff);
    cel_side_finish(&check.expected);
    cel_side_finish(&check.actual);
    return status;
}
