#include "diff-options.h"
#include "files.h"
#include "reports.h"
#include "scene-input.h"
#include "verbs.h"

#include <stdlib.h>

typedef struct request {
    cli_scene_options_t scene;
    cli_diff_options_t diff;
    cli_words_t paths, filters, command;
    cli_shard_t shard;
    const char *goldens, *also;
    cli_reports_t reports;
    bool update, upgrade, prune, no_strict;
} request_t;

/* The table starts with the options that a command to accept changes must not repeat. */
enum {
    UNREPEATED_OPTIONS = 4 + CLI_REPORT_OPTION_COUNT
};

/* The option that getopt took `word` for, which may be an abbreviation; NULL for "--". */
static const cli_option_t *
option_of(const cli_option_t *options, const char *word)
{
    size_t length = strcspn(word + 2, "=");
    const cli_option_t *found = NULL;

    for (const cli_option_t *option = options; length > 0 && option->name; option++)
        if (strncmp(option->name, word + 2, length) == 0 && (!found || !option->name[length]))
            found = option;
    return found;
}

/* By now getopt has moved the options in front of the paths. */
static void
recall_command(request_t *request, const cli_option_t *options, char **argv)
{
    cli_parse_repeated("celtree", &request->command);
    cli_parse_repeated("test", &request->command);
    for (size_t i = 0; i < request->paths.count; i++)
        cli_parse_repeated(request->paths.items[i], &request->command);
    for (char **word = argv + 1; word < request->paths.items;) {
        const cli_option_t *option = option_of(options, *word);
        char **end = word + 1 + (option && option->argument && !strchr(*word, '='));
        for (; word < end; word++)
            if (option && option >= options + UNREPEATED_OPTIONS)
                cli_parse_repeated(*word, &request->command);
    }
}

static void
hear_warning(void *data, const char *message)
{
    (void)data;
    cli_warn(message);
}

static int
run_suite(const request_t *request, cel_suite_t **suite)
{
    const cli_scene_options_t *scene = &request->scene;
    const cel_diff_options_t diff = cli_diff_options_resolve(&request->diff);
    cel_context_t context = cel_context_defaults();
    const cel_suite_options_t options = {
        .size = sizeof options,
        .context = &context,
        .goldens = request->goldens,
        .filters = (const char *const *)request->filters.items,
        .filter_count = request->filters.count,
        .shard = request->shard.index,
        .shard_count = request->shard.count,
        .jobs = scene->jobs,
        .update = request->update,
        .prune = request->prune,
        .upgrade = request->upgrade,
        .edition = scene->edition,
        .also = request->also,
        .keep_pictures = request->reports.folder != NULL,
        .strictness = request->no_strict ? CEL_STRICT_NEVER
                      : scene->strict    ? CEL_STRICT_ALWAYS
                                         : CEL_STRICT_OWN_FORMAT,
        .diff = &diff,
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
        .progress_data = "Testing",
        .diff_is_explicit =
            request->diff.has_tolerance || request->diff.has_threshold || request->diff.has_budget,
    };
    cel_error_t error;

    context.root = scene->root;
    context.warn = hear_warning;
    return cli_check(cel_suite_run((const char *const *)request->paths.items, request->paths.count,
                                   &options, suite, &error),
                     &error);
}

static int
test_paths(const cli_verb_t *verb, const request_t *request)
{
    cel_suite_t *suite = NULL;

    if (request->paths.count == 0)
        return cli_misuse(verb, "expected scenes or folders of them");
    if (cli_is_stream(request->paths.items[0]))
        return cli_misuse(verb, "a scene on stdin has no place for its golden");
    if (request->no_strict && request->scene.strict)
        return cli_misuse(verb, "--strict and --no-strict contradict each other");
    if (cli_reports_check(verb, &request->reports) != CLI_OK ||
        run_suite(request, &suite) != CLI_OK)
        return CLI_BAD_INPUT;
    int code = cli_reports_write(&request->reports, suite);
    cel_suite_destroy(suite);
    return code;
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    request_t request = {0};
    const cli_option_t options[] = {
        {"update", NULL, NULL, &request.update, "write the goldens that are missing or differ"},
        {"prune", NULL, NULL, &request.prune, "remove goldens that no scene has any more"},
        {"filter", "GLOB", cli_parse_repeated, &request.filters,
         "run only the shots or scenes that match; repeatable"},
        {"shard", "I/N", cli_parse_shard, &request.shard, "run share I of N, from 1"},
        CLI_REPORT_OPTIONS(&request.reports),
        {"goldens", "DIR", cli_parse_text, &request.goldens,
         "keep goldens here, not in golden/ beside each scene"},
        {"upgrade", NULL, NULL, &request.upgrade,
         "redraw the goldens that pass in the newest edition"},
        CLI_ALSO_OPTION(&request.also),
        {"no-strict", NULL, NULL, &request.no_strict, "let a scene with warnings pass"},
        CLI_DIFF_OPTIONS(&request.diff),
        CLI_SCALE_OPTION(&request.scene),
        CLI_SCENE_OPTIONS(&request.scene),
        {0},
    };

    cli_parse(verb, argc, argv, options, &request.paths);
    recall_command(&request, options, argv);
    int code = test_paths(verb, &request);
    free(request.command.items);
    free(request.filters.items);
    free(request.diff.regions);
    free(request.scene.assignments.items);
    return code;
}

const cli_verb_t cli_test = {
    .name = "test",
    .summary = "Compare scenes with their golden images, and say what changed",
    .usage = "PATH... [OPTION...]",
    .examples =
        "  celtree test scenes --update                 record the goldens\n"
        "  celtree test scenes --report report          check them, with a page of the failures\n"
        "  celtree test scenes --update --filter hero   accept the changes to one scene\n"
        "  celtree test scenes --shard 2/4 --junit 2.xml\n",
    .run = run,
};
