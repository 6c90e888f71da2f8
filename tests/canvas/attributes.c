/* What each attribute takes, ignores and gives back. */
#include "base/memory.h"
#include "canvas/canvases.h"

TEST(colors_are_given_back_as_a_browser_does)
{
    static const char *const cases[][2] = {
        {" ReD ", "#ff0000"},
        {"#0f08", "rgba(0, 255, 0, 0.533)"},
        {"rgba(1, 2, 3, .45)", "rgba(1, 2, 3, 0.45)"},
        {"transparent", "rgba(0, 0, 0, 0)"},
        {"rgb(0 50% none / 200%)", "#008000"},
        {"rgb(-1e999, 1e999, 0", "#00ff00"},
        {"hsl(0.5turn 100 50)", "#00ffff"},
        {"hwb(120 20% 40%)", "#339933"},
        {"currentColor", "#000000"},
        {"Canvas", "#ffffff"},
        {"oklch(70% 0.1 -20)", "oklch(0.7 0.1 340)"},
        {"color(display-p3 1 50% none / 0.5)", "color(display-p3 1 0.5 none / 0.5)"},
        {"color-mix(in srgb, red, blue)", "color(srgb 0.5 0 0.5)"},
        {"color-mix(in srgb, red 10%, #00f 30%)", "color(srgb 0.25 0 0.75 / 0.4)"},
        {"color-mix(in hsl longer hue, red, lime)", "color(srgb 0 0 1)"},
        {"rgb(from red g r calc(r / 5 + b))", "color(srgb 0 1 0.2)"}};
    cel_canvas_t *canvas = test_canvas();

    for (size_t i = 0; i < CEL_COUNT(cases); i++) {
        cel_canvas_set_fill_style(canvas, "#123456");
        cel_canvas_set_fill_style(canvas, cases[i][0]);
        ck_assert_str_eq(cel_canvas_fill_style(canvas), cases[i][1]);
    }
    cel_canvas_destroy(canvas);
}

TEST(what_is_no_color_is_ignored)
{
    static const char *const cases[] = {"",
                                        "#12345",
                                        "red blue",
                                        "rgb(100%, 0, 0)",
                                        "rgb(255, 0 0)",
                                        "rgb(1., 0, 0)",
                                        "hsl(0, 100, 50)",
                                        "hsl(0%, 100%, 50%)",
                                        "rgb(none, 0, 0)",
                                        "lab(1, 2, 3)",
                                        "color(lab 1 2 3)",
                                        "srgb(1 0 0)",
                                        "color-mix(in srgb, red)",
                                        "rgb(r g b)"};
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_set_stroke_style(canvas, "#123456");
    for (size_t i = 0; i < CEL_COUNT(cases); i++) {
        cel_canvas_set_stroke_style(canvas, cases[i]);
        ck_assert_msg(strcmp(cel_canvas_stroke_style(canvas), "#123456") == 0, "%s was taken",
                      cases[i]);
    }
    cel_canvas_destroy(canvas);
}

TEST(every_color_space_comes_to_srgb)
{
    static const char *const cases[] = {
        "color(srgb 0.691 0.139 0.259)",     "lab(from #b02342 l a b)",
        "lch(from #b02342 l c h)",           "oklch(from #b02342 l c h)",
        "hwb(from #b02342 h w b)",           "hsl(from #b02342 h s l)",
        "color(from #b02342 rec2020 r g b)", "color(from #b02342 prophoto-rgb r g b)",
        "color(from #b02342 a98-rgb r g b)"};
    static const char *const reds[] = {"lab(54.29 80.8 69.89)",
                                       "oklab(0.62796 0.22486 0.12585)",
                                       "color(display-p3 0.9175 0.2003 0.1386)",
                                       "color(xyz 0.41239 0.21264 0.01933)",
                                       "color(rec2020 0.79198 0.23098 0.07376)",
                                       "color(a98-rgb 0.85859 0 0)",
                                       "color(prophoto-rgb 0.70225 0.27572 0.10355)"};
    cel_color_t color;

    for (size_t i = 0; i < CEL_COUNT(cases); i++)
        ck_assert_msg(cel_color_parse(cases[i], &color) && color.r == 0xb0 && color.g == 0x23 &&
                          color.b == 0x42,
                      "%s", cases[i]);
    for (size_t i = 0; i < CEL_COUNT(reds); i++)
        ck_assert_msg(cel_color_parse(reds[i], &color) && color.r == 255 && color.g == 0 &&
                          color.b == 0,
                      "%s", reds[i]);
}

#define WORD(name) cel_canvas_set_##name, cel_canvas_##name

TEST(words_are_checked_saved_and_reset)
{
    static const struct {
        void (*set)(cel_canvas_t *canvas, const char *value);
        const char *(*get)(const cel_canvas_t *canvas);
        const char *initial, *good, *given_back, *bad;
    } cases[] = {
        {WORD(global_composite_operation), "source-over", "hue", "hue", "Copy"},
        {WORD(filter), "none", "blur(  5px)", "blur(  5px)", "blur(5)"},
        {WORD(filter), "none", "url(#a)", "url(#a)", "url(#a) x"},
        {WORD(filter), "none", "blur(calc(1px * 2))", "blur(calc(1px * 2))", "blur(calc(2))"},
        {WORD(image_smoothing_quality), "low", "high", "high", "best"},
        {WORD(line_cap), "butt", "round", "round", "round "},
        {WORD(line_join), "miter", "bevel", "bevel", ""},
        {WORD(font), "10px sans-serif", "700 12pt/2 'A b',SERIF", "bold 16px \"A b\", serif",
         "9px Press 2P"},
        {WORD(text_align), "start", "end", "end", "middle"},
        {WORD(text_baseline), "alphabetic", "top", "top", "center"},
        {WORD(direction), "inherit", "rtl", "rtl", "RTL"},
        {WORD(letter_spacing), "0px", "1.50EM", "1.5em", "1deg"},
        {WORD(word_spacing), "0px", "-2px", "-2px", "normal"},
        {WORD(word_spacing), "0px", "1LH", "1lh", "calc(1px)"},
        {WORD(word_spacing), "0px", "2VW", "2vw", "2vwx"},
        {WORD(font_kerning), "auto", "none", "none", "off"},
        {WORD(font_stretch), "normal", "condensed", "condensed", "50%"},
        {WORD(font_variant_caps), "normal", "unicase", "unicase", "caps"},
        {WORD(text_rendering), "auto", "optimizeSpeed", "optimizeSpeed", "optimizespeed"},
        {WORD(lang), "inherit", "tr", "tr", "\xff"}};
    cel_canvas_t *canvas = test_canvas();

    for (size_t i = 0; i < CEL_COUNT(cases); i++) {
        cases[i].set(canvas, cases[i].good);
        cases[i].set(canvas, cases[i].bad);
        cel_canvas_save(canvas);
        cases[i].set(canvas, cases[i].initial);
        ck_assert_str_eq(cases[i].get(canvas), cases[i].initial);
        cel_canvas_restore(canvas);
        ck_assert_str_eq(cases[i].get(canvas), cases[i].given_back);
        cel_canvas_reset(canvas);
        ck_assert_str_eq(cases[i].get(canvas), cases[i].initial);
    }
    cel_canvas_destroy(canvas);
}

TEST(small_capitals_show_in_the_font)
{
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_set_font_stretch(canvas, "condensed");
    cel_canvas_set_font_variant_caps(canvas, "small-caps");
    ck_assert_str_eq(cel_canvas_font(canvas), "small-caps 10px sans-serif");
    ck_assert_str_eq(cel_canvas_font_stretch(canvas), "condensed");
    cel_canvas_set_font(canvas, "small-caps 9px serif");
    cel_canvas_set_font_variant_caps(canvas, "unicase");
    ck_assert_str_eq(cel_canvas_font(canvas), "9px serif");
    cel_canvas_destroy(canvas);
}

TEST(numbers_out_of_range_are_ignored)
{
    cel_canvas_t *canvas = test_canvas();
    size_t count;

    cel_canvas_set_global_alpha(canvas, 1.1);
    cel_canvas_set_line_width(canvas, 0);
    cel_canvas_set_shadow_blur(canvas, -1);
    cel_canvas_set_shadow_offset_x(canvas, INFINITY);
    cel_canvas_rotate(canvas, NAN);
    cel_canvas_set_line_dash(canvas, (const double[]){1, 2, 3}, 3);
    cel_canvas_set_line_dash(canvas, (const double[]){1, -2}, 2);
    ck_assert(cel_canvas_global_alpha(canvas) == 1 && cel_canvas_line_width(canvas) == 1);
    ck_assert(cel_canvas_shadow_blur(canvas) == 0 && cel_canvas_shadow_offset_x(canvas) == 0);
    ck_assert(cel_canvas_get_transform(canvas).a == 1);
    ck_assert(cel_canvas_get_line_dash(canvas, &count)[4] == 2 && count == 6);
    cel_canvas_destroy(canvas);
}

TEST(refusals_tell_which_exception_they_are)
{
    cel_canvas_t *canvas = test_canvas();
    cel_canvas_paint_t *paint;
    cel_bitmap_t *bitmap;

    ck_assert_int_eq(cel_canvas_arc(canvas, 0, 0, -1, 0, 1, false), CEL_ERROR_ARGUMENT);
    assert_contains(cel_canvas_message(canvas), "radius");
    ck_assert_int_eq(cel_canvas_round_rect(canvas, 0, 0, 1, 1, NULL, 0), CEL_ERROR_ARGUMENT);
    ck_assert_int_eq(cel_canvas_get_image_data(canvas, 0, 0, 0, 1, NULL), CEL_ERROR_ARGUMENT);
    assert_canvas_ok(canvas, cel_canvas_create_linear_gradient(canvas, 0, 0, 1, 1, &paint));
    assert_fails(cel_canvas_paint_add_color_stop(paint, 2, "red", &test_error), CEL_ERROR_ARGUMENT,
                 "offset");
    assert_fails(cel_canvas_paint_add_color_stop(paint, 1, "rde", &test_error), CEL_ERROR_FORMAT,
                 "rde");
    ck_assert_int_eq(cel_canvas_set_size(canvas, 1 << 20, 1), CEL_ERROR_LIMIT);
    ck_assert_int_eq(cel_canvas_width(canvas), 100);
    assert_canvas_ok(canvas, cel_canvas_set_size(canvas, 0, 5));
    ck_assert_int_eq(cel_canvas_to_bitmap(canvas, &bitmap), CEL_ERROR_NOT_FOUND);
    assert_pixel(canvas, 0, 0, 0);
    cel_canvas_paint_release(paint);
    cel_canvas_destroy(canvas);
}
