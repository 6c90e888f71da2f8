#include "scene-input.h"
#include "verbs.h"

#include <stdlib.h>

static int
write_scene(const cli_scene_t *open, const char *output)
{
    bool to_stdout = strcmp(output, "-") == 0;
    cel_bytes_t json = {0};
    cel_error_t error;
    int code = CLI_OK;

    /* Writing can warn too, so --strict tries it first. */
    if (to_stdout || open->options->strict)
        code = cli_check(cel_scene_to_json(open->scene, "", &json, &error), &error);
    if (code == CLI_OK)
        code = cli_scene_check(open);
    if (code == CLI_OK)
        code = to_stdout ? cli_write(output, json.data, json.size)
                         : cli_check(cel_scene_save(open->scene, output, &error), &error);
    free(json.data);
    return code;
}

static int
convert(const cli_verb_t *verb, const cli_scene_options_t *options, cli_words_t files,
        const char *output)
{
    cli_scene_t open;

    if (files.count != 1 || !output)
        return cli_misuse(verb, "expected one scene, and -o OUT.json");
    if (cel_scene_format(output))
        return cli_fail("-o: celtree JSON cannot take the place of a %s file",
                        cel_scene_format(output));
    if (options->camera || (options->scale != 0 && options->scale != 1))
        return cli_misuse(verb,
                          "--scale and --camera choose a view, which a scene file does not store");
    int code = cli_scene_open(&open, options, files.items[0]);
    if (code == CLI_OK)
        code = write_scene(&open, output);
    cli_scene_close(&open);
    return code;
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    cli_scene_options_t scene = {0};
    const char *output = NULL;
    const cli_option_t options[] = {
        {"output", "OUT.json", cli_parse_path, &output, "the file to write, or -"},
        CLI_SCALE_OPTION(&scene),
        CLI_SCENE_OPTIONS(&scene),
        {0},
    };
    cli_words_t files;

    cli_parse(verb, argc, argv, options, &files);
    int code = convert(verb, &scene, files, output);
    free(scene.assignments.items);
    return code;
}

const cli_verb_t cli_convert = {
    "convert",
    "Write a scene of any format as celtree JSON",
    "SCENE -o OUT.json [OPTION...]",
    "  celtree convert assets/menu.scene -o menu.json\n"
    "  celtree convert level.json -o night.json --background '#001' --set sun.active=false\n",
    run,
};
