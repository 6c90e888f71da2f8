#include "diff-folders.h"
#include "diff-options.h"
#include "files.h"
#include "verbs.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static int
diff_files(const cli_verb_t *verb, const cli_diff_request_t *request)
{
    cli_pair_t pair;

    if (cli_is_stream(request->paths[0]) && cli_is_stream(request->paths[1]))
        return cli_misuse(verb, "only one image can come from stdin");
    if (cli_is_stream(request->output) && request->json)
        return cli_misuse(verb, "--json and the diff image cannot both go to stdout");
    int code = cli_pair_compare(request, &pair);
    if (code == CLI_BAD_INPUT)
        return code;
    if (request->json) {
        putchar('{');
        cli_pair_print_json(&pair);
        puts("}");
    } else {
        cli_pair_print(&pair, cli_is_stream(request->output) ? stderr : stdout);
    }
    return code;
}

static int
diff(const cli_verb_t *verb, const cli_diff_request_t *request)
{
    const char *first = request->paths[0], *second = request->paths[1];

    for (int i = 0; i < 2; i++)
        if (cli_is_folder(request->paths[1 - i]) && !cli_is_stream(request->paths[i]) &&
            access(request->paths[i], F_OK) != 0)
            return cli_fail("%s: %s", request->paths[i],
                            errno == ENOENT ? "does not exist" : strerror(errno));
    if (cli_is_folder(first) != cli_is_folder(second))
        return cli_fail("%s is a folder and %s is not; expected two images or two folders",
                        cli_is_folder(first) ? first : second,
                        cli_is_folder(first) ? second : first);
    if (!cli_is_folder(first))
        return diff_files(verb, request);
    if (cli_is_stream(request->output))
        return cli_misuse(verb, "the diffs of two folders go to a folder, not to stdout");
    return cli_diff_folders(request);
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    cli_diff_request_t request = {.draws_passes = true};
    cli_diff_options_t tolerances = {0};
    cli_words_t operands;
    const cli_option_t options[] = {
        {"output", "DIFF", cli_parse_text, &request.output,
         "draw the differences: a PNG, or a folder for folders"},
        {"json", NULL, NULL, &request.json, "print the result as JSON"},
        CLI_DIFF_OPTIONS(&tolerances),
        {0},
    };
    int code;

    cli_parse(verb, argc, argv, options, &operands);
    if (operands.count != 2) {
        code = cli_misuse(verb, "expected two images or two folders");
    } else if (request.output && !*request.output) {
        code = cli_misuse(verb, "--output: expected a name");
    } else {
        request.paths[0] = operands.items[0];
        request.paths[1] = operands.items[1];
        request.options = cli_diff_options_resolve(&tolerances);
        code = diff(verb, &request);
    }
    free(tolerances.regions);
    return code;
}

const cli_verb_t cli_diff = {
    .name = "diff",
    .summary = "Compare two images, or two folders of them",
    .usage = "A B [OPTION...]",
    .examples = "  celtree diff before.png after.png -o diff.png\n"
                "  celtree diff old/ new/ -o diffs/ --tolerance 2 --max-pixels 0.1%\n"
                "  git show HEAD:logo.png | celtree diff - logo.png --json\n",
    .run = run,
};
