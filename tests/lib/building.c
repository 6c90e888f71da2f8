/* Making scenes from C: paths, typed setters and clones. */
#include "support/scenes.h"

static cel_node_t *
node_with(cel_path_t *path)
{
    cel_node_t *node = cel_node_create(CEL_KIND_PATH, NULL);

    assert_ok(cel_node_set_path(node, path));
    cel_path_clear(path);
    return node;
}

static cel_box_t
bounds_of(cel_path_t *path)
{
    cel_node_t *node = node_with(path);
    cel_box_t box;

    assert_ok(cel_node_bounds(node, cel_matrix_identity(), NULL, &box, &test_error));
    cel_node_destroy(node);
    return box;
}

TEST(a_built_path_reads_back_as_path_data)
{
    cel_path_t *path = cel_path_create();

    cel_path_line_to(path, 1, 2);
    cel_path_line_to(path, NAN, 0);
    cel_path_quadratic_curve_to(path, 4, 2, 4, 5);
    cel_path_close(path);
    ck_assert_int_eq(cel_path_add_svg(path, "M9 9h1 x", NULL), CEL_ERROR_ARGUMENT);
    cel_path_add_path(path, path, cel_matrix_from_trs(10, 0, 0, 1, 1));
    cel_node_t *node = node_with(path);
    ck_assert_str_eq(cel_node_get(node, "d").as.text,
                     "M1 2C3 2 4 3 4 5ZM9 9L10 9M11 2C13 2 14 3 14 5ZM19 9L20 9");
    cel_node_destroy(node);
    cel_path_destroy(path);
}

TEST(arcs_go_where_canvas2d_puts_them)
{
    cel_path_t *path = cel_path_create();
    cel_box_t box;

    assert_ok(cel_path_arc(path, 0, 0, 10, 0, M_PI_2, false));
    box = bounds_of(path);
    assert_box(box, 0, 0, 10, 10);
    assert_ok(cel_path_ellipse(path, 0, 0, 10, 5, M_PI_2, 0, M_PI, true));
    box = bounds_of(path);
    assert_box(box, 0, -10, 5, 10);
    cel_path_move_to(path, 0, 0);
    assert_ok(cel_path_arc_to(path, 20, 0, 20, -50, 5));
    box = bounds_of(path);
    assert_box(box, 0, -5, 20, 0);
    assert_ok(cel_path_round_rect(path, 5, 5, -20, 10, &(cel_point_t){90, 30}, 1));
    box = bounds_of(path);
    assert_box(box, -15, 5, 5, 15);
    ck_assert_int_eq(cel_path_arc(path, 0, 0, -1, 0, 1, false), CEL_ERROR_ARGUMENT);
    cel_path_destroy(path);
}

TEST(typed_setters_set_their_keys_and_refuse_the_wrong_node)
{
    cel_scene_t *scene = test_scene("");
    cel_node_t *rect = cel_node_add(cel_scene_root(scene), CEL_KIND_RECT, "a");
    cel_value_t value;

    assert_ok(cel_node_set_fill(rect, cel_rgba(255, 0, 0, 128)));
    assert_ok(cel_node_set_radius(rect, 3));
    assert_ok(cel_node_set_z_index(rect, 2));
    char *text = cel_node_describe(test_node(scene, "a"));
    ck_assert_str_eq(text,
                     "{\"name\": \"a\", \"radius\": 3, \"fill\": \"#ff000080\", \"zIndex\": 2}");
    free(text);
    ck_assert_int_eq(cel_node_set_text(rect, "a"), CEL_ERROR_NOT_FOUND);
    ck_assert_int_eq(cel_node_set_position(cel_node_add(NULL, CEL_KIND_RECT, NULL), 0, 0),
                     CEL_ERROR_ARGUMENT);
    ck_assert_str_eq(cel_status_text(CEL_ERROR_MEMORY), "out of memory");
    assert_fails(cel_node_read(rect, "radus", &value, &test_error), CEL_ERROR_NOT_FOUND,
                 "\"radius\"");
    assert_ok(cel_node_read(rect, "stroke", &value, &test_error));
    ck_assert_int_eq(value.kind, CEL_VALUE_UNSET);
    cel_scene_destroy(scene);
}

TEST(a_clone_is_equal_and_then_independent)
{
    cel_scene_t *scene = test_scene(
        "{'name': 'a', 'x': 5, 'rotation': 1, 'filter': 'sepia()', 'mask': {'type': 'rect', "
        "'children': [{'name': 'm'}]},"
        " 'children': [{'children': [{}]}, {'name': 't', 'type': 'text', 'text': 'old', 'y': 2}]}");
    cel_node_t *copy = cel_node_clone(test_node(scene, "a")),
               *text = cel_node_find(copy, "t", NULL);

    ck_assert_ptr_null(cel_node_parent(copy));
    ck_assert_ptr_nonnull(cel_node_find(copy, "[mask]/m", NULL));
    ck_assert(test_matrices_agree(cel_node_world_matrix(text),
                                  cel_node_world_matrix(test_node(scene, "a/t"))));
    assert_ok(cel_node_set_text(test_node(scene, "a/t"), "new"));
    cel_scene_destroy(scene);
    ck_assert_str_eq(cel_node_get(text, "text").as.text, "old");
    ck_assert_str_eq(cel_node_get(copy, "filter").as.text, "sepia()");
    cel_node_destroy(copy);
}
