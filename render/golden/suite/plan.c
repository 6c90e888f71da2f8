/* Naming the shots, and choosing those that this run tries. */
#include "golden/suite/suite.h"

#include "base/context.h"
#include "base/filename.h"
#include "base/text.h"
#include "format/cocos/project.h"
#include "golden/suite/layout.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct planner {
    cel_run_t *run;
    size_t found, selected;
} planner_t;

/* A glob may leave out leading folders, unless it starts with "./". */
static bool
matches_path(const char *glob, const char *path)
{
    if (strncmp(glob, "./", 2) == 0)
        return fnmatch(glob + 2, path, 0) == 0;
    for (const char *tail = path; fnmatch(glob, tail, 0) != 0; tail++) {
        tail = strchr(tail, '/');
        if (!tail)
            return false;
    }
    return true;
}

static bool
is_wanted(const cel_suite_options_t *options, const cel_shot_t *shot, const char *stem,
          const char *label)
{
    /* The stem of a Cocos file has its extension, which a glob may leave out. */
    char bare[PATH_MAX];

    snprintf(bare, sizeof bare, "%.*s", (int)(cel_filename_extension(shot->scene) - shot->scene),
             shot->scene);
    const char *const names[] = {shot->name, shot->scene, shot->golden, stem, bare, label};
    locale_t previous = cel_locale_enter();
    bool wanted = options->filter_count == 0;

    for (size_t i = 0; i < options->filter_count && !wanted; i++)
        for (size_t j = 0; j < CEL_COUNT(names) && !wanted; j++)
            wanted = *names[j] && matches_path(options->filters[i], names[j]);
    cel_locale_leave(previous);
    return wanted;
}

/* Shots are dealt in turn, which spreads those of one slow scene over the shards. */
static bool
is_dealt(planner_t *planner)
{
    const cel_suite_options_t *options = &planner->run->options;
    size_t turn = planner->selected++;

    return options->shard_count == 0 ||
           turn % (size_t)options->shard_count + 1 == (size_t)options->shard;
}

static char *
labelled(const char *folder, const char *stem, const char *label, const char *extension)
{
    cel_buffer_t name = {0};

    cel_buffer_printf(&name, "%s%s%s%s%s", folder, stem, *label ? "@" : "", label, extension);
    return cel_buffer_take_text(&name);
}

/* A second shot with the same golden has failed before it starts. */
static bool
claim(cel_run_t *run, cel_trial_t *trial, const char *golden)
{
    const cel_source_t *rival = cel_map_get(&run->claims, golden, strlen(golden));
    cel_buffer_t message = {0};

    if (!rival || !trial->recipe)
        return rival || cel_map_put(&run->claims, golden, strlen(golden), (void *)trial->source);
    cel_buffer_printf(&message,
                      "%s: a shot of %s has the golden %s already; give each its own \"name\"",
                      trial->shot.scene, rival->path, trial->shot.golden);
    trial->shot.status = CEL_ERROR_ARGUMENT;
    trial->shot.message = cel_buffer_take_text(&message);
    return trial->shot.message != NULL;
}

/* A broken source is one trial, which has no recipe. */
static bool
add_trial(planner_t *planner, const cel_source_t *source, const char *stem,
          const cel_recipe_t *recipe)
{
    cel_run_t *run = planner->run;
    const char *label = recipe ? recipe->label : "";
    char *golden = labelled(source->goldens, cel_filename_base(stem), label, CEL_GOLDEN_EXTENSION);
    cel_trial_t trial = {.source = source, .recipe = recipe};

    trial.shot.name = labelled("", stem, label, "");
    trial.shot.scene = strdup(source->path);
    trial.shot.golden = golden ? strdup(cel_run_shorten(run, golden)) : NULL;
    bool named =
        trial.shot.name && trial.shot.scene && trial.shot.golden && claim(run, &trial, golden);
    bool wanted = named && is_wanted(&run->options, &trial.shot, stem, label) && is_dealt(planner);
    free(golden);
    planner->found++;
    if (wanted && CEL_PUSH(run->suite->trials, trial))
        return true;
    cel_trial_finish(&trial);
    return named && !wanted;
}

static bool
add_source(planner_t *planner, const cel_source_t *source)
{
    /* A Cocos scene and prefab often share a name, so these keep their extensions. */
    char *stem = cocos_is_scene_name(source->path) ? strdup(source->path)
                                                   : cel_filename_with_extension(source->path, "");
    bool added = stem && (!source->problem || add_trial(planner, source, stem, NULL));

    for (size_t i = 0; added && i < source->recipes.count; i++)
        added = add_trial(planner, source, stem, &source->recipes.items[i]);
    free(stem);
    return added;
}

cel_status_t
cel_trials_plan(cel_run_t *run, cel_error_t *error)
{
    planner_t planner = {.run = run};

    for (size_t i = 0; i < run->sources.count; i++) {
        const cel_source_t *source = &run->sources.items[i];
        CEL_TRY(cel_check_frames(&run->context, planner.found + source->recipes.count, error));
        if (!add_source(&planner, source))
            return cel_out_of_memory(error);
    }
    if (planner.selected == 0)
        run->suite->emptiness =
            planner.found ? "the filter matches no shot" : "no scenes were found";
    return CEL_OK;
}
