/*
 * Assemblies that fade as one. A girl walks to a box, picks it up and nears the camera, where the
 * two fade together. She puts it down, and it eases back to solid. Writes frames/0000.png and on.
 *
 *     cc carry.c $(pkg-config --cflags --libs celtree-render) -lm && ./a.out
 */
#include <celtree/render.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FPS = 24,
    PICK_UP = 24,
    LIFTED = 32,
    ARRIVED = 80,
    PUT_DOWN = 88,
    FRAME_COUNT = 120
};

static const char stage[] =
    "{\"width\": 480, \"height\": 200, \"background\": \"#cfe8f5\", \"root\": {\"children\": ["
    " {\"type\": \"camera\", \"name\": \"camera\", \"x\": 240, \"y\": 100},"
    " {\"type\": \"path\", \"d\": \"M0 120H480\", \"stroke\": \"#8fb3c9\", \"lineWidth\": 100,"
    "  \"lineDash\": [12, 8]},"
    " {\"type\": \"rect\", \"y\": 170, \"width\": 480, \"height\": 30, \"fill\": \"#5fae58\"},"
    " {\"type\": \"rect\", \"name\": \"box\", \"x\": 92, \"y\": 140, \"width\": 34, \"height\": 30,"
    "  \"radius\": 3, \"fill\": \"#d99a4e\", \"stroke\": \"#6d4223\", \"lineWidth\": 2},"
    " {\"name\": \"girl\", \"y\": 170, \"fade\": {\"near\": 20, \"far\": 110, \"min\": 0.3},"
    "  \"children\": ["
    "  {\"type\": \"path\", \"name\": \"left\", \"y\": -28, \"d\": \"M0 0V25H6\","
    "   \"stroke\": \"#33365c\", \"lineWidth\": 6},"
    "  {\"type\": \"path\", \"name\": \"right\", \"y\": -28, \"d\": \"M0 0V25H6\","
    "   \"stroke\": \"#4a4e82\", \"lineWidth\": 6},"
    "  {\"type\": \"path\", \"d\": \"M-7-62H7L18-24H-18Z\", \"fill\": \"#e23d4f\"},"
    "  {\"type\": \"path\", \"d\": \"M8-88Q-22-98-22-58Q-4-56 0-72Z\", \"fill\": \"#5a3420\"},"
    "  {\"type\": \"ellipse\", \"x\": -10, \"y\": -87, \"width\": 26, \"height\": 27,"
    "   \"fill\": \"#f6c9a0\"},"
    "  {\"type\": \"ellipse\", \"x\": 8, \"y\": -78, \"width\": 3, \"height\": 5},"
    "  {\"type\": \"path\", \"name\": \"arm\", \"y\": -55, \"d\": \"M0 0H34\", \"zIndex\": 1,"
    "   \"stroke\": \"#f6c9a0\", \"lineWidth\": 6, \"lineCap\": \"round\"}]}]}}";

static cel_error_t error = {CEL_ERROR_MEMORY, "out of memory"};

static void
check(cel_status_t status)
{
    if (status == CEL_OK)
        return;
    fprintf(stderr, "carry: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static double
progress(int frame, int start, int end)
{
    return fmin(1, fmax(0, (frame - start) / (double)(end - start)));
}

static void
act(cel_node_t *root, int frame)
{
    cel_node_t *girl = cel_node_find_name(root, "girl"), *box = cel_node_find_name(root, "box");
    double x = 20 + 54 * progress(frame, 0, PICK_UP) + 150 * progress(frame, LIFTED, ARRIVED) -
               70 * progress(frame, PUT_DOWN + 8, FRAME_COUNT);
    double lift = progress(frame, PICK_UP, LIFTED) - progress(frame, ARRIVED, PUT_DOWN);
    double stride = 0.5 * sin((x - 74) * 3.14159 / 25);

    check(cel_node_set_position(girl, x, 170));
    check(cel_node_set_rotation(cel_node_find_name(girl, "left"), stride));
    check(cel_node_set_rotation(cel_node_find_name(girl, "right"), -stride));
    check(cel_node_set_rotation(cel_node_find_name(girl, "arm"), 0.9 - 0.7 * lift));

    /* Attaching keeps the box where it is. From then on it is part of the girl's assembly. */
    if (frame == PICK_UP)
        check(cel_node_attach(girl, box));
    if (cel_node_parent(box) == girl)
        check(cel_node_set_position(box, 18, -30 - 32 * lift));
    if (frame == PUT_DOWN) {
        check(cel_node_attach(root, box));
        check(cel_node_insert(root, box, girl));
    }
}

int
main(void)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_fader_t *fader = cel_fader_create(1.5);
    cel_render_options_t options = cel_render_options_defaults();
    cel_scene_t *scene = NULL;

    check(renderer && fader
              ? cel_scene_parse(stage, sizeof stage - 1, "stage", NULL, &scene, &error)
              : CEL_ERROR_MEMORY);
    cel_node_t *root = cel_scene_root(scene);
    cel_point_t eye = cel_node_world_position(cel_node_find_name(root, "camera"));
    const cel_measurer_t *measurer = cel_renderer_measurer(renderer, scene);
    options.fader = fader;

    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        cel_image_t *image = NULL;
        char path[32];
        act(root, frame);
        check(cel_fader_update(fader, root, eye, 1.0 / FPS, measurer, &error));
        check(cel_render(renderer, scene, &options, &image, &error));
        snprintf(path, sizeof path, "frames/%04d.png", frame);
        check(cel_image_save(image, path, NULL, &error));
        cel_image_destroy(image);
    }
    printf("Wrote %d frames to frames/\n", FRAME_COUNT);

    cel_scene_destroy(scene);
    cel_fader_destroy(fader);
    cel_renderer_destroy(renderer);
    return EXIT_SUCCESS;
}
