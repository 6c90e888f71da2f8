#include "golden/suite/drawn-shot.h"

#include <celtree/clip.h>

#include "base/filename.h"
#include "format/load-cache.h"

#include <stdlib.h>

static cel_status_t
assign(cel_drawn_shot_t *drawn, const char *assignment, cel_error_t *error)
{
    cel_status_t status = cel_scene_assign(drawn->scene, assignment, error);

    if (status != CEL_OK)
        cel_error_prefix(error, "%s: set %s", drawn->subject.source->path, assignment);
    return status;
}

static cel_status_t
pose_timeline(cel_drawn_shot_t *drawn, cel_error_t *error)
{
    const cel_shot_settings_t *settings = drawn->subject.settings;
    const json_t *shots = json_object_get(settings->levels[0], "shots");
    const cel_place_t *test = CEL_PLACE_KEY(CEL_PLACE_FILE(drawn->subject.source->path), "test");
    cel_clip_t *timeline = cel_scene_timeline(drawn->scene);
    size_t index = 0;

    if (timeline)
        return cel_scene_pose(drawn->scene, timeline, settings->time, error);
    while (index < json_array_size(shots) && json_array_get(shots, index) != settings->levels[1])
        index++;
    return cel_json_expected(
        NULL,
        CEL_PLACE_KEY(shots ? CEL_PLACE_ITEM(CEL_PLACE_KEY(test, "shots"), index) : test,
                      "animation"),
        "the clip that \"time\" is in", error);
}

static cel_status_t
arrange(cel_drawn_shot_t *drawn, const cel_suite_options_t *options, cel_error_t *error)
{
    const cel_shot_settings_t *settings = drawn->subject.settings;

    if (settings->has_background)
        cel_scene_set_background(drawn->scene, settings->background);
    for (size_t i = 0; i < options->assignment_count; i++)
        CEL_TRY(assign(drawn, options->assignments[i], error));
    for (size_t level = 0; level < CEL_COUNT(settings->levels); level++) {
        const json_t *list = json_object_get(settings->levels[level], "set");
        for (size_t i = 0; i < json_array_size(list); i++)
            CEL_TRY(assign(drawn, json_string_value(json_array_get(list, i)), error));
    }
    if (!settings->animation)
        return settings->is_timed ? pose_timeline(drawn, error) : CEL_OK;
    cel_clip_t *clip = cel_scene_find_clip(drawn->scene, settings->animation, error);
    if (!clip)
        return CEL_ERROR_NOT_FOUND;
    cel_notice_unplayed_clip(drawn->listener.run, drawn->subject, clip);
    return cel_scene_pose(drawn->scene, clip, settings->time, error);
}

static cel_status_t
check_warnings(const cel_drawn_shot_t *drawn, cel_error_t *error)
{
    const cel_error_t *warning =
        drawn->subject.source->warning ? drawn->subject.source->warning : &drawn->listener.first;

    if (!drawn->subject.settings->strict || warning->status == CEL_OK)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_FORMAT,
                    "%s (a warning fails a test, unless it runs with --no-strict)",
                    warning->message);
}

static cel_status_t
load_and_draw(cel_drawn_shot_t *drawn, cel_test_run_t *run, cel_error_t *error)
{
    const cel_shot_settings_t *settings = drawn->subject.settings;
    const cel_source_t *source = drawn->subject.source;
    const cel_context_t context =
        cel_source_context(source, cel_listener_context(&drawn->listener));
    cel_load_options_t load = cel_load_options_defaults();

    load.context = &context;
    load.cache = run->load_cache;
    load.width = settings->width;
    load.height = settings->height;
    load.level = settings->level;
    drawn->render.scale = settings->scale;
    drawn->render.camera = settings->camera;
    drawn->render.jobs = run->jobs_per_shot;
    const cel_shot_file_t file = {source->read_as ? source->read_as : source->path, source->content,
                                  settings->animation, settings->time};
    CEL_TRY(cel_scene_load_shot(&file, &load, &drawn->scene, error));
    CEL_TRY(arrange(drawn, &run->options, error));
    if (cel_test_run_writes_pictures(run) && settings == source->shots.items)
        CEL_TRY(cel_scene_guard_files(drawn->scene, error));
    return cel_render(run->renderer, drawn->scene, &drawn->render, &drawn->image, error);
}

cel_status_t
cel_drawn_shot_init(cel_drawn_shot_t *drawn, cel_test_run_t *run, cel_subject_t subject,
                    cel_error_t *error)
{
    const cel_given_shot_t *given = subject.source->given;

    *drawn = (cel_drawn_shot_t){
        .listener = {.run = run,
                     .is_lenient = run->options.strictness == CEL_STRICT_OWN_FORMAT,
                     .importer = subject.source->importer},
        .subject = subject,
        .renderer = given ? given->renderer : run->renderer,
        .scene = given ? given->scene : NULL,
        .image = given ? (cel_image_t *)given->image : NULL,
        .render = cel_render_options_defaults(),
    };
    if (!given)
        CEL_TRY(load_and_draw(drawn, run, error));
    if (!drawn->scene)
        return CEL_OK;
    CEL_TRY(cel_drawn_shot_find_ignored(drawn, error));
    return check_warnings(drawn, error);
}

void
cel_drawn_shot_finish(cel_drawn_shot_t *drawn)
{
    if (drawn->subject.source && !drawn->subject.source->given) {
        cel_image_destroy(drawn->image);
        cel_scene_destroy(drawn->scene);
    }
    free(drawn->ignored_nodes.items);
    free(drawn->ignored_regions.items);
    free(drawn->ignored.items);
}

/* The way from the folder of its goldens, which need not exist, to the scene, which may be a link.
 */
static char *
way_back(const cel_source_t *source)
{
    return source->goldens ? cel_name_between(source->goldens, source->absolute)
                           : strdup(source->path);
}

cel_status_t
cel_drawn_shot_describe(const cel_drawn_shot_t *drawn, const cel_image_t *golden,
                        const char *golden_file, cel_bytes_t *text, cel_error_t *error)
{
    char *scene_file = way_back(drawn->subject.source);
    const cel_manifest_input_t input = {
        .renderer = drawn->renderer,
        .digest_cache = &drawn->listener.run->digest_cache,
        .scene = drawn->scene,
        .render = &drawn->render,
        .scene_file = scene_file,
        .golden = golden,
        .golden_file = golden_file,
        .ignored = drawn->ignored_nodes.items,
        .ignored_count = drawn->ignored_nodes.count,
    };
    cel_status_t status =
        scene_file ? cel_manifest_write(&input, text, error) : cel_out_of_memory(error);

    free(scene_file);
    return status;
}

/* By way of its text, so that it has been through the same steps as a stored one. */
cel_status_t
cel_drawn_shot_survey(const cel_drawn_shot_t *drawn, cel_manifest_t *manifest, cel_error_t *error)
{
    cel_bytes_t text;

    CEL_TRY(cel_drawn_shot_describe(drawn, drawn->image, NULL, &text, error));
    cel_status_t status = cel_manifest_parse(text.data, text.size, "the manifest", manifest, error);
    free(text.data);
    return status == CEL_OK ? cel_manifest_attach(manifest, drawn->scene, &drawn->render, error)
                            : status;
}
