/* The commands that accept what a report shows, and nothing that it does not. */
#include "golden/report/report.h"

#include "base/filename.h"
#include "base/system/system.h"
#include "golden/report/shell.h"
#include "golden/suite/layout.h"
#include "golden/suite/suite.h"

#include <stdlib.h>

typedef struct command {
    cel_buffer_t text;
    const cel_suite_t *suite;
    bool is_from_root;
} command_t;

/* Takes a word that was just made, which is NULL when out of memory. */
static void
add_made_word(command_t *command, char *word)
{
    if (word)
        cel_command_add_word(&command->text, word);
    else
        command->text.failed = true;
    free(word);
}

static char *
path_of(const command_t *command, const char *path)
{
    return command->is_from_root ? cel_origin_path(&command->suite->origin, path) : strdup(path);
}

/* A filter that selects one golden and no other. */
static void
add_exact_filter(command_t *command, const cel_shot_t *shot)
{
    char *golden = path_of(command, shot->golden);
    cel_buffer_t glob = {.failed = !golden};

    cel_buffer_text(&glob, golden && cel_system_root_length(golden) > 0 ? "" : "./");
    for (const char *at = golden; at && *at; at++)
        cel_buffer_printf(&glob, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    cel_command_add_word(&command->text, "--filter");
    add_made_word(command, cel_buffer_take_text(&glob));
    free(golden);
}

static void
add_update(command_t *command)
{
    const cel_suite_t *suite = command->suite;
    char *const *words = command->is_from_root && suite->origin.command.count > 0
                             ? suite->origin.command.items
                             : suite->command.items;

    for (size_t i = 0; i < suite->command.count; i++)
        cel_command_add_word(&command->text, words[i]);
    cel_command_add_word(&command->text, "--update");
}

static void
add_removal(command_t *command, const cel_stale_t *stale)
{
    char *golden = path_of(command, stale->golden);

    if (golden && stale->state == CEL_STALE_PRUNABLE)
        add_made_word(command, cel_filename_with_extension(golden, CEL_MANIFEST_EXTENSION));
    add_made_word(command, golden);
}

/*
 * A plain --update would replace a golden that could not be read, and so was never shown. And a
 * user's globs mean something else once the shots have other names.
 */
static bool
must_name_each_shot(const command_t *command)
{
    const cel_suite_t *suite = command->suite;

    for (size_t i = 0; i < suite->entries.count; i++) {
        const cel_shot_t *shot = cel_suite_shot(suite, i);
        if (shot->outcome == CEL_OUTCOME_ERROR && shot->width > 0)
            return true;
    }
    return suite->filters.count > 0 && suite->origin.renames_shots &&
           (command->is_from_root || !suite->origin.root);
}

static size_t
count_prunable(const cel_suite_t *suite)
{
    size_t count = 0;

    for (size_t i = 0; i < suite->stale.count; i++)
        count += suite->stale.items[i].state == CEL_STALE_PRUNABLE;
    return count;
}

static void
add_selection(command_t *command, bool names_each)
{
    const cel_suite_t *suite = command->suite;

    if (names_each) {
        for (size_t i = 0; i < suite->entries.count; i++)
            if (cel_outcome_is_acceptable(cel_suite_shot(suite, i)->outcome))
                add_exact_filter(command, cel_suite_shot(suite, i));
        return;
    }
    for (size_t i = 0; i < suite->filters.count; i++) {
        cel_command_add_word(&command->text, "--filter");
        cel_command_add_word(&command->text, suite->filters.items[i]);
    }
    if (suite->shard_count > 0)
        cel_buffer_printf(&command->text, " --shard %d/%d", suite->shard, suite->shard_count);
}

/* The reports that are read elsewhere show removed shots as changes, so there it removes them. */
static void
accept_run(command_t *command)
{
    const cel_suite_t *suite = command->suite;
    bool updates = cel_suite_count(suite, CEL_OUTCOME_DIFFERENT) > 0 ||
                   cel_suite_count(suite, CEL_OUTCOME_MISSING) > 0;
    bool removes = command->is_from_root && count_prunable(suite) > 0;
    bool names_each = must_name_each_shot(command);

    if (updates && suite->accept) {
        cel_buffer_text(&command->text, suite->accept);
        return;
    }
    if (updates) {
        add_update(command);
        add_selection(command, names_each);
    }
    if (removes && updates && !names_each && suite->shard_count <= 1) {
        cel_command_add_word(&command->text, "--prune");
    } else if (removes) {
        cel_buffer_printf(&command->text, "%s%s", updates ? cel_shell_syntax()->then : "",
                          cel_shell_syntax()->remove);
        for (size_t i = 0; i < suite->stale.count; i++)
            if (suite->stale.items[i].state == CEL_STALE_PRUNABLE)
                add_removal(command, &suite->stale.items[i]);
    }
}

static void
accept_shot(command_t *command, const cel_shot_entry_t *entry)
{
    if (entry->accept) {
        cel_buffer_text(&command->text, entry->accept);
    } else {
        add_update(command);
        add_exact_filter(command, &entry->shot);
    }
}

static char *
take(command_t *command, cel_buffer_t *report)
{
    report->failed |= command->text.failed;
    if (command->text.size > 0)
        return cel_buffer_take_text(&command->text);
    cel_buffer_finish(&command->text);
    return NULL;
}

char *
cel_accept_command(cel_buffer_t *report, const cel_suite_t *suite, const cel_shot_t *shot,
                   cel_command_place_t place)
{
    command_t command = {.suite = suite, .is_from_root = place == CEL_FROM_ROOT};

    if (!shot)
        accept_run(&command);
    else if (cel_outcome_is_acceptable(shot->outcome))
        accept_shot(&command, (const cel_shot_entry_t *)shot);
    return take(&command, report);
}

char *
cel_remove_command(cel_buffer_t *report, const cel_suite_t *suite, const cel_stale_t *stale)
{
    command_t command = {.suite = suite, .is_from_root = true};

    if (stale->state != CEL_STALE_PRUNED) {
        cel_buffer_text(&command.text, cel_shell_syntax()->remove);
        add_removal(&command, stale);
    }
    return take(&command, report);
}
