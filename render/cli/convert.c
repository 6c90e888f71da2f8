#include "cli/files.h"
#include "cli/scene-input.h"
#include "cli/verbs.h"

#include <stdlib.h>

static int
write_scene(const cel_scene_t *scene, const char *output)
{
    cel_error_t error;
    cel_bytes_t json;

    if (strcmp(output, "-") != 0)
        return cli_check(cel_scene_save(scene, output, &error), &error);
    if (cel_scene_to_json(scene, "", &json, &error) != CEL_OK)
        return cli_fail("%s", error.message);
    int code = cli_write(output, json.data, json.size);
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
    if (cli_has_extension(output, ".scene") || cli_has_extension(output, ".prefab"))
        return cli_misuse(verb, "-o: celtree JSON cannot take the place of a Cocos file");
    if (options->camera || (options->scale != 0 && options->scale != 1))
        return cli_misuse(verb,
                          "--scale and --camera choose a view, which a scene file does not store");
    int code = cli_scene_open(&open, options, files.items[0]);
    if (code == CLI_OK)
        code = write_scene(open.scene, output);
    cli_scene_close(&open);
    return code;
}

static int
run(const cli_verb_t *verb, int argc, char **argv)
{
    cli_scene_options_t scene = {0};
    const char *output = NULL;
    const cli_option_t options[] = {
        {"output", "OUT.json", cli_parse_text, &output, "the file to write, or -"},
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
    "Write a scene, a Cocos scene or a prefab as celtree JSON",
    "SCENE -o OUT.json [OPTION...]",
    "  celtree convert assets/menu.scene -o menu.json\n"
    "  celtree convert level.json -o night.json --background '#001' --set sun.active=false\n",
    run,
};
