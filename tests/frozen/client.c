/*
 * A program written for 0.1, run in a copy of the frozen folder. It passes every struct that has a
 * size, so under AddressSanitizer a read past the old end of one is caught.
 */
#include <celtree/render.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)
#define OK(call) expect((call) == CEL_OK, #call)

static cel_error_t error;

static void
expect(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "failed: %s\nlast error: %s\n", what, error.message);
    exit(EXIT_FAILURE);
}

static void
count_warning(void *data, const char *message)
{
    *(int *)data += strstr(message, "colour") != NULL;
}

static void
load_with_warnings_and_limits(void)
{
    cel_context_t context = cel_context_defaults();
    cel_load_options_t options = cel_load_options_defaults();
    cel_scene_t *scene = NULL;
    int warnings = 0;

    context.warn = count_warning;
    context.warn_data = &warnings;
    options.context = &context;
    OK(cel_scene_load("misspelt.txt", &options, &scene, &error));
    EXPECT(warnings == 1);
    cel_scene_destroy(scene);
    context.max_nodes = 2;
    EXPECT(cel_scene_load("level.json", &options, &scene, &error) == CEL_ERROR_LIMIT);
    EXPECT(error.status == CEL_ERROR_LIMIT);
}

static void
walk_and_measure(cel_renderer_t *renderer, cel_scene_t *scene)
{
    cel_measurer_t plain = cel_measurer_defaults();
    cel_node_t *root = cel_scene_root(scene), *picked = NULL;
    cel_box_t box;
    int count = 0;

    CEL_FOR_EACH_IN_SUBTREE (it, root)
        count++;
    EXPECT(count == 9);
    OK(cel_node_pick(root, (cel_point_t){18, 7}, cel_renderer_measurer(renderer, scene), &picked,
                     &error));
    EXPECT(picked && !strcmp(cel_node_name(picked), "sword"));
    EXPECT(cel_node_kind(picked) == CEL_KIND_RECT && cel_node_get(picked, "x").as.number == 12);
    OK(cel_node_world_bounds(picked, &plain, &box, &error));
    EXPECT(box.left == 16 && box.top == 6 && box.right == 22 && box.bottom == 8);
}

static void
render_and_compare(cel_renderer_t *renderer, cel_scene_t *scene)
{
    cel_render_options_t options = cel_render_options_defaults();
    cel_png_options_t png = cel_png_options_defaults();
    cel_diff_options_t exact = cel_diff_options_defaults();
    cel_sequence_t sequence = cel_sequence_defaults();
    cel_image_t *golden = NULL, *image = NULL;
    cel_diff_t *diff = NULL;

    OK(cel_node_set(cel_node_first_child(cel_scene_root(scene)), "fill",
                    cel_color((cel_color_t){210, 20, 60, 255}), &error));
    OK(cel_render(renderer, scene, &options, &image, &error));
    OK(cel_image_save(image, "out/level.png", &png, &error));
    OK(cel_image_load(NULL, "golden/level.png", &golden, &error));
    OK(cel_diff_create(golden, image, &exact, &diff, &error));
    EXPECT(cel_diff_result(diff)->differing == 96 && cel_diff_result(diff)->max_delta == 10);
    sequence.clip = cel_scene_clip(scene, 0);
    sequence.fps = 2;
    OK(cel_render_apng(renderer, scene, &options, &sequence, png.compression, "out/go.apng",
                       &error));
    cel_diff_destroy(diff);
    cel_image_destroy(image);
    cel_image_destroy(golden);
}

static void
run_suite(void)
{
    const char *paths[] = {"level.json"}, *assignments[] = {"coin.x=41"};
    cel_suite_options_t options = cel_suite_options_defaults();
    cel_suite_t *suite = NULL;

    options.assignments = assignments;
    options.assignment_count = 1;
    OK(cel_suite_run(paths, 1, &options, &suite, &error));
    const cel_shot_t *shot = cel_suite_shot(suite, 0);
    EXPECT(shot->outcome == CEL_OUTCOME_DIFFERENT && shot->differing == 8);
    EXPECT(shot->cause_count == 1 && !strcmp(cel_shot_cause(shot, 0)->subject, "coin"));
    cel_suite_destroy(suite);
}

static void
pack_and_unpack(void)
{
    const char *names[] = {"post"}, *paths[] = {"art/post.png"};
    cel_pack_options_t options = cel_pack_options_defaults();
    cel_unpack_options_t unpack = cel_unpack_options_defaults();
    cel_packer_t *packer = NULL;
    cel_sheet_t *sheet = NULL;
    cel_atlas_t *atlas = NULL;

    OK(cel_packer_create(&options, &packer, &error));
    OK(cel_packer_add_files(packer, names, paths, 1, &error));
    OK(cel_packer_pack(packer, "sheet.png", &sheet, &error));
    const cel_frame_t *frame = cel_atlas_frame(cel_sheet_atlas(sheet), 0);
    EXPECT(frame->left == 2 && frame->width == 9 && frame->region.height == 23);
    EXPECT(!strcmp(cel_sheet_file(sheet, 1)->name, "sheet.json"));
    OK(cel_atlas_load(NULL, "sheets/libgdx/sheet.atlas", &atlas, &error));
    EXPECT(cel_atlas_frame_count(atlas) == 4);
    OK(cel_atlas_unpack(atlas, "out/sprites", &unpack, &error));
    cel_atlas_destroy(atlas);
    cel_sheet_destroy(sheet);
    cel_packer_destroy(packer);
}

int
main(void)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_scene_t *scene = NULL;

    load_with_warnings_and_limits();
    OK(cel_scene_load("level.json", NULL, &scene, &error));
    walk_and_measure(renderer, scene);
    render_and_compare(renderer, scene);
    run_suite();
    pack_and_unpack();
    cel_scene_destroy(scene);
    cel_renderer_destroy(renderer);
    return 0;
}
