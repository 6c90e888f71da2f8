#include "suite-options.h"

#include <getopt.h>
#include <stdlib.h>

/* The option that getopt took `word` for, which may be an abbreviation; NULL for "--". */
static const cli_option_t *
option_of(const cli_option_t *options, const char *word)
{
    if (word[1] != '-')
        word = "--output"; /* the only one with a short form */
    size_t length = strcspn(word + 2, "=");
    const cli_option_t *found = NULL;

    for (const cli_option_t *option = options; length > 0 && option->name; option++)
        if (strncmp(option->name, word + 2, length) == 0 && (!found || !option->name[length]))
            found = option;
    return found;
}

static bool
has_value(const char *word)
{
    return word[1] == '-' ? strchr(word, '=') != NULL : word[2] != '\0';
}

void
cli_suite_request_parse(cli_suite_request_t *request, const cli_verb_t *verb, int argc, char **argv,
                        const cli_option_t *options, size_t unrepeated)
{
    cli_parse(verb, argc, argv, options, &request->paths);
    cli_parse_repeated("celtree", &request->command);
    cli_parse_repeated(verb->name, &request->command);
    for (size_t i = 0; i < request->paths.count; i++)
        cli_parse_repeated(request->paths.items[i], &request->command);
    /* By now getopt has moved the options in front of the paths. */
    for (char **word = argv + 1; word < argv + optind;) {
        const cli_option_t *option = option_of(options, *word);
        char **end = word + 1 + (option && option->argument && !has_value(*word));
        for (; word < end; word++)
            if (option && option >= options + unrepeated)
                cli_parse_repeated(*word, &request->command);
    }
}

static void
hear_warning(void *data, const char *message)
{
    (void)data;
    cli_warn(message);
}

cel_suite_options_t
cli_suite_request_resolve(cli_suite_request_t *request)
{
    const cli_scene_options_t *scene = &request->scene;

    request->tolerances = cli_diff_options_resolve(&request->diff);
    request->context = cel_context_defaults();
    request->context.root = scene->root;
    request->context.guard = cli_guard();
    request->context.warn = hear_warning;
    return (cel_suite_options_t){
        .size = sizeof(cel_suite_options_t),
        .context = &request->context,
        .filters = (const char *const *)request->filters.items,
        .filter_count = request->filters.count,
        .jobs = scene->jobs,
        .update = request->update,
        .keep_pictures = request->reports.folder != NULL,
        .strictness = scene->strict ? CEL_STRICT_ALWAYS : CEL_STRICT_OWN_FORMAT,
        .diff = &request->tolerances,
        .scale = scene->scale,
        .width = scene->size[0],
        .height = scene->size[1],
        .background = scene->background.given ? &scene->background.color : NULL,
        .camera = scene->camera,
        .level = scene->level,
        .animation = scene->animation,
        .time = scene->time,
        .assignments = (const char *const *)scene->assignments.items,
        .assignment_count = scene->assignments.count,
        .command = (const char *const *)request->command.items,
        .command_count = request->command.count,
        .progress = cli_progress,
        .diff_is_explicit =
            request->diff.has_tolerance || request->diff.has_threshold || request->diff.has_budget,
    };
}

void
cli_suite_request_finish(cli_suite_request_t *request)
{
    free(request->command.items);
    free(request->filters.items);
    free(request->diff.regions);
    free(request->scene.assignments.items);
}
