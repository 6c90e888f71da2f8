#include "golden/suite/drawn-shot.h"

#include <celtree/clip.h>

#include "base/filename.h"

#include <stdlib.h>

static cel_status_t
assign(cel_drawn_shot_t *drawn, const char *assignment, cel_error_t *error)
{
    cel_status_t status = cel_scene_assign(drawn->scene, assignment, error);

    if (status != CEL_OK)
        cel_error_prefix(error, "%s: set %s", drawn->entry->shot.scene, assignment);
    return status;
}

static cel_status_t
pose_timeline(cel_drawn_shot_t *drawn, cel_error_t *error)
{
    const cel_shot_settings_t *settings = drawn->entry->settings;
    const json_t *shots = json_object_get(settings->levels[0], "shots");
    const cel_place_t *test = CEL_PLACE_KEY(CEL_PLACE_FILE(drawn->entry->shot.scene), "test");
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
    const cel_shot_settings_t *settings = drawn->entry->settings;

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
    cel_notice_unplayed_clip(drawn->listener.run, drawn->entry, clip);
    return cel_scene_pose(drawn->scene, clip, settings->time, error);
}

static cel_status_t
check_warnings(const cel_drawn_shot_t *drawn, cel_error_t *error)
{
    const cel_error_t *warning =
        drawn->entry->source->warning ? drawn->entry->source->warning : &drawn->listener.first;

    if (!drawn->entry->settings->strict || warning->status == CEL_OK)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_FORMAT,
                    "%s (a warning fails a test, unless it runs with --no-strict)",
                    warning->message);
}

/* A file that holds its own pictures is read again for them, so it must keep its path. */
static cel_status_t
load_scene(cel_drawn_shot_t *drawn, const cel_load_options_t *options, cel_error_t *error)
{
    const cel_compare_options_t *comparison = drawn->listener.run->comparison;
    const cel_source_t *source = drawn->entry->source;

    if (!comparison)
        return cel_scene_load(source->path, options, &drawn->scene, error);
    const cel_importer_t *importer = source->importer;
    bool holds_pictures = importer && (importer->open_pictures || importer->is_image);
    bool moves = comparison->scene_path && !holds_pictures;
    return cel_scene_parse(source->content.data, source->content.size,
                           moves ? comparison->scene_path : source->path, options, &drawn->scene,
                           error);
}

static cel_status_t
load_and_draw(cel_drawn_shot_t *drawn, cel_test_run_t *run, cel_error_t *error)
{
    const cel_shot_settings_t *settings = drawn->entry->settings;
    const cel_context_t context = cel_listener_context(&drawn->listener);
    cel_load_options_t load = cel_load_options_defaults();

    load.context = &context;
    load.cache = run->load_cache;
    load.width = settings->width;
    load.height = settings->height;
    load.level = settings->level;
    drawn->render.scale = settings->scale;
    drawn->render.camera = settings->camera;
    drawn->render.jobs = run->jobs_per_shot;
    CEL_TRY(load_scene(drawn, &load, error));
    CEL_TRY(arrange(drawn, &run->options, error));
    return cel_render(run->renderer, drawn->scene, &drawn->render, &drawn->image, error);
}

cel_status_t
cel_drawn_shot_init(cel_drawn_shot_t *drawn, cel_test_run_t *run, const cel_shot_entry_t *entry,
                    int edition, cel_error_t *error)
{
    *drawn = (cel_drawn_shot_t){
        .listener = {.run = run,
                     .is_lenient = run->options.strictness == CEL_STRICT_OWN_FORMAT,
                     .importer = entry->source->importer},
        .entry = entry,
        .renderer = run->renderer,
        .render = cel_render_options_defaults(),
    };
    drawn->render.edition = edition;
    if (run->given) {
        drawn->renderer = run->given->renderer;
        drawn->scene = run->given->scene;
        drawn->image = (cel_image_t *)run->given->image;
        drawn->render = *run->given->render;
        drawn->render.edition = drawn->render.edition ? drawn->render.edition : CEL_EDITION;
    } else {
        CEL_TRY(load_and_draw(drawn, run, error));
    }
    CEL_TRY(cel_drawn_shot_find_ignored(drawn, error));
    return check_warnings(drawn, error);
}

cel_status_t
cel_drawn_shot_redraw(cel_drawn_shot_t *drawn, int edition, cel_error_t *error)
{
    if (drawn->listener.run->given || drawn->render.edition == edition)
        return CEL_OK;
    cel_image_destroy(drawn->image);
    drawn->image = NULL;
    drawn->render.edition = edition;
    return cel_render(drawn->renderer, drawn->scene, &drawn->render, &drawn->image, error);
}

void
cel_drawn_shot_finish(cel_drawn_shot_t *drawn)
{
    if (drawn->entry && !drawn->listener.run->given) {
        cel_image_destroy(drawn->image);
        cel_scene_destroy(drawn->scene);
    }
    free(drawn->ignored_nodes.items);
    free(drawn->ignored_regions.items);
    free(drawn->ignored.items);
}

static cel_status_t
write_manifest(const cel_drawn_shot_t *drawn, const cel_image_t *golden, const char *scene_file,
               cel_bytes_t *text, cel_error_t *error)
{
    const cel_manifest_input_t input = {
        .renderer = drawn->renderer,
        .digest_cache = &drawn->listener.run->digest_cache,
        .scene = drawn->scene,
        .render = &drawn->render,
        .scene_file = scene_file,
        .golden = golden,
        .golden_file = drawn->entry->shot.golden,
        .ignored = drawn->ignored_nodes.items,
        .ignored_count = drawn->ignored_nodes.count,
    };

    return cel_manifest_write(&input, text, error);
}

/* The way from the folder of its goldens, which need not exist, to the scene, which may be a link.
 */
static char *
way_back(const cel_source_t *source)
{
    return source->goldens ? cel_name_between(source->goldens, source->absolute)
                           : strdup(source->path ? source->path : "");
}

cel_status_t
cel_drawn_shot_describe(const cel_drawn_shot_t *drawn, const cel_image_t *golden, cel_bytes_t *text,
                        cel_error_t *error)
{
    char *scene_file = way_back(drawn->entry->source);
    cel_status_t status = scene_file ? write_manifest(drawn, golden, scene_file, text, error)
                                     : cel_out_of_memory(error);

    free(scene_file);
    return status;
}

/* By way of its text, so that it has been through the same steps as a stored one. */
cel_status_t
cel_drawn_shot_survey(const cel_drawn_shot_t *drawn, cel_manifest_t *manifest, cel_error_t *error)
{
    cel_bytes_t text;

    CEL_TRY(cel_drawn_shot_describe(drawn, drawn->image, &text, error));
    cel_status_t status = cel_manifest_parse(text.data, text.size, "the manifest", manifest, error);
    free(text.data);
    return status == CEL_OK ? cel_manifest_attach(manifest, drawn->scene, &drawn->render, error)
                            : status;
}
