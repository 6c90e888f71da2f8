#include "scene/node.h"
#include "support/scenes.h"

TEST(a_child_is_placed_by_its_parent_and_follows_it)
{
    cel_node_t *parent = test_add(NULL, "parent"), *child = test_add(parent, "child");

    assert_ok(cel_node_set_position(parent, 100, 50));
    assert_ok(cel_node_set_position(child, 10, 0));
    ck_assert(cel_node_world_position(child).x == 110 && cel_node_world_position(child).y == 50);
    assert_ok(cel_node_set_position(parent, 0, 5));
    ck_assert(cel_node_world_position(child).x == 10 && cel_node_world_position(child).y == 5);
    cel_node_destroy(parent);
}

TEST(only_what_changed_is_recomputed)
{
    cel_scene_t *scene = test_scene(
        "{'name': 'a', 'x': 3, 'rotation': 1, 'children': [{'name': 'b'}]}, {'name': 'c'}");
    cel_node_t *a = test_node(scene, "a"), *b = test_node(scene, "a/b"), *c = test_node(scene, "c");

    cel_node_world_matrix(b);
    cel_node_world_matrix(c);
    assert_ok(cel_node_set_position(a, 3, 0));
    assert_ok(cel_node_set_rotation(a, 1));
    assert_ok(cel_node_set_scale(a, 1, 1));
    assert_ok(cel_node_set(a, "x", cel_number(3), &test_error));
    assert_ok(cel_node_set_size(a, 20, 20));
    assert_ok(cel_node_set_anchor(a, 0.5, 0.5));
    cel_node_world_matrix(b);
    ck_assert(a->world_updates == 1 && b->world_updates == 1 && a->linear_updates == 1);

    /* Two moves cost one update, with no trigonometry, and nothing outside the subtree. */
    assert_ok(cel_node_set_position(a, 4, 0));
    assert_ok(cel_node_set_position(a, 5, 0));
    cel_node_world_matrix(b);
    cel_node_world_matrix(c);
    ck_assert(a->world_updates == 2 && b->world_updates == 2 && a->linear_updates == 1 &&
              c->world_updates == 1);
    cel_scene_destroy(scene);
}

static double
number_of(const cel_node_t *node, const char *property)
{
    return cel_node_get(node, property).as.number;
}

static cel_matrix_t
eager_world(const cel_node_t *node)
{
    cel_matrix_t world = cel_matrix_identity();

    for (; node; node = cel_node_parent(node)) {
        cel_matrix_t skew = {1, tan(number_of(node, "skewY")), tan(number_of(node, "skewX")), 1, 0,
                             0};
        cel_matrix_t local =
            cel_matrix_multiply(cel_matrix_from_trs(number_of(node, "x"), number_of(node, "y"),
                                                    number_of(node, "rotation"), 1, 1),
                                skew);
        local = cel_matrix_multiply(local, cel_matrix_from_trs(0, 0, 0, number_of(node, "scaleX"),
                                                               number_of(node, "scaleY")));
        world = cel_matrix_multiply(local, world);
    }
    return world;
}

static void
edit_at_random(cel_node_t *node, cel_node_t *other)
{
    static const char *const properties[] = {"x",      "y",     "rotation", "scaleX",
                                             "scaleY", "skewX", "skewY"};
    uint32_t choice = test_random_below(10);

    if (choice < 7) {
        assert_ok(cel_node_set(node, properties[choice], cel_number(test_random_between(-1.2, 1.2)),
                               &test_error));
    } else if (choice == 7) {
        cel_node_remove(node);
    } else {
        bool makes_cycle = false;
        CEL_FOR_EACH_ANCESTOR (ancestor, other)
            makes_cycle |= ancestor == node;
        ck_assert_int_eq(
            cel_node_insert(other, node, choice == 8 ? cel_node_first_child(other) : NULL),
            makes_cycle ? CEL_ERROR_CYCLE : CEL_OK);
    }
}

static bool
is_consistent(const cel_node_t *node)
{
    size_t count = 0;

    CEL_FOR_EACH_CHILD (child, node) {
        if (child->parent != node ||
            (node->dirty & CEL_DIRTY_WORLD && !(child->dirty & CEL_DIRTY_WORLD)))
            return false;
        count++;
    }
    return count == cel_node_child_count(node);
}

TEST(random_edits_agree_with_eager_recomputation_and_keep_dirty_subtrees_dirty)
{
    enum {
        COUNT = 24
    };
    cel_node_t *nodes[COUNT];

    for (int i = 0; i < COUNT; i++)
        nodes[i] = test_add(NULL, NULL);
    for (int step = 0; step < 10000; step++) {
        cel_node_t *edited = nodes[test_random_below(COUNT)],
                   *other = nodes[test_random_below(COUNT)],
                   *read = nodes[test_random_below(COUNT)];
        bool consistent = true;
        edit_at_random(edited, other);
        for (int i = 0; i < COUNT; i++)
            consistent &= is_consistent(nodes[i]);
        ck_assert(consistent &&
                  test_matrices_agree(cel_node_world_matrix(read), eager_world(read)));
    }
    for (int i = 0; i < COUNT; i++)
        cel_node_remove(nodes[i]);
    for (int i = 0; i < COUNT; i++)
        cel_node_destroy(nodes[i]);
}

static double
random_scale(void)
{
    return test_random_between(0.3, 3) * (test_random_below(2) ? 1 : -1);
}

TEST(attaching_and_detaching_keep_the_world_matrix)
{
    for (int round = 0; round < 500; round++) {
        cel_node_t *root = test_add(NULL, NULL), *from = test_add(root, NULL),
                   *to = test_add(test_add(root, NULL), NULL), *part = test_add(from, NULL);
        CEL_FOR_EACH_IN_SUBTREE (it, root) {
            assert_ok(cel_node_set_position(it.node, test_random_between(-99, 99),
                                            test_random_between(-99, 99)));
            assert_ok(cel_node_set_rotation(it.node, test_random_between(-4, 4)));
            assert_ok(cel_node_set_scale(it.node, random_scale(), random_scale()));
        }
        cel_matrix_t world = cel_node_world_matrix(part);
        assert_ok(cel_node_attach(to, part));
        ck_assert(cel_node_parent(part) == to &&
                  test_matrices_agree(cel_node_world_matrix(part), world));
        assert_ok(cel_node_detach(part));
        ck_assert(!cel_node_parent(part) &&
                  test_matrices_agree(cel_node_world_matrix(part), world));
        cel_node_destroy(part);
        cel_node_destroy(root);
    }
}

TEST(a_flipped_sprite_stays_an_x_flip)
{
    cel_scene_t *scene = test_scene("{'name': 'hand', 'rotation': 0.5, 'scaleX': 2, 'scaleY': 2}, "
                                    "{'name': 'x', 'scaleX': -1}, {'name': 'y', 'scaleY': -1}");
    cel_node_t *x = test_node(scene, "x"), *y = test_node(scene, "y");

    assert_ok(cel_node_attach(test_node(scene, "hand"), x));
    assert_ok(cel_node_attach(test_node(scene, "hand"), y));
    assert_near(number_of(x, "scaleX"), -0.5);
    assert_near(number_of(x, "scaleY"), 0.5);
    assert_near(number_of(x, "rotation"), -0.5);
    assert_near(number_of(y, "scaleY"), -0.5);
    assert_near(cel_node_world_scale(x).x, -1);
    assert_near(cel_node_world_rotation(x), 0);
    cel_scene_destroy(scene);
}

TEST(points_convert_both_ways_and_a_singular_space_changes_nothing)
{
    cel_scene_t *scene = test_scene("{'name': 'a', 'x': 10, 'rotation': '90deg', 'scaleX': 2, "
                                    "'children': [{'name': 'b'}]}, {'name': 'flat', 'scaleY': 0}");
    cel_node_t *b = test_node(scene, "a/b"), *flat = test_node(scene, "flat");
    cel_point_t local;

    assert_ok(cel_node_set_world_position(b, 10, 8));
    assert_near(number_of(b, "x"), 4);
    assert_ok(cel_node_from_world(b, cel_node_to_world(b, (cel_point_t){3, 4}), &local));
    assert_near(local.y, 4);
    ck_assert_int_eq(cel_node_from_world(flat, local, &local), CEL_ERROR_SINGULAR);
    ck_assert_int_eq(cel_node_attach(flat, b), CEL_ERROR_SINGULAR);
    ck_assert_int_eq(cel_node_set_position(b, NAN, 0), CEL_ERROR_ARGUMENT);
    ck_assert(cel_node_parent(b) == test_node(scene, "a") && fabs(number_of(b, "x") - 4) < 1e-9);
    cel_scene_destroy(scene);
}

TEST(moving_a_node_that_has_a_matrix_keeps_the_rest_of_it)
{
    cel_scene_t *scene = test_scene("{'name': 'a', 'matrix': [0, 2, -3, 1, 5, 6]}");

    assert_near(number_of(test_node(scene, "a"), "x"), 5);
    assert_near(number_of(test_node(scene, "a"), "rotation"), M_PI_2);
    assert_ok(cel_node_set(test_node(scene, "a"), "x", cel_number(9), &test_error));
    ck_assert(test_matrices_agree(cel_node_world_matrix(test_node(scene, "a")),
                                  (cel_matrix_t){0, 2, -3, 1, 9, 6}));
    cel_scene_destroy(scene);
}

TEST(a_chain_a_million_deep_is_built_walked_moved_and_freed)
{
    enum {
        DEPTH = 1000000
    };
    cel_node_t *root = test_add(NULL, NULL), *leaf = root;
    size_t count = 0;

    for (int i = 1; i < DEPTH; i++) {
        cel_node_t *next = cel_node_create(CEL_KIND_GROUP, NULL);
        if (cel_node_append(leaf, next) != CEL_OK || cel_node_set_position(next, 1, 0) != CEL_OK)
            ck_abort();
        leaf = next;
    }
    CEL_FOR_EACH_IN_SUBTREE (it, root)
        count++;
    CEL_FOR_EACH_ANCESTOR (ancestor, leaf)
        count++;
    ck_assert_uint_eq(count, 2 * DEPTH);
    ck_assert_double_eq(cel_node_world_position(leaf).x, DEPTH - 1);
    assert_ok(cel_node_set_position(root, 1, 0));
    ck_assert_double_eq(cel_node_world_position(leaf).x, DEPTH);
    ck_assert_int_eq(cel_node_append(leaf, root), CEL_ERROR_CYCLE);
    cel_node_destroy(root);
}
