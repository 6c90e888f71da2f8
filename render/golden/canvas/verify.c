#include <celtree/canvas-golden.h>

#include "base/context.h"
#include "base/filename.h"
#include "golden/canvas/wording.h"
#include "golden/report/report.h"
#include "golden/suite/layout.h"
#include "golden/suite/pair.h"
#include "golden/suite/verify.h"

#include <stdlib.h>
#include <strings.h>

typedef struct verification {
    cel_verify_options_t options;
    const char *golden;
    char *working_folder, *name;
    cel_image_t *image;
    cel_draw_list_t list;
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
    options.keep_pictures = verification->options.report != NULL;
    return cel_given_verify(&given, options, &verification->suite, error);
}

/* A report's commands are run from the root of the repository. */
static cel_status_t
add_to_report(verification_t *verification, cel_error_t *error)
{
    cel_suite_t *suite = verification->suite;
    const char *accept = verification->options.accept,
               *below = after(verification->working_folder, suite->origin.root);
    cel_buffer_t command = {0};

    if (!accept) {
        cel_buffer_text(&command, "# Run the test again with CELTREE_UPDATE=1");
    } else if (below && *below) {
        cel_buffer_text(&command, "(cd --");
        cel_command_add_word(&command, below);
        cel_buffer_printf(&command, " && %s)", accept);
    } else {
        cel_buffer_text(&command, accept);
    }
    suite->entries.items[0].accept = cel_buffer_take_text(&command);
    return suite->entries.items[0].accept
               ? cel_report_add(suite, verification->options.report, error)
               : cel_out_of_memory(error);
}

static cel_status_t
conclude(verification_t *verification, cel_error_t *error)
{
    cel_error_t verdict = {0}, trouble;
    cel_status_t status = check(verification, &verdict);

    if (status == CEL_OK && verification->options.older_goldens)
        *verification->options.older_goldens += cel_suite_older_count(verification->suite);
    if (verification->suite && verification->options.report &&
        add_to_report(verification, &trouble) != CEL_OK)
        return CEL_FAIL(error, status ? status : trouble.status, "%s%s%s",
                        status ? verdict.message : "", status ? "\n" : "", trouble.message);
    return status == CEL_OK ? CEL_OK : CEL_FAIL(error, status, "%s", verdict.message);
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
    cel_status_t status = cel_canvas_to_image(canvas, &verification->image);
    if (status != CEL_OK)
        return CEL_FAIL(error, status, "%s", cel_canvas_message(canvas));
    CEL_TRY(cel_draw_list_init(&verification->list, canvas, error));
    return conclude(verification, error);
}

static cel_verify_options_t
resolve(const cel_verify_options_t *given)
{
    cel_verify_options_t options = cel_verify_options_defaults();
    const char *report = getenv("CELTREE_REPORT");

    cel_options_read(&options, sizeof options, given);
    options.update |= cel_environment_updates();
    if (!options.report && report && *report)
        options.report = report;
    return options;
}

cel_status_t
cel_canvas_verify(cel_canvas_t *canvas, const char *golden, const cel_verify_options_t *options,
                  cel_error_t *error)
{
    verification_t verification = {.options = resolve(options), .golden = golden};
    cel_status_t status = verify(&verification, canvas, error);

    cel_suite_destroy(verification.suite);
    cel_draw_list_finish(&verification.list);
    cel_image_destroy(verification.image);
    free(verification.name);
    free(verification.working_folder);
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

static cel_status_t
drop_page(const char *golden, bool update, cel_error_t *error)
{
    const cel_context_t context = cel_context_resolve(NULL);
    char *manifest = cel_filename_with_extension(golden, CEL_MANIFEST_EXTENSION);
    const cel_golden_pair_t pair = {&context, NULL, golden, manifest};
    bool is_own = false;
    cel_status_t status =
        manifest ? cel_golden_pair_is_own(&pair, &is_own, error) : cel_out_of_memory(error);

    if (status == CEL_OK && update && is_own)
        status = cel_golden_pair_remove(&pair, error);
    else if (status == CEL_OK)
        status =
            CEL_FAIL(error, CEL_ERROR_DIFFERENT, "%s: the document has lost this page", golden);
    free(manifest);
    return status;
}

cel_status_t
cel_canvas_verify_pages(cel_canvas_t *const *pages, size_t count, const char *golden,
                        const cel_verify_options_t *given, cel_error_t *error)
{
    const cel_verify_options_t options = resolve(given);
    cel_status_t first = CEL_OK;

    for (size_t page = 0;; page++) {
        cel_error_t *told = first == CEL_OK ? error : NULL;
        char *name = golden_of_page(golden, page);
        if (!name)
            return cel_out_of_memory(error);
        bool is_past_end = page >= count && cel_is_absent(name);
        cel_status_t status = page < count  ? cel_canvas_verify(pages[page], name, &options, told)
                              : is_past_end ? CEL_OK
                                            : drop_page(name, options.update, told);
        free(name);
        first = first == CEL_OK ? status : first;
        if (is_past_end || (page >= count && status != CEL_OK))
            return first;
    }
}
