/* Scenes for tests, from JSON with ' in place of ". */
#ifndef CEL_TESTS_SUPPORT_SCENES_H
#define CEL_TESTS_SUPPORT_SCENES_H

#include <celtree/celtree.h>

#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static inline cel_status_t
test_parse(const char *json, cel_scene_t **scene)
{
    char *text = strdup(json);

    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    cel_status_t status =
        cel_scene_parse(text, strlen(text), "scene.json", NULL, scene, &test_error);
    free(text);
    return status;
}

/* A transparent 100x100 scene whose root has these children, and `rest` among its own keys. */
static inline cel_scene_t *
test_scene_with(const char *children, const char *rest)
{
    cel_scene_t *scene = NULL;
    char json[8192];

    snprintf(json, sizeof json, "{'width': 100, 'height': 100, 'root': {'children': [%s]}%s%s}",
             children, *rest ? ", " : "", rest);
    assert_ok(test_parse(json, &scene));
    return scene;
}

static inline cel_scene_t *
test_scene(const char *children)
{
    return test_scene_with(children, "");
}

static inline cel_node_t *
test_node(const cel_scene_t *scene, const char *path)
{
    cel_node_t *node = cel_node_find(cel_scene_root(scene), path, &test_error);

    ck_assert_msg(node, "%s", test_error.message);
    return node;
}

static inline cel_node_t *
test_add(cel_node_t *parent, const char *name)
{
    cel_node_t *node = cel_node_create(CEL_KIND_GROUP, name);

    ck_assert_ptr_nonnull(node);
    if (parent)
        assert_ok(cel_node_append(parent, node));
    return node;
}

#define assert_near(actual, expected) ck_assert_double_eq_tol(actual, expected, 1e-9)

static inline bool
test_matrices_agree(cel_matrix_t m, cel_matrix_t n)
{
    double size = 1 + fabs(n.a) + fabs(n.b) + fabs(n.c) + fabs(n.d) + fabs(n.tx) + fabs(n.ty);

    return fabs(m.a - n.a) + fabs(m.b - n.b) + fabs(m.c - n.c) + fabs(m.d - n.d) +
               fabs(m.tx - n.tx) + fabs(m.ty - n.ty) <
           1e-9 * size;
}

#define assert_box(box, x0, y0, x1, y1)                                                            \
    ck_assert_msg(fabs((box).left - (x0)) + fabs((box).top - (y0)) + fabs((box).right - (x1)) +    \
                          fabs((box).bottom - (y1)) <                                              \
                      0.01,                                                                        \
                  "the box is %g %g %g %g", (box).left, (box).top, (box).right, (box).bottom)

#endif
