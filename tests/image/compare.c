#include "image/images.h"

#include <celtree/check.h>

#include <math.h>
#include <unistd.h>

static const cel_color_t white = {255, 255, 255, 255}, black = {0, 0, 0, 255};

static cel_diff_result_t
compare(const cel_image_t *first, const cel_image_t *second, cel_diff_options_t options)
{
    cel_diff_t *diff;

    options.size = sizeof options;
    assert_ok(cel_diff_create(first, second, &options, &diff, &test_error));
    cel_diff_result_t result = *cel_diff_result(diff);
    cel_diff_destroy(diff);
    return result;
}

static uint64_t
compare_colours(cel_color_t from, cel_color_t to, cel_diff_options_t options)
{
    cel_image_t *first = filled_image(10, 10, from), *second = filled_image(10, 10, to);
    uint64_t differing = compare(first, second, options).differing;

    cel_image_destroy(first);
    cel_image_destroy(second);
    return differing;
}

TEST(the_default_sees_all_but_hidden_colour)
{
    const cel_diff_options_t exact = {0};

    ck_assert_uint_eq(compare_colours(white, (cel_color_t){255, 255, 254, 255}, exact), 100);
    ck_assert_uint_eq(compare_colours(white, (cel_color_t){255, 255, 255, 254}, exact), 100);
    ck_assert_uint_eq(compare_colours(white, (cel_color_t){255, 255, 255, 0}, exact), 100);
    ck_assert_uint_eq(compare_colours((cel_color_t){0}, (cel_color_t){9, 200, 9, 0}, exact), 0);
}

TEST(the_threshold_is_a_distance_in_oklab)
{
    /* Worked out in double precision from the published formulae. */
    static const struct {
        cel_color_t from, to;
        double distance;
    } pairs[] = {
        {{0, 0, 0, 255}, {3, 3, 3, 255}, 0.02820},
        {{255, 255, 255, 255}, {229, 229, 229, 255}, 0.09094},
        {{255, 0, 0, 255}, {0, 128, 0, 255}, 0.48999},
        {{59, 130, 246, 255}, {37, 99, 235, 255}, 0.11776},
        {{0, 0, 0, 255}, {0, 0, 255, 255}, 0.67978},
    };

    for (size_t i = 0; i < 2 * sizeof pairs / sizeof *pairs; i++) {
        allow_simd(i % 2);
        ck_assert_uint_eq(
            compare_colours(pairs[i / 2].from, pairs[i / 2].to,
                            (cel_diff_options_t){.threshold = pairs[i / 2].distance - 1e-4}),
            100);
        ck_assert_uint_eq(
            compare_colours(pairs[i / 2].from, pairs[i / 2].to,
                            (cel_diff_options_t){.threshold = pairs[i / 2].distance + 1e-4}),
            0);
    }
    ck_assert_uint_eq(compare_colours(white, black, (cel_diff_options_t){.threshold = 0.999}), 100);
    ck_assert_uint_eq(compare_colours(white, black, (cel_diff_options_t){.threshold = 1}), 0);
    ck_assert_uint_eq(
        compare_colours(white, (cel_color_t){0}, (cel_diff_options_t){.threshold = 0.1}), 100);
}

TEST(antialiasing_is_excused_only_on_an_edge_and_only_if_asked)
{
    const cel_diff_options_t loose = {.ignore_antialiasing = true};
    cel_image_t *sharp = filled_image(12, 12, white), *smooth = filled_image(12, 12, white);

    for (int y = 0; y < 12; y++) {
        for (int x = 0; x < 4; x++) {
            memset(cel_image_at(sharp, x, y), 0, 3);
            memset(cel_image_at(smooth, x, y), x < 3 ? 0 : 128, 3);
        }
    }
    memset(cel_image_at(smooth, 8, 5), 128, 3);
    ck_assert_uint_eq(compare(sharp, smooth, (cel_diff_options_t){0}).differing, 13);
    ck_assert_uint_eq(compare(sharp, smooth, loose).excused, 12);
    assert_rect(compare(smooth, sharp, loose).bounds, 8, 5, 1, 1);
    cel_image_destroy(sharp);
    cel_image_destroy(smooth);
}

TEST(a_budget_is_inclusive_and_never_covers_a_change_of_size)
{
    cel_image_t *first = filled_image(100, 100, white), *second = filled_image(100, 100, white),
                *wider = filled_image(101, 99, white);
    const cel_rect_t everything = {-5, -5, INT32_MAX, INT32_MAX};

    memset(second->pixels, 0, 4 * 57);
    ck_assert(compare(first, second, (cel_diff_options_t){.max_pixels = 57}).passed);
    ck_assert(!compare(first, second, (cel_diff_options_t){.max_pixels = 56}).passed);
    ck_assert(compare(first, second, (cel_diff_options_t){.max_percent = 0.57}).passed);
    ck_assert(!compare(first, second, (cel_diff_options_t){.max_percent = 0.569}).passed);
    ck_assert_uint_eq(compare(first, wider, (cel_diff_options_t){.tolerance = 255}).differing, 199);
    ck_assert(!compare(first, wider,
                       (cel_diff_options_t){
                           .max_percent = 100, .ignored = &everything, .ignored_count = 1})
                   .passed);
    cel_image_destroy(first);
    cel_image_destroy(second);
    cel_image_destroy(wider);
}

TEST(options_out_of_range_are_refused)
{
    const cel_diff_options_t wrong[] = {{.tolerance = 256},   {.tolerance = -1},
                                        {.threshold = 5},     {.threshold = NAN},
                                        {.max_percent = 101}, {.ignored_count = 1}};
    cel_image_t *image = filled_image(1, 1, white);
    cel_diff_t *diff;

    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        cel_diff_options_t options = wrong[i];
        options.size = sizeof options;
        assert_fails(cel_diff_create(image, image, &options, &diff, &test_error),
                     CEL_ERROR_ARGUMENT, "expected");
    }
    cel_image_destroy(image);
}

static bool
covers(cel_rect_t region, int x, int y)
{
    return x >= region.x && x < region.x + region.width && y >= region.y &&
           y < region.y + region.height;
}

static int
plain_delta(const uint8_t *a, const uint8_t *b)
{
    int delta = abs(a[3] - b[3]);

    for (int channel = 0; channel < 3 && a[3] && b[3]; channel++)
        delta = (int)fmax(delta, abs(a[channel] - b[channel]));
    return delta;
}

static void
assert_agrees_with_plain_loop(const cel_image_t *first, const cel_image_t *second,
                              const cel_diff_options_t *options, const cel_diff_t *diff)
{
    const cel_diff_result_t *result = cel_diff_result(diff);
    cel_image_t *differing = filled_image(first->width, first->height, (cel_color_t){0});
    int count = 0, max_delta = 0, misplaced = 0;

    for (int i = 0; i < first->width * first->height; i++) {
        int x = i % first->width, y = i / first->width,
            delta = plain_delta(first->pixels + 4 * i, second->pixels + 4 * i);
        bool counts = delta > options->tolerance && !covers(options->ignored[0], x, y);
        differing->pixels[4 * i + 3] = counts;
        count += counts;
        max_delta = counts && delta > max_delta ? delta : max_delta;
        misplaced += cel_diff_count(diff, (cel_rect_t){x, y, 1, 1}) != counts;
    }
    cel_rect_t bounds = cel_image_ink(differing);
    ck_assert_mem_eq(&result->bounds, &bounds, sizeof bounds);
    ck_assert_int_eq((int)result->differing, count);
    ck_assert_int_eq(result->max_delta, max_delta);
    ck_assert_int_eq(misplaced, 0);
    cel_image_destroy(differing);
}

TEST(random_changes_agree_with_a_plain_loop_with_and_without_simd)
{
    for (int round = 0; round < 150; round++) {
        cel_image_t *first = random_image(1 + (int)test_random_below(200),
                                          1 + (int)test_random_below(9), false),
                    *second, *pictures[2];
        cel_rect_t region = {(int)test_random_below(100) - 20, (int)test_random_below(8) - 2,
                             (int)test_random_below(90), 3};
        cel_diff_options_t options = {sizeof options, (int)test_random_below(3) * 40,
                                      .ignored = &region, .ignored_count = 1};
        assert_ok(cel_image_create(NULL, first->width, first->height, first->pixels, &second,
                                   &test_error));
        for (int i = 0; i < round * round / 20; i++)
            second->pixels[test_random_below((uint32_t)cel_image_bytes(first))] =
                (uint8_t)test_random_below(256);
        for (int simd = 0; simd < 2; simd++) {
            cel_diff_t *diff;
            allow_simd(simd);
            assert_ok(cel_diff_create(first, second, &options, &diff, &test_error));
            assert_agrees_with_plain_loop(first, second, &options, diff);
            assert_ok(cel_diff_draw(diff, first, &pictures[simd], &test_error));
            cel_diff_destroy(diff);
        }
        assert_same_image(pictures[0], pictures[1]);
        cel_image_destroy(pictures[0]);
        cel_image_destroy(pictures[1]);
        cel_image_destroy(first);
        cel_image_destroy(second);
    }
}

static bool
exists(const char *path)
{
    return access(path, F_OK) == 0;
}

TEST(a_golden_is_created_kept_and_defended)
{
    cel_image_t *image = filled_image(4, 4, white), *saved;

    unsetenv("CELTREE_UPDATE");
    unsetenv("CELTREE_FAILURES");
    assert_fails(cel_image_verify(image, "golden/a.png", NULL, &test_error), CEL_ERROR_NOT_FOUND,
                 "CELTREE_UPDATE=1");
    ck_assert(exists("golden/a.actual.png") && !exists("golden/a.png"));

    setenv("CELTREE_UPDATE", "1", 1);
    cel_assert_golden(image, "golden/a.png", 0);
    ck_assert(!exists("golden/a.actual.png"));
    image->pixels[4] = 253;
    cel_assert_golden(image, "golden/a.png", 2);

    setenv("CELTREE_UPDATE", "0", 1);
    setenv("CELTREE_FAILURES", "failed", 1);
    assert_fails(cel_image_verify(image, "golden/a.png", NULL, &test_error), CEL_ERROR_DIFFERENT,
                 "1 px, by up to 2 of 255, within 1x1 at 1,0");
    assert_ok(cel_image_load(NULL, "failed/a.actual.png", &saved, &test_error));
    assert_same_image(saved, image);
    ck_assert(exists("failed/a.diff.png"));
    cel_assert_golden(image, "golden/a.png", 2);
    ck_assert(!exists("failed/a.diff.png") && !exists("failed/a.actual.png"));
    cel_image_destroy(saved);
    cel_image_destroy(image);
}
