#include "golden/canvas/verify.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/mark.h"
#include "base/system/system.h"
#include "golden/canvas/wording.h"
#include "golden/report/batch.h"
#include "golden/report/rerun.h"
#include "golden/suite/drawn-shot.h"
#include "golden/suite/layout.h"
#include "golden/suite/pair.h"
#include "golden/suite/verify.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <strings.h>

/* A golden without draws has no manifest to show that it is ours, so it has this mark. */
#define GOLDEN_MARK "golden"

typedef struct verification {
    cel_verify_options_t options;
    const char *golden;
    char *working_folder, *name;
    const cel_image_t *image;
    cel_draw_list_t list; /* all zeros for a picture */
    cel_suite_t *suite;
} verification_t;

/* What follows `start` in `text`, or NULL if it does not start so. */
static const char *
after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static cel_status_t
check(verification_t *verification, cel_error_t *error)
{
    const cel_given_shot_t given = {.name = verification->name,
                                    .golden = verification->golden,
                                    .renderer = verification->list.renderer,
                                    .scene = verification->list.flat,
                                    .image = verification->image,
                                    .wording = {cel_canvas_describe, &verification->list}};
    cel_suite_options_t options = cel_suite_options_defaults();

    options.update = verification->options.update;
    options.diff = verification->options.diff;
    options.keep_pictures = verification->options.report || verification->options.batch;
    return cel_given_verify(&given, options, &verification->suite, error);
}

static cel_status_t
add_to_report(verification_t *verification, cel_error_t *error)
{
    const cel_verify_options_t *options = &verification->options;
    cel_suite_t *suite = verification->suite;
    cel_shot_entry_t *entry = &suite->entries.items[0];
    cel_report_batch_t *own = NULL;

    entry->accept =
        cel_rerun_command(&suite->origin, entry->shot.golden, options->rerun, options->accept);
    if (!entry->accept)
        return cel_out_of_memory(error);
    if (options->batch)
        return cel_report_batch_take(options->batch, entry, &suite->origin, error);
    CEL_TRY(cel_report_batch_create(options->report, NULL, &own, error));
    cel_status_t status = cel_report_batch_take(own, entry, &suite->origin, error);
    if (status == CEL_OK)
        status = cel_report_batch_write(own, false, error);
    cel_report_batch_destroy(own);
    return status;
}

static cel_status_t
mark_if_recorded(const verification_t *verification, cel_error_t *error)
{
    const cel_context_t context = cel_context_resolve(NULL);
    cel_bytes_t png;

    if (cel_suite_count(verification->suite, CEL_OUTCOME_PASSED) > 0)
        return CEL_OK;
    CEL_TRY(cel_file_read(&context, verification->golden, context.max_memory, &png, error));
    cel_status_t status = cel_mark_add(&png, GOLDEN_MARK, error);
    if (status == CEL_OK)
        status = cel_guard_write(NULL, verification->golden, png.data, png.size, error);
    free(png.data);
    return status;
}

static cel_status_t
conclude(verification_t *verification, cel_error_t *error)
{
    cel_error_t verdict = {0}, trouble;
    cel_status_t status = check(verification, &verdict);

    if (status == CEL_OK && !verification->list.flat)
        status = mark_if_recorded(verification, &verdict);
    if (status == CEL_OK && verification->options.older_goldens)
        *verification->options.older_goldens += cel_suite_older_count(verification->suite);
    if (verification->suite && (verification->options.report || verification->options.batch) &&
        add_to_report(verification, &trouble) != CEL_OK)
        return CEL_FAIL(error, status ? status : trouble.status, "%s%s%s",
                        status ? verdict.message : "", status ? "\n" : "", trouble.message);
    return status == CEL_OK ? CEL_OK : CEL_FAIL(error, status, "%s", verdict.message);
}

static cel_status_t
check_regions(const verification_t *verification, cel_error_t *error)
{
    const cel_diff_options_t *diff = verification->options.diff;
    cel_rects_t regions = {0};
    bool has_all = true;

    for (size_t i = 0; diff && has_all && i < diff->ignored_count; i++)
        has_all = CEL_PUSH(regions, diff->ignored[i]);
    bool leaves_pixels = cel_leaves_pixels(&regions, verification->image);
    free(regions.items);
    if (!has_all)
        return cel_out_of_memory(error);
    return leaves_pixels ? CEL_OK
                         : CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                                    "%s: every pixel is ignored, so there is nothing to compare",
                                    verification->golden);
}

/* A test may load its own golden, and still update it. */
static cel_status_t
conclude_guarded(verification_t *verification, cel_error_t *error)
{
    cel_verify_options_t *options = &verification->options;
    const cel_scene_t *scene = verification->list.flat;
    cel_guard_t *guard = options->guard ? options->guard : scene ? scene->caller.guard : NULL;
    bool is_own = true;

    CEL_TRY(cel_guard_reserve(guard, verification->golden, error));
    if (options->update && cel_guard_check(guard, verification->golden, NULL) != CEL_OK)
        CEL_TRY(cel_golden_retire(verification->golden, false, &is_own, error));
    options->update &= is_own;
    cel_status_t status = conclude(verification, error);
    return status == CEL_OK || is_own
               ? status
               : CEL_FAIL(error, status,
                          "%s was loaded as an image, so no update replaces it; give the golden "
                          "another name",
                          verification->golden);
}

static cel_status_t
verify(verification_t *verification, cel_canvas_t *canvas, cel_error_t *error)
{
    if (strcasecmp(cel_filename_extension(verification->golden), CEL_GOLDEN_EXTENSION) != 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: a golden's name must end in .png",
                        verification->golden);
    CEL_TRY(cel_filename_absolute_folder("", &verification->working_folder, error));
    const char *shorter = after(verification->golden, verification->working_folder);
    verification->golden = shorter ? shorter : verification->golden;
    verification->name = cel_filename_with_extension(verification->golden, "");
    if (!verification->name)
        return cel_out_of_memory(error);
    CEL_TRY(check_regions(verification, error));
    if (canvas)
        CEL_TRY(cel_draw_list_init(&verification->list, canvas, error));
    return conclude_guarded(verification, error);
}

static cel_verify_options_t
resolve(const cel_verify_options_t *given, const char *golden)
{
    cel_verify_options_t options = cel_verify_options_defaults();
    const char *report = cel_system_variable("CELTREE_REPORT");

    cel_options_read(&options, sizeof options, given);
    options.update = !options.read_only && (options.update || cel_environment_updates(golden));
    if (!options.report && report && *report)
        options.report = report;
    return options;
}

cel_status_t
cel_picture_verify(const cel_image_t *image, cel_canvas_t *canvas, const char *golden,
                   const cel_verify_options_t *options, cel_error_t *error)
{
    verification_t verification = {
        .options = resolve(options, golden), .golden = golden, .image = image};
    cel_status_t status = verify(&verification, canvas, error);

    cel_suite_destroy(verification.suite);
    cel_draw_list_finish(&verification.list);
    free(verification.name);
    free(verification.working_folder);
    return status;
}

cel_status_t
cel_canvas_verify(cel_canvas_t *canvas, const char *golden, const cel_verify_options_t *options,
                  cel_error_t *error)
{
    cel_image_t *image;
    cel_status_t status = cel_canvas_to_image(canvas, &image);

    if (status != CEL_OK)
        return CEL_FAIL(error, status, "%s", cel_canvas_message(canvas));
    status = cel_picture_verify(image, canvas, golden, options, error);
    cel_image_destroy(image);
    return status;
}

/* To free(). `page` counts from 0. */
static char *
golden_of_page(const char *golden, size_t page)
{
    const char *extension = cel_filename_extension(golden);
    cel_buffer_t name = {0};

    cel_buffer_add(&name, golden, (size_t)(extension - golden));
    if (page > 0)
        cel_buffer_printf(&name, "@page-%zu", page + 1);
    cel_buffer_text(&name, extension);
    return cel_buffer_take_text(&name);
}

cel_status_t
cel_golden_retire(const char *golden, bool removes, bool *is_own, cel_error_t *error)
{
    const cel_context_t context = cel_context_resolve(NULL);
    char *manifest = cel_filename_with_extension(golden, CEL_MANIFEST_EXTENSION);
    const cel_golden_pair_t pair = {&context, NULL, golden, manifest};

    *is_own = false;
    cel_status_t status =
        manifest ? cel_golden_pair_is_own(&pair, is_own, error) : cel_out_of_memory(error);
    *is_own = *is_own || cel_mark_is(golden, GOLDEN_MARK);
    if (status == CEL_OK && removes && *is_own)
        status = cel_golden_pair_remove(&pair, error);
    free(manifest);
    return status;
}

static cel_status_t
drop_page(const char *golden, const cel_verify_options_t *options, cel_error_t *error)
{
    bool updates = resolve(options, golden).update, is_own;

    CEL_TRY(cel_golden_retire(golden, updates, &is_own, error));
    return updates && is_own ? CEL_OK
                             : CEL_FAIL(error, CEL_ERROR_DIFFERENT,
                                        "%s: the document has lost this page", golden);
}

cel_status_t
cel_canvas_verify_pages(cel_canvas_t *const *pages, size_t count, const char *golden,
                        const cel_verify_options_t *options, cel_error_t *error)
{
    cel_status_t first = CEL_OK;

    for (size_t page = 0;; page++) {
        cel_error_t *told = first == CEL_OK ? error : NULL;
        char *name = golden_of_page(golden, page);
        if (!name)
            return cel_out_of_memory(error);
        bool is_past_end = page >= count && cel_is_absent(name);
        cel_status_t status = page < count  ? cel_canvas_verify(pages[page], name, options, told)
                              : is_past_end ? CEL_OK
                                            : drop_page(name, options, told);
        free(name);
        first = first == CEL_OK ? status : first;
        if (is_past_end || (page >= count && status != CEL_OK))
            return first;
    }
}
