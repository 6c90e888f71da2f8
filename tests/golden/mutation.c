/* Change one property of one node in a random scene: the first cause must name both. */
#include <celtree/render.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "format/json-write.h"
#include "scene/iterator.h"
#include "scene/property.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SCENES = 60,
    MUTATIONS = 20,
    NODES = 18,
    SIDE = 96
};

#define PICK(...)                                                                                  \
    ((const char *[]){__VA_ARGS__})[test_random_below(CEL_COUNT(((const char *[]){__VA_ARGS__})))]

static cel_value_t
random_color(void)
{
    cel_color_t color = {.a = 255};

    color.r = (uint8_t)test_random_below(256);
    color.g = (uint8_t)test_random_below(256);
    color.b = (uint8_t)test_random_below(256);
    return cel_color(color);
}

static cel_value_t
random_number(const cel_property_t *property)
{
    bool is_small = property->type == CEL_TYPE_ANGLE || property->domain->high <= 1 ||
                    strstr(property->name, "scale") || strstr(property->name, "anchor") ||
                    strstr(property->name, "zoom");

    return cel_number(is_small ? test_random_between(0.2, 1)
                               : test_random_between(1, strstr(property->name, "blur") ? 3 : 30));
}

static cel_value_t
random_list(const cel_property_t *property)
{
    static double items[6];
    size_t count = property->domain->fewest ? property->domain->fewest : 2;

    for (size_t i = 0; i < count; i++)
        items[i] = count == 6 ? test_random_between(0, 1.5) : 1 + test_random_below(3);
    /* An untrimmed size must hold the whole image. */
    if (strcmp(property->name, "trim") == 0)
        items[2] = items[3] = 12;
    /* And a source must hold any slices. */
    if (strcmp(property->name, "source") == 0)
        items[2] = items[3] = 5;
    if (strcmp(property->name, "slice") == 0)
        for (size_t i = 0; i < count; i++)
            items[i] = 1 + test_random_below(2);
    return cel_list(items, count);
}

static cel_value_t
random_choice(const char *const *choices)
{
    uint32_t count = 0;

    while (choices[count])
        count++;
    const char *choice = choices[test_random_below(count)];
    bool is_true = strcmp(choice, "true") == 0;
    return is_true || strcmp(choice, "false") == 0 ? cel_flag(is_true)
                                                   : cel_text(*choice ? choice : NULL);
}

static cel_value_t
random_value(const cel_property_t *property)
{
    switch (property->type) {
    case CEL_TYPE_FILTERS:
        return cel_text(test_random_below(2) ? "invert(1)" : "opacity(0.3)");
    case CEL_TYPE_FLAG:
        return cel_flag(test_random_below(2));
    case CEL_TYPE_NUMBER:
    case CEL_TYPE_ANGLE:
        return random_number(property);
    case CEL_TYPE_CHOICE:
        return random_choice(property->domain->choices);
    case CEL_TYPE_TEXT:
        return cel_text(PICK("coin", "Score 10", "gap"));
    case CEL_TYPE_FILE:
        return cel_text(PICK("a.png", "b.png"));
    case CEL_TYPE_FONT:
        return cel_text(PICK("12px serif", "bold 16px sans-serif"));
    case CEL_TYPE_COLOR:
    case CEL_TYPE_PAINT:
        return random_color();
    case CEL_TYPE_LIST:
        return random_list(property);
    case CEL_TYPE_PATH:
    case CEL_TYPE_CLIP:
        return cel_text(PICK("M0 0L30 4L8 26Z", "M0 0Q30 0 20 24", "M0 0H20V20H0ZM5 5H15V15H5Z"));
    case CEL_TYPE_CELLS:
    case CEL_TYPE_TILESETS:
        break;
    }
    return cel_unset();
}

/* Any in the table, so that a new property is tried without a change here. */
static const cel_property_t *
random_property(const cel_node_t *node)
{
    const cel_property_t *chosen = NULL;
    uint32_t count = 0;

    CEL_FOR_EACH_PROPERTY (property, cel_node_kind(node))
        if (strcmp(property->name, "atlas") != 0 && strcmp(property->name, "bitmapFont") != 0 &&
            test_random_below(++count) == 0)
            chosen = property;
    return chosen;
}

static void
randomise(cel_node_t *node, const cel_property_t *property)
{
    if (cel_property_applies(property, cel_node_kind(node)))
        assert_ok(cel_node_set(node, property->name, random_value(property), &test_error));
}

/* Many are unnamed or share a name, which is what makes them hard to tell apart. */
static cel_node_t *
random_node(void)
{
    static const char *const needed[] = {"x", "y", "width", "height", "fill", "d", "image", "text"};
    cel_node_t *node = cel_node_create((cel_kind_t)test_random_below(CEL_KIND_TEXT + 1),
                                       PICK(NULL, NULL, "coin", "coin", "hero", "a/b", "door"));

    for (size_t i = 0; i < CEL_COUNT(needed); i++)
        randomise(node, cel_property_named(needed[i]));
    for (uint32_t extras = test_random_below(4); extras > 0; extras--) {
        const cel_property_t *property = random_property(node);
        if (strcmp(property->name, "blend") != 0 && strcmp(property->name, "matrix") != 0)
            randomise(node, property);
    }
    return node;
}

static cel_scene_t *
random_scene(cel_node_t *nodes[NODES])
{
    cel_scene_t *scene;

    assert_ok(cel_scene_create(NULL, SIDE, SIDE, &scene, &test_error));
    nodes[0] = cel_scene_root(scene);
    for (uint32_t i = 1; i < NODES - 2; i++) {
        cel_node_t *parent = nodes[test_random_below(2) ? 0 : test_random_below(i)];
        nodes[i] = random_node();
        assert_ok(cel_node_append(parent, nodes[i]));
    }
    nodes[NODES - 2] = random_node();
    assert_ok(cel_node_set_mask(nodes[NODES - 3], nodes[NODES - 2]));
    nodes[NODES - 1] =
        cel_node_create(test_random_below(2) ? CEL_KIND_CAMERA : CEL_KIND_GROUP, NULL);
    assert_ok(cel_node_set_position(nodes[NODES - 1], 40, 40));
    assert_ok(cel_node_append(nodes[0], nodes[NODES - 1]));
    return scene;
}

static void
write_random_image(const char *path)
{
    uint8_t pixels[8 * 8 * 4];
    cel_image_t *image;

    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)test_random_below(256);
    assert_ok(cel_image_create(NULL, 8, 8, pixels, &image, &test_error));
    assert_ok(cel_image_save(image, path, NULL, &test_error));
    cel_image_destroy(image);
}

static cel_suite_t *
run(const cel_scene_t *scene, bool update)
{
    cel_suite_options_t options = cel_suite_options_defaults();
    cel_suite_t *suite;

    options.update = update;
    options.strictness = CEL_STRICT_NEVER;
    options.jobs = 1;
    assert_ok(cel_scene_save(scene, "scene.json", &test_error));
    assert_ok(cel_suite_run((const char *[]){"scene.json"}, 1, &options, &suite, &test_error));
    const cel_shot_t *shot = cel_suite_shot(suite, 0);
    ck_assert_msg(shot->outcome != CEL_OUTCOME_ERROR, "%s", shot->message);
    return suite;
}

typedef struct score {
    size_t visible, named;
} score_t;

static void
mutate(const cel_scene_t *scene, cel_node_t *node, score_t *score)
{
    const cel_property_t *property = random_property(node);

    randomise(node, property);
    char *path = cel_node_path(node);
    cel_suite_t *suite = run(scene, false);
    const cel_cause_t *cause = cel_shot_cause(cel_suite_shot(suite, 0), 0);
    if (!cel_suite_passed(suite)) {
        bool named = cause && cause->property && strcmp(cause->subject, path) == 0 &&
                     strcmp(cause->property, property->name) == 0;
        score->visible++;
        score->named += named;
        if (!named)
            printf("# %s of \"%s\" was blamed on %s\n", property->name, path,
                   cause ? cause->text : "nothing");
    }
    cel_suite_destroy(suite);
    free(path);
}

static cel_node_t *
node_at(const cel_scene_t *scene, uint32_t index)
{
    CEL_FOR_EACH_WALKED (it, cel_scene_root(scene), CEL_ORDER_WITH_MASKS)
        if (index-- == 0)
            return it.node;
    return NULL;
}

TEST(one_changed_property_is_named_with_its_node)
{
    score_t score = {0};

    write_random_image("a.png");
    write_random_image("b.png");
    for (int i = 0; i < SCENES; i++) {
        cel_node_t *nodes[NODES];
        cel_scene_t *scene = random_scene(nodes);
        assert_ok(cel_scene_save(scene, "original.json", &test_error));
        cel_suite_destroy(run(scene, true));
        cel_scene_destroy(scene);
        for (int j = 0; j < MUTATIONS; j++) {
            assert_ok(cel_scene_load("original.json", NULL, &scene, &test_error));
            mutate(scene, node_at(scene, test_random_below(NODES)), &score);
            cel_scene_destroy(scene);
        }
    }
    printf("# named %zu of %zu mutations that changed pixels\n", score.named, score.visible);
    fflush(stdout);
    ck_assert_uint_ge(score.visible, SCENES * MUTATIONS / 4);
    ck_assert_uint_ge(100 * score.named, 99 * score.visible);
}
