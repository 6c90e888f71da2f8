#include "golden/report/report.h"

#include "format/json-write.h"
#include "golden/blame/manifest.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    REPORT_VERSION = 1
};

void
cel_report_json_text(cel_buffer_t *text, const char *key, const char *value)
{
    cel_json_add_key(text, key);
    if (value)
        cel_json_add_string(text, value);
    else
        cel_buffer_text(text, "null");
}

static void
add_rect(cel_buffer_t *text, const char *key, cel_rect_t rect)
{
    cel_json_add_key(text, key);
    cel_json_add_rect(text, rect);
}

static void
add_size(cel_buffer_t *text, const char *key, int width, int height)
{
    cel_json_add_key(text, key);
    if (width > 0)
        cel_buffer_printf(text, "[%d, %d]", width, height);
    else
        cel_buffer_text(text, "null");
}

static void
add_accept(cel_buffer_t *text, const cel_suite_t *suite, const cel_shot_t *shot)
{
    char *command = cel_accept_command(text, suite, shot, CEL_FROM_WORKING_FOLDER);

    cel_report_json_text(text, "accept", command);
    free(command);
}

static void
add_cause(cel_buffer_t *text, const cel_cause_t *cause)
{
    cel_json_add_line(text, 3);
    cel_buffer_text(text, "{");
    cel_report_json_text(text, "text", cause->text);
    cel_report_json_text(text, "kind", cel_cause_kind_names[cause->kind]);
    cel_report_json_text(text, "group", cause->group);
    cel_report_json_text(text, "subject", cause->subject);
    cel_report_json_text(text, "property", cause->property);
    cel_buffer_printf(text, ", \"before\": %s, \"after\": %s, \"pixels\": %" PRIu64, cause->before,
                      cause->after, cause->pixels);
    add_rect(text, "old_bounds", cause->old_bounds);
    add_rect(text, "new_bounds", cause->new_bounds);
    cel_buffer_text(text, "}");
}

static void
add_shot(cel_buffer_t *text, const cel_suite_t *suite, const cel_shot_t *shot)
{
    cel_json_add_line(text, 2);
    cel_buffer_text(text, "{");
    cel_report_json_text(text, "name", shot->name);
    cel_report_json_text(text, "outcome", cel_outcome_names[shot->outcome]);
    cel_report_json_text(text, "scene", shot->scene);
    cel_report_json_text(text, "golden", shot->golden);
    cel_report_json_text(text, "message", shot->message);
    add_size(text, "size", shot->width, shot->height);
    add_size(text, "golden_size", shot->golden_width, shot->golden_height);
    cel_buffer_printf(text, ", \"differing\": %" PRIu64 ", \"max_delta\": %d", shot->differing,
                      shot->max_delta);
    add_rect(text, "bounds", shot->bounds);
    cel_report_json_text(text, "old_golden", shot->old_golden);
    cel_buffer_printf(
        text, ", \"edition\": %d, \"frame\": %zu, \"frame_count\": %zu, \"differing_frames\": %zu",
        shot->edition, shot->frame, shot->frame_count, shot->differing_frames);
    cel_buffer_printf(text, ", \"golden_edition\": %d", shot->golden_edition);
    add_accept(text, suite, shot);
    cel_buffer_text(text, ", \"causes\": [");
    for (size_t i = 0; i < shot->cause_count; i++)
        add_cause(text, cel_shot_cause(shot, i));
    cel_buffer_text(text, "]}");
}

static void
add_stale(cel_buffer_t *text, const cel_stale_t *stale)
{
    cel_json_add_line(text, 2);
    cel_buffer_text(text, "{");
    cel_report_json_text(text, "golden", stale->golden);
    cel_report_json_text(text, "state", cel_stale_state_names[stale->state]);
    cel_buffer_text(text, "}");
}

static void
add_warning(cel_buffer_t *text, const cel_warning_t *warning)
{
    cel_json_add_line(text, 2);
    cel_buffer_text(text, "{");
    cel_report_json_text(text, "code", warning->code);
    cel_report_json_text(text, "file", warning->file);
    cel_report_json_text(text, "node", warning->node);
    cel_report_json_text(text, "text", warning->text);
    cel_buffer_text(text, "}");
}

void
cel_report_json(cel_buffer_t *text, const cel_suite_t *suite)
{
    cel_buffer_printf(text, "{\n  \"version\": %d,\n  \"ok\": %s,\n  \"counts\": {", REPORT_VERSION,
                      cel_suite_passed(suite) ? "true" : "false");
    for (int outcome = 0; outcome < CEL_OUTCOME_COUNT; outcome++) {
        cel_json_add_key(text, cel_outcome_names[outcome]);
        cel_buffer_printf(text, "%zu", cel_suite_count(suite, (cel_outcome_t)outcome));
    }
    cel_buffer_printf(text, ", \"stale\": %zu, \"older\": %zu},\n  ", cel_suite_stale_count(suite),
                      cel_suite_older_count(suite));
    add_accept(text, suite, NULL);
    cel_buffer_text(text, ",\n  \"shots\": [");
    for (size_t i = 0; i < cel_suite_shot_count(suite); i++)
        add_shot(text, suite, cel_suite_shot(suite, i));
    cel_buffer_text(text, "\n  ],\n  \"stale\": [");
    for (size_t i = 0; i < cel_suite_stale_count(suite); i++)
        add_stale(text, cel_suite_stale(suite, i));
    cel_buffer_text(text, "\n  ],\n  \"warnings\": [");
    for (size_t i = 0; cel_suite_warning(suite, i); i++)
        add_warning(text, cel_suite_warning(suite, i));
    cel_buffer_text(text, "\n  ]\n}\n");
}
