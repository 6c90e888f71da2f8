#include <celtree/celtree.h>

#include "format/cocos/clips/easing.h"
#include "format/cocos/files/font-face.h"
#include "support/support.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* These are JSON with ` for each quote. */
static const char *const IMAGE_META = "{`uuid`: `image`, `subMetas`: {`f`: {`name`: `face`, "
                                      "`userData`: {`width`: 8, `height`: 6, `borderTop`: 2}}}}";
static const char *const CLIP =
    "[{`__type__`: `cc.AnimationClip`, `_duration`: 0.1, `wrapMode`: 22, `speed`: 1, `_tracks`: ["
    "{`__type__`: `cc.animation.VectorTrack`, `_binding`: {`path`: {`_paths`: [`eulerAngles`]}},"
    " `_channels`: [{`_curve`: {`__type__`: `cc.RealCurve`, `_times`: [0, 0.1],"
    " `_values`: [{`value`: 0, `easingMethod`: 5}, {`value`: 180}]}}]},"
    "{`__type__`: `cc.animation.ObjectTrack`, `_binding`: {`path`: {`_paths`: ["
    " {`__type__`: `cc.animation.ComponentPath`, `component`: `cc.Sprite`}, `spriteFrame`]}},"
    " `_channel`: {`_curve`: {`_times`: [0, 0.05], `_values`: [null,"
    " {`__uuid__`: `7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941`}]}}}]}]";
static const char *const PREFAB =
    "[{`__type__`: `cc.Prefab`, `data`: {`__id__`: 1}},"
    "{`_name`: `top`, `_lscale`: {`x`: 1}, `_prefab`: {`fileId`: `top`}, `_children`: [{`__id__`: "
    "2}],"
    " `_components`: [{`__type__`: `cc.UITransform`, `_contentSize`: {`width`: 30, `height`: 20}},"
    " {`__type__`: `cc.Sprite`, `_type`: 2, `_spriteFrame`: {`__uuid__`: `image@f`}},"
    " {`__type__`: `cc.Animation`, `_clips`: [{`__uuid__`: `clip`}]}]},"
    "{`_name`: `text`, `_components`: [{`__type__`: `cc.UITransform`, `_anchorPoint`: {`x`: 0}},"
    " {`__type__`: `cc.RichText`, `_fontSize`: 9, `_imageAtlas`: {`__uuid__`: `image`},"
    " `_string`: `<size=5>a</s><img src='face'/>`}, {`__type__`: `Script`}]}]";
static const char *const SCENE =
    "[{`__type__`: `cc.SceneAsset`, `scene`: {`_children`: [{`__id__`: 1}]}},"
    "{`_name`: `Canvas`, `_children`: [{`__id__`: 3}, {`__id__`: 4}], `_components`: ["
    " {`__type__`: `cc.UITransform`}, {`__type__`: `cc.Widget`, `_alignFlags`: 45, `_left`: 3},"
    " {`__type__`: `cc.Layout`, `_layoutType`: 3, `_resizeMode`: 1}, {`__id__`: 2},"
    " {`__type__`: `cc.Mask`, `_type`: 1, `_inverted`: true}, {`__type__`: `cc.Canvas`}]},"
    "{`__type__`: `cc.Camera`, `_projection`: 0, `_orthoHeight`: 50},"
    "{`_prefab`: {`asset`: {`__uuid__`: `prefab`}, `instance`: {`propertyOverrides`: ["
    " {`targetInfo`: {`localID`: [`top`]}, `propertyPath`: [`_lpos`, `x`], `value`: 4}]}}},"
    "{`_components`: [{`__type__`: `cc.UITransform`}, {`__type__`: `cc.Label`, `_overflow`: 2,"
    " `_fontSize`: 9, `_enableShadow`: true}]}]";

static json_t *
parse(const char *text)
{
    char *copy = strdup(text);

    for (char *quote = copy; (quote = strchr(quote, '`'));)
        *quote = '"';
    json_t *json = json_loads(copy, 0, NULL);
    free(copy);
    ck_assert_ptr_nonnull(json);
    return json;
}

/* Takes over `json`. */
static void
save(const char *path, json_t *json)
{
    char *text = json_dumps(json, 0);

    test_write_file(path, text);
    free(text);
    json_decref(json);
}

static void
write_project(void)
{
    test_write_file("assets/a.png", "");
    save("assets/a.png.meta", parse(IMAGE_META));
    save("assets/a.anim", parse(CLIP));
    save("assets/a.anim.meta", parse("{`uuid`: `clip`}"));
    save("assets/a.prefab", parse(PREFAB));
    save("assets/a.prefab.meta", parse("{`uuid`: `prefab`}"));
    save("assets/a.scene", parse(SCENE));
}

static bool
loads_prefab(cel_load_cache_t *cache)
{
    cel_load_options_t options = cel_load_options_defaults();
    cel_scene_t *scene;

    options.cache = cache;
    assert_ok(cel_scene_load("assets/a.scene", &options, &scene, &test_error));
    bool found = cel_node_find(cel_scene_root(scene), "Canvas/top/text", NULL);
    cel_scene_destroy(scene);
    return found;
}

TEST(cache_indexes_a_project_once)
{
    cel_load_cache_t *cache = cel_load_cache_create();

    write_project();
    ck_assert(loads_prefab(cache));
    test_write_file("assets/a.prefab.meta", "{}");
    ck_assert(loads_prefab(cache));
    ck_assert(!loads_prefab(NULL));
    cel_load_cache_destroy(cache);
}

TEST(callers_limits_hold)
{
    cel_context_t context = cel_context_defaults();
    cel_load_options_t options = cel_load_options_defaults();
    cel_scene_t *scene;

    write_project();
    options.context = &context;
    context.max_nodes = 6;
    assert_fails(cel_scene_load("assets/a.scene", &options, &scene, &test_error), CEL_ERROR_LIMIT,
                 "node");
    context.max_nodes = 0;
    context.max_frames = 5;
    assert_fails(cel_scene_load("assets/a.scene", &options, &scene, &test_error), CEL_ERROR_LIMIT,
                 "clips");
}

/* Replaces one value, at any depth, with one that may make no sense there. */
static void
damage(json_t *json)
{
    static const char *const odd = "[null, true, -1, 0, 1, 2, 3, 1e300, -1e300, 1e-300, ``, `7`, "
                                   "[], {}, {`__id__`: 1}, {`__uuid__`: `prefab`}]";
    json_t *choices = parse(odd),
           *choice = json_array_get(choices, test_random_below((uint32_t)json_array_size(choices)));

    for (;;) {
        uint32_t index =
            test_random_below((uint32_t)(json_array_size(json) + json_object_size(json)));
        void *member = json_object_iter(json);
        for (uint32_t i = 0; member && i < index; i++)
            member = json_object_iter_next(json, member);
        json_t *inner = member ? json_object_iter_value(member) : json_array_get(json, index);
        if (json_array_size(inner) + json_object_size(inner) == 0 || test_random_below(10) == 0) {
            ck_assert_int_eq(member ? json_object_iter_set(json, member, choice)
                                    : json_array_set(json, index, choice),
                             0);
            break;
        }
        json = inner;
    }
    json_decref(choices);
}

static void
assert_loads_or_says_why(const char *path)
{
    cel_scene_t *scene = NULL;
    cel_status_t status = cel_scene_load(path, NULL, &scene, &test_error);

    if (status != CEL_OK) {
        ck_assert_msg(status != CEL_ERROR_MEMORY && strstr(test_error.message, path), "%s",
                      test_error.message);
        return;
    }
    assert_ok(cel_scene_pose(scene, cel_scene_clip(scene, 0), 0.07, &test_error));
    cel_scene_destroy(scene);
}

TEST(damaged_files_load_or_are_refused)
{
    const char *const files[][2] = {{"assets/a.scene", SCENE},
                                    {"assets/a.prefab", PREFAB},
                                    {"assets/a.anim", CLIP},
                                    {"assets/a.png.meta", IMAGE_META}};

    write_project();
    for (int round = 0; round < 400; round++) {
        const char *const *file = files[round % 4];
        json_t *json = parse(file[1]);
        damage(json);
        damage(json);
        save(file[0], json);
        assert_loads_or_says_why("assets/a.scene");
        assert_loads_or_says_why("assets/a.prefab");
        save(file[0], parse(file[1]));
    }
}

TEST(every_easing_runs_from_zero_to_one_without_a_jump)
{
    for (int method = 2; method <= 43; method++) {
        ck_assert_double_eq_tol(cel_cocos_ease(method, 0), 0, 1e-9);
        ck_assert_double_eq_tol(cel_cocos_ease(method, 1), 1, 1e-9);
        for (int i = 0; i < 2000; i++)
            ck_assert_double_lt(
                fabs(cel_cocos_ease(method, (i + 1) / 2000.0) - cel_cocos_ease(method, i / 2000.0)),
                0.04);
    }
}

TEST(font_is_named_by_its_tables_and_a_cut_one_is_not)
{
    char font[] = "\0\1\0\0\0\1\0\0\0\0\0\0"
                  "name\0\0\0\0\0\0\0\x1c\0\0\0\x18"
                  "\0\0\0\1\0\x12"
                  "\0\3\0\1\4\x09\0\1\0\6\0\0"
                  "\0Z\0\xe9\x5b\x57";
    cocos_font_face_t face;

    ck_assert(cel_cocos_font_face_read(&(cel_bytes_t){font, sizeof font - 1}, &face));
    ck_assert_str_eq(face.family, "Zé字");
    ck_assert_int_eq(face.weight, 400);
    for (size_t size = 0; size < sizeof font - 7; size++)
        ck_assert(!cel_cocos_font_face_read(&(cel_bytes_t){font, size}, &face));
}
