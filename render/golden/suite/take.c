#include "golden/suite/take.h"

#include <celtree/clip.h>

#include "base/filename.h"
#include "format/cocos/project.h"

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
    take->listener.is_lenient =
        run->options.strictness == CEL_STRICT_OWN_FORMAT && cocos_is_scene_name(trial->shot.scene);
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
    CEL_TRY(cel_take_find_ignored(take, error));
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
        *way = cel_filename_append(steps, cel_filename_base(source->absolute));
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
        .golden_file = take->trial->shot.golden,
        .ignored = take->ignored_nodes.items,
        .ignored_count = take->ignored_nodes.count,
    };
    cel_status_t status = cel_manifest_write(&input, text, error);
    free(scene_file);
    return status;
}
