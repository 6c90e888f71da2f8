/* A canvas's fonts and widths. The widths of whole strings are Chromium's, in the same fonts. */
#include <celtree/font.h>

#include "base/file.h"
#include "canvas/canvas.h"
#include "canvas/canvases.h"
#include "paint/text/fonts.h"
#include "tree/renderer.h"

#define assert_about(value, expected) ck_assert_double_eq_tol(value, expected, 0.005)

static cel_renderer_t *renderer;
static cel_canvas_t *canvas;

static void
start(const char *font)
{
    renderer = cel_renderer_create();
    canvas = test_canvas_with(50, 50, (cel_canvas_options_t){.renderer = renderer});
    cel_canvas_set_font(canvas, font);
}

static void
finish(void)
{
    cel_canvas_destroy(canvas);
    cel_renderer_destroy(renderer);
}

static double
width(const char *text)
{
    cel_text_metrics_t metrics;

    assert_canvas_ok(canvas, cel_canvas_measure_text(canvas, text, &metrics));
    return metrics.width;
}

static cel_bytes_t
read_test_font(void)
{
    const cel_context_t context = cel_context_defaults();
    cel_bytes_t bytes;

    assert_ok(cel_file_read(&context, test_source_path(TEST_FONT), 1 << 20, &bytes, &test_error));
    return bytes;
}

static uint64_t
add_bytes(const char *family)
{
    cel_bytes_t bytes = read_test_font();
    const cel_font_source_t source = {sizeof source, NULL, bytes.data, bytes.size, family};
    uint64_t id;

    assert_ok(cel_canvas_add_font(renderer, &source, &id, &test_error));
    free(bytes.data);
    return id;
}

TEST(nothing_is_kerned_across_a_space_unless_that_is_asked_for)
{
    start("2048px Arial");
    assert_about(width("A Y T"), 5121);
    assert_about(width("AV"), 2580);
    assert_about(width("A\u200bV"), 2732);
    cel_canvas_set_font_kerning(canvas, "normal");
    assert_about(width("A Y T"), 4897);
    cel_canvas_set_font_kerning(canvas, "auto");
    cel_canvas_set_text_rendering(canvas, "geometricPrecision");
    assert_about(width("A Y T"), 4897);
    finish();
}

TEST(full_width_marks_that_meet_lose_a_half)
{
    start("100px 'Noto Sans CJK JP'");
    assert_about(width("「「あ」」、。（（"), 600);
    assert_about(width("」・"), 150);
    assert_about(width("！」"), 200);
    assert_about(width("アメリカタイプ"), 700);
    cel_canvas_set_font_kerning(canvas, "normal");
    assert_about(width("アメリカタイプ"), 700);
    cel_canvas_set_font(canvas, "100px 'Noto Sans CJK TC'");
    assert_about(width("。。"), 200);
    finish();
}

TEST(spacing_follows_each_cluster_that_shows)
{
    static const struct {
        const char *text;
        int gaps;
    } cases[] = {{"a\u0301b", 2}, {"a\u200bb", 2}, {"a\u00adb", 2}, {"fi", 2},
                 {"مرحبا", 0},    {"🇫🇷", 1},       {" a b", 4},     {"مرحبا، ب1", 2}};

    start("100px sans-serif");
    for (size_t i = 0; i < CEL_COUNT(cases); i++) {
        cel_canvas_set_letter_spacing(canvas, "0px");
        const double plain = width(cases[i].text);
        cel_canvas_set_letter_spacing(canvas, "10px");
        assert_about(width(cases[i].text) - plain, 10 * cases[i].gaps);
    }
    finish();
}

TEST(sizes_and_small_capitals_are_rounded_as_in_chromium)
{
    start("13.339px sans-serif");
    assert_about(width("HHHHHHHHHH"), 10 * 13.328125 * 1540 / 2048);
    cel_canvas_set_font(canvas, "small-caps 13px sans-serif");
    assert_about(width("Hhß"), (13 * 1540 + 9 * (1540 + 2 * 1300)) / 2048.0);
    finish();
}

TEST(font_stretch_and_font_each_undo_the_other)
{
    start("condensed 100px sans-serif");
    assert_about(width("H"), 67.676);
    cel_canvas_set_font_stretch(canvas, "normal");
    assert_about(width("H"), 75.195);
    cel_canvas_set_font_stretch(canvas, "condensed");
    assert_about(width("H"), 67.676);
    cel_canvas_set_font(canvas, "100px sans-serif");
    assert_about(width("H"), 75.195);
    finish();
}

TEST(a_font_of_bytes_is_used_until_each_addition_is_undone)
{
    start("100px Five, sans-serif");
    const uint64_t id = add_bytes("Five");
    ck_assert(add_bytes("Five") == id && add_bytes("Other") != id);
    ck_assert(cel_canvas_remove_font(renderer, id));
    assert_about(width("A"), 64);
    ck_assert(cel_canvas_remove_font(renderer, id));
    assert_about(width("A"), 68.408);
    ck_assert(!cel_canvas_remove_font(renderer, id));
    finish();
}

TEST(families_share_one_file_which_goes_when_they_are_forgotten)
{
    start("100px Five");
    add_bytes("Five");
    add_bytes("Other");
    const cel_fonts_t *fonts = renderer->assets.canvas_fonts;
    const cel_font_file_t *file = fonts->items[0]->file;
    ck_assert_ptr_eq(fonts->items[1]->file, file);
    cel_shared_retain(file);
    assert_about(width("A"), 64);
    cel_canvas_destroy(canvas);
    canvas = NULL;
    cel_canvas_deregister_fonts(renderer);
    ck_assert(cel_shared_is_sole(file));
    cel_shared_release(file);
    finish();
}

TEST(a_registered_file_may_be_rewritten)
{
    cel_bytes_t bytes = read_test_font();

    start("100px Five");
    assert_ok(cel_guard_write(NULL, "five.ttf", bytes.data, bytes.size, &test_error));
    assert_ok(cel_canvas_register_font(renderer, "five.ttf", "Five", NULL, NULL, &test_error));
    test_write_file("five.ttf", "");
    assert_about(width("A"), 64);
    assert_canvas_ok(canvas, cel_canvas_fill_text(canvas, "A", 0, 40, 99));
    assert_canvas_ok(canvas, cel_canvas_save_scene(canvas, "saved.json"));
    assert_ok(cel_canvas_register_font(renderer, "saved.files/1-five.ttf", NULL, NULL, NULL,
                                       &test_error));
    free(bytes.data);
    finish();
}

static void
note_face(void *data, const cel_font_info_t *face)
{
    cel_buffer_printf(data, "%s %g%s;", face->family, face->weight[1],
                      face->italic ? " italic" : "");
}

TEST(faces_are_listed_by_their_origin)
{
    static const char *const expected[] = {"Five 400;", "Liberation Mono 700 italic;",
                                           "Noto Color Emoji 400;"};

    start("9px serif");
    add_bytes("Five");
    for (int origin = CEL_FONT_OWN; origin <= CEL_FONT_MACHINE; origin++) {
        cel_buffer_t list = {0};
        assert_ok(cel_canvas_list_fonts(renderer, (cel_font_origin_t)origin, note_face, &list,
                                        &test_error));
        ck_assert(strstr(list.data, expected[origin]));
        ck_assert(!strstr(list.data, expected[origin == CEL_FONT_OWN ? CEL_FONT_MACHINE : 0]));
        cel_buffer_finish(&list);
    }
    finish();
}

TEST(a_machine_font_is_noted_even_if_it_only_measures)
{
    start("9px Arial, 'Noto Serif CJK JP'");
    width("Latin, Ж and مرحبا");
    ck_assert_ptr_null(cel_scene_machine_font(canvas->record.scene, 0));
    width("你");
    width("好");
    ck_assert_str_eq(cel_scene_machine_font(canvas->record.scene, 0)->family, "Noto Serif CJK JP");
    ck_assert_ptr_null(cel_scene_machine_font(canvas->record.scene, 1));
    finish();
}

static void
note_warning(void *data, const cel_warning_t *warning)
{
    cel_buffer_printf(data, "%s: %s\n", warning->code, warning->text);
}

TEST(what_is_missing_or_ignored_is_told_once)
{
    cel_buffer_t heard = {0};
    const cel_context_t context =
        cel_context_diverted(cel_context_defaults(), note_warning, &heard);

    canvas = test_canvas_with(9, 9, (cel_canvas_options_t){.context = &context});
    for (int i = 0; i < 2; i++) {
        cel_canvas_set_font(canvas, "9 serif");
        cel_canvas_set_fill_style(canvas, "reddish");
        cel_canvas_set_shadow_color(canvas, "#12");
        cel_canvas_set_font(canvas, "9px Nope, serif");
        width("\U0010fffd");
    }
    ck_assert_str_eq(heard.data,
                     "ignored-value: the font \"9 serif\" is ignored\n"
                     "ignored-value: the colour \"reddish\" is ignored\n"
                     "ignored-value: the colour \"#12\" is ignored\n"
                     "font-stand-in: the font family \"Nope\" is missing, so another is used\n"
                     "missing-glyph: no font has a glyph for \"\U0010fffd\" (U+10FFFD)\n");
    cel_buffer_finish(&heard);
    cel_canvas_destroy(canvas);
}
