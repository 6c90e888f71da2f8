#include "golden/suite/take.h"

#include <celtree/clip.h>

#include "base/filename.h"
#include "golden/suite/layout.h"

#include <stdlib.h>

static cel_status_t
assign(cel_take_t *take, const char *assignment, cel_error_t *error)
{
    cel_status_t status = cel_scene_assign(take->scene, assignment, error);

    if (status != CEL_OK)
        cel_error_prefix(error, "%s: set %s", take->trial->shot.scene, assignment);
    return status;
}

static cel_status_t
arrange(cel_take_t *take, const cel_suite_options_t *options, cel_error_t *error)
{
    const cel_recipe_t *recipe = take->trial->recipe;

    if (recipe->has_background)
        cel_scene_set_background(take->scene, recipe->background);
    for (size_t i = 0; i < options->assignment_count; i++)
        CEL_TRY(assign(take, options->assignments[i], error));
    for (size_t level = 0; level < CEL_COUNT(recipe->levels); level++) {
        const json_t *list = json_object_get(recipe->levels[level], "set");
        for (size_t i = 0; i < json_array_size(list); i++)
            CEL_TRY(assign(take, json_string_value(json_array_get(list, i)), error));
    }
    if (!recipe->animation)
        return CEL_OK;
    cel_clip_t *clip = cel_scene_find_clip(take->scene, recipe->animation, error);
    return clip ? cel_scene_pose(take->scene, clip, recipe->time, error) : CEL_ERROR_NOT_FOUND;
}

static bool
ignores_node(const cel_take_t *take, const char *path)
{
    for (size_t i = 0; i < take->ignored_nodes.count; i++)
        if (strcmp(take->ignored_nodes.items[i].path, path) == 0)
            return true;
    return false;
}

static cel_status_t
ignore_node(cel_take_t *take, const char *path, cel_rect_t *region, cel_error_t *error)
{
    cel_render_options_t subtree = take->render;

    if (ignores_node(take, path))
        return CEL_OK;
    subtree.node = cel_node_find(cel_scene_root(take->scene), path, error);
    if (!subtree.node) {
        cel_error_prefix(error, "%s: test: ignore", take->trial->shot.scene);
        return CEL_ERROR_NOT_FOUND;
    }
    CEL_TRY(cel_render_ink(take->listener.run->renderer, take->scene, &subtree, region, error));
    return CEL_PUSH(take->ignored_nodes, (cel_ignored_t){path, *region}) ? CEL_OK
                                                                         : cel_out_of_memory(error);
}

static cel_status_t
find_ignored(cel_take_t *take, cel_error_t *error)
{
    const cel_recipe_t *recipe = take->trial->recipe;

    for (size_t i = 0; i < recipe->diff.ignored_count; i++)
        if (!CEL_PUSH(take->ignored, recipe->diff.ignored[i]))
            return cel_out_of_memory(error);
    for (size_t level = 0; level < CEL_COUNT(recipe->levels); level++) {
        const json_t *list = json_object_get(recipe->levels[level], "ignore");
        for (size_t i = 0; i < json_array_size(list); i++) {
            const json_t *item = json_array_get(list, i);
            cel_rect_t region = {0};
            CEL_TRY(json_is_string(item)
                        ? ignore_node(take, json_string_value(item), &region, error)
                        : cel_recipe_region(item, CEL_PLACE_FILE(take->trial->shot.scene), &region,
                                            error));
            if (!CEL_PUSH(take->ignored, region))
                return cel_out_of_memory(error);
        }
    }
    return CEL_OK;
}

static cel_status_t
check_warnings(const cel_take_t *take, cel_error_t *error)
{
    const cel_error_t *warning =
        take->trial->source->warning ? take->trial->source->warning : &take->listener.first;

    if (!take->trial->recipe->strict || warning->status == CEL_OK)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_FORMAT,
                    "%s (a warning fails a test, unless it runs with --no-strict)",
                    warning->message);
}

cel_status_t
cel_take_init(cel_take_t *take, cel_run_t *run, const cel_trial_t *trial, cel_error_t *error)
{
    const cel_recipe_t *recipe = trial->recipe;
    cel_load_options_t load = cel_load_options_defaults();

    *take =
        (cel_take_t){.listener.run = run, .trial = trial, .render = cel_render_options_defaults()};
    const cel_context_t context = cel_listener_context(&take->listener);
    load.context = &context;
    load.cache = run->load_cache;
    load.width = recipe->width;
    load.height = recipe->height;
    take->render.scale = recipe->scale;
    take->render.camera = recipe->camera;
    take->render.jobs = run->jobs_per_shot;
    CEL_TRY(cel_scene_load(trial->shot.scene, &load, &take->scene, error));
    CEL_TRY(arrange(take, &run->options, error));
    CEL_TRY(cel_render(run->renderer, take->scene, &take->render, &take->image, error));
    CEL_TRY(find_ignored(take, error));
    return check_warnings(take, error);
}

void
cel_take_finish(cel_take_t *take)
{
    cel_image_destroy(take->image);
    cel_scene_destroy(take->scene);
    free(take->ignored_nodes.items);
    free(take->ignored.items);
}

/* The way from the folder of its goldens to the scene. */
static cel_status_t
way_back(const cel_source_t *source, char **way, cel_error_t *error)
{
    char *folder = cel_filename_folder(source->absolute), *steps = NULL;
    cel_status_t status = folder ? cel_filename_between(source->goldens, folder, &steps, error)
                                 : cel_out_of_memory(error);

    if (status == CEL_OK) {
        *way = cel_concat(steps, cel_filename_base(source->absolute));
        status = *way ? CEL_OK : cel_out_of_memory(error);
    }
    free(folder);
    free(steps);
    return status;
}

cel_status_t
cel_take_describe(const cel_take_t *take, const cel_image_t *golden, cel_bytes_t *text,
                  cel_error_t *error)
{
    cel_run_t *run = take->listener.run;
    char *scene_file;

    CEL_TRY(way_back(take->trial->source, &scene_file, error));
    const cel_manifest_input_t input = {
        .renderer = run->renderer,
        .ledger = &run->ledger,
        .scene = take->scene,
        .render = &take->render,
        .scene_file = scene_file,
        .golden = golden,
        .ignored = take->ignored_nodes.items,
        .ignored_count = take->ignored_nodes.count,
    };
    cel_status_t status = cel_manifest_write(&input, text, error);
    free(scene_file);
    return status;
}
