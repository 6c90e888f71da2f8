#include "options.h"
#include "verbs.h"

#include <stdio.h>
#include <stdlib.h>

static int
load(const cel_context_t *context, const char *path, cel_atlas_t **atlas)
{
    cel_error_t error;
    cel_bytes_t text;

    if (strcmp(path, "-") != 0)
        return cli_check(cel_atlas_load(context, path, atlas, &error), &error);
    if (cli_read_stdin(&text) != CLI_OK)
        return CLI_BAD_INPUT;
    cel_status_t status = cel_atlas_parse(context, text.data, text.size, "stdin", atlas, &error);
    free(text.data);
    return cli_check(status, &error);
}

/* Says what packing the files again would not bring back. */
static void
print_losses(const cel_atlas_t *atlas)
{
    const cel_frame_t *frame;
    bool has_details = false, has_slices = false, has_indexes = false;

    for (size_t i = 0; (frame = cel_atlas_frame(atlas, i)); i++) {
        has_details |= frame->has_pivot || frame->duration > 0 || frame->scale != 1;
        has_slices |= frame->has_slice;
        has_indexes |= frame->has_index;
    }
    if (has_details || has_slices)
        puts("Pivots, durations, tags and nine-slices are in the PNG files' text, which an editor "
             "may drop");
    if (has_slices || has_indexes)
        puts("Not kept in the files: a skin's filter and repeat");
    if (has_indexes)
        puts("Indexes are in the files' names, where pack --name '{path}' finds them");
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    cel_unpack_options_t unpack = cel_unpack_options_defaults();
    cel_context_t context = cel_context_defaults();
    const char *folder = NULL;
    bool strict = false;
    const cli_option_t options[] = {
        {"output", "FOLDER", cli_parse_path, &folder, "where the sprites go"},
        {"strict", NULL, NULL, &strict, "treat the description's warnings as errors"},
        {"root", "DIR", cli_parse_path, &context.root, "read no file outside this folder"},
        {"jobs", "N", cli_parse_count, &unpack.jobs, "threads (one per core)"},
        {0},
    };
    cli_words_t operands;
    cel_atlas_t *atlas;
    cel_error_t error;
    size_t warnings = 0;

    cli_parse(verb, argc, argv, options, &operands);
    if (operands.count != 1)
        return cli_misuse(verb, "expected one atlas description");
    if (!folder || !*folder || strcmp(folder, "-") == 0)
        return cli_misuse(verb, "expected -o FOLDER");
    context.guard = cli_guard();
    context.warn = cli_count_warning;
    context.warn_data = &warnings;
    unpack.context = &context;
    unpack.progress = cli_progress;
    unpack.progress_data = "Unpacking";
    if (load(&context, operands.items[0], &atlas) != CLI_OK)
        return CLI_BAD_INPUT;
    int code = strict && warnings > 0
                   ? cli_fail("%s: warnings are errors under --strict", operands.items[0])
                   : cli_check(cel_atlas_unpack(atlas, folder, &unpack, &error), &error);
    size_t count = cel_atlas_frame_count(atlas);
    if (code == CLI_OK) {
        printf("%s: %zu sprite%s\n", folder, count, count == 1 ? "" : "s");
        print_losses(atlas);
    }
    cel_atlas_destroy(atlas);
    return code;
}

const cli_verb_t cli_unpack = {
    .name = "unpack",
    .summary = "Restore the sprites of a sheet as PNG files",
    .usage = "ATLAS -o FOLDER",
    .examples = "  celtree unpack sheet.json -o sprites     TexturePacker or Aseprite JSON\n"
                "  celtree unpack hero.plist -o sprites     also Starling .xml and libGDX .atlas\n",
    .run = run,
};
