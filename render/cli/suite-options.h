/* What `test` and `diff` both tell a suite. */
#ifndef CEL_CLI_SUITE_OPTIONS_H
#define CEL_CLI_SUITE_OPTIONS_H

#include "diff-options.h"
#include "reports.h"
#include "scene-input.h"

/* It starts as all zeros. */
typedef struct cli_suite_request {
    cli_scene_options_t scene;
    cli_diff_options_t diff;
    cli_reports_t reports;
    cli_words_t paths, filters, command;
    bool update;

    /* The options that are made of it point to these. */
    cel_context_t context;
    cel_diff_options_t tolerances;
} cli_suite_request_t;

/*
 * Reads the command line, and notes the command that repeats it. The first `unrepeated` options are
 * those that a command to accept changes must leave out.
 */
void cli_suite_request_parse(cli_suite_request_t *request, const cli_verb_t *verb, int argc,
                             char **argv, const cli_option_t *options, size_t unrepeated);

cel_suite_options_t cli_suite_request_resolve(cli_suite_request_t *request);
void cli_suite_request_finish(cli_suite_request_t *request);

#endif
