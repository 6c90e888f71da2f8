/*
 * Each scene in scenes/ shows one painter or effect, and is held to its picture in scenes/golden/.
 * To add one, write the scene and run this with CELTREE_UPDATE=1.
 */
#include <celtree/check.h>

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "render/pixels.h"

enum {
    LEVELS = 2
};

typedef void (*picture_check_t)(cel_image_t *image, const char *golden);

static cel_diff_result_t
compare(const cel_image_t *expected, const cel_image_t *actual, int levels)
{
    cel_diff_options_t options = cel_diff_options_defaults();
    cel_diff_t *diff = NULL;

    options.tolerance = levels;
    assert_ok(cel_diff_create(expected, actual, &options, &diff, &test_error));
    cel_diff_result_t result = *cel_diff_result(diff);
    cel_diff_destroy(diff);
    return result;
}

static const char *
golden_path(const char *file, const char *suffix)
{
    static char path[PATH_MAX];
    const char *name = strrchr(file, '/') + 1;

    snprintf(path, sizeof path, "%.*sgolden/%.*s%s.png", (int)(name - file), file,
             (int)(strlen(name) - strlen(".json")), name, suffix);
    return path;
}

/* Where a fast path changes the pixels, Cairo's route has a picture of its own. */
static void
check_both_routes(const char *file, picture_check_t check)
{
    cel_render_options_t cairo_only = cel_render_options_defaults();
    cel_scene_t *scene = NULL;

    cairo_only.cairo_only = true;
    assert_ok(cel_scene_load(file, NULL, &scene, &test_error));
    cel_image_t *fast = test_render(scene, NULL), *plain = test_render(scene, &cairo_only);
    if (!compare(fast, plain, LEVELS).passed)
        check(plain, golden_path(file, ".cairo-only"));
    check(fast, golden_path(file, ""));
    cel_image_destroy(plain);
    cel_image_destroy(fast);
    cel_scene_destroy(scene);
}

static void
check_every_scene(picture_check_t check)
{
    glob_t files;

    ck_assert(chdir(test_source_path("tests/render/scenes")) == 0);
    ck_assert_int_eq(glob("./*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        check_both_routes(files.gl_pathv[i], check);
    globfree(&files);
}

static void
assert_matches(cel_image_t *image, const char *golden)
{
    cel_assert_golden(image, golden, LEVELS);
}

static void
assert_darker_differs(cel_image_t *image, const char *golden)
{
    int bytes = 4 * cel_image_width(image) * cel_image_height(image);
    uint8_t *rgba = cel_image_edit(image);
    cel_image_t *expected = NULL;

    for (int i = 0; i < bytes; i++)
        if (i % 4 != 3 && rgba[i] >= 3)
            rgba[i] -= 3;
    assert_ok(cel_image_load(NULL, golden, &expected, &test_error));
    ck_assert_msg(!compare(expected, image, LEVELS).passed, "%s passes when darker", golden);
    cel_image_destroy(expected);
}

TEST(every_painter_and_effect_matches_its_golden)
{
    check_every_scene(assert_matches);
}

TEST(every_picture_fails_when_three_levels_darker)
{
    check_every_scene(assert_darker_differs);
}
