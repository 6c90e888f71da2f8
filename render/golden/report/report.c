#include "golden/report/report.h"

const char *
cel_outcome_name(cel_outcome_t outcome)
{
    static const char *const names[CEL_OUTCOME_COUNT] = {
        [CEL_OUTCOME_PASSED] = "passed",   [CEL_OUTCOME_DIFFERENT] = "different",
        [CEL_OUTCOME_MISSING] = "missing", [CEL_OUTCOME_ERROR] = "error",
        [CEL_OUTCOME_UPDATED] = "updated", [CEL_OUTCOME_CREATED] = "created",
    };

    return names[outcome];
}

bool
cel_outcome_is_acceptable(cel_outcome_t outcome)
{
    return outcome == CEL_OUTCOME_DIFFERENT || outcome == CEL_OUTCOME_MISSING;
}

cel_status_t
cel_suite_report(const cel_suite_t *suite, cel_report_format_t format, cel_bytes_t *report,
                 cel_error_t *error)
{
    static void (*const writers[])(cel_buffer_t * text, const cel_suite_t *suite) = {
        [CEL_REPORT_TEXT] = cel_report_text,
        [CEL_REPORT_JSON] = cel_report_json,
        [CEL_REPORT_JUNIT] = cel_report_junit,
        [CEL_REPORT_HTML] = cel_report_html,
    };
    cel_buffer_t text = {0};

    if ((unsigned)format > CEL_REPORT_HTML)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "there is no report format %d", (int)format);
    writers[format](&text, suite);
    return cel_buffer_take(&text, report, error);
}
