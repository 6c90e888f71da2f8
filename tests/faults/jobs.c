#include "faults/jobs.h"

#include "base/context.h"
#include "base/file.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

cel_atlas_format_t job_atlas_format;

/* Does the next step, unless one has failed. */
#define THEN(call) (status = status == CEL_OK ? (call) : status)

static void
mix(uint64_t *result, const void *data, size_t size)
{
    *result = *result * 31 + cel_hash(data, size);
}

static cel_status_t
mix_image(uint64_t *result, const cel_image_t *image)
{
    mix(result, cel_image_pixels(image),
        4 * (size_t)cel_image_width(image) * (size_t)cel_image_height(image));
    return CEL_OK;
}

static cel_status_t
mix_file(uint64_t *result, const char *path, cel_error_t *error)
{
    cel_context_t context = cel_context_resolve(NULL);
    cel_bytes_t bytes;

    CEL_TRY(cel_file_read(&context, path, context.max_file_bytes, &bytes, error));
    mix(result, bytes.data, bytes.size);
    free(bytes.data);
    return CEL_OK;
}

static cel_status_t
convert(const char *path, const char *assignment, uint64_t *result, cel_error_t *error)
{
    cel_scene_t *scene = NULL;
    cel_status_t status = cel_scene_load(path, NULL, &scene, error);

    THEN(cel_scene_assign(scene, assignment, error));
    THEN(cel_scene_pose(scene, cel_scene_clip(scene, 0), 0.05, error));
    THEN(cel_scene_save(scene, "out/saved.json", error));
    THEN(mix_file(result, "out/saved.json", error));
    cel_scene_destroy(scene);
    return status;
}

cel_status_t
job_load_pose_and_save(uint64_t *result, cel_error_t *error)
{
    CEL_TRY(convert("clips.json", "a.rotation=12.5deg", result, error));
    CEL_TRY(convert("paints.json", "[0].lineDash=[1.5, 2]", result, error));
    return convert("layers.json", "[0].shadow.color=rgba(1, 2, 3, 0.5)", result, error);
}

cel_status_t
job_import_cocos(uint64_t *result, cel_error_t *error)
{
    return convert("assets/a.scene", "Canvas.x=0.5", result, error);
}

typedef struct stage {
    cel_renderer_t *renderer;
    cel_scene_t *scene;
    cel_render_options_t options;
} stage_t;

static cel_status_t
stage_open(stage_t *stage, const char *path, cel_error_t *error)
{
    *stage = (stage_t){cel_renderer_create(), NULL, cel_render_options_defaults()};
    stage->options.jobs = 1;
    return stage->renderer ? cel_scene_load(path, NULL, &stage->scene, error)
                           : cel_out_of_memory(error);
}

static cel_status_t
stage_close(stage_t *stage, cel_status_t status)
{
    cel_scene_destroy(stage->scene);
    cel_renderer_destroy(stage->renderer);
    return status;
}

static cel_status_t
render(const char *path, uint64_t *result, cel_error_t *error)
{
    cel_image_t *image = NULL;
    stage_t stage;
    cel_status_t status = stage_open(&stage, path, error);

    THEN(cel_render(stage.renderer, stage.scene, &stage.options, &image, error));
    THEN(mix_image(result, image));
    cel_image_destroy(image);
    return stage_close(&stage, status);
}

cel_status_t
job_render_layers(uint64_t *result, cel_error_t *error)
{
    static const char *const paths[] = {"layers.json", "paints.json", "shapes.json", "sprites.json",
                                        "strokes.json"};

    for (size_t i = 0; i < CEL_COUNT(paths); i++)
        CEL_TRY(render(paths[i], result, error));
    return CEL_OK;
}

cel_status_t
job_render_text(uint64_t *result, cel_error_t *error)
{
    return render("text.json", result, error);
}

static cel_status_t
mix_frame(void *result, uint64_t number, const cel_image_t *image, cel_error_t *error)
{
    (void)number, (void)error;
    return mix_image(result, image);
}

cel_status_t
job_render_sequence(uint64_t *result, cel_error_t *error)
{
    cel_sequence_t sequence = cel_sequence_defaults();
    stage_t stage;
    cel_status_t status = stage_open(&stage, "clips.json", error);

    sequence.clip = status == CEL_OK ? cel_scene_clip(stage.scene, 0) : NULL;
    sequence.fps = 3;
    THEN(cel_render_frames(stage.renderer, stage.scene, &stage.options, &sequence, mix_frame,
                           result, error));
    THEN(cel_render_apng(stage.renderer, stage.scene, &stage.options, &sequence,
                         CEL_COMPRESSION_FAST, "out/clip.apng", error));
    THEN(mix_file(result, "out/clip.apng", error));
    return stage_close(&stage, status);
}

cel_status_t
job_diff(uint64_t *result, cel_error_t *error)
{
    cel_diff_options_t options = cel_diff_options_defaults();
    cel_image_t *expected = NULL, *actual = NULL, *picture = NULL;
    cel_diff_t *diff = NULL;
    cel_status_t status = cel_image_load(NULL, "rgba.png", &expected, error);

    options.threshold = 0.1;
    options.ignore_antialiasing = true;
    options.ignored = &(cel_rect_t){1, 1, 2, 2};
    options.ignored_count = 1;
    THEN(cel_image_load(NULL, "turned.jpg", &actual, error));
    THEN(cel_diff_create(expected, actual, &options, &diff, error));
    THEN(cel_diff_draw(diff, expected, &picture, error));
    THEN(mix_image(result, picture));
    cel_diff_destroy(diff);
    cel_image_destroy(expected);
    cel_image_destroy(actual);
    cel_image_destroy(picture);
    return status;
}

static cel_status_t
save_and_unpack(const cel_sheet_t *sheet, uint64_t *result, cel_error_t *error)
{
    cel_unpack_options_t options = cel_unpack_options_defaults();
    const cel_sheet_file_t *file;
    cel_atlas_t *atlas = NULL;
    const char *description = NULL;

    for (size_t i = 0; (file = cel_sheet_file(sheet, i)); i++) {
        mix(result, file->data, file->size);
        description = file->name;
    }
    CEL_TRY(cel_sheets_save(&sheet, 1, "", error));
    CEL_TRY(cel_sheet_check(sheet, "", NULL, NULL, error));
    options.jobs = 1;
    cel_status_t status = cel_atlas_load(NULL, description, &atlas, error);
    THEN(cel_atlas_unpack(atlas, "out", &options, error));
    THEN(mix_file(result, "out/deep.png", error));
    cel_atlas_destroy(atlas);
    return status;
}

static cel_status_t
pack(stage_t *stage, cel_atlas_format_t format, uint64_t *result, cel_error_t *error)
{
    static const char *const files[] = {"deep.png", "tile.png"};
    cel_pack_options_t options = cel_pack_options_defaults();
    cel_packer_t *packer = NULL;
    cel_sheet_t *sheet = NULL;

    options.format = format;
    options.jobs = 1;
    options.fps = 2;
    options.has_pivot = true;
    options.pivot = (cel_point_t){0.25, 0.5};
    cel_status_t status = cel_packer_create(&options, &packer, error);
    THEN(cel_packer_add_files(packer, files, files, CEL_COUNT(files), error));
    THEN(cel_packer_add_scene(packer, "go", stage->renderer, stage->scene,
                              cel_scene_clip(stage->scene, 0), &stage->options, error));
    THEN(cel_packer_pack(packer, "sheet.png", &sheet, error));
    if (format < CEL_ATLAS_GODOT)
        THEN(save_and_unpack(sheet, result, error));
    else if (status == CEL_OK)
        mix(result, cel_sheet_file(sheet, 1)->data, cel_sheet_file(sheet, 1)->size);
    cel_sheet_destroy(sheet);
    cel_packer_destroy(packer);
    return status;
}

cel_status_t
job_pack_project(uint64_t *result, cel_error_t *error)
{
    static const char text[] =
        "{\"defaults\": {\"inputs\": \"tile.pn?\", \"name\": \"{path}\", \"rules\": [{\"match\": "
        "\"*\", \"extrude\": 1}]},"
        " \"sheets\": [{\"output\": \"made/a.png\", \"colors\": 2, \"companions\": \"_n\"},"
        " {\"output\": \"made/b.png\", \"template\": \"t.lua\"}]}",
                      lines[] = "{{#frames}}\"{{name}}\"{{/frames}}";
    cel_build_options_t options = cel_build_options_defaults();
    cel_project_t *project = NULL;
    size_t count;

    options.jobs = 1;
    CEL_TRY(cel_file_write("t.lua", lines, strlen(lines), error));
    CEL_TRY(cel_project_parse(text, strlen(text), "p.json", &project, error));
    const cel_recipe_t *const *recipes = cel_project_recipes(project, &count);
    cel_status_t status = cel_recipes_build(recipes, count, &options, error);
    THEN(mix_file(result, "made/a.png", error));
    THEN(mix_file(result, "made/b.lua", error));
    cel_project_destroy(project);
    return status;
}

cel_status_t
job_pack_and_unpack(uint64_t *result, cel_error_t *error)
{
    stage_t stage;
    cel_status_t status = stage_open(&stage, "clips.json", error);

    THEN(pack(&stage, job_atlas_format, result, error));
    return stage_close(&stage, status);
}

/* A shot's error counts as the run's. */
static cel_status_t
run_suite(const char *assignment, bool update, cel_suite_t **suite, cel_error_t *error)
{
    cel_suite_options_t options = cel_suite_options_defaults();

    options.jobs = 1;
    options.keep_pictures = true;
    options.update = options.prune = update;
    options.assignments = &assignment;
    options.assignment_count = 1;
    CEL_TRY(cel_suite_run((const char *[]){"clips.json"}, 1, &options, suite, error));
    for (size_t i = 0; i < cel_suite_shot_count(*suite); i++) {
        const cel_shot_t *shot = cel_suite_shot(*suite, i);
        if (shot->outcome == CEL_OUTCOME_ERROR)
            return CEL_FAIL(error, shot->status, "%s", shot->message);
    }
    return CEL_OK;
}

cel_status_t
job_update_goldens(uint64_t *result, cel_error_t *error)
{
    cel_suite_t *suite = NULL;

    remove("golden/clips.png");
    cel_status_t status = run_suite("a.y=0.5", true, &suite, error);
    THEN(mix_file(result, "golden/clips.png", error));
    THEN(mix_file(result, "golden/clips.manifest", error));
    cel_suite_destroy(suite);
    return status;
}

cel_status_t
job_report_failures(uint64_t *result, cel_error_t *error)
{
    cel_merge_options_t options = cel_merge_options_defaults();
    cel_suite_t *suite = NULL, *merged = NULL;
    cel_status_t status = run_suite("a.y=4.25", false, &suite, error);

    options.keep_pictures = true;
    THEN(cel_suite_write_report(suite, "report", error));
    THEN(cel_suite_merge((const char *[]){"report"}, 1, &options, &merged, error));
    for (int format = 0; format <= CEL_REPORT_MARKDOWN; format++) {
        cel_bytes_t report = {0};
        THEN(cel_suite_report(merged, (cel_report_format_t)format, &report, error));
        /* The others hold times. */
        if (status == CEL_OK && format == CEL_REPORT_JSON)
            mix(result, report.data, report.size);
        free(report.data);
    }
    cel_suite_destroy(merged);
    cel_suite_destroy(suite);
    return status;
}

void
jobs_prepare(void)
{
    uint64_t ignored = 0;

    ck_assert_ptr_nonnull(test_source_path(""));
    ck_assert_int_eq(
        system("from=\"$SOURCE_DIR/tests\"; cp -R \"$from\"/support/assets/* "
               "\"$from\"/fuzz/seeds/*/facts* "
               "\"$from\"/fuzz/seeds/scene/* \"$from\"/fuzz/seeds/image/* . && chmod -R u+w ."),
        0);
    assert_ok(job_update_goldens(&ignored, &test_error));
}
