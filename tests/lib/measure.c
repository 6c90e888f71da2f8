#include "support/scenes.h"

static cel_box_t
world_bounds(const cel_scene_t *scene, const char *path, const cel_measurer_t *measurer)
{
    cel_box_t bounds;

    assert_ok(cel_node_world_bounds(test_node(scene, path), measurer, &bounds, &test_error));
    return bounds;
}

TEST(bounds_are_tight_and_the_anchor_moves_no_child)
{
    cel_scene_t *scene =
        test_scene("{'name': 'box', 'type': 'rect', 'x': 50, 'width': 20, 'height': 10, 'anchorX': "
                   "1, 'stroke': 'red', 'lineWidth': 2, 'children': ["
                   " {'name': 'disc', 'type': 'ellipse', 'width': 10, 'height': 10, 'anchorX': "
                   "0.5, 'anchorY': 0.5, 'rotation': 0.7},"
                   " {'type': 'rect', 'width': 900, 'height': 900, 'active': false}]}");

    assert_box(world_bounds(scene, "box/disc", NULL), 45, -5, 55, 5);
    assert_box(world_bounds(scene, "box", NULL), 29, -5, 55, 11);
    cel_scene_destroy(scene);
}

static cel_status_t
forty_by_twenty(void *data, const cel_node_t *node, cel_point_t *size, cel_error_t *error)
{
    (void)data, (void)node, (void)error;
    *size = (cel_point_t){40, 20};
    return CEL_OK;
}

TEST(a_sprite_is_as_large_as_the_measurer_says_and_keeps_its_aspect)
{
    cel_scene_t *scene =
        test_scene("{'name': 'whole', 'type': 'sprite', 'image': 'a.png'}, {'name': 'tall', "
                   "'type': 'sprite', 'image': 'a.png', 'height': 30}");
    cel_measurer_t measurer = cel_measurer_defaults();

    measurer.image_size = forty_by_twenty;
    assert_box(world_bounds(scene, "whole", &measurer), 0, 0, 40, 20);
    assert_box(world_bounds(scene, "tall", &measurer), 0, 0, 60, 30);
    ck_assert(cel_box_is_empty(world_bounds(scene, "whole", NULL)));
    cel_scene_destroy(scene);
}

static const char *
picked_at(const cel_scene_t *scene, double x, double y)
{
    cel_node_t *node = NULL;

    assert_ok(cel_node_pick(cel_scene_root(scene), (cel_point_t){x, y}, NULL, &node, &test_error));
    return node ? cel_node_name(node) : "nothing";
}

TEST(picking_finds_the_topmost_shape_inside_its_clips)
{
    cel_scene_t *scene =
        test_scene("{'name': 'disc', 'type': 'ellipse', 'width': 20, 'height': 20, 'zIndex': 1},"
                   "{'name': 'floor', 'type': 'rect', 'width': 100, 'height': 20},"
                   "{'name': 'frame', 'type': 'rect', 'x': 30, 'width': 20, 'height': 20, "
                   "'stroke': 'red', 'lineWidth': 4},"
                   "{'name': 'ring', 'type': 'path', 'd': 'M60 0h20v20h-20zM65 5h10v10h-10z', "
                   "'fillRule': 'evenodd'},"
                   "{'clip': 'M85 0h5v50h-5z', 'children': [{'name': 'cut', 'type': 'rect', "
                   "'width': 100, 'height': 50}]},"
                   "{'type': 'rect', 'width': 100, 'height': 100, 'active': false}");

    ck_assert_str_eq(picked_at(scene, 10, 10), "disc");
    ck_assert_str_eq(picked_at(scene, 1, 1), "floor");
    ck_assert_str_eq(picked_at(scene, 31, 10), "frame");
    ck_assert_str_eq(picked_at(scene, 40, 10), "floor");
    ck_assert_str_eq(picked_at(scene, 62, 10), "ring");
    ck_assert_str_eq(picked_at(scene, 70, 10), "floor");
    ck_assert_str_eq(picked_at(scene, 87, 30), "cut");
    ck_assert_str_eq(picked_at(scene, 92, 30), "nothing");
    cel_scene_destroy(scene);
}

TEST(the_first_active_camera_outside_includes_is_used_unless_one_is_named)
{
    test_write_file("part.json", "{\"root\": {\"type\": \"camera\", \"name\": \"inner\"}}");
    cel_scene_t *scene =
        test_scene("{'type': 'camera', 'active': false}, {'type': 'scene', 'file': 'part.json'}, "
                   "{'children': [{'type': 'camera', 'name': 'main', 'x': 10, 'zoom': 2}]}");
    cel_node_t *camera = NULL;
    cel_matrix_t view;

    assert_ok(cel_camera_find(cel_scene_root(scene), NULL, &camera, &test_error));
    assert_ok(cel_camera_view(camera, 100, 60, &view));
    ck_assert(test_matrices_agree(view, (cel_matrix_t){2, 0, 0, 2, 30, 30}));
    assert_ok(cel_camera_find(cel_scene_root(scene), "inner", &camera, &test_error));
    ck_assert_str_eq(cel_node_name(camera), "inner");
    assert_fails(cel_camera_find(cel_scene_root(scene), "rear", &camera, &test_error),
                 CEL_ERROR_NOT_FOUND, "rear");
    cel_scene_destroy(scene);
}

TEST(an_assembly_fades_by_its_nearest_member)
{
    cel_scene_t *scene =
        test_scene("{'name': 'girl', 'x': 100, 'fade': {'near': 10, 'far': 110, 'min': 0.2}, "
                   "'children': [{'type': 'rect', 'width': 9, 'height': 9},"
                   " {'name': 'box', 'type': 'rect', 'x': -40, 'y': -5, 'width': 10, 'height': "
                   "10}, {'x': -100}]}");
    double factor = 0;

    assert_ok(
        cel_node_fade(test_node(scene, "girl"), (cel_point_t){0, 0}, NULL, &factor, &test_error));
    assert_near(factor, 0.2 + 0.8 * 0.5);
    assert_ok(
        cel_node_fade(test_node(scene, "girl"), (cel_point_t){65, 0}, NULL, &factor, &test_error));
    assert_near(factor, 0.2);
    assert_ok(cel_scene_assign(scene, "girl/box.active=false", &test_error));
    assert_ok(
        cel_node_fade(test_node(scene, "girl"), (cel_point_t){0, 0}, NULL, &factor, &test_error));
    assert_near(factor, 0.2 + 0.8 * 0.9);
    cel_scene_destroy(scene);
}

/* A second subpath keeps the loop from its short cut, and lies inside it. */
TEST(the_bounds_of_a_smooth_loop_are_those_of_its_traced_stroke)
{
    const char *const paths[] = {"M10 0C10 9 -10 3 -10 0C-10 -7 10 -2 10 0Z",
                                 "M10 0C10 9 -10 3 -10 0C-10 -7 10 -2 10 0ZM0 0h1"};
    cel_box_t boxes[2];

    for (size_t i = 0; i < 2; i++) {
        cel_node_t *node = cel_node_create(CEL_KIND_PATH, NULL);
        assert_ok(cel_node_set(node, "d", cel_text(paths[i]), &test_error));
        assert_ok(cel_node_set(node, "stroke", cel_text("red"), &test_error));
        assert_ok(cel_node_set(node, "lineWidth", cel_number(3), &test_error));
        assert_ok(cel_node_bounds(node, (cel_matrix_t){2, 1, -0.5, 3, 7, 9}, NULL, &boxes[i],
                                  &test_error));
        cel_node_destroy(node);
    }
    ck_assert_double_eq_tol(boxes[0].left, boxes[1].left, 1e-3);
    ck_assert_double_eq_tol(boxes[0].top, boxes[1].top, 1e-3);
    ck_assert_double_eq_tol(boxes[0].right, boxes[1].right, 1e-3);
    ck_assert_double_eq_tol(boxes[0].bottom, boxes[1].bottom, 1e-3);
}
