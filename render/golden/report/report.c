#include "golden/report/report.h"

#include "base/memory.h"

const char *const cel_outcome_names[] = {
    [CEL_OUTCOME_PASSED] = "passed",
    [CEL_OUTCOME_DIFFERENT] = "different",
    [CEL_OUTCOME_MISSING] = "missing",
    [CEL_OUTCOME_ERROR] = "error",
    [CEL_OUTCOME_UPDATED] = "updated",
    [CEL_OUTCOME_CREATED] = "created",
    NULL,
};

const char *const cel_cause_kind_names[] = {
    [CEL_CAUSE_PROPERTY] = "property", [CEL_CAUSE_ADDED] = "added",
    [CEL_CAUSE_REMOVED] = "removed",   [CEL_CAUSE_REORDERED] = "reordered",
    [CEL_CAUSE_FILE] = "file",         [CEL_CAUSE_SETTING] = "setting",
    [CEL_CAUSE_LIBRARY] = "library",   [CEL_CAUSE_DATA] = "data",
    [CEL_CAUSE_FONT] = "font",         NULL,
};

const char *const cel_stale_state_names[] = {
    [CEL_STALE_FOREIGN] = "foreign",
    [CEL_STALE_PRUNABLE] = "prunable",
    [CEL_STALE_PRUNED] = "pruned",
    NULL,
};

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
        [CEL_REPORT_TEXT] = cel_report_text,         [CEL_REPORT_JSON] = cel_report_json,
        [CEL_REPORT_JUNIT] = cel_report_junit,       [CEL_REPORT_HTML] = cel_report_html,
        [CEL_REPORT_MARKDOWN] = cel_report_markdown,
    };
    cel_buffer_t text = {0};

    if ((unsigned)format >= CEL_COUNT(writers))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "there is no report format %d", (int)format);
    writers[format](&text, suite);
    return cel_buffer_take(&text, report, error);
}
