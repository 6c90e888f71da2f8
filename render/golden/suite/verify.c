#include "golden/suite/verify.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/mark.h"
#include "base/system/system.h"
#include "golden/report/report.h"
#include "golden/report/rerun.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CAUSES_SHOWN = 8
};

/* The pictures that a failure leaves behind. */
typedef struct evidence {
    char *actual_path, *difference_path;
    cel_image_t *difference;
} evidence_t;

static char *
evidence_path(const char *golden, const char *ending)
{
    const char *folder = cel_system_variable("CELTREE_FAILURES");
    cel_buffer_t path = {0};

    if (folder && *folder) {
        cel_buffer_printf(&path, "%s/", folder);
        golden = cel_filename_base(golden);
    }
    cel_buffer_add(&path, golden, (size_t)(cel_filename_extension(golden) - golden));
    cel_buffer_text(&path, ending);
    return cel_buffer_take_text(&path);
}

static cel_status_t
draw_difference(void *data, size_t index, const cel_shot_t *shot, const cel_diff_t *diff,
                const cel_image_t *expected, cel_error_t *error)
{
    evidence_t *evidence = data;

    (void)index;
    return shot->outcome == CEL_OUTCOME_PASSED
               ? CEL_OK
               : cel_diff_draw(diff, expected, &evidence->difference, error);
}

/* With its own name in the mark, a copy that someone has kept under another is not ours. */
static void
describe_purpose(const char *path, char purpose[CEL_MARK_SIZE])
{
    snprintf(purpose, CEL_MARK_SIZE, "failure, %s", cel_filename_base(path));
}

static void
remove_picture(const char *path)
{
    char purpose[CEL_MARK_SIZE];

    describe_purpose(path, purpose);
    cel_mark_remove(NULL, path, purpose, NULL);
}

static cel_status_t
leave_picture(const cel_image_t *image, const char *path, cel_error_t *error)
{
    char purpose[CEL_MARK_SIZE];
    cel_bytes_t png;

    describe_purpose(path, purpose);
    if (!cel_is_absent(path) && (cel_file_is_link(path) || !cel_mark_is(path, purpose)))
        return CEL_FAIL(error, CEL_ERROR_IO, "%s is not the picture of an earlier failure", path);
    CEL_TRY(cel_image_encode(image, NULL, &png, error));
    cel_status_t status = cel_mark_add(&png, purpose, error);
    if (status == CEL_OK)
        status = cel_guard_write(NULL, path, png.data, png.size, error);
    free(png.data);
    return status;
}

static cel_status_t
leave_evidence(const evidence_t *evidence, const cel_image_t *actual, cel_error_t *error)
{
    CEL_TRY(leave_picture(actual, evidence->actual_path, error));
    return evidence->difference
               ? leave_picture(evidence->difference, evidence->difference_path, error)
               : CEL_OK;
}

static cel_status_t
add_finding(cel_buffer_t *text, const cel_shot_t *shot)
{
    const cel_rect_t bounds = shot->bounds;

    if (shot->outcome != CEL_OUTCOME_DIFFERENT) {
        cel_buffer_text(text, shot->message ? shot->message : "out of memory");
        return shot->outcome == CEL_OUTCOME_MISSING ? CEL_ERROR_NOT_FOUND : shot->status;
    }
    if (shot->width != shot->golden_width || shot->height != shot->golden_height)
        cel_buffer_printf(text, "%s: expected %dx%d, not %dx%d", shot->golden, shot->golden_width,
                          shot->golden_height, shot->width, shot->height);
    else
        cel_buffer_printf(
            text, "%s: differs in %" PRIu64 " px, by up to %d of 255, within %dx%d at %d,%d",
            shot->golden, shot->differing, shot->max_delta, bounds.width, bounds.height, bounds.x,
            bounds.y);
    return CEL_ERROR_DIFFERENT;
}

/* As many causes as a message has room for. */
static void
add_causes(cel_buffer_t *text, const cel_shot_t *shot)
{
    size_t start = text->size;

    for (size_t shown = MOST_CAUSES_SHOWN; shown > 0; shown--) {
        cel_buffer_truncate(text, start);
        cel_buffer_text(text, "\n");
        cel_report_reasons(text, shot, "  ", shown);
        if (text->size <= sizeof((cel_error_t){0}.message))
            break;
    }
    cel_buffer_truncate(text, text->failed ? 0 : text->size - strlen("\n"));
}

static cel_status_t
fail(const evidence_t *evidence, const cel_given_shot_t *given, const cel_shot_t *shot,
     cel_error_t *error)
{
    cel_buffer_t text = {0};
    cel_error_t trouble;
    cel_status_t status = add_finding(&text, shot);
    bool is_acceptable = cel_outcome_is_acceptable(shot->outcome) ||
                         (status == CEL_ERROR_FORMAT && shot->golden_width == 0);

    if (is_acceptable && leave_evidence(evidence, given->image, &trouble) != CEL_OK)
        cel_buffer_printf(&text, "; and no picture of it was saved: %s", trouble.message);
    else if (is_acceptable)
        cel_buffer_printf(&text, "; see %s%s%s, and run with CELTREE_UPDATE=1 to accept it",
                          evidence->actual_path, evidence->difference ? " and " : "",
                          evidence->difference ? evidence->difference_path : "");
    if (status == CEL_ERROR_DIFFERENT)
        add_causes(&text, shot);
    status = text.failed ? cel_out_of_memory(error) : CEL_FAIL(error, status, "%s", text.data);
    cel_buffer_finish(&text);
    return status;
}

static cel_status_t
verify(evidence_t *evidence, const cel_given_shot_t *given, const cel_suite_options_t *options,
       cel_suite_t **suite, cel_error_t *error)
{
    cel_compare_options_t hooks = cel_compare_options_defaults();

    hooks.suite = options;
    hooks.on_compared = options->update ? NULL : draw_difference;
    hooks.data = evidence;
    CEL_TRY(cel_suite_check_given(given, &hooks, suite, error));
    remove_picture(evidence->actual_path);
    remove_picture(evidence->difference_path);
    return cel_suite_passed(*suite) ? CEL_OK
                                    : fail(evidence, given, cel_suite_shot(*suite, 0), error);
}

cel_status_t
cel_given_verify(const cel_given_shot_t *given, cel_suite_options_t options, cel_suite_t **suite,
                 cel_error_t *error)
{
    evidence_t evidence = {evidence_path(given->golden, ".actual.png"),
                           evidence_path(given->golden, ".diff.png"), NULL};

    options.upgrade = options.update;
    options.strictness = CEL_STRICT_NEVER;
    cel_status_t status = evidence.actual_path && evidence.difference_path
                              ? verify(&evidence, given, &options, suite, error)
                              : cel_out_of_memory(error);
    cel_image_destroy(evidence.difference);
    free(evidence.actual_path);
    free(evidence.difference_path);
    return status;
}

cel_status_t
cel_image_verify(const cel_image_t *actual, const char *path, const cel_diff_options_t *diff,
                 cel_error_t *error)
{
    const cel_given_shot_t given = {.name = path, .golden = path, .image = actual};
    cel_suite_options_t options = cel_suite_options_defaults();
    cel_suite_t *suite = NULL;

    options.diff = diff;
    options.update = cel_environment_updates(path);
    cel_status_t status = cel_given_verify(&given, options, &suite, error);
    cel_suite_destroy(suite);
    return status;
}
