/* Drawing a growing tree over pixels that stay, and the properties that a canvas needs. */
#include "render/pixels.h"

#include "tree/surface.h"

static const char *const parts =
    "{'name': 'a', 'type': 'ellipse', 'x': 5.5, 'y': 30, 'width': 70, 'height': 60, 'fill': "
    "'#f008'},"
    "{'name': 'b', 'x': 3, 'clip': 'M0 0L90 20L40 99Z', 'children': ["
    " {'name': 'c', 'type': 'rect', 'width': 60, 'height': 80, 'fill': '#0f08'},"
    " {'name': 'd', 'type': 'path', 'd': 'M0 70L90 50', 'stroke': '#00f8', 'lineWidth': 9,"
    "  'shadow': {'blur': 4}}]},"
    "{'name': 'e', 'type': 'rect', 'y': 60, 'width': 99, 'height': 9, 'blend': 'xor'}";

TEST(drawing_in_steps_gives_the_pixels_of_drawing_at_once)
{
    static const char *const steps[] = {"a", "b/c", "b/d", "e"};
    cel_scene_t *scene = test_scene(parts);
    cel_image_t *expected = test_render(scene, NULL);
    cel_renderer_t *renderer = cel_renderer_create();
    cel_surface_t surface = {.width = 100, .height = 100};
    static uint8_t rgba[100 * 100 * 4];

    for (size_t i = 0; i < CEL_COUNT(steps); i++)
        assert_ok(cel_node_set(test_node(scene, steps[i]), "active", cel_flag(false), &test_error));
    for (size_t i = 0; i < CEL_COUNT(steps); i++) {
        cel_node_t *node = test_node(scene, steps[i]);
        assert_ok(cel_node_set(node, "active", cel_flag(true), &test_error));
        assert_ok(cel_surface_draw(&surface, renderer, scene, node, &test_error));
    }
    cel_surface_read(&surface, (cel_rect_t){0, 0, 100, 100}, rgba, 400);
    ck_assert_mem_eq(rgba, cel_image_pixels(expected), sizeof rgba);

    cel_surface_clear(&surface);
    cel_surface_read(&surface, (cel_rect_t){40, 50, 1, 1}, rgba, 4);
    ck_assert_mem_eq(rgba, "\0\0\0", 4);
    cel_surface_finish(&surface);
    cel_renderer_destroy(renderer);
    cel_image_destroy(expected);
    cel_scene_destroy(scene);
}

static const struct {
    const char *node;
    int x, y;
    uint32_t pixel;
} probes[] = {
    {"'clip': 'M0 0H50V50H0ZM10 10H40V40H10Z'", 20, 20, 0x000000ff},
    {"'clip': 'M0 0H50V50H0ZM10 10H40V40H10Z', 'clipRule': 'evenodd'", 20, 20, 0},
    {"'shadow': {'color': 'red', 'offsetX': 10, 'only': true}", 5, 5, 0},
    {"'shadow': {'color': 'red', 'offsetX': 10, 'only': true}", 15, 5, 0xff0000ff},
    {"'shadow': {'only': true}", 15, 5, 0},
    {"'fill': {'type': 'linear', 'from': [0, 0], 'to': [1, 0], 'stops': [[0, 'red'], [1, 'blue']]},"
     "'fillMatrix': [0, 1, 1, 0, 0, 30]",
     45, 20, 0xff0000ff},
    {"'stroke': {'type': 'linear', 'from': [0, 0], 'to': [1, 0], 'stops': [[0, 'red'], [1, "
     "'blue']]},"
     "'lineWidth': 4, 'strokeMatrix': [1, 0, 0, 1, 60, 0]",
     50, 20, 0xff0000ff},
};

TEST(rules_matrices_and_lone_shadows_act)
{
    char node[512];

    for (size_t i = 0; i < CEL_COUNT(probes); i++) {
        snprintf(node, sizeof node, "{'type': 'rect', 'width': 50, 'height': 50, %s}",
                 probes[i].node);
        cel_scene_t *scene = test_scene(node);
        assert_pixel(test_scene_pixel(scene, NULL, probes[i].x, probes[i].y), probes[i].pixel);
        cel_scene_destroy(scene);
    }
}
