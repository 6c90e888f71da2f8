/* The options of every verb that reads a scene, and opening a scene by them. */
#ifndef CEL_CLI_SCENE_INPUT_H
#define CEL_CLI_SCENE_INPUT_H

#include "options.h"

typedef struct cli_background {
    bool given;
    cel_color_t color;
} cli_background_t;

/* It starts as all zeros; free `assignments.items` afterwards. */
typedef struct cli_scene_options {
    double scale;
    int size[2];
    cli_background_t background;
    const char *camera, *animation, *level, *root;
    double time;
    cli_words_t assignments;
    bool strict, cairo_only;
    int jobs;
    cel_load_cache_t *cache; /* set by a verb that opens many scenes */
    json_t *warnings;        /* set by a verb that lists them in its JSON */
} cli_scene_options_t;

const char *cli_parse_size(const char *text, void *size);
const char *cli_parse_background(const char *text, void *background);

/* Rows for a verb's table. --scale stands apart because `pack` takes a list. */
/* clang-format off */
#define CLI_SCALE_OPTION(options) \
    {"scale", "S", cli_parse_positive, &(options)->scale, "multiply the frame's size and all in it"}
#define CLI_SCENE_OPTIONS(options) \
    {"size", "WxH", cli_parse_size, (options)->size, "replace the frame's size, without stretching"}, \
    {"background", "COLOUR", cli_parse_background, &(options)->background, "replace the background"}, \
    {"level", "NAME", cli_parse_text, &(options)->level, "draw this level of an LDtk project"}, \
    {"camera", "NAME", cli_parse_text, &(options)->camera, "look through this camera"}, \
    {"animation", "NAME", cli_parse_text, &(options)->animation, "play this clip"}, \
    {"time", "T", cli_parse_number, &(options)->time, "the clip's time in seconds (0)"}, \
    {"set", "PATH.PROPERTY=VALUE", cli_parse_repeated, &(options)->assignments, "change a property; repeatable"}, \
    {"strict", NULL, NULL, &(options)->strict, "treat warnings as errors"}, \
    {"root", "DIR", cli_parse_path, &(options)->root, "read no file outside this folder"}, \
    {"jobs", "N", cli_parse_count, &(options)->jobs, "threads (one per core)"}
/* clang-format on */

/* An open scene. It hears the scene's warnings, so it must stay where it is. */
typedef struct cli_scene {
    const cli_scene_options_t *options;
    const char *path;
    cel_scene_t *scene;
    cel_clip_t *clip; /* that of --animation, or NULL */
    cel_render_options_t render;
    size_t warnings;
} cli_scene_t;

/* Reads `path` ("-" is stdin), applies the options and poses it. Close it whatever this returns. */
int cli_scene_open(cli_scene_t *open, const cli_scene_options_t *options, const char *path);

/* Fails under --strict once there has been a warning. Ask before writing any result. */
int cli_scene_check(const cli_scene_t *open);

void cli_scene_close(cli_scene_t *open);

#endif
