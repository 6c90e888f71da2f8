/* Golden tests. */
#include "node/addon/addon.h"

#include "golden/canvas/verify.h"
#include "golden/report/shell.h"
#include "golden/suite/shot-settings.h"

#include <stdlib.h>

/* The arguments of verifyGolden. */
enum {
    SUBJECT, /* a list of pages, a canvas, a file's bytes, or straight pixels */
    WIDTH,   /* of those pixels, or else 0 */
    GOLDEN,
    ALLOWANCES, /* JSON, as in a scene's `test` key */
    UPDATES,
    IS_READ_ONLY,
    RERUN,
    BATCH,
    GUARD
};

typedef struct comparison {
    cel_verify_options_t options;
    cel_shot_list_t settings;
    CEL_ARRAY(cel_rect_t) ignored;
    json_t *json;
} comparison_t;

static void
destroy_batch(void *batch)
{
    cel_report_batch_destroy(batch);
}

static void
destroy_guard(void *guard)
{
    cel_guard_destroy(guard);
}

static napi_value
create_guard(call_t *call)
{
    cel_guard_t *guard = cel_guard_create();

    if (!guard)
        cel_out_of_memory(&call->error);
    return owner_create(call, destroy_guard, guard);
}

/* (guard, path) */
static napi_value
add_input(call_t *call)
{
    cel_guard_t *guard = owned_argument(call, 0, destroy_guard);
    const char *path = text_argument(call, 1);

    if (call_is_ok(call))
        call->error.status = cel_guard_add_input(guard, path, &call->error);
    return NULL;
}

/* (word): as this system's shell needs it. */
static napi_value
quote_word(call_t *call)
{
    const char *word = text_argument(call, 0);
    cel_buffer_t quoted = {0};

    if (call_is_ok(call))
        cel_command_add_word(&quoted, word);
    if (quoted.failed)
        cel_out_of_memory(&call->error);
    napi_value value = call_is_ok(call) ? text_value(call, quoted.data) : NULL;
    cel_buffer_finish(&quoted);
    return value;
}

/* (folder, test file) */
static napi_value
create_batch(call_t *call)
{
    const char *folder = text_argument(call, 0), *file = optional_text(call, 1);
    cel_report_batch_t *batch = NULL;

    if (call_is_ok(call))
        call->error.status = cel_report_batch_create(folder, file, &batch, &call->error);
    return owner_create(call, destroy_batch, batch);
}

/* (batch, isComplete) */
static napi_value
write_batch(call_t *call)
{
    cel_report_batch_t *batch = owned_argument(call, 0, destroy_batch);

    if (batch)
        call->error.status = cel_report_batch_write(batch, int_argument(call, 1), &call->error);
    return NULL;
}

static cel_status_t
read_allowances(comparison_t *comparison, const char *text, const cel_context_t *context,
                cel_error_t *error)
{
    const cel_place_t *place = CEL_PLACE_FILE("the golden's options");
    const cel_suite_options_t plain = cel_suite_options_defaults();

    CEL_TRY(cel_json_parse(text, strlen(text), place->key, &comparison->json, error));
    CEL_TRY(cel_shot_list_read(context, comparison->json, place,
                               cel_shot_settings_of_options(&plain), &comparison->settings, error));
    const json_t *regions = json_object_get(comparison->json, "ignore");
    for (size_t i = 0; i < json_array_size(regions); i++) {
        cel_rect_t region;
        CEL_TRY(cel_ignored_region_read(json_array_get(regions, i),
                                        CEL_PLACE_ITEM(CEL_PLACE_KEY(place, "ignore"), i), &region,
                                        error));
        if (!CEL_PUSH(comparison->ignored, region))
            return cel_out_of_memory(error);
    }
    if (comparison->settings.count > 0) {
        cel_diff_options_t *diff = &comparison->settings.items[0].diff;
        diff->ignored = comparison->ignored.items;
        diff->ignored_count = comparison->ignored.count;
        comparison->options.diff = diff;
    }
    return CEL_OK;
}

static void
read_options(call_t *call, comparison_t *comparison)
{
    cel_verify_options_t *options = &comparison->options;
    const char *allowances = text_argument(call, ALLOWANCES);

    options->update = int_argument(call, UPDATES);
    options->read_only = int_argument(call, IS_READ_ONLY);
    options->rerun = optional_text(call, RERUN);
    options->batch = has_argument(call, BATCH) ? owned_argument(call, BATCH, destroy_batch) : NULL;
    options->guard = owned_argument(call, GUARD, destroy_guard);
    if (!call_is_ok(call))
        return;
    cel_status_t status =
        read_allowances(comparison, allowances, &call->addon->context, &call->error);
    call->error.status = status == CEL_ERROR_FORMAT ? CEL_ERROR_ARGUMENT : status;
}

static void
verify_pages(call_t *call, const char *golden, const cel_verify_options_t *options,
             cel_error_t *verdict)
{
    CEL_ARRAY(cel_canvas_t *) pages = {0};
    uint32_t count = list_length(call, call->arguments[SUBJECT]);

    for (uint32_t i = 0; i < count && call_is_ok(call); i++) {
        handle_t *page = handle_of(call, list_item(call, call->arguments[SUBJECT], i));
        if (!CEL_PUSH(pages, handle_for_reading(call, page)))
            cel_out_of_memory(&call->error);
    }
    if (call_is_ok(call))
        verdict->status = cel_canvas_verify_pages(pages.items, count, golden, options, verdict);
    free(pages.items);
}

static void
verify_subject(call_t *call, const cel_verify_options_t *options, cel_error_t *verdict)
{
    const char *golden = text_argument(call, GOLDEN);
    bool has_pages = false, has_bytes = false;

    napi_is_array(call->env, call->arguments[SUBJECT], &has_pages);
    napi_is_typedarray(call->env, call->arguments[SUBJECT], &has_bytes);
    if (has_pages) {
        verify_pages(call, golden, options, verdict);
    } else if (has_bytes) {
        cel_image_t *image = read_image(call, call->arguments[SUBJECT], int_argument(call, WIDTH));
        if (image)
            verdict->status = cel_picture_verify(image, NULL, golden, options, verdict);
        cel_image_destroy(image);
    } else {
        cel_canvas_t *canvas = handle_for_reading(call, handle_of(call, call->arguments[SUBJECT]));
        if (canvas)
            verdict->status = cel_canvas_verify(canvas, golden, options, verdict);
    }
}

/* Why the subject does not match, or else how many of its goldens are of an older edition. */
static napi_value
verify_golden(call_t *call)
{
    comparison_t comparison = {.options = cel_verify_options_defaults()};
    cel_error_t verdict = {0};
    size_t older = 0;

    comparison.options.older_goldens = &older;
    read_options(call, &comparison);
    if (call_is_ok(call))
        verify_subject(call, &comparison.options, &verdict);
    free(comparison.settings.items);
    free(comparison.ignored.items);
    json_decref(comparison.json);
    return verdict.status == CEL_OK ? number_value(call, (double)older)
                                    : text_value(call, verdict.message);
}

/* (golden, removes): whether a check recorded it. */
static napi_value
retire_golden(call_t *call)
{
    const char *golden = text_argument(call, 0);
    bool removes = int_argument(call, 1), is_own = false;

    if (call_is_ok(call))
        call->error.status = cel_golden_retire(golden, removes, &is_own, &call->error);
    return flag_value(call, is_own);
}

const function_t golden_functions[] = {
    {"addGuardInput", add_input},        {"createGuard", create_guard},
    {"createReportBatch", create_batch}, {"quoteWord", quote_word},
    {"retireGolden", retire_golden},     {"verifyGolden", verify_golden},
    {"writeReportBatch", write_batch},   {NULL},
};
