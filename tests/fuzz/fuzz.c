#include "fuzz/fuzz.h"

static void
ignore(void *data, const char *message)
{
    (void)data;
    REQUIRE(*message);
}

const cel_context_t *
fuzz_context(void)
{
    static const cel_context_t context = {
        .size = sizeof context,
        .root = ".",
        .warn = ignore,
        .max_side = 256,
        .max_nodes = 2000,
        .max_depth = 40,
        .max_memory = 1 << 20,
        .max_frames = 200,
    };

    return &context;
}

char *
fuzz_text(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);

    REQUIRE(text);
    return text;
}

cel_scene_t *
fuzz_scene(const uint8_t *data, size_t size, const char *path)
{
    static cel_load_cache_t *cache;
    cel_load_options_t options = cel_load_options_defaults();
    cel_scene_t *scene = NULL;
    cel_error_t error = {0};

    options.context = fuzz_context();
    options.cache = cache = cache ? cache : cel_load_cache_create();
    cel_status_t status = cel_scene_parse((const char *)data, size, path, &options, &scene, &error);
    REQUIRE(status == CEL_OK ? scene != NULL : !scene && error.status == status && *error.message);
    return scene;
}

static void
require_stable(const cel_bytes_t *saved)
{
    cel_scene_t *scene;
    cel_bytes_t again;
    cel_error_t error;

    cel_status_t status =
        cel_scene_parse(saved->data, saved->size, "saved.json", NULL, &scene, &error);
    if (status != CEL_OK)
        fprintf(stderr, "%s\n", error.message);
    REQUIRE(status == CEL_OK);
    REQUIRE(cel_scene_to_json(scene, ".", &again, NULL) == CEL_OK);
    REQUIRE(strcmp(saved->data, again.data) == 0);
    free(again.data);
    cel_scene_destroy(scene);
}

void
fuzz_pose_and_save(cel_scene_t *scene)
{
    cel_bytes_t saved;

    for (size_t i = 0; i < cel_scene_clip_count(scene); i++) {
        cel_clip_t *clip = cel_scene_clip(scene, i);
        cel_scene_pose(scene, clip, cel_clip_duration(clip) * 0.4, NULL);
    }
    cel_scene_pose(scene, NULL, 0, NULL);
    if (cel_scene_to_json(scene, ".", &saved, NULL) == CEL_OK) {
        require_stable(&saved);
        free(saved.data);
    }
}

void
fuzz_draw(cel_scene_t *scene)
{
    static cel_renderer_t *renderer;
    cel_render_options_t options = cel_render_options_defaults();
    cel_node_t *picked;
    cel_box_t bounds;

    renderer = renderer ? renderer : cel_renderer_create();
    const cel_measurer_t *measurer = cel_renderer_measurer(renderer, scene);
    cel_node_world_bounds(cel_scene_root(scene), measurer, &bounds, NULL);
    cel_node_pick(cel_scene_root(scene), (cel_point_t){9, 9}, measurer, &picked, NULL);
    options.jobs = 1;
    for (int way = 0; way < 2; way++) {
        cel_image_t *image = NULL;
        cel_error_t error;
        options.cairo_only = way == 1;
        cel_status_t status = cel_render(renderer, scene, &options, &image, &error);
        /* One node's numbers must not make Cairo give up on the frame. */
        if (status == CEL_ERROR_DRAW || status == CEL_ERROR_MEMORY)
            fprintf(stderr, "%s\n", error.message);
        REQUIRE(status != CEL_ERROR_DRAW && status != CEL_ERROR_MEMORY);
        cel_image_destroy(image);
    }
}
