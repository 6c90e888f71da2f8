/* A suite's results as text, one function for each format. */
#ifndef CEL_GOLDEN_REPORT_REPORT_H
#define CEL_GOLDEN_REPORT_REPORT_H

#include <celtree/golden.h>

#include "base/buffer.h"

void cel_report_text(cel_buffer_t *text, const cel_suite_t *suite);
void cel_report_json(cel_buffer_t *text, const cel_suite_t *suite);
void cel_report_junit(cel_buffer_t *text, const cel_suite_t *suite);
void cel_report_html(cel_buffer_t *text, const cel_suite_t *suite);

enum {
    CEL_OUTCOME_COUNT = CEL_OUTCOME_CREATED + 1
};

const char *cel_outcome_name(cel_outcome_t outcome);

/* Whether --update would mend a shot with this outcome. */
bool cel_outcome_is_acceptable(cel_outcome_t outcome);

/* Each cause on a line of its own after `indent`, at most `most` of them, and then the message. */
void cel_report_reasons(cel_buffer_t *text, const cel_shot_t *shot, const char *indent,
                        size_t most);

/*
 * The shell command that accepts `shot`, or the whole run for NULL. The caller frees it. It is NULL
 * when there is nothing to accept, and when out of memory, which also fails `report`.
 */
char *cel_accept_command(cel_buffer_t *report, const cel_suite_t *suite, const cel_shot_t *shot);

#endif
