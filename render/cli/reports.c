#include "reports.h"

#include "files.h"

#include <stdio.h>
#include <stdlib.h>

static int
stdout_claims(const cli_reports_t *reports)
{
    return reports->json + cli_is_stream(reports->folder) + cli_is_stream(reports->junit) +
           cli_is_stream(reports->markdown);
}

bool
cli_reports_use_stdout(const cli_reports_t *reports)
{
    return stdout_claims(reports) > 0;
}

/* NULL unless the page goes into a folder. */
static char *
page_of(const cli_reports_t *reports)
{
    const char *folder = reports->folder;

    return folder && !cli_is_stream(folder)
               ? cli_format("%s%sindex.html", folder, cli_has_extension(folder, "/") ? "" : "/")
               : NULL;
}

static bool
may_write(cel_report_format_t format, const char *path)
{
    cel_error_t error;

    return !path || cli_is_stream(path) ||
           cli_check(cel_report_check_file(format, path, &error), &error) == CLI_OK;
}

static bool
collide(const char *first, const char *second)
{
    return first && second && (strcmp(first, second) == 0 || cli_is_same_file(first, second));
}

int
cli_reports_check(const cli_verb_t *verb, const cli_reports_t *reports)
{
    if (reports->folder && !*reports->folder)
        return cli_misuse(verb, "--report needs a folder");
    if (stdout_claims(reports) > 1)
        return cli_misuse(verb, "only one report can go to stdout");
    char *page = page_of(reports);
    int code = CLI_OK;
    if (collide(reports->junit, reports->markdown) || collide(page, reports->junit) ||
        collide(page, reports->markdown))
        code = cli_misuse(verb, "two reports cannot go to one file");
    else if (!may_write(CEL_REPORT_HTML, page) || !may_write(CEL_REPORT_JUNIT, reports->junit) ||
             !may_write(CEL_REPORT_MARKDOWN, reports->markdown))
        code = CLI_BAD_INPUT;
    free(page);
    return code;
}

/* A NULL path is stderr. */
static bool
write_report(const cel_suite_t *suite, cel_report_format_t format, const char *path)
{
    cel_bytes_t report;
    cel_error_t error;

    if (cli_check(cel_suite_report(suite, format, &report, &error), &error) != CLI_OK)
        return false;
    bool written = path ? cli_write(path, report.data, report.size) == CLI_OK
                        : fputs(report.data, stderr) >= 0;
    free(report.data);
    return written;
}

static bool
write_page(const cli_reports_t *reports, const cel_suite_t *suite)
{
    char *page = page_of(reports);
    cel_error_t error;

    if (!page)
        return write_report(suite, CEL_REPORT_HTML, reports->folder);
    bool written =
        cli_check(cel_suite_write_report(suite, reports->folder, &error), &error) == CLI_OK;
    if (written && !cli_reports_use_stdout(reports))
        printf("Report: %s\n", page);
    free(page);
    return written;
}

bool
cli_reports_write_files(const cli_reports_t *reports, const cel_suite_t *suite)
{
    bool written = !reports->junit || write_report(suite, CEL_REPORT_JUNIT, reports->junit);

    if (reports->markdown)
        written &= write_report(suite, CEL_REPORT_MARKDOWN, reports->markdown);
    if (reports->folder)
        written &= write_page(reports, suite);
    return written;
}

int
cli_reports_write(const cli_reports_t *reports, const cel_suite_t *suite)
{
    bool written =
        write_report(suite, CEL_REPORT_TEXT, cli_reports_use_stdout(reports) ? NULL : "-");

    if (reports->json)
        written &= write_report(suite, CEL_REPORT_JSON, "-");
    written &= cli_reports_write_files(reports, suite);
    if (!written || cel_suite_count(suite, CEL_OUTCOME_ERROR) > 0)
        return CLI_BAD_INPUT;
    return cel_suite_passed(suite) ? CLI_OK : CLI_DIFFERENT;
}
