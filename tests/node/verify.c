/* cel_canvas_verify(), which is also what the Node package's golden tests run. */
#include <celtree/canvas-golden.h>

#include "support/support.h"

#include <stdlib.h>
#include <unistd.h>

/* The ways in which the picture can be edited. */
typedef struct edits {
    bool recolors, moves, recolors_covered, clips, swaps, drops_dot, covers_twice, shadows;
} edits_t;

static void
fill(cel_canvas_t *canvas, const char *label, const char *color, double x, double y, double side)
{
    cel_canvas_set_label(canvas, label);
    cel_canvas_set_fill_style(canvas, color);
    cel_canvas_fill_rect(canvas, x, y, side, side);
}

static void
draw(cel_canvas_t *canvas, edits_t edits)
{
    fill(canvas, "a.c:1", edits.recolors_covered ? "lime" : "teal", 4, 4, 8);
    if (edits.swaps)
        fill(canvas, "a.c:3", "gold", 12, 12, 8);
    fill(canvas, "a.c:2", edits.recolors ? "#cc2233" : "#112233", 2, 2, 16);
    if (!edits.swaps)
        fill(canvas, "a.c:3", "gold", 12, 12, 8);
    for (int i = 0; edits.covers_twice && i < 2; i++)
        fill(canvas, i ? "a.c:8" : "a.c:7", "white", 0, 0, 4);
    cel_canvas_save(canvas);
    cel_canvas_translate(canvas, edits.moves ? 3 : 0, 0);
    cel_canvas_set_label(canvas, "a.c:4");
    cel_canvas_rect(canvas, 0, 0, 40, 26);
    if (edits.clips)
        cel_canvas_clip(canvas, NULL, CEL_NONZERO);
    cel_canvas_set_shadow_color(canvas, edits.shadows ? "red" : "blue");
    cel_canvas_set_shadow_offset_y(canvas, 6);
    for (int i = edits.drops_dot; i < 4; i++)
        fill(canvas, "a.c:5", "navy", 12 * i, 24, i == 0 ? 6 : 3);
    cel_canvas_restore(canvas);
}

static cel_status_t
verify(edits_t edits, bool update, const char *report)
{
    cel_verify_options_t options = cel_verify_options_defaults();
    cel_canvas_t *canvas;

    unsetenv("CELTREE_UPDATE");
    options.update = update;
    options.report = report;
    assert_ok(cel_canvas_create(40, 40, NULL, &canvas, &test_error));
    draw(canvas, edits);
    cel_status_t status = cel_canvas_verify(canvas, "golden/a.png", &options, &test_error);
    cel_canvas_destroy(canvas);
    return status;
}

/* The causes must be these, each followed by a line break, whatever their counts of pixels. */
static void
assert_blames(edits_t edits, const char *expected)
{
    char causes[sizeof test_error.message] = "", *end = causes;

    assert_ok(verify((edits_t){0}, true, NULL));
    ck_assert_int_eq(verify(edits, false, NULL), CEL_ERROR_DIFFERENT);
    char *rest = strchr(test_error.message, '\n');
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *count = strrchr(line, '(');
        if (count)
            end = stpcpy(mempcpy(end, line + 2, (size_t)(count - line - 3)), "\n");
    }
    ck_assert_str_eq(causes, expected);
}

TEST(a_golden_is_missing_until_it_is_recorded)
{
    assert_fails(verify((edits_t){0}, false, NULL), CEL_ERROR_NOT_FOUND, "CELTREE_UPDATE=1");
    assert_ok(verify((edits_t){0}, true, NULL));
    assert_ok(verify((edits_t){0}, false, NULL));
    assert_ok(verify((edits_t){.recolors_covered = true}, false, NULL));
}

TEST(a_change_that_does_not_show_is_not_blamed)
{
    assert_blames((edits_t){.recolors = true, .recolors_covered = true},
                  "fillRect(2, 2, 16, 16) at a.c:2: fillStyle #112233 → #cc2233\n");
}

TEST(changes_that_hide_each_other_are_both_blamed)
{
    assert_blames((edits_t){.covers_twice = true}, "fillRect(0, 0, 4, 4) at a.c:7: added\n"
                                                   "fillRect(0, 0, 4, 4) at a.c:8: added\n");
}

TEST(the_draws_of_one_line_are_one_cause)
{
    assert_blames((edits_t){.shadows = true}, "fillRect(0, 24, 6, 6) at a.c:5 and 3 more like it: "
                                              "shadowColor #0000ff → #ff0000\n");
    assert_blames((edits_t){.moves = true},
                  "fillRect(3, 24, 6, 6) at a.c:5 and 3 more like it: x 0 → 3\n");
}

TEST(a_new_clip_is_blamed_and_not_the_draws_in_it)
{
    assert_blames((edits_t){.clips = true}, "clip() at a.c:4: added\n");
}

TEST(a_removed_or_reordered_draw_is_the_only_cause)
{
    assert_blames((edits_t){.drops_dot = true}, "fillRect(0, 24, 6, 6): removed\n");
    assert_blames((edits_t){.swaps = true}, "fillRect(12, 12, 8, 8) at a.c:3: reordered\n");
}

TEST(a_result_joins_the_report)
{
    assert_ok(verify((edits_t){0}, true, NULL));
    assert_fails(verify((edits_t){.moves = true}, false, "report"), CEL_ERROR_DIFFERENT, "a.c:5");
    ck_assert_int_eq(access("report/index.html", R_OK), 0);
    test_write_file("file", "");
    assert_fails(verify((edits_t){0}, false, "file/report"), CEL_ERROR_IO, "file");
}

static cel_status_t
verify_in_batch(cel_report_batch_t *batch, const char *golden)
{
    cel_verify_options_t options = cel_verify_options_defaults();
    cel_canvas_t *canvas;

    unsetenv("CELTREE_UPDATE");
    options.batch = batch;
    options.rerun = "./run";
    assert_ok(cel_canvas_create(4, 4, NULL, &canvas, &test_error));
    cel_status_t status = cel_canvas_verify(canvas, golden, &options, &test_error);
    cel_canvas_destroy(canvas);
    return status;
}

static void
assert_accepts_with(const char *command)
{
    cel_suite_t *suite;
    cel_bytes_t markdown;

    assert_ok(cel_suite_merge((const char *[]){"report"}, 1, NULL, &suite, &test_error));
    assert_ok(cel_suite_report(suite, CEL_REPORT_MARKDOWN, &markdown, &test_error));
    ck_assert_msg(strstr(markdown.data, command), "%s", markdown.data);
    free(markdown.data);
    cel_suite_destroy(suite);
}

TEST(a_batch_joins_the_report_with_one_command_for_its_goldens)
{
    cel_report_batch_t *batch;

    test_write_file("test.c", "");
    test_write_file(".git", "");
    assert_ok(cel_report_batch_create("report", "test.c", &batch, &test_error));
    ck_assert_int_eq(verify_in_batch(batch, "a.png"), CEL_ERROR_NOT_FOUND);
    ck_assert_int_eq(verify_in_batch(batch, "b c.png"), CEL_ERROR_NOT_FOUND);
    ck_assert_int_ne(access("report", F_OK), 0);
    assert_ok(cel_report_batch_write(batch, true, &test_error));
    cel_report_batch_destroy(batch);
    assert_accepts_with("CELTREE_ACCEPT=a.png,'b c.png' ./run");

    setenv("CELTREE_ACCEPT", "x,a.png,b c.png", 1);
    assert_ok(cel_report_batch_create("report", "test.c", &batch, &test_error));
    assert_ok(verify_in_batch(batch, "b c.png"));
    ck_assert_int_eq(verify_in_batch(batch, "a.png"), CEL_ERROR_NOT_FOUND);
    unsetenv("CELTREE_ACCEPT");
    assert_ok(cel_report_batch_write(batch, true, &test_error));
    cel_report_batch_destroy(batch);
    assert_accepts_with("CELTREE_ACCEPT=a.png ./run");
}

TEST(an_update_replaces_no_art_that_the_canvas_context_has_read)
{
    cel_canvas_options_t guarded = cel_canvas_options_defaults();
    cel_verify_options_t options = cel_verify_options_defaults();
    cel_context_t context = cel_context_defaults();
    cel_canvas_t *canvas;
    cel_image_t *art, *loaded;

    context.guard = cel_guard_create();
    guarded.context = &context;
    options.update = true;
    assert_ok(cel_image_create(NULL, 3, 3, NULL, &art, &test_error));
    assert_ok(cel_image_save(art, "hero.png", NULL, &test_error));
    assert_ok(cel_image_load(&context, "hero.png", &loaded, &test_error));
    assert_ok(cel_canvas_create(40, 40, &guarded, &canvas, &test_error));
    ck_assert_int_eq(cel_canvas_verify(canvas, "hero.png", &options, &test_error),
                     CEL_ERROR_DIFFERENT);
    ck_assert_ptr_nonnull(strstr(test_error.message, "was loaded as an image"));
    cel_image_destroy(loaded);
    assert_ok(cel_image_load(NULL, "hero.png", &loaded, &test_error));
    ck_assert_int_eq(cel_image_width(loaded), 3);
    cel_image_destroy(loaded);
    cel_image_destroy(art);
    cel_canvas_destroy(canvas);
    cel_guard_destroy(context.guard);
}
