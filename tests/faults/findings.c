/* Inputs that fuzzing found, other than the far-out numbers in test_extremes.py. */
#include "support/scenes.h"

TEST(the_error_holds_the_status_that_is_returned)
{
    cel_scene_t *scene;

    assert_fails(test_parse("{'width': 1, 'height': 1, 'root': {'height': [2]}}", &scene),
                 CEL_ERROR_FORMAT, "not a list");
    ck_assert_int_eq(test_error.status, CEL_ERROR_FORMAT);
    scene = test_scene("");
    assert_fails(cel_scene_assign(scene, "x=left", &test_error), CEL_ERROR_ARGUMENT, "a number");
    ck_assert_int_eq(test_error.status, CEL_ERROR_ARGUMENT);
    cel_scene_destroy(scene);
}

TEST(a_prefab_with_empty_rich_text_is_framed)
{
    cel_scene_t *scene;

    assert_ok(
        test_parse("[{'__type__': 'cc.Prefab', 'data': {'_components': ["
                   "{'__type__': 'cc.UITransform', '_contentSize': {'width': 30, 'height': 20}},"
                   "{'__type__': 'cc.RichText'}]}}]",
                   &scene));
    ck_assert_int_eq(cel_scene_width(scene), 30);
    cel_scene_destroy(scene);
}
