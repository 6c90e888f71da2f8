/* The reports that test, diff and merge write. */
#ifndef CEL_CLI_REPORTS_H
#define CEL_CLI_REPORTS_H

#include "options.h"

typedef struct cli_reports {
    const char *folder, *junit, *markdown; /* NULL for none, and "-" for stdout */
    bool json;
} cli_reports_t;

/* clang-format off */
#define CLI_REPORT_OPTIONS(reports)                                                                \
    {"report", "DIR", cli_parse_path, &(reports)->folder,                                          \
     "write DIR/index.html, to look at the failures"},                                             \
    {"junit", "FILE", cli_parse_path, &(reports)->junit, "write JUnit XML"},                       \
    {"markdown", "FILE", cli_parse_path, &(reports)->markdown,                                     \
     "write a summary for a pull request"},                                                        \
    {"json", NULL, NULL, &(reports)->json, "print the results as JSON"}
/* clang-format on */

enum {
    CLI_REPORT_OPTION_COUNT = 4
};

/* Before the run: refuses reports that would collide, or replace a file that is no report. */
int cli_reports_check(const cli_verb_t *verb, const cli_reports_t *reports);

/* Whether one goes to stdout, so that what people read must go to stderr. */
bool cli_reports_use_stdout(const cli_reports_t *reports);

/* Writes all but the JSON. False after a message. */
bool cli_reports_write_files(const cli_reports_t *reports, const cel_suite_t *suite);

/* Prints the summary, writes every report, and returns the code to exit with. */
int cli_reports_write(const cli_reports_t *reports, const cel_suite_t *suite);

#endif
