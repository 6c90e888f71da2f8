#include "diff-folders.h"
#include "diff-print.h"
#include "files.h"
#include "suite-options.h"
#include "verbs.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct request {
    cli_suite_request_t suite;
    const char *output, *scene_path;
    bool are_folders;

    /* Of two files, the picture of the first shot that fails is wanted, or else of the first. */
    pthread_mutex_t lock;
    cel_bytes_t picture;
    size_t picture_rank;
} request_t;

enum {
    UNREPEATED_OPTIONS = 3 + CLI_REPORT_OPTION_COUNT
};

static cel_status_t
encode_picture(const char *path, const cel_diff_t *diff, const cel_image_t *backdrop,
               cel_bytes_t *bytes, cel_error_t *error)
{
    cel_encode_options_t encoding = cel_encode_options_defaults();
    cel_status_t status = cel_image_format_find(path, &encoding.format, error);

    return status == CEL_OK ? cel_diff_encode(diff, backdrop, &encoding, bytes, error) : status;
}

static cel_status_t
hold_picture(void *data, size_t index, const cel_shot_t *shot, const cel_diff_t *diff,
             const cel_image_t *expected, cel_error_t *error)
{
    request_t *request = data;
    size_t rank = index + (shot->outcome == CEL_OUTCOME_PASSED ? SIZE_MAX / 2 : 0);
    cel_status_t status = CEL_OK;

    pthread_mutex_lock(&request->lock);
    if (rank < request->picture_rank) {
        free(request->picture.data);
        request->picture = (cel_bytes_t){0};
        request->picture_rank = rank;
        status = encode_picture(request->output, diff, expected, &request->picture, error);
    }
    pthread_mutex_unlock(&request->lock);
    return status;
}

static cel_status_t
save_picture(void *data, size_t index, const cel_shot_t *shot, const cel_diff_t *diff,
             const cel_image_t *expected, cel_error_t *error)
{
    const request_t *request = data;
    cel_bytes_t bytes = {0};

    (void)index;
    if (shot->outcome == CEL_OUTCOME_PASSED)
        return CEL_OK;
    char *path = cli_format("%s/%s%s", request->output, shot->name,
                            cli_has_extension(shot->name, ".png") ? "" : ".png");
    cel_status_t status = encode_picture(path, diff, expected, &bytes, error);
    if (status == CEL_OK)
        status = cel_guard_write(cli_guard(), path, bytes.data, bytes.size, error);
    free(bytes.data);
    free(path);
    return status;
}

static int
compare(request_t *request, const cli_pairs_t *pairs, cel_suite_t **suite)
{
    cel_suite_options_t shared = cli_suite_request_resolve(&request->suite);
    cel_compare_options_t options = cel_compare_options_defaults();
    char *const *paths = request->suite.paths.items;
    cel_error_t error;

    if (!request->suite.scene.strict)
        shared.strictness = CEL_STRICT_NEVER;
    shared.progress = request->are_folders ? cli_progress : NULL;
    shared.progress_data = "Comparing";
    options.suite = &shared;
    options.scene_path = request->scene_path;
    options.on_compared = !request->output       ? NULL
                          : request->are_folders ? save_picture
                                                 : hold_picture;
    options.only_draws = true;
    options.data = request;
    options.expected_folder = request->are_folders ? paths[0] : NULL;
    options.actual_folder = request->are_folders ? paths[1] : NULL;
    if (cli_is_stream(paths[0]) || cli_is_stream(paths[1])) {
        cli_need_ok(cel_guard_add_input(cli_guard(), "/dev/stdin", NULL));
        if (cli_read_stdin(&options.standard_input) != CLI_OK)
            return CLI_BAD_INPUT;
    }
    int code =
        cli_check(cel_suite_compare(pairs->items, pairs->count, &options, suite, &error), &error);
    free(options.standard_input.data);
    return code;
}

/* The shots of a broken scene all have one message. */
static size_t
tell_of_errors(const cel_suite_t *suite)
{
    const char *last = "";
    const cel_shot_t *shot;

    for (size_t i = 0; (shot = cel_suite_shot(suite, i)); i++) {
        const char *message = shot->message ? shot->message : "out of memory";
        if (shot->outcome == CEL_OUTCOME_ERROR && strcmp(message, last) != 0)
            cli_fail("%s", last = message);
    }
    return cel_suite_count(suite, CEL_OUTCOME_ERROR);
}

static int
report(const request_t *request, const cel_suite_t *suite)
{
    const cli_reports_t *reports = &request->suite.reports;
    const cli_diff_results_t results = {suite, (const char *const *)request->suite.paths.items,
                                        request->are_folders};
    bool is_whole = tell_of_errors(suite) == 0;

    if (is_whole && request->picture.data)
        is_whole =
            cli_write(request->output, request->picture.data, request->picture.size) == CLI_OK;
    if (reports->json && (is_whole || request->are_folders))
        cli_diff_print_json(&results);
    else if (is_whole || request->are_folders)
        cli_diff_print(&results, cli_is_stream(request->output) || cli_reports_use_stdout(reports)
                                     ? stderr
                                     : stdout);
    if (!cli_reports_write_files(reports, suite) || !is_whole)
        return CLI_BAD_INPUT;
    return cel_suite_passed(suite) ? CLI_OK : CLI_DIFFERENT;
}

static bool
is_pipe(const char *path)
{
    cel_file_info_t facts;

    return !cli_is_stream(path) && cel_system_examine(path, &facts) && facts.kind == CEL_FILE_PIPE;
}

static int
check_paths(const request_t *request)
{
    char *const *paths = request->suite.paths.items;

    for (int i = 0; i < 2; i++) {
        bool may_be_absent = cli_is_stream(paths[i]) || (i == 0 && request->suite.update);
        if (!may_be_absent && !cli_exists(paths[i]))
            return cli_fail("%s: %s", paths[i],
                            errno != ENOENT               ? strerror(errno)
                            : cli_is_folder(paths[1 - i]) ? "does not exist"
                                                          : "no such file or directory");
        if (is_pipe(paths[i]))
            return cli_fail("%s: expected a regular file, not a pipe or device; \"-\" reads stdin",
                            paths[i]);
        if (request->output && cli_is_same_file(request->output, paths[i]))
            return cli_fail("%s: the diff would replace what it compares", request->output);
    }
    bool is_made = request->suite.update && !cli_exists(paths[0]);
    if (!is_made && cli_is_folder(paths[0]) != request->are_folders)
        return cli_fail("%s is a folder and %s is not; expected two images or two folders",
                        paths[request->are_folders], paths[!request->are_folders]);
    return CLI_OK;
}

static bool
are_named_for_two_formats(char *const paths[2])
{
    const cel_image_format_t *first, *second;

    return !cli_is_folder(paths[1]) && cel_image_format_find(paths[0], &first, NULL) == CEL_OK &&
           cel_image_format_find(paths[1], &second, NULL) == CEL_OK && first && second &&
           first != second;
}

/* NULL if there is none. */
static const char *
mistake_in(const request_t *request)
{
    char *const *paths = request->suite.paths.items;

    if (request->suite.paths.count != 2)
        return "expected two images, two scenes or two folders";
    if (request->output && !*request->output)
        return "--output: expected a name";
    if (cli_is_stream(paths[0]) && cli_is_stream(paths[1]))
        return "only one image can come from stdin";
    if (cli_is_stream(paths[0]) && request->suite.update)
        return "--update replaces A, which cannot be stdin";
    if (request->suite.update && are_named_for_two_formats(paths))
        return "--update copies B as it is, so A must be of the same format";
    if (cli_is_stream(request->output) && cli_is_folder(paths[1]))
        return "the diffs of two folders go to a folder, not to stdout";
    if (cli_is_stream(request->output) && cli_reports_use_stdout(&request->suite.reports))
        return "a report and the diff image cannot both go to stdout";
    return NULL;
}

static int
diff(const cli_verb_t *verb, request_t *request)
{
    char *const *paths = request->suite.paths.items;
    const char *mistake = mistake_in(request);
    cel_suite_t *suite = NULL;
    cli_pairs_t pairs = {0};

    if (mistake)
        return cli_misuse(verb, mistake);
    request->are_folders = cli_is_folder(paths[1]);
    if (check_paths(request) != CLI_OK ||
        cli_reports_check(verb, &request->suite.reports) != CLI_OK)
        return CLI_BAD_INPUT;
    const char *const folders[] = {paths[0], paths[1], request->output,
                                   request->suite.reports.folder};
    int code =
        request->are_folders ? cli_pairs_find(&pairs, folders, request->suite.update) : CLI_OK;
    if (!request->are_folders)
        cli_pairs_add(&pairs,
                      request->scene_path ? request->scene_path : paths[!cli_is_stream(paths[1])],
                      paths[0], paths[1]);
    if (code == CLI_OK)
        code = compare(request, &pairs, &suite);
    if (code == CLI_OK)
        code = report(request, suite);
    cel_suite_destroy(suite);
    cli_pairs_finish(&pairs);
    return code;
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    request_t request = {.lock = PTHREAD_MUTEX_INITIALIZER, .picture_rank = SIZE_MAX};
    const cli_option_t options[] = {
        {"output", "DIFF", cli_parse_path, &request.output,
         "draw the differences: a PNG, or a folder for folders"},
        {"update", NULL, NULL, &request.suite.update,
         "let A take the pictures of B, and lose those that B lacks"},
        {"filter", "GLOB", cli_parse_repeated, &request.suite.filters,
         "compare only the images or shots that match; repeatable"},
        CLI_REPORT_OPTIONS(&request.suite.reports),
        CLI_DIFF_OPTIONS(&request.suite.diff),
        {"as", "PATH", cli_parse_path, &request.scene_path,
         "read both scenes as if they lay here, as for git difftool"},
        CLI_SCALE_OPTION(&request.suite.scene),
        CLI_SCENE_OPTIONS(&request.suite.scene),
        {0},
    };

    cli_suite_request_parse(&request.suite, verb, argc, argv, options, UNREPEATED_OPTIONS);
    int code = diff(verb, &request);
    free(request.picture.data);
    cli_suite_request_finish(&request.suite);
    return code;
}

const cli_verb_t cli_diff = {
    .name = "diff",
    .summary = "Compare two images, animations or scenes, or two folders of images",
    .usage = "A B [OPTION...]",
    .examples = "  celtree diff before.png after.png -o diff.png\n"
                "  celtree diff old.tmx new.tmx                  name the tiles that changed\n"
                "  celtree diff golden/ shots/ --report report --tolerance 2\n"
                "  git show HEAD:logo.png | celtree diff - logo.png --json\n",
    .run = run,
};
