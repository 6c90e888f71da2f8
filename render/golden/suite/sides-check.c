/* Comparing the two sides of a pair of files, frame by frame, and letting one replace the other. */
#include "golden/suite/drawn-shot.h"

#include "base/context.h"
#include "base/file.h"
#include "base/parallel.h"
#include "golden/compare.h"
#include "image/frame-reader.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

/* A GIF counts in hundredths of a second. */
#define TIMING_SLACK 0.0101

enum {
    MOST_LISTED_FRAMES = 8
};

/* An image or an animation, which has a reader, or one shot of a scene. */
typedef struct side {
    cel_shot_entry_t entry; /* with no more than it takes to draw it */
    cel_drawn_shot_t drawn;
    cel_frame_reader_t *reader;
    size_t count; /* of its frames; 0 if it is absent */
    const cel_image_t *image;
    double duration;
    cel_error_t problem;
} side_t;

typedef struct pair_check {
    cel_test_run_t *run;
    cel_shot_entry_t *entry;
    side_t sides[2];
    size_t frame;
    cel_buffer_t differing; /* the numbers of the frames that do */
    cel_error_t timing;     /* of the first frame that lasts another time */
} pair_check_t;

static cel_status_t
open_side(cel_test_run_t *run, side_t *side)
{
    const cel_source_t *source = side->entry.source;
    const cel_bytes_t content = source->content;

    if (side->entry.settings) {
        int edition = run->options.edition ? run->options.edition : CEL_EDITION;
        CEL_TRY(cel_drawn_shot_init(&side->drawn, run, &side->entry, edition, &side->problem));
        side->image = side->drawn.image;
        side->count = 1;
    } else if (source->shots.count == 0 && !cel_side_is_absent(source)) {
        CEL_TRY(content.data ? cel_frame_reader_create(&run->context, source->path, content.data,
                                                       content.size, &side->reader, &side->problem)
                             : cel_frame_reader_open(&run->context, source->path, &side->reader,
                                                     &side->problem));
        side->count = cel_frame_reader_count(side->reader);
    }
    return CEL_OK;
}

static cel_status_t
advance_side(void *data, size_t index, int worker, cel_error_t *error)
{
    pair_check_t *check = data;
    side_t *side = &check->sides[index];

    (void)worker, (void)error;
    if ((check->frame > 0 || open_side(check->run, side) == CEL_OK) && side->reader)
        cel_frame_reader_next(side->reader, &side->image, &side->duration, &side->problem);
    return CEL_OK;
}

/* Decoding is nearly all of a comparison's cost, so each side has a thread if there are two. */
static cel_status_t
advance(pair_check_t *check, cel_error_t *error)
{
    CEL_TRY(cel_parallel_for(2, check->run->jobs_per_shot, advance_side, check, error));
    for (size_t i = 2; i-- > 0;)
        if (check->sides[i].problem.status != CEL_OK)
            return CEL_FAIL(error, check->sides[i].problem.status, "%s",
                            check->sides[i].problem.message);
    return CEL_OK;
}

static cel_status_t
blame(pair_check_t *check, const cel_diff_t *diff, cel_error_t *error)
{
    cel_shot_entry_t *entry = check->entry;
    cel_manifest_t old = {0}, new = {0};
    cel_status_t status = cel_drawn_shot_survey(&check->sides[0].drawn, &old, error);

    if (status == CEL_OK)
        status = cel_drawn_shot_survey(&check->sides[1].drawn, &new, error);
    if (status == CEL_OK)
        status = cel_manifests_unify(&old, &new, &check->run->context, error);
    if (status == CEL_OK)
        status = cel_blame_find(&entry->blame, &old, &new, diff, NULL, error);
    entry->shot.cause_count = entry->blame.count;
    cel_manifest_finish(&old);
    cel_manifest_finish(&new);
    return status == CEL_OK && entry->blame.count > 0
               ? cel_shot_say(&entry->shot, entry->blame.remark, error)
               : status;
}

static bool
has_other_frames(const pair_check_t *check)
{
    return check->sides[0].count != check->sides[1].count || check->timing.status != CEL_OK;
}

static cel_status_t
report_frame(pair_check_t *check, const cel_diff_t *diff, cel_error_t *error)
{
    const cel_compare_options_t *options = check->run->comparison;
    const side_t *sides = check->sides;
    cel_shot_t *shot = &check->entry->shot;

    cel_shot_note_diff(shot, cel_diff_result(diff));
    shot->frame = check->frame;
    if (has_other_frames(check))
        shot->outcome = CEL_OUTCOME_DIFFERENT;
    if (options->on_compared)
        CEL_TRY(options->on_compared(options->data,
                                     (size_t)(check->entry - check->run->suite->entries.items),
                                     shot, diff, sides[0].image, error));
    if (shot->outcome == CEL_OUTCOME_PASSED)
        return CEL_OK;
    if (sides[0].drawn.scene && sides[1].drawn.scene)
        CEL_TRY(blame(check, diff, error));
    return cel_shot_keep_pictures(check->run, shot, sides[0].image, sides[1].image, diff, error);
}

/* The shot reports the first frame that differs, or else the last. */
static cel_status_t
compare_frame(pair_check_t *check, bool is_last, cel_error_t *error)
{
    const side_t *sides = check->sides;
    cel_shot_t *shot = &check->entry->shot;
    cel_diff_t *diff;

    if (MIN(sides[0].count, sides[1].count) > 1 && check->timing.status == CEL_OK &&
        fabs(sides[0].duration - sides[1].duration) > TIMING_SLACK)
        cel_error_set(&check->timing, CEL_ERROR_DIFFERENT, "frame %zu lasts %.0f → %.0f ms",
                      check->frame, 1e3 * sides[0].duration, 1e3 * sides[1].duration);
    CEL_TRY(
        cel_diff_create(sides[0].image, sides[1].image, check->run->options.diff, &diff, error));
    bool differs = !cel_diff_result(diff)->passed;
    cel_status_t status = shot->differing_frames == 0 && (differs || is_last)
                              ? report_frame(check, diff, error)
                              : CEL_OK;
    if (differs && shot->differing_frames++ < MOST_LISTED_FRAMES)
        cel_buffer_printf(&check->differing, "%s%zu", check->differing.size ? ", " : "",
                          check->frame);
    cel_diff_destroy(diff);
    return status;
}

static cel_status_t
describe_frames(pair_check_t *check, cel_error_t *error)
{
    const side_t *sides = check->sides;
    cel_shot_t *shot = &check->entry->shot;
    size_t count = shot->differing_frames;
    cel_buffer_t message = {.failed = check->differing.failed};

    shot->frame_count = MAX(sides[0].count, sides[1].count);
    if (count > 0 && !message.failed)
        cel_buffer_printf(&message, "; frame%s %s%s differ%s (%zu of %zu)", count > 1 ? "s" : "",
                          check->differing.data, count > MOST_LISTED_FRAMES ? ", …" : "",
                          count > 1 ? "" : "s", count, MIN(sides[0].count, sides[1].count));
    if (sides[0].count != sides[1].count)
        cel_buffer_printf(&message, "; frames %zu → %zu", sides[0].count, sides[1].count);
    if (check->timing.status != CEL_OK)
        cel_buffer_printf(&message, "; %s", check->timing.message);
    cel_status_t status =
        message.failed
            ? cel_out_of_memory(error)
            : cel_shot_say(shot, message.size ? message.data + strlen("; ") : NULL, error);
    cel_buffer_finish(&message);
    return status;
}

static cel_status_t
compare_frames(pair_check_t *check, cel_error_t *error)
{
    const side_t *sides = check->sides;
    size_t shared = MIN(sides[0].count, sides[1].count);

    CEL_TRY(compare_frame(check, shared == 1, error));
    while (++check->frame < shared) {
        CEL_TRY(advance(check, error));
        CEL_TRY(compare_frame(check, check->frame + 1 == shared, error));
    }
    if (sides[0].count > 1 || sides[1].count > 1)
        return describe_frames(check, error);
    check->entry->shot.differing_frames = 0;
    return CEL_OK;
}

static cel_status_t
report_one_side(pair_check_t *check, cel_error_t *error)
{
    const side_t *sides = check->sides;
    cel_shot_t *shot = &check->entry->shot;
    const cel_source_t *empty = sides[sides[0].image != NULL].entry.source;
    cel_error_t words;

    if (!sides[0].image && !sides[1].image)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "neither %s nor %s exists", shot->golden,
                        shot->scene);
    shot->outcome = sides[0].image ? CEL_OUTCOME_DIFFERENT : CEL_OUTCOME_MISSING;
    cel_error_set(&words, CEL_OK, "%s: %s %s", sides[0].image ? "removed" : "added",
                  empty->shots.count > 0 ? "there is no such shot in" : "there is no", empty->path);
    CEL_TRY(cel_shot_say(shot, words.message, error));
    return cel_shot_keep_pictures(check->run, shot, sides[0].image, sides[1].image, NULL, error);
}

static cel_status_t
update(pair_check_t *check, cel_error_t *error)
{
    const cel_context_t *context = &check->run->context;
    cel_shot_t *shot = &check->entry->shot;
    cel_bytes_t content = check->entry->source->content, read = {0};

    shot->outcome =
        shot->outcome == CEL_OUTCOME_MISSING ? CEL_OUTCOME_CREATED : CEL_OUTCOME_UPDATED;
    if (!check->sides[1].image)
        return unlink(shot->golden) == 0 || errno == ENOENT ? CEL_OK
                                                            : cel_file_fail(shot->golden, error);
    CEL_TRY(cel_file_make_folders(shot->golden, error));
    if (!content.data) {
        CEL_TRY(cel_file_read(context, shot->scene, context->max_memory, &read, error));
        content = read;
    }
    cel_status_t status = cel_file_write(shot->golden, content.data, content.size, error);
    free(read.data);
    return status;
}

static void
note_sizes(cel_shot_t *shot, const side_t sides[2])
{
    if (sides[0].image) {
        shot->golden_width = cel_image_width(sides[0].image);
        shot->golden_height = cel_image_height(sides[0].image);
    }
    if (sides[1].image) {
        shot->width = cel_image_width(sides[1].image);
        shot->height = cel_image_height(sides[1].image);
    }
    shot->edition = (int)sides[1].drawn.render.edition;
}

static cel_status_t
check_pair(pair_check_t *check, cel_error_t *error)
{
    const side_t *sides = check->sides;
    cel_shot_t *shot = &check->entry->shot;
    cel_status_t status = advance(check, error);

    note_sizes(shot, sides);
    if (status != CEL_OK) {
        /* An expected file that cannot be read is shown with the picture that would replace it. */
        CEL_TRY(
            cel_shot_keep_pictures(check->run, shot, sides[0].image, sides[1].image, NULL, error));
        bool is_replaceable =
            check->run->options.update && status == CEL_ERROR_FORMAT && sides[1].image;
        return is_replaceable ? update(check, error) : status;
    }
    CEL_TRY(sides[0].image && sides[1].image ? compare_frames(check, error)
                                             : report_one_side(check, error));
    return check->run->options.update && shot->outcome != CEL_OUTCOME_PASSED ? update(check, error)
                                                                             : CEL_OK;
}

/* False unless the counts are all that is wanted of this pair. */
static bool
count_only(const cel_test_run_t *run, cel_shot_entry_t *entry)
{
    const cel_source_t *sides = entry->source - 1;
    cel_shot_t *shot = &entry->shot;
    cel_diff_result_t result;

    if (run->comparison->on_compared || sides[0].content.data || sides[1].content.data ||
        !cel_diff_png_files(&run->context, (const char *[]){sides[0].path, sides[1].path},
                            run->options.diff, run->jobs_per_shot, &result) ||
        (!result.passed && (run->options.keep_pictures || run->options.update)))
        return false;
    cel_shot_note_diff(shot, &result);
    shot->width = shot->golden_width = result.width;
    shot->height = shot->golden_height = result.height;
    return true;
}

cel_status_t
cel_sides_check(cel_test_run_t *run, cel_shot_entry_t *entry, cel_error_t *error)
{
    pair_check_t check = {.run = run, .entry = entry};

    if (count_only(run, entry))
        return CEL_OK;
    for (size_t i = 0; i < 2; i++) {
        const cel_source_t *source = entry->source - 1 + i;
        check.sides[i].entry =
            (cel_shot_entry_t){.shot.scene = source->path,
                               .source = source,
                               .settings = i ? entry->settings : entry->golden_settings};
    }
    cel_status_t status = check_pair(&check, error);
    for (size_t i = 0; i < 2; i++) {
        cel_frame_reader_destroy(check.sides[i].reader);
        cel_drawn_shot_finish(&check.sides[i].drawn);
    }
    cel_buffer_finish(&check.differing);
    return status;
}
