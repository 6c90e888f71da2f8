/* Includes and pinned nodes, as a program changes them. */
#include "support/scenes.h"

#include <celtree/camera.h>

static cel_scene_t *
two_walkers(void)
{
    test_write_file(
        "walker.json",
        "{\"root\": {\"children\": [{\"name\": \"leg\", \"x\": -1, \"y\": -2}]}, \"animations\": {"
        "\"walk\": {\"duration\": 1, \"loop\": true, \"tracks\": [{\"node\": \"leg\", "
        "\"property\": \"x\", \"keys\": [[0, 0], [1, 100]]}]},"
        "\"jump\": {\"duration\": 2, \"tracks\": [{\"node\": \"leg\", \"property\": \"y\", "
        "\"keys\": [[0, 0], [2, 20]]}]}}}");
    return test_scene("{'name': 'a', 'type': 'scene', 'file': 'walker.json', 'animation': 'walk'},"
                      "{'name': 'b', 'type': 'scene', 'file': 'walker.json', 'animation': 'walk', "
                      "'animationOffset': 0.25}");
}

static cel_point_t
leg_at(cel_scene_t *scene, cel_node_t *include, double time)
{
    assert_ok(cel_scene_pose(scene, NULL, time, &test_error));
    return cel_node_world_position(cel_node_first_child(cel_node_first_child(include)));
}

static size_t
count_in_json(cel_scene_t *scene, const char *words)
{
    cel_bytes_t json;
    size_t count = 0;

    assert_ok(cel_scene_to_json(scene, "", &json, &test_error));
    for (const char *at = json.data; (at = strstr(at, words)); at++)
        count++;
    free(json.data);
    return count;
}

TEST(another_clip_first_puts_back_what_the_last_one_moved)
{
    cel_scene_t *scene = two_walkers();
    cel_node_t *b = test_node(scene, "b");

    assert_near(leg_at(scene, b, 0.5).x, 75);
    assert_ok(cel_node_set(b, "animation", cel_text("jump"), &test_error));
    assert_near(leg_at(scene, b, 0.5).x, -1);
    assert_near(leg_at(scene, b, 0.5).y, 7.5);
    assert_ok(cel_node_set(b, "animation", cel_unset(), &test_error));
    assert_near(leg_at(scene, b, 0.5).y, -2);
    assert_near(leg_at(scene, test_node(scene, "a"), 0.5).x, 50);
    ck_assert_uint_eq(count_in_json(scene, "walker.json"), 2);
    cel_scene_destroy(scene);
}

TEST(a_clone_plays_on_its_own_and_outlives_its_scene)
{
    cel_scene_t *first = two_walkers(), *second = test_scene("{}");

    assert_ok(cel_scene_assign(first, "b/[0]/leg.y=4", &test_error));
    cel_node_t *clone = cel_node_clone(test_node(first, "b"));
    assert_ok(cel_scene_assign(first, "b/[0]/leg.y=5", &test_error));
    cel_scene_destroy(first);
    assert_ok(cel_node_append(cel_scene_root(second), clone));
    assert_near(leg_at(second, clone, 0.9).x, 15);
    ck_assert_uint_eq(count_in_json(second, "\"set\": [\"leg.y=4\"]"), 1);
    cel_scene_destroy(second);
}

TEST(a_clip_follows_edits_inside_its_include)
{
    cel_scene_t *scene = two_walkers();
    cel_node_t *a = test_node(scene, "a");

    cel_node_destroy(test_node(scene, "a/[0]/leg"));
    assert_fails(cel_scene_pose(scene, NULL, 0.5, &test_error), CEL_ERROR_NOT_FOUND,
                 "animation \"walk\"");
    cel_node_add(cel_node_first_child(a), CEL_KIND_GROUP, "leg");
    assert_near(leg_at(scene, a, 0.5).x, 50);
    ck_assert_uint_eq(count_in_json(scene, "walker.json"), 1);
    ck_assert_uint_eq(count_in_json(scene, "\"animation\""), 1);
    cel_scene_destroy(scene);
}

TEST(assigning_again_replaces_the_entry_in_set)
{
    cel_scene_t *scene = two_walkers();

    for (int i = 0; i < 10; i++)
        assert_ok(
            cel_scene_assign(scene, i % 2 ? "a/[0]/leg.y=1" : "a/[0]/leg.alpha=0.5", &test_error));
    ck_assert_uint_eq(count_in_json(scene, "\"set\": [\"leg.alpha=0.5\", \"leg.y=1\"]"), 1);
    cel_scene_destroy(scene);
}

TEST(a_pinned_node_is_picked_where_the_last_view_put_it)
{
    cel_scene_t *scene = test_scene("{'name': 'eye', 'type': 'camera'}, {'name': 'hud', 'type': "
                                    "'rect', 'width': 9, 'height': 9}");
    cel_node_t *eye = test_node(scene, "eye"), *hud = test_node(scene, "hud"), *picked;
    cel_matrix_t view, inverse;

    assert_ok(cel_node_set(hud, "pin", cel_text("bottom"), &test_error));
    assert_ok(cel_node_set_position(hud, 3, -20));
    for (int i = 0; i < 200; i++) {
        assert_ok(cel_node_set_position(eye, test_random_between(-1e4, 1e4),
                                        test_random_between(-1e4, 1e4)));
        assert_ok(cel_node_set_rotation(eye, test_random_between(0, 7)));
        assert_ok(
            cel_node_set(eye, "zoom", cel_number(test_random_between(0.05, 20)), &test_error));
        assert_ok(cel_camera_view(eye, 201, 100, &view));
        cel_matrix_t frame = cel_node_frame_matrix(hud, view);
        ck_assert(frame.a == 1 && frame.b == 0 && frame.c == 0 && frame.d == 1 &&
                  frame.tx == 103.5 && frame.ty == 80);
        ck_assert(cel_matrix_invert(view, &inverse));
        for (int x = 103; x <= 104; x++) {
            assert_ok(cel_node_pick(cel_scene_root(scene),
                                    cel_matrix_apply(inverse, (cel_point_t){x, 81}), NULL, &picked,
                                    &test_error));
            ck_assert_ptr_eq(picked, x == 104 ? hud : NULL);
        }
    }
    assert_ok(cel_node_set_world_position(hud, 5, 6));
    assert_near(cel_node_world_position(hud).x, 5);
    assert_ok(cel_node_set(hud, "pin", cel_unset(), &test_error));
    assert_ok(cel_camera_view(eye, 201, 100, &view));
    assert_near(cel_node_world_position(hud).x, cel_node_get(hud, "x").as.number);
    cel_scene_destroy(scene);
}
