#include "scene-input.h"

#include <limits.h>
#include <stdlib.h>

const char *
cli_parse_size(const char *text, void *size)
{
    double sides[2];
    int *target = size;

    if (!cli_scan_numbers(text, strchr(text, 'X') ? "X" : "x", sides, 2) ||
        !cli_is_whole(sides[0], 1, INT_MAX) || !cli_is_whole(sides[1], 1, INT_MAX))
        return "WxH in whole pixels, such as 640x360";
    target[0] = (int)sides[0];
    target[1] = (int)sides[1];
    return NULL;
}

const char *
cli_parse_background(const char *text, void *background)
{
    cli_background_t *target = background;

    target->given = cel_color_parse(text, &target->color);
    return target->given ? NULL : "a CSS colour";
}

static void
hear_warning(void *data, const cel_warning_t *warning)
{
    cli_scene_t *open = data;

    open->warnings++;
    cli_warn(warning->message);
    if (open->options->warnings)
        cli_add_json_warning(open->options->warnings, warning);
}

static int
load(cli_scene_t *open)
{
    cel_context_t context = cel_context_defaults();
    cel_load_options_t options = cel_load_options_defaults();
    cel_error_t error;
    cel_bytes_t json;

    context.root = open->options->root;
    context.guard = cli_guard();
    context.on_warning = hear_warning;
    context.warn_data = open;
    options.context = &context;
    options.cache = open->options->cache;
    options.level = open->options->level;
    options.width = open->options->size[0];
    options.height = open->options->size[1];
    if (strcmp(open->path, "-") != 0)
        return cli_check(cel_scene_load(open->path, &options, &open->scene, &error), &error);
    open->path = "stdin";
    if (cli_read_stdin(&json) != CLI_OK)
        return CLI_BAD_INPUT;
    cel_status_t status =
        cel_scene_parse(json.data, json.size, open->path, &options, &open->scene, &error);
    free(json.data);
    return cli_check(status, &error);
}

static int
pose(cli_scene_t *open)
{
    const cli_scene_options_t *options = open->options;
    cel_error_t error;

    if (!options->animation && options->time == 0)
        return CLI_OK;
    open->clip = options->animation ? cel_scene_find_clip(open->scene, options->animation, &error)
                                    : cel_scene_timeline(open->scene);
    if (!open->clip)
        return cli_fail("%s", options->animation ? error.message : "--time needs --animation NAME");
    return cli_check(cel_scene_pose(open->scene, open->clip, options->time, &error), &error);
}

int
cli_scene_open(cli_scene_t *open, const cli_scene_options_t *options, const char *path)
{
    cel_error_t error;

    *open =
        (cli_scene_t){.options = options, .path = path, .render = cel_render_options_defaults()};
    open->render.scale = options->scale > 0 ? options->scale : 1;
    open->render.camera = options->camera;
    open->render.jobs = options->jobs;
    open->render.cairo_only = options->cairo_only;
    open->render.node_background = options->background.given;
    if (load(open) != CLI_OK)
        return CLI_BAD_INPUT;
    if (options->background.given)
        cel_scene_set_background(open->scene, options->background.color);
    for (size_t i = 0; i < options->assignments.count; i++)
        if (cel_scene_assign(open->scene, options->assignments.items[i], &error) != CEL_OK)
            return cli_fail("%s: --set %s: %s", open->path, options->assignments.items[i],
                            error.message);
    return pose(open) == CLI_OK ? cli_scene_check(open) : CLI_BAD_INPUT;
}

int
cli_scene_check(const cli_scene_t *open)
{
    if (open->options->strict && open->warnings > 0)
        return cli_fail("%s: warnings are errors under --strict", open->path);
    return CLI_OK;
}

void
cli_scene_close(cli_scene_t *open)
{
    cel_scene_destroy(open->scene);
    open->scene = NULL;
}
