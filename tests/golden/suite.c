/* The suite as a C program uses it. */
#include <celtree/render.h>

#include "support/support.h"

#include <stdlib.h>

#define SCENE(x)                                                                                   \
    "{\"width\": 16, \"height\": 16, \"test\": {\"shots\": [{}, {\"scale\": 2}]}, \"root\": "      \
    "{\"children\": [{\"name\": \"box\", \"type\": \"rect\", \"width\": 4, \"height\": 4, "        \
    "\"x\": " #x "}]}}"

static const char *const paths[] = {"scenes"};

static cel_suite_t *
run(const cel_suite_options_t *options)
{
    cel_suite_t *suite;

    assert_ok(cel_suite_run(paths, 1, options, &suite, &test_error));
    return suite;
}

static void
record_then_move(void)
{
    cel_suite_options_t options = cel_suite_options_defaults();

    options.update = true;
    test_write_file("scenes/a.json", SCENE(1));
    cel_suite_t *suite = run(&options);
    ck_assert(cel_suite_passed(suite));
    ck_assert_uint_eq(cel_suite_count(suite, CEL_OUTCOME_CREATED), 2);
    cel_suite_destroy(suite);
    test_write_file("scenes/a.json", SCENE(2));
}

TEST(a_failure_has_its_cause_as_data)
{
    record_then_move();
    cel_suite_t *suite = run(NULL);
    const cel_shot_t *shot = cel_suite_shot(suite, 1);
    const cel_cause_t *cause = cel_shot_cause(shot, 0);

    ck_assert(!cel_suite_passed(suite));
    ck_assert_str_eq(shot->name, "scenes/a@2x");
    ck_assert_str_eq(shot->golden, "scenes/golden/a@2x.png");
    ck_assert_int_eq(shot->outcome, CEL_OUTCOME_DIFFERENT);
    ck_assert_ptr_null(shot->actual.data);
    ck_assert_str_eq(cause->subject, "box");
    ck_assert_str_eq(cause->property, "x");
    ck_assert_str_eq(cause->before, "1");
    ck_assert_str_eq(cause->after, "2");
    ck_assert_uint_eq(cause->pixels, 32);
    ck_assert_int_eq(cause->new_bounds.x, 4);
    ck_assert_ptr_null(cel_shot_cause(shot, 1));
    ck_assert_ptr_null(cel_suite_shot(suite, 2));
    ck_assert_ptr_null(cel_suite_stale(suite, 0));
    cel_suite_destroy(suite);
}

static void
count_progress(void *data, uint64_t done, uint64_t total)
{
    uint64_t *calls = data;

    *calls += done == *calls + 1 && total == 2;
}

TEST(pictures_and_progress_are_given_on_request)
{
    cel_suite_options_t options = cel_suite_options_defaults();
    cel_image_t *image;
    uint64_t calls = 0;

    record_then_move();
    options.keep_pictures = true;
    options.progress = count_progress;
    options.progress_data = &calls;
    cel_suite_t *suite = run(&options);
    const cel_bytes_t actual = cel_suite_shot(suite, 0)->actual;
    ck_assert_uint_eq(calls, 2);
    assert_ok(cel_image_decode(NULL, actual.data, actual.size, &image, &test_error));
    ck_assert_int_eq(cel_image_ink(image).x, 2);
    cel_image_destroy(image);
    cel_suite_destroy(suite);
}

TEST(a_report_has_a_command_even_without_the_callers)
{
    cel_bytes_t report;

    record_then_move();
    cel_suite_t *suite = run(NULL);
    assert_ok(cel_suite_report(suite, CEL_REPORT_TEXT, &report, &test_error));
    assert_contains(report.data, "celtree test scenes --update\n");
    free(report.data);
    cel_suite_destroy(suite);
}

TEST(bad_paths_and_options_fail_the_call)
{
    cel_suite_options_t options = cel_suite_options_defaults();
    cel_suite_t *suite = NULL;

    assert_fails(cel_suite_run(paths, 1, NULL, &suite, &test_error), CEL_ERROR_NOT_FOUND, "scenes");
    options.shard = 3;
    options.shard_count = 2;
    assert_fails(cel_suite_run(paths, 1, &options, &suite, &test_error), CEL_ERROR_ARGUMENT,
                 "shard 3 of 2");
    ck_assert_ptr_null(suite);
}
