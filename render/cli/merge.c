#include "files.h"
#include "reports.h"
#include "verbs.h"

static int
merge_folders(const cli_words_t *folders, const cli_reports_t *reports)
{
    cel_merge_options_t options = cel_merge_options_defaults();
    cel_context_t context = cel_context_defaults();
    cel_suite_t *suite;
    cel_error_t error;

    context.guard = cli_guard();
    options.context = &context;
    options.keep_pictures = reports->folder != NULL;
    if (cli_check(cel_suite_merge((const char *const *)folders->items, folders->count, &options,
                                  &suite, &error),
                  &error) != CLI_OK)
        return CLI_BAD_INPUT;
    for (size_t i = 0; cel_suite_warning(suite, i); i++)
        cli_warn(cel_suite_warning(suite, i)->message);
    int code = cli_reports_write(reports, suite);
    cel_suite_destroy(suite);
    return code;
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    cli_reports_t reports = {0};
    const cli_option_t options[] = {CLI_REPORT_OPTIONS(&reports), {0}};
    cli_words_t folders;

    cli_parse(verb, argc, argv, options, &folders);
    if (folders.count == 0)
        return cli_misuse(verb, "expected the folders that the shards' --report wrote");
    for (size_t i = 0; reports.folder && i < folders.count; i++)
        if (cli_is_same_file(reports.folder, folders.items[i]))
            return cli_fail("%s: is one of the shards, which --report would replace",
                            reports.folder);
    int code = cli_reports_check(verb, &reports);
    return code == CLI_OK ? merge_folders(&folders, &reports) : code;
}

const cli_verb_t cli_merge = {
    .name = "merge",
    .summary = "Join the reports of a test's shards into one verdict",
    .usage = "DIR... [OPTION...]",
    .examples = "  celtree merge shards/1 shards/2\n"
                "  celtree merge shards/* --report report --markdown summary.md\n",
    .run = run,
};
