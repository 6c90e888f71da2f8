#include "golden/report/report.h"

#include "golden/suite/suite.h"

#include <stdlib.h>

static void
add_word(cel_buffer_t *command, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@%+=:,./_-";
    const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";

    cel_buffer_printf(command, "%s%s", command->size ? " " : "", quote);
    for (; *word; word++) {
        if (*word == '\'')
            cel_buffer_text(command, "'\\''");
        else
            cel_buffer_add(command, word, 1);
    }
    cel_buffer_text(command, quote);
}

/* A filter that selects one golden and no other. */
static void
add_exact_filter(cel_buffer_t *command, const char *golden)
{
    cel_buffer_t glob = {0};

    cel_buffer_text(&glob, *golden == '/' ? "" : "./");
    for (; *golden; golden++)
        cel_buffer_printf(&glob, "%s%c", strchr("*?[\\", *golden) ? "\\" : "", *golden);
    add_word(command, "--filter");
    if (glob.failed)
        command->failed = true;
    else
        add_word(command, glob.data);
    cel_buffer_finish(&glob);
}

static void
add_selection(cel_buffer_t *command, const cel_suite_t *suite)
{
    for (size_t i = 0; i < suite->filters.count; i++) {
        add_word(command, "--filter");
        add_word(command, suite->filters.items[i]);
    }
    if (suite->shard_count > 0)
        cel_buffer_printf(command, " --shard %d/%d", suite->shard, suite->shard_count);
}

char *
cel_accept_command(cel_buffer_t *report, const cel_suite_t *suite, const cel_shot_t *shot)
{
    bool needed = shot ? cel_outcome_is_acceptable(shot->outcome)
                       : cel_suite_count(suite, CEL_OUTCOME_DIFFERENT) +
                                 cel_suite_count(suite, CEL_OUTCOME_MISSING) >
                             0;
    cel_buffer_t command = {0};

    if (!needed)
        return NULL;
    for (size_t i = 0; i < suite->command.count; i++)
        add_word(&command, suite->command.items[i]);
    add_word(&command, "--update");
    if (shot)
        add_exact_filter(&command, shot->golden);
    else
        add_selection(&command, suite);
    report->failed |= command.failed;
    return cel_buffer_take_text(&command);
}
