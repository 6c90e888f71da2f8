/* A suite's results as text, one function for each format. */
#ifndef CEL_GOLDEN_REPORT_REPORT_H
#define CEL_GOLDEN_REPORT_REPORT_H

#include <celtree/report.h>

#include "base/buffer.h"

void cel_report_text(cel_buffer_t *text, const cel_suite_t *suite);
void cel_report_json(cel_buffer_t *text, const cel_suite_t *suite);
void cel_report_junit(cel_buffer_t *text, const cel_suite_t *suite);
void cel_report_html(cel_buffer_t *text, const cel_suite_t *suite);
void cel_report_markdown(cel_buffer_t *text, const cel_suite_t *suite);

enum {
    CEL_OUTCOME_COUNT = CEL_OUTCOME_CREATED + 1
};

/* The words of the JSON report, by the enums' values. Each list ends in NULL. */
extern const char *const cel_outcome_names[], *const cel_cause_kind_names[],
                                                  *const cel_stale_state_names[];

/* Whether --update would mend a shot with this outcome. */
bool cel_outcome_is_acceptable(cel_outcome_t outcome);

/* Each cause on a line of its own after `indent`, at most `most` of them, and then the message. */
void cel_report_reasons(cel_buffer_t *text, const cel_shot_t *shot, const char *indent,
                        size_t most);

/* "3 shots: 2 passed, 1 failed" */
void cel_report_totals(cel_buffer_t *text, const cel_suite_t *suite);

/* `before` and a line on the goldens that passed in an older edition, if there are any. */
void cel_report_older(cel_buffer_t *text, const cel_suite_t *suite, const char *before);

/* `"key": "value"`, or null for NULL. */
void cel_report_json_text(cel_buffer_t *text, const char *key, const char *value);

/* Where a command is to be run. */
typedef enum cel_command_place {
    CEL_FROM_WORKING_FOLDER, /* that of the run, on its machine */
    CEL_FROM_ROOT            /* the repository's, on any machine */
} cel_command_place_t;

/*
 * The shell command that accepts `shot`, or the whole run for NULL. The caller frees it. It is NULL
 * when there is nothing to accept, and when out of memory, which also fails `report`.
 */
char *cel_accept_command(cel_buffer_t *report, const cel_suite_t *suite, const cel_shot_t *shot,
                         cel_command_place_t place);

/* The same for removing a stale golden, from the root. */
char *cel_remove_command(cel_buffer_t *report, const cel_suite_t *suite, const cel_stale_t *stale);

#endif
