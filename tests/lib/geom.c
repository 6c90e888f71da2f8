#include "geom/color.h"
#include "geom/polygon.h"
#include "support/scenes.h"
#include "value/font.h"

TEST(a_product_applies_the_child_first_and_may_replace_an_input)
{
    cel_matrix_t matrix = cel_matrix_from_trs(10, 20, M_PI_2, 2, 3);

    matrix = cel_matrix_multiply(matrix, cel_matrix_from_trs(1, 0, 0, 1, 1));
    cel_point_t point = cel_matrix_apply(matrix, (cel_point_t){0, 1});
    assert_near(point.x, 7);
    assert_near(point.y, 22);
}

TEST(an_inverse_undoes_its_matrix_and_a_singular_matrix_has_none)
{
    cel_matrix_t matrix = {2, 1, -3, 0.5, 7, 9}, inverse;

    ck_assert(cel_matrix_invert(matrix, &inverse));
    ck_assert(test_matrices_agree(cel_matrix_multiply(inverse, matrix), cel_matrix_identity()));
    ck_assert(!cel_matrix_invert((cel_matrix_t){1, 2, 2, 4, 0, 0}, &matrix));
    ck_assert(!cel_matrix_invert((cel_matrix_t){1, 0, 0, 1, NAN, 0}, &matrix));
    ck_assert_double_eq(matrix.a, 2);
}

TEST(colours_read_as_css_says)
{
    static const char *const cases[][2] = {
        {"RebeccaPurple", "#663399"},
        {"transparent", "#00000000"},
        {"#FA0", "#ffaa00"},
        {"#fa08", "#ffaa0088"},
        {" #1B2033c0 ", "#1b2033c0"},
        {"rgb(255, 128, 0)", "#ff8000"},
        {"RGBA(100%,50%,0%,.5)", "#ff800080"},
        {"rgb(300 -5 1.6 / 25%)", "#ff000240"},
        {"hsl(120, 100%, 25%)", "#008000"},
        {"hsla(-0.25turn 50% 50% / 1)", "#8040bf"},
    };
    static const char *const wrong[] = {"",          "#12345",       "#ggg",
                                        "bleu",      "rgb(1, 2)",    "rgb(1 2, 3)",
                                        "rgb(1,2,3", "rgb(nan,0,0)", "red x"};
    char text[CEL_COLOR_TEXT_SIZE];
    cel_color_t color;

    for (size_t i = 0; i < CEL_COUNT(cases); i++) {
        ck_assert_msg(cel_color_parse(cases[i][0], &color), "%s", cases[i][0]);
        cel_color_format(color, text);
        ck_assert_str_eq(text, cases[i][1]);
    }
    for (size_t i = 0; i < CEL_COUNT(wrong); i++)
        ck_assert_msg(!cel_color_parse(wrong[i], &color), "%s", wrong[i]);
}

static cel_box_t
bounds_of(const char *data, const cel_pen_t *pen)
{
    const cel_outline_t *path = NULL;

    assert_ok(cel_outline_parse(data, &path, &test_error));
    cel_box_t bounds = cel_outline_bounds(path, pen, cel_matrix_identity());
    cel_shared_release(path);
    return bounds;
}

TEST(path_data_takes_every_command_and_short_form)
{
    assert_box(bounds_of("m1 1 2 2h3v-5z l-1-1", NULL), 0, -2, 6, 3);
    assert_box(bounds_of("M.5.5-1e1,2E0", NULL), -10, 0.5, 0.5, 2);
    assert_box(bounds_of("M0 0Q10 20 20 0T40 0", NULL), 0, -10, 40, 10);
    assert_box(bounds_of("M0 0c0 40 20 40 20 0s20-40 20 0", NULL), 0, -30, 40, 30);
    assert_box(bounds_of("M0 0a10 10 0 0120 0", NULL), 0, -10, 20, 0);
    assert_box(bounds_of("M0 0A10 10 0 1 0 10 10", NULL), -10, 0, 10, 20);
}

TEST(an_arc_that_is_too_small_grows_and_one_without_a_radius_is_a_line)
{
    assert_box(bounds_of("M0 0A1 1 0 0 0 20 0", NULL), 0, 0, 20, 10);
    assert_box(bounds_of("M0 0A0 5 0 0 0 20 4", NULL), 0, 0, 20, 4);
}

TEST(bad_path_data_says_where)
{
    const cel_outline_t *path;

    assert_fails(cel_outline_parse("L1 1", &path, &test_error), CEL_ERROR_ARGUMENT,
                 "\"M\" at character 1");
    assert_fails(cel_outline_parse("M0 0L5", &path, &test_error), CEL_ERROR_ARGUMENT,
                 "a number at character 7");
    assert_fails(cel_outline_parse("M0 0Z1", &path, &test_error), CEL_ERROR_ARGUMENT,
                 "a command at character 6");
}

TEST(stroke_bounds_follow_caps_and_joins)
{
    cel_pen_t pen = {.width = 2, .miter_limit = 10};

    assert_box(bounds_of("M0 0H10", &pen), 0, -1, 10, 1);
    assert_box(bounds_of("M-10 10L0 0L10 10", &pen), -10 - M_SQRT1_2, -M_SQRT2, 10 + M_SQRT1_2,
               10 + M_SQRT1_2);
    pen.miter_limit = 1.4;
    assert_near(bounds_of("M-10 10L0 0L10 10", &pen).top, -M_SQRT1_2);
    pen.cap = CEL_CAP_SQUARE;
    assert_box(bounds_of("M0 0H10", &pen), -1, -1, 11, 1);
    pen.cap = CEL_CAP_ROUND;
    ck_assert(cel_box_is_empty(bounds_of("M5 5L5 5Z", &pen)));
}

TEST(the_font_shorthand_reads_as_css_says)
{
    char family[CEL_FAMILY_SIZE];
    cel_font_t font;

    ck_assert(cel_font_parse("italic small-caps 600 condensed 12pt/2 'A, B' , Noto Sans", &font));
    ck_assert(font.slant == CEL_SLANT_ITALIC && font.small_caps && font.weight == 600 &&
              font.stretch == 2 && font.size == 16);
    ck_assert(cel_font_next_family(&font.families, family));
    ck_assert_str_eq(family, "A, B");
    ck_assert(cel_font_next_family(&font.families, family));
    ck_assert_str_eq(family, "Noto Sans");
    ck_assert(!cel_font_next_family(&font.families, family));
    ck_assert(!cel_font_parse("bold serif", &font) && !cel_font_parse("12px", &font) &&
              !cel_font_parse("12 serif", &font) && !cel_font_parse("12px 'open", &font));
}
