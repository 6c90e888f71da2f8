#include "golden/report/report.h"

#include "base/text.h"
#include "golden/suite/suite.h"

#include <inttypes.h>
#include <stdlib.h>

/* XML cannot hold control characters, U+FFFE, U+FFFF or broken UTF-8 even when they are escaped. */
static void
add_escaped(cel_buffer_t *text, const char *words)
{
    bool is_utf8 = cel_is_utf8(words);

    for (const char *at = words; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (strchr("<>&\"", byte)) {
            cel_buffer_printf(text, "&#%d;", byte);
        } else if ((byte < ' ' && byte != '\n') || (byte > 127 && !is_utf8)) {
            cel_buffer_text(text, "?");
        } else if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0) {
            cel_buffer_text(text, "?");
            at += 2;
        } else {
            cel_buffer_add(text, at, 1);
        }
    }
}

static void
add_problem(cel_buffer_t *text, const cel_suite_t *suite, const cel_shot_t *shot)
{
    const char *tag = shot->outcome == CEL_OUTCOME_ERROR ? "error" : "failure";
    const char *summary = shot->cause_count > 0 ? cel_shot_cause(shot, 0)->text : shot->message;
    char *accept = cel_accept_command(text, suite, shot, CEL_FROM_ROOT);
    cel_buffer_t details = {0};

    if (shot->differing > 0)
        cel_buffer_printf(&details, "%" PRIu64 " px differ from %s\n", shot->differing,
                          shot->golden);
    cel_report_reasons(&details, shot, "", SIZE_MAX);
    if (accept)
        cel_buffer_printf(&details, "To accept it: %s\n", accept);
    cel_buffer_printf(text, "\n      <%s type=\"%s\" message=\"", tag,
                      cel_outcome_names[shot->outcome]);
    if (summary)
        add_escaped(text, summary);
    else
        cel_buffer_printf(text, "%" PRIu64 " px differ", shot->differing);
    cel_buffer_text(text, "\">");
    add_escaped(text, details.size ? details.data : "");
    cel_buffer_printf(text, "</%s>\n    ", tag);
    text->failed |= details.failed;
    cel_buffer_finish(&details);
    free(accept);
}

static void
add_case(cel_buffer_t *text, const cel_suite_t *suite, const cel_shot_t *shot)
{
    cel_buffer_text(text, "    <testcase name=\"");
    add_escaped(text, shot->name);
    cel_buffer_text(text, "\" classname=\"");
    add_escaped(text, shot->scene);
    cel_buffer_printf(text, "\" time=\"%.3f\">", shot->seconds);
    if (shot->outcome == CEL_OUTCOME_ERROR || cel_outcome_is_acceptable(shot->outcome))
        add_problem(text, suite, shot);
    cel_buffer_text(text, "</testcase>\n");
}

static void
open_group(cel_buffer_t *text, const char *tag, const cel_suite_t *suite)
{
    size_t empty = suite->emptiness != NULL;
    double seconds = 0;

    for (size_t i = 0; i < cel_suite_shot_count(suite); i++)
        seconds += cel_suite_shot(suite, i)->seconds;
    cel_buffer_printf(
        text, "%s name=\"celtree\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\">\n",
        tag, cel_suite_shot_count(suite) + empty,
        cel_suite_count(suite, CEL_OUTCOME_DIFFERENT) + cel_suite_count(suite, CEL_OUTCOME_MISSING),
        cel_suite_count(suite, CEL_OUTCOME_ERROR) + empty, seconds);
}

void
cel_report_junit(cel_buffer_t *text, const cel_suite_t *suite)
{
    /* A CI server shows a suite without cases as a success. */
    const cel_shot_t empty_run = {.name = "empty run",
                                  .scene = "celtree",
                                  .outcome = CEL_OUTCOME_ERROR,
                                  .message = suite->emptiness};

    cel_buffer_text(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_group(text, "<testsuites", suite);
    open_group(text, "  <testsuite", suite);
    for (size_t i = 0; i < cel_suite_shot_count(suite); i++)
        add_case(text, suite, cel_suite_shot(suite, i));
    if (suite->emptiness)
        add_case(text, suite, &empty_run);
    cel_buffer_text(text, "  </testsuite>\n</testsuites>\n");
}
