#include "support/scenes.h"

static cel_value_t
posed(cel_scene_t *scene, const char *clip, double time, const char *property)
{
    assert_ok(cel_scene_pose(scene, clip ? cel_scene_find_clip(scene, clip, &test_error) : NULL,
                             time, &test_error));
    return cel_node_get(test_node(scene, "a"), property);
}

static cel_scene_t *
animated(const char *property, const char *keys)
{
    char clips[1024];

    snprintf(clips, sizeof clips,
             "'animations': {'go': {'duration': 2, 'tracks': [{'node': 'a', 'property': '%s', "
             "'keys': %s}]}}",
             property, keys);
    return test_scene_with("{'name': 'a', 'type': 'text'}", clips);
}

static double
number_at(const char *property, const char *keys, double time)
{
    cel_scene_t *scene = animated(property, keys);
    double number =
        posed(scene, "go", time, strcmp(property, "shadow") == 0 ? "shadow.blur" : property)
            .as.number;

    cel_scene_destroy(scene);
    return number;
}

TEST(numbers_ease_between_keys_and_hold_outside_them)
{
    assert_near(number_at("x", "[[1, 10], [2, 20]]", 0), 10);
    assert_near(number_at("x", "[[1, 10], [2, 20]]", 1.25), 12.5);
    assert_near(number_at("x", "[[1, 10], [2, 20]]", 9), 20);
    assert_near(number_at("x", "[[0, 0, 'step'], [1, 5], [1, 7]]", 0.99), 0);
    assert_near(number_at("x", "[[0, 0, 'step'], [1, 5], [1, 7]]", 1), 7);
    ck_assert_double_eq_tol(number_at("x", "[[0, 0, 'ease'], [1, 1]]", 0.5), 0.8024, 1e-4);
    assert_near(number_at("rotation", "[[0, '0deg'], [1, '1turn']]", 0.5), M_PI);
    assert_near(number_at("zIndex", "[[0, 0], [1, 8]]", 0.9), 0);
    assert_near(number_at("shadow", "[[0, {'offsetX': 1}], [1, {'blur': 8}]]", 0.5), 4);
}

TEST(an_ease_that_overshoots_stays_in_range)
{
    assert_near(number_at("opacity", "[[0, 0, [0.3, 3, 0.6, 3]], [1, 1]]", 0.5), 1);
}

TEST(colours_mix_in_straight_rgba_and_text_holds)
{
    cel_scene_t *fill = animated("fill", "[[0, '#ff000000'], [1, 'blue']]"),
                *text = animated("text", "[[0, '1'], [1, '2']]");
    cel_color_t color = posed(fill, "go", 0.5, "fill").as.color;

    ck_assert(color.r == 128 && color.g == 0 && color.b == 128 && color.a == 128);
    ck_assert_str_eq(posed(text, "go", 0.9, "text").as.text, "1");
    cel_scene_destroy(fill);
    cel_scene_destroy(text);
}

static cel_scene_t *
two_clips(void)
{
    return test_scene_with("{'name': 'a', 'x': 7}",
                           "'animations': {'slide': {'duration': 2, 'loop': true, 'tracks': "
                           "[{'node': 'a', 'property': 'x', 'keys': [[0, 0], [2, 20]]}]},"
                           " 'drop': {'duration': 0.25, 'tracks': [{'node': 'a', 'property': 'y', "
                           "'keys': [[0, 5]]}]}}");
}

TEST(a_pose_depends_on_the_time_alone)
{
    cel_scene_t *scene = two_clips();

    assert_near(posed(scene, "slide", 4.5, "x").as.number, 5);
    assert_near(posed(scene, "slide", -0.5, "x").as.number, 15);
    assert_near(posed(scene, "drop", 0, "x").as.number, 7);
    assert_near(posed(scene, NULL, 0, "y").as.number, 0);
    ck_assert_uint_eq(cel_clip_frame_count(cel_scene_clip(scene, 1), 30), 8);
    ck_assert_uint_eq(cel_clip_frame_count(cel_scene_clip(scene, 1), 1), 1);
    cel_scene_destroy(scene);
}

TEST(tracks_follow_their_paths_when_the_tree_changes)
{
    cel_scene_t *scene = two_clips();

    posed(scene, "slide", 1, "x");
    cel_node_destroy(test_node(scene, "a"));
    assert_fails(cel_scene_pose(scene, cel_scene_clip(scene, 0), 1, &test_error),
                 CEL_ERROR_NOT_FOUND, "no node \"a\"");
    assert_ok(
        cel_node_set(test_add(cel_scene_root(scene), "b"), "name", cel_text("a"), &test_error));
    assert_near(posed(scene, "slide", 1, "x").as.number, 10);
    cel_scene_destroy(scene);
}

TEST(a_rest_value_returns_to_the_node_that_it_came_from)
{
    cel_scene_t *scene = test_scene_with("{'x': 1}, {'name': 'a', 'x': 2}",
                                         "'animations': {'go': {'duration': 1, 'tracks': [{'node': "
                                         "'[0]', 'property': 'x', 'keys': [[0, 9]]}]}}");
    cel_node_t *first = test_node(scene, "[0]");

    posed(scene, "go", 0, "x");
    assert_ok(cel_node_append(cel_scene_root(scene), first));
    assert_near(posed(scene, "go", 0, "x").as.number, 9);
    assert_near(cel_node_get(first, "x").as.number, 1);
    assert_near(posed(scene, NULL, 0, "x").as.number, 2);
    posed(scene, "go", 0, "x");
    cel_node_destroy(test_node(scene, "a"));
    assert_ok(cel_scene_pose(scene, NULL, 0, &test_error));
    assert_near(cel_node_get(first, "x").as.number, 1);
    cel_scene_destroy(scene);
}

TEST(a_clip_can_be_built_in_code)
{
    cel_scene_t *scene = test_scene("{'name': 'a', 'matrix': [1, 0, 0, 1, 0, 0]}");
    cel_key_t keys[] = {
        {0, cel_number(0), {0}}, {1, cel_number(1), {0}}, {0.5, cel_number(1), {0}}};
    cel_clip_t *clip = NULL;

    assert_ok(cel_scene_add_clip(scene, "go", 1, false, &clip, &test_error));
    assert_fails(cel_clip_add_track(clip, "a", "alpha", keys, 3, &test_error), CEL_ERROR_ARGUMENT,
                 "keys[2]");
    assert_ok(cel_clip_add_track(clip, "a", "alpha", keys, 2, &test_error));
    assert_near(posed(scene, "go", 0.25, "alpha").as.number, 0.25);
    assert_ok(cel_clip_add_track(clip, "a", "x", keys, 2, &test_error));
    assert_fails(cel_scene_pose(scene, clip, 0, &test_error), CEL_ERROR_ARGUMENT,
                 "has a \"matrix\"");
    cel_scene_destroy(scene);
}

static cel_scene_t *
hero_with_parts(void)
{
    return test_scene_with("{'name': 'hero', 'x': 300, 'y': 200, 'children': [{'name': 'sword', "
                           "'children': [{}]}, {}, {}]}",
                           "'animations': {'swing': {'duration': 1, 'tracks': ["
                           "{'node': 'hero/sword', 'property': 'y', 'keys': [[0, 0], [1, 10]]},"
                           "{'node': 'hero/sword', 'property': 'alpha', 'keys': [[0, 1], [1, 0]]},"
                           "{'node': 'hero/sword/[0]', 'property': 'x', 'keys': [[0, 0], [1, 4]]},"
                           "{'node': 'hero/[1]', 'property': 'x', 'keys': [[0, 0], [1, 20]]}]}}");
}

TEST(a_part_dropped_during_a_clip_stays_where_it_fell)
{
    cel_scene_t *scene = hero_with_parts();
    cel_clip_t *swing = cel_scene_clip(scene, 0);
    cel_node_t *sword = test_node(scene, "hero/sword"), *shield = test_node(scene, "hero/[1]"),
               *hat = test_node(scene, "hero/[2]");

    assert_ok(cel_scene_pose(scene, swing, 0.5, &test_error));
    assert_ok(cel_node_attach(cel_scene_root(scene), sword));
    assert_ok(cel_scene_pose(scene, swing, 0.75, &test_error));
    assert_near(cel_node_world_position(sword).y, 205);
    assert_near(cel_node_get(sword, "alpha").as.number, 0.25);
    assert_near(cel_node_get(cel_node_first_child(sword), "x").as.number, 3);
    assert_near(cel_node_get(shield, "x").as.number, 15);
    assert_near(cel_node_get(hat, "x").as.number, 0);
    assert_ok(cel_scene_pose(scene, NULL, 0, &test_error));
    assert_near(cel_node_world_position(sword).y, 205);
    assert_near(cel_node_get(sword, "alpha").as.number, 1);
    cel_scene_destroy(scene);
}

TEST(a_part_that_is_picked_up_again_rejoins_its_clip)
{
    cel_scene_t *scene = hero_with_parts();
    cel_clip_t *swing = cel_scene_clip(scene, 0);
    cel_node_t *sword = test_node(scene, "hero/sword");

    assert_ok(cel_scene_pose(scene, swing, 0.5, &test_error));
    assert_ok(cel_node_detach(sword));
    assert_ok(cel_scene_pose(scene, swing, 0.6, &test_error));
    assert_near(cel_node_world_position(sword).y, 205);
    assert_ok(cel_node_attach(test_node(scene, "hero"), sword));
    assert_ok(cel_scene_pose(scene, swing, 0.9, &test_error));
    assert_near(cel_node_world_position(sword).y, 209);
    assert_ok(cel_node_detach(sword));
    cel_node_destroy(sword);
    assert_ok(cel_scene_pose(scene, swing, 1, &test_error));
    cel_scene_destroy(scene);
}

TEST(the_timeline_follows_what_includes_are_told_to_play)
{
    test_write_file("part.json", "{\"root\": {}, \"animations\": {"
                                 "\"a\": {\"duration\": 2, \"frames\": [0, 1], \"tracks\": []},"
                                 "\"b\": {\"duration\": 3, \"loop\": true, \"tracks\": []}}}");
    cel_scene_t *scene = test_scene("");
    cel_node_t *part;

    assert_ok(cel_scene_include(scene, cel_scene_root(scene), "part.json", &part, &test_error));
    ck_assert_ptr_null(cel_scene_timeline(scene));
    assert_ok(cel_node_set(part, "animation", cel_text("a"), &test_error));
    ck_assert_uint_eq(cel_clip_frame_count(cel_scene_timeline(scene), CEL_OWN_FRAMES), 2);
    assert_ok(cel_node_set(part, "animationOffset", cel_number(0.5), &test_error));
    assert_near(cel_clip_duration(cel_scene_find_clip(scene, "timeline", NULL)), 1.5);
    cel_node_t *copy = cel_node_clone(part);
    assert_ok(cel_node_set(copy, "animation", cel_text("b"), &test_error));
    assert_ok(cel_node_append(cel_scene_root(scene), copy));
    assert_near(cel_clip_duration(cel_scene_timeline(scene)), 3);
    cel_node_destroy(copy);
    ck_assert(!cel_clip_loops(cel_scene_timeline(scene)));
    assert_ok(cel_node_set(part, "animation", cel_unset(), &test_error));
    ck_assert_ptr_null(cel_scene_timeline(scene));
    cel_scene_destroy(scene);
}
