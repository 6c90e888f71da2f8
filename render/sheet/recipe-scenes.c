/* The scenes and artists' files among a recipe's inputs: which of their clips, by what names. */
#include "sheet/recipe.h"

#include "base/filename.h"

#include <stdlib.h>

typedef struct job {
    cel_making_t *making;
    const cel_recipe_t *recipe;
    cel_renderer_t *renderer;
    const char *path;
    char *stem, *prefix; /* the scene's name, and what goes before those of its clips */
    cel_scene_t *scene;
    cel_clip_t *clip; /* the first that was asked for, or NULL */
    size_t asked_count;
    cel_render_options_t render;
    cel_rect_t regions[CEL_MOST_SCALES]; /* what its clips share at each scale, or empty */
    cel_error_t *error;
} job_t;

/* `clip` is NULL for the scene as it stands. */
static cel_status_t
add_frames(const job_t *job, cel_clip_t *clip)
{
    /* Every file's timeline has one name, so the file's own takes its place. */
    bool is_whole =
        !clip || (clip == cel_scene_timeline(job->scene) &&
                  (cel_scene_format(job->path) || cel_scene_clip_count(job->scene) == 0));
    char *name =
        is_whole ? strdup(job->stem) : cel_filename_append(job->prefix, cel_clip_name(clip));
    cel_status_t status = name ? CEL_OK : cel_out_of_memory(job->error);

    for (size_t i = 0; status == CEL_OK && i < job->making->count; i++) {
        cel_render_options_t render = job->render;
        render.region = job->regions[i];
        status = cel_packer_add_scene(job->making->packers[i], name, job->renderer, job->scene,
                                      clip, &render, job->error);
    }
    free(name);
    return status;
}

/* Whether the scene is another tool's, and its own frames are all that is to be packed. */
static bool
takes_timeline(const job_t *job)
{
    const cel_pack_options_t *options = &job->making->packers[0]->options;
    const cel_clip_t *timeline = cel_scene_timeline(job->scene);

    return !job->recipe->has_time && timeline && cel_scene_format(job->path) &&
           job->asked_count == 0 &&
           (!options->fixed_rate || options->slices_only ||
            cel_clip_frame_count(timeline, CEL_OWN_FRAMES) == 1);
}

static cel_status_t
add_chosen_clips(const job_t *job)
{
    const char *const *asked = job->recipe->animations;

    for (size_t i = 0; job->asked_count == 0 && i < cel_scene_clip_count(job->scene); i++)
        CEL_TRY(add_frames(job, cel_scene_clip(job->scene, i)));
    for (size_t i = 0; i < job->asked_count; i++) {
        cel_error_t failure;
        cel_clip_t *clip = cel_scene_find_clip(job->scene, asked[i], &failure);
        size_t first = 0;
        if (!clip)
            return CEL_FAIL(job->error, failure.status, "%s", failure.message);
        while (first < i && cel_scene_find_clip(job->scene, asked[first], NULL) != clip)
            first++;
        if (first == i)
            CEL_TRY(add_frames(job, clip));
    }
    return CEL_OK;
}

static cel_status_t
add_clips(job_t *job)
{
    const cel_recipe_t *recipe = job->recipe;
    cel_packer_t *const *packers = job->making->packers;
    size_t count = cel_scene_clip_count(job->scene);

    if (takes_timeline(job)) {
        for (size_t i = 0; i < job->making->count; i++)
            CEL_TRY(cel_packer_add_timeline(packers[i], job->stem, job->prefix, job->renderer,
                                            job->scene, &job->render, job->error));
        return CEL_OK;
    }
    if (job->asked_count == 1 || count == 0 || (recipe->has_time && job->clip))
        return add_frames(job, recipe->has_time ? NULL
                               : count > 0      ? job->clip
                                                : cel_scene_timeline(job->scene));
    for (size_t i = 0; recipe->node && i < job->making->count; i++)
        CEL_TRY(cel_packer_measure_clips(packers[i], job->renderer, job->scene, &job->render,
                                         &job->regions[i], job->error));
    return add_chosen_clips(job);
}

static cel_status_t
load(job_t *job)
{
    const cel_recipe_t *recipe = job->recipe;
    cel_load_options_t options = cel_load_options_defaults();

    options.context = &job->making->context;
    options.cache = job->making->cache;
    options.level = recipe->level;
    options.width = recipe->width;
    options.height = recipe->height;
    if (!recipe->given_scene.data || strcmp(job->path, "-") != 0)
        return cel_scene_load(job->path, &options, &job->scene, job->error);
    job->path = "stdin";
    return cel_scene_parse(recipe->given_scene.data, recipe->given_scene.size, job->path, &options,
                           &job->scene, job->error);
}

static cel_status_t
prepare(job_t *job)
{
    const cel_recipe_t *recipe = job->recipe;
    double time = recipe->has_time ? recipe->time : 0;
    cel_error_t failure = {CEL_ERROR_ARGUMENT, "--time needs --animation NAME"};

    job->render.camera = recipe->camera;
    job->render.node_background = recipe->has_background;
    if (recipe->has_background)
        cel_scene_set_background(job->scene, recipe->background);
    for (const char *const *text = recipe->assignments; text && *text; text++)
        if (cel_scene_assign(job->scene, *text, &failure) != CEL_OK)
            return CEL_FAIL(job->error, failure.status, "%s: --set %s: %s", job->path, *text,
                            failure.message);
    if (job->asked_count > 0 || time != 0) {
        job->clip = job->asked_count > 0
                        ? cel_scene_find_clip(job->scene, *recipe->animations, &failure)
                        : cel_scene_timeline(job->scene);
        if (!job->clip)
            return CEL_FAIL(job->error, failure.status, "%s", failure.message);
        CEL_TRY(cel_scene_pose(job->scene, job->clip, time, job->error));
    }
    if (recipe->node &&
        !(job->render.node = cel_node_find(cel_scene_root(job->scene), recipe->node, &failure)))
        return CEL_FAIL(job->error, failure.status, "%s: %s", job->path, failure.message);
    return CEL_OK;
}

/* `found` is its path below the folder that was searched, or "". */
static cel_status_t
add_scene(job_t *job, const char *found)
{
    cel_making_t *making = job->making;
    size_t warnings = making->warnings;

    CEL_TRY(load(job));
    const char *source = *found ? found : cel_filename_base(job->path);
    job->stem = cel_filename_with_extension(source, "");
    /* Scenes often share the names of their clips. */
    bool is_alone = !*found && making->scenes.paths.count == 1;
    job->prefix = is_alone ? strdup("") : job->stem ? cel_filename_append(job->stem, "/") : NULL;
    if (!job->stem || !job->prefix)
        return cel_out_of_memory(job->error);
    for (size_t i = 0; i < making->count; i++)
        making->packers[i]->source = source;
    CEL_TRY(prepare(job));
    CEL_TRY(add_clips(job));
    return cel_making_check_warnings(making, warnings, job->path, job->error);
}

/* The first option given that means nothing without a scene, or NULL. */
static const char *
scene_option(const cel_recipe_t *recipe)
{
    const struct {
        const char *name;
        bool is_given;
    } options[] = {
        {"node", recipe->node != NULL},
        {"animation", recipe->animations && *recipe->animations},
        {"time", recipe->has_time},
        {"level", recipe->level != NULL},
        {"camera", recipe->camera != NULL},
        {"size", recipe->width != 0},
        {"background", recipe->has_background},
        {"set", recipe->assignments && *recipe->assignments},
    };

    for (size_t i = 0; i < CEL_COUNT(options); i++)
        if (options[i].is_given)
            return options[i].name;
    return NULL;
}

cel_status_t
cel_making_add_scenes(cel_making_t *making, cel_error_t *error)
{
    const cel_recipe_t *recipe = &making->recipe;
    size_t asked = 0;

    if (making->scenes.paths.count == 0)
        return scene_option(recipe)
                   ? CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                              "--%s applies to scenes, and the inputs are all images",
                              scene_option(recipe))
                   : CEL_OK;
    while (recipe->animations && recipe->animations[asked])
        asked++;
    if (recipe->has_time && asked > 1)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "--time takes one --animation");
    cel_renderer_t *renderer = cel_renderer_create();
    cel_status_t status = renderer ? CEL_OK : cel_out_of_memory(error);
    for (size_t i = 0; status == CEL_OK && i < making->scenes.paths.count; i++) {
        job_t job = {making,
                     recipe,
                     renderer,
                     making->scenes.paths.items[i],
                     .asked_count = asked,
                     .render = cel_render_options_defaults(),
                     .error = error};
        status = add_scene(&job, making->scenes.names.items[i]);
        cel_scene_destroy(job.scene);
        free(job.stem);
        free(job.prefix);
    }
    cel_renderer_destroy(renderer);
    return status;
}
