#include <celtree/canvas-golden.h>

#include "base/context.h"
#include "base/filename.h"
#include "golden/canvas/wording.h"
#include "golden/report/report.h"
#include "golden/suite/suite.h"

#include <glib.h>
#include <stdlib.h>
#include <strings.h>

enum {
    MOST_REDRAWS = 32, /* each draws the whole canvas */
    MOST_CAUSES_SHOWN = 8
};

typedef struct verification {
    cel_verify_options_t options;
    const char *golden;
    char *working_folder, *name;
    cel_image_t *image;
    cel_draw_list_t list;
    cel_suite_t *suite;
} verification_t;

static cel_status_t
check(verification_t *verification, cel_canvas_wording_t *wording, cel_error_t *error)
{
    const cel_render_options_t render = cel_render_options_defaults();
    const cel_given_shot_t given = {.name = verification->name,
                                    .golden = verification->golden,
                                    .renderer = verification->list.renderer,
                                    .scene = verification->list.flat,
                                    .render = &render,
                                    .image = verification->image,
                                    .wording = {cel_canvas_reword, wording}};
    cel_suite_options_t options = cel_suite_options_defaults();

    options.update = verification->options.update;
    options.keep_pictures = verification->options.report != NULL;
    options.strictness = CEL_STRICT_NEVER;
    cel_suite_destroy(verification->suite);
    verification->suite = NULL;
    cel_status_t status = cel_suite_check_given(&given, &options, &verification->suite, error);
    free(wording->causes.items);
    return status;
}

static cel_status_t
find_causes(verification_t *verification, cel_error_t *error)
{
    cel_canvas_wording_t wording = {&verification->list,
                                    verification->options.update ? 0 : MOST_REDRAWS};

    CEL_TRY(check(verification, &wording, error));
    if (wording.hidden == 0 || cel_suite_shot(verification->suite, 0)->cause_count > 0)
        return CEL_OK;
    /* Changes that hide each other are all to blame. */
    return check(verification, &(cel_canvas_wording_t){&verification->list}, error);
}

/* The comparison's own words, and under them as many causes as the message has room for. */
static void
add_causes(cel_error_t *verdict, const cel_shot_t *shot)
{
    cel_buffer_t text = {0};

    for (size_t shown = MOST_CAUSES_SHOWN; shown > 0; shown--) {
        cel_buffer_truncate(&text, 0);
        cel_buffer_printf(&text, "%s\n", verdict->message);
        cel_report_reasons(&text, shot, "  ", shown);
        if (text.size <= sizeof verdict->message)
            break;
    }
    if (!text.failed)
        cel_error_set(verdict, verdict->status, "%.*s", (int)text.size - 1, text.data);
    cel_buffer_finish(&text);
}

/* A report's commands are run from the root of the repository. */
static cel_status_t
add_to_report(verification_t *verification, cel_error_t *error)
{
    cel_suite_t *suite = verification->suite;
    const char *accept = verification->options.accept, *root = suite->origin.root;
    const char *below = root && g_str_has_prefix(verification->working_folder, root)
                            ? verification->working_folder + strlen(root)
                            : "";
    char *quoted = g_shell_quote(below);
    cel_buffer_t command = {0};

    if (!accept)
        cel_buffer_text(&command, "# Run the test again with CELTREE_UPDATE=1");
    else if (*below)
        cel_buffer_printf(&command, "(cd ./%s && %s)", quoted, accept);
    else
        cel_buffer_text(&command, accept);
    g_free(quoted);
    suite->entries.items[0].accept = cel_buffer_take_text(&command);
    return suite->entries.items[0].accept
               ? cel_report_add(suite, verification->options.report, error)
               : cel_out_of_memory(error);
}

static cel_status_t
conclude(verification_t *verification, cel_error_t *error)
{
    const cel_shot_t *shot = cel_suite_shot(verification->suite, 0);
    cel_error_t verdict = {0}, trouble;

    if (shot->outcome == CEL_OUTCOME_ERROR)
        cel_error_set(&verdict, shot->status, "%s", shot->message ? shot->message : "failed");
    else if (cel_image_verify(verification->image, verification->golden, NULL, &verdict) ==
             CEL_ERROR_DIFFERENT)
        add_causes(&verdict, shot);
    if (verification->options.report && add_to_report(verification, &trouble) != CEL_OK)
        return CEL_FAIL(error, verdict.status ? verdict.status : trouble.status, "%s%s%s",
                        verdict.message, verdict.status ? "\n" : "", trouble.message);
    return verdict.status == CEL_OK ? CEL_OK
                                    : CEL_FAIL(error, verdict.status, "%s", verdict.message);
}

static cel_status_t
verify(verification_t *verification, cel_canvas_t *canvas, cel_error_t *error)
{
    if (strcasecmp(cel_filename_extension(verification->golden), ".png") != 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: a golden's name must end in .png",
                        verification->golden);
    CEL_TRY(cel_filename_absolute_folder("", &verification->working_folder, error));
    if (g_str_has_prefix(verification->golden, verification->working_folder))
        verification->golden += strlen(verification->working_folder);
    verification->name = cel_filename_with_extension(verification->golden, "");
    if (!verification->name)
        return cel_out_of_memory(error);
    cel_status_t status = cel_canvas_to_image(canvas, &verification->image);
    if (status != CEL_OK)
        return CEL_FAIL(error, status, "%s", cel_canvas_message(canvas));
    CEL_TRY(cel_draw_list_init(&verification->list, canvas, error));
    CEL_TRY(find_causes(verification, error));
    return conclude(verification, error);
}

cel_status_t
cel_canvas_verify(cel_canvas_t *canvas, const char *golden, const cel_verify_options_t *options,
                  cel_error_t *error)
{
    verification_t verification = {.options = cel_verify_options_defaults(), .golden = golden};
    const char *report = getenv("CELTREE_REPORT");

    cel_options_read(&verification.options, sizeof verification.options, options);
    verification.options.update |= g_strcmp0(getenv("CELTREE_UPDATE"), "1") == 0;
    if (!verification.options.report && report && *report)
        verification.options.report = report;
    cel_status_t status = verify(&verification, canvas, error);
    cel_suite_destroy(verification.suite);
    cel_draw_list_finish(&verification.list);
    cel_image_destroy(verification.image);
    free(verification.name);
    free(verification.working_folder);
    return status;
}
