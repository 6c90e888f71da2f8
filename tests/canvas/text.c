/* Text on a canvas. In the test font, A is 0.64 em wide and 0.7 tall, and a space is 0.3 wide. */
#include "base/memory.h"
#include "canvas/canvases.h"

#define assert_about(value, expected) ck_assert_double_eq_tol(value, expected, 0.02)

typedef struct fixture {
    cel_renderer_t *renderer;
    cel_canvas_t *canvas;
} fixture_t;

static fixture_t
start(const char *font)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_canvas_t *canvas = test_canvas_with(100, 100, (cel_canvas_options_t){.renderer = renderer});

    assert_ok(cel_canvas_register_font(renderer, test_source_path(TEST_FONT), "A/B & #1", NULL,
                                       NULL, &test_error));
    cel_canvas_set_font(canvas, font);
    return (fixture_t){renderer, canvas};
}

static void
finish(fixture_t fixture)
{
    cel_canvas_destroy(fixture.canvas);
    cel_renderer_destroy(fixture.renderer);
}

static cel_text_metrics_t
measure(cel_canvas_t *canvas, const char *text)
{
    cel_text_metrics_t metrics;

    assert_canvas_ok(canvas, cel_canvas_measure_text(canvas, text, &metrics));
    return metrics;
}

TEST(metrics_count_from_the_alignment_and_the_baseline)
{
    fixture_t fixture = start("100px 'A/B & #1'");

    cel_canvas_set_text_align(fixture.canvas, "right");
    cel_canvas_set_text_baseline(fixture.canvas, "top");
    cel_text_metrics_t metrics = measure(fixture.canvas, "L\np");
    assert_about(metrics.width, 158);
    assert_about(metrics.actual_bounding_box_left, 151);
    assert_about(metrics.actual_bounding_box_right, -5);
    assert_about(metrics.actual_bounding_box_ascent, -10);
    assert_about(metrics.actual_bounding_box_descent, 100);
    assert_about(metrics.font_bounding_box_ascent, 0);
    assert_about(metrics.em_height_descent, 100);
    assert_about(metrics.alphabetic_baseline, -80);
    assert_about(metrics.hanging_baseline, -16);
    assert_about(metrics.ideographic_baseline, -100);
    metrics = measure(fixture.canvas, "");
    ck_assert(metrics.width == 0 && metrics.font_bounding_box_descent == 100);
    finish(fixture);
}

TEST(spacing_and_kerning_change_the_width)
{
    fixture_t fixture = start("50px 'A/B & #1'");

    ck_assert_double_lt(measure(fixture.canvas, "AV").width, 63);
    cel_canvas_set_font_kerning(fixture.canvas, "none");
    assert_about(measure(fixture.canvas, "AV").width, 64);
    cel_canvas_set_word_spacing(fixture.canvas, "7px");
    assert_about(measure(fixture.canvas, " L  L ").width, 64 + 4 * 22);
    assert_about(measure(fixture.canvas, "L L").actual_bounding_box_right, 32 + 22 + 28);
    cel_canvas_set_letter_spacing(fixture.canvas, "0.1em");
    cel_canvas_set_font(fixture.canvas, "100px 'A/B & #1'");
    assert_about(measure(fixture.canvas, "L L").width, 158 + 7 + 30);
    finish(fixture);
}

TEST(max_width_squeezes_about_the_anchor)
{
    fixture_t fixture = start("100px 'A/B & #1'");

    cel_canvas_set_text_align(fixture.canvas, "center");
    cel_canvas_fill_text(fixture.canvas, "LL", 50, 80, 64);
    cel_canvas_fill_text(fixture.canvas, "pppp", 50, 80, 0);
    cel_image_t *image = test_canvas_image(fixture.canvas);
    cel_rect_t ink = cel_image_ink(image);
    ck_assert(ink.x == 21 && ink.y == 10 && ink.height == 70 && abs(ink.width - 57) <= 1);
    /* The font goes along, under its alias. */
    ck_assert_uint_eq(test_count_changes(image, test_render_saved(fixture.canvas, 1)), 0);
    finish(fixture);
}

TEST(a_registered_weight_picks_the_face)
{
    fixture_t fixture = start("bold 100px Heavy");

    assert_ok(cel_canvas_register_font(fixture.renderer, test_source_path(TEST_FONT), "Heavy",
                                       "bold", "normal", &test_error));
    /* A bold that was made up would be thicker. */
    assert_about(measure(fixture.canvas, "L").actual_bounding_box_ascent, 70);
    assert_about(measure(fixture.canvas, "L").actual_bounding_box_right, 56);
    assert_fails(cel_canvas_register_font(fixture.renderer, test_source_path(TEST_FONT), NULL,
                                          "fat", NULL, &test_error),
                 CEL_ERROR_ARGUMENT, "fat");
    test_write_file("no.ttf", "no font");
    assert_fails(
        cel_canvas_register_font(fixture.renderer, "no.ttf", NULL, NULL, NULL, &test_error),
        CEL_ERROR_FORMAT, "no.ttf");
    finish(fixture);
}

TEST(a_given_family_wins_over_the_one_in_a_renamed_file)
{
    fixture_t fixture = start("bold 100px 'Five Letters'");
    const char *file = test_source_path(TEST_FONT);

    assert_ok(cel_canvas_register_font(fixture.renderer, file, "Heavy", "bold", NULL, &test_error));
    assert_about(measure(fixture.canvas, "L").actual_bounding_box_right, 56);
    /* The family now has only a regular face, so its bold is made up. */
    assert_ok(
        cel_canvas_register_font(fixture.renderer, file, "Five Letters", NULL, NULL, &test_error));
    ck_assert_double_gt(measure(fixture.canvas, "L").actual_bounding_box_right, 57);
    finish(fixture);
}

TEST(text_that_is_drawn_keeps_its_font)
{
    fixture_t fixture = start("60px 'A/B & #1'");

    cel_canvas_fill_text(fixture.canvas, "Lo", 5, 60, CEL_NO_MAX_WIDTH);
    cel_image_t *before = test_render_at(fixture.renderer, cel_canvas_scene(fixture.canvas), 1);
    cel_canvas_deregister_fonts(fixture.renderer);
    ck_assert_double_ne(measure(fixture.canvas, "Lo").width, 76.8);
    ck_assert_uint_eq(test_count_changes(before, test_canvas_image(fixture.canvas)), 0);
    finish(fixture);
}

TEST(small_text_is_fitted_to_rows_unless_it_is_geometric)
{
    cel_canvas_t *canvas = test_canvas();

    /* The bar of this T ends 0.2 px into a row. */
    cel_canvas_set_font(canvas, "14px DejaVu Sans");
    cel_canvas_fill_text(canvas, "T", 0, 20, CEL_NO_MAX_WIDTH);
    ck_assert_double_eq(measure(canvas, "T").actual_bounding_box_ascent, 10);
    cel_canvas_set_text_rendering(canvas, "geometricPrecision");
    cel_canvas_fill_text(canvas, "T", 50, 20, CEL_NO_MAX_WIDTH);
    assert_pixel(canvas, 2, 9, 0);
    ck_assert_uint_ge(test_pixel(canvas, 2, 10), 245);
    ck_assert_double_eq_tol(test_pixel(canvas, 52, 9), 0.21 * 255, 12);
    cel_canvas_destroy(canvas);
}

static cel_image_t *
render_label(cel_renderer_t *renderer, const char *font, const char *text, double width)
{
    cel_scene_t *scene =
        test_scene("{'type': 'text', 'name': 'label', 'x': 98, 'y': 50, 'textAlign': 'right'}");
    cel_node_t *label = test_node(scene, "label");

    assert_ok(cel_node_set(label, "font", cel_text(font), &test_error));
    assert_ok(cel_node_set(label, "text", cel_text(text), &test_error));
    assert_ok(cel_node_set(label, "width", cel_number(width), &test_error));
    cel_image_t *image = test_render_at(renderer, scene, 1);
    cel_scene_destroy(scene);
    return image;
}

/* A width to wrap at takes any text through the breaking of lines. */
TEST(plain_labels_are_shaped_as_a_layout_would)
{
    static const char *const fonts[] = {"11px DejaVu Sans", "italic bold 9px serif",
                                        "10px monospace", "9px emoji"};
    static const char *const alphabets[] = {"AVTofi l.", "0123 #*()/-", "a1(<=>)'\"~ W"};
    cel_renderer_t *renderer = cel_renderer_create();

    for (size_t i = 0; i < 120; i++) {
        const char *font = fonts[i % CEL_COUNT(fonts)],
                   *letters = alphabets[i % CEL_COUNT(alphabets)];
        char text[13] = "";
        for (uint32_t length = 1 + test_random_below(12); length > 0; length--)
            text[length - 1] = letters[test_random_below((uint32_t)strlen(letters))];
        ck_assert_msg(test_count_changes(render_label(renderer, font, text, 0),
                                         render_label(renderer, font, text, 1e4)) == 0,
                      "\"%s\" in %s", text, font);
    }
    cel_renderer_destroy(renderer);
}
