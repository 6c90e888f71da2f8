#include "golden/report/report.h"

#include "base/memory.h"
#include "golden/suite/suite.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_CAUSES = 8
};

/* A control character in a name must not reach the terminal. */
static void
add_plain(cel_buffer_t *text, const char *words)
{
    size_t start = text->size;

    cel_buffer_text(text, words);
    for (size_t i = start; i < text->size; i++)
        if ((unsigned char)text->data[i] < ' ' || text->data[i] == 0x7f)
            text->data[i] = '?';
}

void
cel_report_reasons(cel_buffer_t *text, const cel_shot_t *shot, const char *indent, size_t most)
{
    size_t shown = shot->cause_count < most ? shot->cause_count : most;

    for (size_t i = 0; i < shown; i++) {
        const cel_cause_t *cause = cel_shot_cause(shot, i);
        cel_buffer_text(text, indent);
        add_plain(text, cause->text);
        if (cause->pixels > 0)
            cel_buffer_printf(text, " (%" PRIu64 " px)", cause->pixels);
        cel_buffer_text(text, "\n");
    }
    if (shown < shot->cause_count)
        cel_buffer_printf(text, "%sand %zu more\n", indent, shot->cause_count - shown);
    if (shot->message) {
        cel_buffer_text(text, indent);
        add_plain(text, shot->message);
        cel_buffer_text(text, "\n");
    }
}

static bool
is_only_renamed(const cel_shot_t *shot)
{
    return shot->old_golden && shot->outcome == CEL_OUTCOME_MISSING;
}

static void
add_shot(cel_buffer_t *text, const cel_shot_t *shot)
{
    static const char *const labels[CEL_OUTCOME_COUNT] = {
        [CEL_OUTCOME_DIFFERENT] = "FAIL",  [CEL_OUTCOME_MISSING] = "MISSING",
        [CEL_OUTCOME_ERROR] = "ERROR",     [CEL_OUTCOME_UPDATED] = "updated",
        [CEL_OUTCOME_CREATED] = "created",
    };

    if (!labels[shot->outcome])
        return;
    cel_buffer_printf(text, "%-8s", is_only_renamed(shot) ? "RENAMED" : labels[shot->outcome]);
    add_plain(text, shot->outcome == CEL_OUTCOME_CREATED ? shot->golden : shot->name);
    if (shot->differing > 0)
        cel_buffer_printf(text, ": %" PRIu64 " px differ, by up to %d level%s", shot->differing,
                          shot->max_delta, shot->max_delta == 1 ? "" : "s");
    cel_buffer_text(text, "\n");
    cel_report_reasons(text, shot, "          ", MOST_CAUSES);
}

static void
add_stale(cel_buffer_t *text, const cel_stale_t *stale)
{
    cel_buffer_printf(text, "%-8s", stale->state == CEL_STALE_PRUNED ? "pruned" : "stale");
    add_plain(text, stale->golden);
    if (stale->state == CEL_STALE_PRUNABLE)
        cel_buffer_text(text, ": no scene has this golden; --prune removes it");
    else if (stale->state == CEL_STALE_FOREIGN)
        cel_buffer_text(
            text,
            ": no scene has this golden; it stays, as no manifest shows that celtree wrote it");
    cel_buffer_text(text, "\n");
}

void
cel_report_totals(cel_buffer_t *text, const cel_suite_t *suite)
{
    static const char *const words[CEL_OUTCOME_COUNT] = {
        [CEL_OUTCOME_PASSED] = "passed",
        [CEL_OUTCOME_DIFFERENT] = "failed",
        [CEL_OUTCOME_MISSING] = "without a golden",
        [CEL_OUTCOME_ERROR] = "broken",
        [CEL_OUTCOME_UPDATED] = "updated",
        [CEL_OUTCOME_CREATED] = "created",
    };
    size_t total = cel_suite_shot_count(suite), renamed = 0;
    const char *separator = ": ";

    for (size_t i = 0; i < total; i++)
        renamed += is_only_renamed(cel_suite_shot(suite, i));
    cel_buffer_printf(text, "%zu shot%s", total, total == 1 ? "" : "s");
    for (cel_outcome_t outcome = CEL_OUTCOME_PASSED; outcome < CEL_COUNT(words); outcome++) {
        size_t count =
            cel_suite_count(suite, outcome) - (outcome == CEL_OUTCOME_MISSING ? renamed : 0);
        if (count == 0)
            continue;
        cel_buffer_printf(text, "%s%zu %s", separator, count, words[outcome]);
        separator = ", ";
    }
    if (renamed > 0)
        cel_buffer_printf(text, "%s%zu renamed", separator, renamed);
    if (suite->emptiness)
        cel_buffer_printf(text, ": %s", suite->emptiness);
}

void
cel_report_older(cel_buffer_t *text, const cel_suite_t *suite, const char *before)
{
    size_t count = cel_suite_older_count(suite);

    if (count > 0)
        cel_buffer_printf(text,
                          "%s%zu golden%s of an older edition, and may differ by antialiasing; "
                          "--upgrade makes %s exact again\n",
                          before, count, count == 1 ? " is" : "s are", count == 1 ? "it" : "them");
}

void
cel_report_text(cel_buffer_t *text, const cel_suite_t *suite)
{
    char *accept = cel_accept_command(text, suite, NULL, CEL_FROM_WORKING_FOLDER);

    for (size_t i = 0; i < cel_suite_shot_count(suite); i++)
        add_shot(text, cel_suite_shot(suite, i));
    for (size_t i = 0; i < cel_suite_stale_count(suite); i++)
        add_stale(text, cel_suite_stale(suite, i));
    cel_buffer_text(text, text->size ? "\n" : "");
    cel_report_totals(text, suite);
    cel_buffer_text(text, "\n");
    cel_report_older(text, suite, "");
    if (accept) {
        cel_buffer_text(text, "To accept the changes: ");
        add_plain(text, accept);
        cel_buffer_text(text, "\n");
    }
    free(accept);
}
