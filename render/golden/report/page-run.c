/* What the page shows, and a merge checks, beyond the JSON report. */
#include "golden/report/page.h"

#include "format/json-write.h"
#include "golden/report/groups.h"
#include "golden/suite/suite.h"

#include <inttypes.h>
#include <stdlib.h>

static void
add_words(cel_buffer_t *text, const char *key, char *const *words, size_t count)
{
    cel_json_add_key(text, key);
    cel_buffer_text(text, "[");
    for (size_t i = 0; i < count; i++) {
        cel_buffer_text(text, i > 0 ? ", " : "");
        cel_json_add_string(text, words[i]);
    }
    cel_buffer_text(text, "]");
}

/* Opens the object of a shot or a stale golden, and takes `command`. */
static void
open_item(cel_buffer_t *text, const cel_suite_t *suite, const char *golden, char *command,
          const cel_page_pictures_t *pictures)
{
    char *path = cel_origin_path(&suite->origin, golden);

    text->failed |= !path;
    cel_json_add_line(text, 1);
    cel_buffer_text(text, "{");
    cel_report_json_text(text, "golden", path);
    cel_report_json_text(text, "accept", command);
    cel_report_json_text(text, "pictures", *pictures->name ? pictures->name : NULL);
    free(command);
    free(path);
}

static void
add_items(cel_buffer_t *text, const cel_suite_t *suite, const cel_page_pictures_t *pictures,
          bool is_timed)
{
    cel_buffer_text(text, ",\n\"shots\": [");
    for (size_t i = 0; i < suite->entries.count; i++) {
        const cel_shot_entry_t *entry = &suite->entries.items[i];
        const cel_shot_t *shot = &entry->shot;
        open_item(text, suite, shot->golden, cel_accept_command(text, suite, shot, CEL_FROM_ROOT),
                  pictures++);
        cel_buffer_printf(text, ", \"status\": %d, \"excused\": %" PRIu64, (int)shot->status,
                          shot->excused);
        if (is_timed)
            cel_buffer_printf(text, ", \"seconds\": %.6f", shot->seconds);
        if (entry->accept)
            cel_report_json_text(text, "own_accept", entry->accept);
        cel_buffer_text(text, "}");
    }
    cel_buffer_text(text, "],\n\"stale\": [");
    for (size_t i = 0; i < suite->stale.count; i++) {
        const cel_stale_t *stale = &suite->stale.items[i];
        open_item(text, suite, stale->golden, cel_remove_command(text, suite, stale), pictures++);
        cel_buffer_text(text, "}");
    }
    cel_buffer_text(text, "]");
}

static void
add_group(cel_buffer_t *text, const cel_group_t *group)
{
    cel_json_add_line(text, 1);
    cel_buffer_text(text, "{");
    cel_report_json_text(text, "title", group->title);
    cel_buffer_text(text, ", \"members\": [");
    for (size_t i = 0; i < group->members.count; i++)
        cel_buffer_printf(text, "%s[%zu, %" PRIu64 "]", i > 0 ? ", " : "",
                          group->members.items[i].index, group->members.items[i].pixels);
    cel_buffer_text(text, "]}");
}

void
cel_page_add_run(cel_buffer_t *text, const cel_suite_t *suite, const cel_page_pictures_t *pictures,
                 bool is_timed)
{
    const cel_origin_t *origin = &suite->origin;
    char *accept = cel_accept_command(text, suite, NULL, CEL_FROM_ROOT);
    cel_groups_t groups = cel_groups_of(text, suite);
    bool is_shard = suite->shard_count > 1;

    cel_buffer_printf(text,
                      "{\"shard\": %d, \"shard_count\": %d, \"plan\": \"%016" PRIx64
                      "\", \"renames_shots\": %s",
                      is_shard ? suite->shard : 1, is_shard ? suite->shard_count : 1, origin->plan,
                      origin->renames_shots ? "true" : "false");
    add_words(text, "command", origin->command.count ? origin->command.items : suite->command.items,
              suite->command.count);
    add_words(text, "filters", suite->filters.items, suite->filters.count);
    cel_report_json_text(text, "emptiness", suite->emptiness);
    cel_report_json_text(text, "accept", accept);
    cel_report_json_text(text, "own_accept", suite->accept);
    add_items(text, suite, pictures, is_timed);
    cel_buffer_text(text, ",\n\"groups\": [");
    for (size_t i = 0; i < groups.count; i++)
        add_group(text, groups.items[i]);
    cel_buffer_text(text, "]}\n");
    cel_groups_finish(&groups);
    free(accept);
}

void
cel_results_add(cel_buffer_t *text, const cel_suite_t *suite, const cel_page_pictures_t *pictures,
                size_t held)
{
    cel_buffer_printf(text, CEL_RESULTS_START "%d,\n\"report\": ", CEL_RESULTS_VERSION);
    cel_report_json(text, suite);
    cel_buffer_text(text, ",\"run\": ");
    cel_page_add_run(text, suite, pictures, true);
    cel_buffer_text(text, ",\"inputs\": ");
    cel_json_add(text, suite->origin.inputs ? suite->origin.inputs : json_null());
    cel_buffer_text(text, ",\n\"pictures\": [");
    for (size_t i = 0; i < held; i++) {
        cel_json_add_line(text, 1);
        if (*pictures[i].name && cel_pictures_size(&pictures[i]) > 0)
            cel_pictures_add(text, &pictures[i]);
        else
            cel_buffer_text(text, "null");
    }
    cel_buffer_text(text, "]}\n");
}
