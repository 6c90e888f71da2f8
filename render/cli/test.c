#include "files.h"
#include "suite-options.h"
#include "verbs.h"

typedef struct request {
    cli_suite_request_t suite;
    cli_shard_t shard;
    const char *goldens, *also;
    bool upgrade, prune, no_strict;
} request_t;

enum {
    UNREPEATED_OPTIONS = 4 + CLI_REPORT_OPTION_COUNT
};

static int
run_suite(request_t *request, cel_suite_t **suite)
{
    cel_suite_options_t options = cli_suite_request_resolve(&request->suite);
    const cli_words_t paths = request->suite.paths;
    cel_error_t error;

    options.goldens = request->goldens;
    options.shard = request->shard.index;
    options.shard_count = request->shard.count;
    options.prune = request->prune;
    options.upgrade = request->upgrade;
    options.also = request->also;
    options.progress_data = "Testing";
    if (request->no_strict)
        options.strictness = CEL_STRICT_NEVER;
    return cli_check(
        cel_suite_run((const char *const *)paths.items, paths.count, &options, suite, &error),
        &error);
}

static int
test_paths(const cli_verb_t *verb, request_t *request)
{
    cel_suite_t *suite = NULL;

    if (request->suite.paths.count == 0)
        return cli_misuse(verb, "expected scenes or folders of them");
    if (cli_is_stream(request->suite.paths.items[0]))
        return cli_misuse(verb, "a scene on stdin has no place for its golden");
    if (request->no_strict && request->suite.scene.strict)
        return cli_misuse(verb, "--strict and --no-strict contradict each other");
    if (cli_reports_check(verb, &request->suite.reports) != CLI_OK ||
        run_suite(request, &suite) != CLI_OK)
        return CLI_BAD_INPUT;
    int code = cli_reports_write(&request->suite.reports, suite);
    cel_suite_destroy(suite);
    return code;
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    request_t request = {0};
    const cli_option_t options[] = {
        {"update", NULL, NULL, &request.suite.update,
         "write the goldens that are missing or differ"},
        {"prune", NULL, NULL, &request.prune, "remove goldens that no scene has any more"},
        {"filter", "GLOB", cli_parse_repeated, &request.suite.filters,
         "run only the shots or scenes that match; repeatable"},
        {"shard", "I/N", cli_parse_shard, &request.shard, "run share I of N, from 1"},
        CLI_REPORT_OPTIONS(&request.suite.reports),
        {"goldens", "DIR", cli_parse_path, &request.goldens,
         "keep goldens here, not in golden/ beside each scene"},
        {"upgrade", NULL, NULL, &request.upgrade,
         "record again the goldens of an older edition that pass"},
        CLI_ALSO_OPTION(&request.also),
        {"no-strict", NULL, NULL, &request.no_strict, "let a scene with warnings pass"},
        CLI_DIFF_OPTIONS(&request.suite.diff),
        CLI_SCALE_OPTION(&request.suite.scene),
        CLI_SCENE_OPTIONS(&request.suite.scene),
        {0},
    };

    cli_suite_request_parse(&request.suite, verb, argc, argv, options, UNREPEATED_OPTIONS);
    int code = test_paths(verb, &request);
    cli_suite_request_finish(&request.suite);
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
