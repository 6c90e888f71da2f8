#include "scene/iterator.h"
#include "support/scenes.h"

static const char *
names_in(cel_node_t *root, cel_order_t order, const char *skipped)
{
    static char names[64];
    size_t length = 0;

    CEL_FOR_EACH_WALKED (it, root, order) {
        it.skip = strcmp(cel_node_name(it.node), skipped) == 0;
        length +=
            (size_t)snprintf(names + length, sizeof names - length, "%s", cel_node_name(it.node));
    }
    return names;
}

TEST(walks_are_pre_order_and_can_skip_a_subtree)
{
    cel_scene_t *scene = test_scene(
        "{'name': 'a', 'zIndex': 1, 'mask': {'name': 'm'}, 'children': [{'name': 'b'}, {'name': "
        "'c', 'zIndex': -1}]}, {'name': 'd'}, {'name': 'e', 'zIndex': 1}, {'name': 'f'}");
    cel_node_t *root = cel_scene_root(scene);

    ck_assert_str_eq(names_in(root, CEL_ORDER_LISTED, "-"), "abcdef");
    ck_assert_str_eq(names_in(root, CEL_ORDER_LISTED, "a"), "adef");
    ck_assert_str_eq(names_in(test_node(scene, "a"), CEL_ORDER_WITH_MASKS, "-"), "abcm");
    ck_assert_str_eq(names_in(root, CEL_ORDER_DRAWN, "-"), "dfacbe");
    assert_ok(cel_node_set(test_node(scene, "d"), "zIndex", cel_number(1), &test_error));
    ck_assert_str_eq(names_in(root, CEL_ORDER_DRAWN, "a"), "fade");
    cel_scene_destroy(scene);
}

TEST(a_child_leaves_its_old_parent_and_takes_its_place_among_siblings)
{
    cel_scene_t *scene = test_scene("{'name': 'a', 'children': [{'name': 'b'}]}, {'name': 'c'}");
    cel_node_t *root = cel_scene_root(scene), *a = test_node(scene, "a"),
               *b = test_node(scene, "a/b"), *c = test_node(scene, "c");

    ck_assert_int_eq(cel_node_append(b, a), CEL_ERROR_CYCLE);
    ck_assert_int_eq(cel_node_set_mask(b, a), CEL_ERROR_CYCLE);
    ck_assert_int_eq(cel_node_insert(root, c, b), CEL_ERROR_ARGUMENT);
    assert_ok(cel_node_insert(root, b, a));
    assert_ok(cel_node_insert(root, c, a));
    ck_assert_str_eq(names_in(root, CEL_ORDER_LISTED, "-"), "bca");
    ck_assert(cel_node_child_count(a) == 0 && cel_node_index(a) == 2);
    cel_scene_destroy(scene);
}

static cel_status_t
check_path(void *root, cel_node_t *node, const char *path)
{
    char *alone = cel_node_path(node);

    ck_assert_str_eq(alone, path);
    ck_assert_ptr_eq(cel_node_find(root, path, &test_error), node);
    free(alone);
    return CEL_OK;
}

TEST(every_node_is_found_by_its_path)
{
    static const char *const names[] = {NULL,   "coin",   "coin",   "a/b",
                                        "c[0]", "back\\", "[mask]", "é"};
    cel_node_t *nodes[200] = {test_add(NULL, "root")};

    for (uint32_t i = 1; i < CEL_COUNT(nodes); i++)
        nodes[i] =
            test_add(nodes[test_random_below(i) / 8], names[test_random_below(CEL_COUNT(names))]);
    assert_ok(cel_node_set_mask(nodes[1], test_add(NULL, "hole")));
    assert_ok(cel_node_visit_paths(nodes[0], check_path, nodes[0]));
    cel_node_destroy(nodes[0]);
}

TEST(a_wrong_path_says_what_would_be_right)
{
    cel_scene_t *scene = test_scene("{'name': 'hero'}, {'name': 'coin'}, {'name': 'coin'}");

    ck_assert_ptr_null(cel_node_find(cel_scene_root(scene), "heor", &test_error));
    assert_contains(test_error.message, "the nearest is \"hero\"");
    ck_assert_ptr_null(cel_node_find(cel_scene_root(scene), "coin", &test_error));
    assert_contains(test_error.message, "add an index");
    ck_assert_ptr_null(cel_node_find(cel_scene_root(scene), "coin[0]", &test_error));
    ck_assert_ptr_eq(cel_node_find_name(cel_scene_root(scene), "coin"),
                     test_node(scene, "coin[1]"));
    cel_scene_destroy(scene);
}

static void
count_release(void *counter)
{
    ++*(int *)counter;
}

TEST(user_data_is_released_once)
{
    cel_node_t *parent = test_add(NULL, NULL), *child = test_add(parent, NULL);
    int first = 0, second = 0;

    assert_ok(cel_node_set_user_data(child, &first, count_release));
    assert_ok(cel_node_set_user_data(child, &second, count_release));
    ck_assert(first == 1 && second == 0 && cel_node_user_data(child) == &second);
    cel_node_destroy(parent);
    ck_assert(first == 1 && second == 1);
}

TEST(a_refused_value_changes_nothing_and_no_value_restores_the_default)
{
    cel_node_t *node = cel_node_create(CEL_KIND_RECT, "box");

    assert_ok(cel_node_set(node, "opacity", cel_number(0.5), &test_error));
    assert_ok(cel_node_set(node, "shadow.color", cel_text("red"), &test_error));
    assert_fails(cel_node_set(node, "opacity", cel_number(2), &test_error), CEL_ERROR_ARGUMENT,
                 "from 0 to 1");
    assert_fails(cel_node_set(node, "lineCap", cel_text("flat"), &test_error), CEL_ERROR_ARGUMENT,
                 "butt, round, square");
    assert_fails(cel_node_set(node, "name", cel_text("\xff"), &test_error), CEL_ERROR_ARGUMENT,
                 "UTF-8");
    assert_fails(cel_node_set(node, "zoom", cel_number(2), &test_error), CEL_ERROR_NOT_FOUND,
                 "\"rect\"");
    char *described = cel_node_describe(node);
    ck_assert_str_eq(described,
                     "{\"name\": \"box\", \"opacity\": 0.5, \"shadow\": {\"color\": \"#ff0000\"}}");
    assert_ok(cel_node_set(node, "opacity", cel_unset(), &test_error));
    ck_assert_double_eq(cel_node_get(node, "opacity").as.number, 1);
    free(described);
    cel_node_destroy(node);
}

TEST(a_callers_shorter_options_get_the_defaults_for_the_rest)
{
    cel_context_t context = cel_context_defaults();
    cel_scene_t *scene = NULL;

    context.max_side = 10;
    assert_fails(cel_scene_create(&context, 11, 1, &scene, &test_error), CEL_ERROR_LIMIT, "10 px");
    context.size = offsetof(cel_context_t, max_side);
    assert_ok(cel_scene_create(&context, 11, 1, &scene, &test_error));
    cel_scene_destroy(scene);
}
