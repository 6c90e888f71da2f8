#include "golden/report/rerun.h"

#include "base/system/system.h"
#include "golden/report/report.h"
#include "golden/report/shell.h"
#include "golden/suite/layout.h"

#include <stdlib.h>
#include <strings.h>

/* Commands that differ only in their golden. `goldens` goes between the first's two parts. */
typedef struct rerun {
    const char *command;
    size_t list_start, list_end;
    cel_buffer_t goldens;
} rerun_t;

typedef struct reruns {
    CEL_ARRAY(rerun_t *) all;
    cel_map_t by_rest; /* from a command without its golden */
} reruns_t;

/* A name may hold commas, so only one after the extension ends it. */
static bool
is_listed(const char *list, const char *golden)
{
    const size_t extension = strlen(CEL_GOLDEN_EXTENSION);

    for (const char *start = list, *end = list;; end++) {
        size_t length = (size_t)(end - start);
        if (*end && (*end != ',' || length < extension ||
                     strncasecmp(end - extension, CEL_GOLDEN_EXTENSION, extension) != 0))
            continue;
        if (length == strlen(golden) && strncmp(start, golden, length) == 0)
            return true;
        if (!*end)
            return false;
        start = end + 1;
    }
}

bool
cel_environment_updates(const char *golden)
{
    const char *update = cel_system_variable("CELTREE_UPDATE"),
               *list = cel_system_variable(CEL_ACCEPT_VARIABLE);
    cel_origin_t origin = {0};

    if (update && strcmp(update, "1") == 0)
        return true;
    char *name = list && cel_origin_init(&origin, NULL, 0, NULL) == CEL_OK
                     ? cel_origin_path(&origin, golden)
                     : NULL;
    bool updates = name && is_listed(list, name);
    free(name);
    cel_origin_finish(&origin);
    return updates;
}

char *
cel_rerun_command(const cel_origin_t *origin, const char *golden, const char *rerun,
                  const char *accept)
{
    const cel_shell_syntax_t *shell = cel_shell_syntax();
    size_t root_length = strlen(origin->root);
    const char *below = strncmp(origin->working, origin->root, root_length) == 0
                            ? origin->working + root_length
                            : "";
    char *name = cel_origin_path(origin, golden);
    cel_buffer_t command = {.failed = !name};
    bool moves = *below && (rerun || accept);

    if (moves) {
        cel_buffer_text(&command, shell->enter);
        cel_command_add_word(&command, below);
        cel_buffer_text(&command, shell->then);
    }
    if (rerun) {
        cel_buffer_text(&command, shell->accept);
        cel_command_add_value(&command, name ? name : "");
        cel_buffer_printf(&command, "%s%s%s", shell->accept_for, rerun, shell->accept_end);
    } else {
        cel_buffer_text(&command, accept ? accept : "# Run the test again with CELTREE_UPDATE=1");
    }
    cel_buffer_text(&command, moves ? shell->leave : "");
    free(name);
    return cel_buffer_take_text(&command);
}

/* The entry's command, with the place of its golden, which is empty if it names none. */
static rerun_t
split(const cel_shot_entry_t *entry)
{
    const char *start = cel_shell_syntax()->accept;
    rerun_t rerun = {entry->accept};
    cel_buffer_t setting = {0};

    cel_buffer_text(&setting, start);
    cel_command_add_value(&setting, entry->shot.golden);
    const char *at = setting.failed ? NULL : strstr(entry->accept, setting.data);
    if (at) {
        rerun.list_start = (size_t)(at - entry->accept) + strlen(start);
        rerun.list_end = (size_t)(at - entry->accept) + setting.size;
    }
    cel_buffer_finish(&setting);
    return rerun;
}

static void
add_command(cel_buffer_t *text, const rerun_t *rerun)
{
    cel_buffer_add(text, rerun->command, rerun->list_start);
    cel_buffer_add(text, rerun->goldens.data, rerun->goldens.size);
    cel_buffer_text(text, rerun->command + rerun->list_end);
    text->failed |= rerun->goldens.failed;
}

/* NULL when out of memory. */
static rerun_t *
find_like(reruns_t *reruns, const rerun_t *own)
{
    cel_buffer_t rest = {0};

    add_command(&rest, own);
    rerun_t *like = rest.failed ? NULL : cel_map_get(&reruns->by_rest, rest.data, rest.size);
    if (!like && !rest.failed && CEL_RESERVE(reruns->all, 1) && (like = malloc(sizeof *like))) {
        *like = *own;
        reruns->all.items[reruns->all.count++] = like;
        if (!cel_map_put(&reruns->by_rest, rest.data, rest.size, like))
            like = NULL;
    }
    cel_buffer_finish(&rest);
    return like;
}

static bool
gather(reruns_t *reruns, const cel_suite_t *suite)
{
    for (size_t i = 0; i < suite->entries.count; i++) {
        const cel_shot_entry_t *entry = &suite->entries.items[i];
        if (!entry->accept || !cel_outcome_is_acceptable(entry->shot.outcome))
            continue;
        rerun_t own = split(entry), *like = find_like(reruns, &own);
        if (!like)
            return false;
        cel_buffer_text(&like->goldens, like->goldens.size > 0 ? "," : "");
        cel_buffer_add(&like->goldens, own.command + own.list_start, own.list_end - own.list_start);
    }
    return true;
}

/* Each runs though the one before it fails. A comment would hide what follows, so it goes last. */
static void
add_commands(cel_buffer_t *text, const reruns_t *reruns, bool comments)
{
    for (size_t i = 0; i < reruns->all.count; i++) {
        if ((*reruns->all.items[i]->command == '#') != comments)
            continue;
        cel_buffer_text(text, text->size > 0 ? "; " : "");
        add_command(text, reruns->all.items[i]);
    }
}

cel_status_t
cel_rerun_all(const cel_suite_t *suite, char **command, cel_error_t *error)
{
    reruns_t reruns = {0};
    cel_buffer_t text = {.failed = !gather(&reruns, suite)};
    bool has_any = reruns.all.count > 0 || text.failed;

    add_commands(&text, &reruns, false);
    add_commands(&text, &reruns, true);
    for (size_t i = 0; i < reruns.all.count; i++) {
        cel_buffer_finish(&reruns.all.items[i]->goldens);
        free(reruns.all.items[i]);
    }
    free(reruns.all.items);
    cel_map_finish(&reruns.by_rest, NULL);
    *command = has_any ? cel_buffer_take_text(&text) : NULL;
    return *command || !has_any ? CEL_OK : cel_out_of_memory(error);
}
