#include "base/memory.h"
#include "support/support.h"
#include "value/font.h"

static void
assert_reads_as(const char *text, const char *expected, bool is_valid_css)
{
    cel_buffer_t serialized = {0};
    cel_font_t font;

    ck_assert_msg(cel_font_parse(text, &font), "%s is refused", text);
    ck_assert_msg(font.is_valid_css == is_valid_css, "%s is misjudged", text);
    cel_font_serialize(&font, &serialized);
    ck_assert_str_eq(serialized.data, expected);
    cel_buffer_finish(&serialized);
}

TEST(every_unit_and_size_keyword_has_its_pixels)
{
    static const char *const cases[][2] = {
        {"20PX a", "20px a"},       {"12pt a", "16px a"},
        {"2pc a", "32px a"},        {".5in a", "48px a"},
        {"2.54cm a", "96px a"},     {"25.4mm a", "96px a"},
        {"101.6Q a", "96px a"},     {"2em a", "20px a"},
        {"2rem a", "32px a"},       {"150% a", "15px a"},
        {"4ex a", "20px a"},        {"4ch a", "20px a"},
        {"2e-3px a", "0.002px a"},  {"0 a", "0px a"},
        {"xx-small a", "9px a"},    {"x-small a", "10px a"},
        {"small a", "13px a"},      {"medium a", "16px a"},
        {"large a", "18px a"},      {"x-large a", "24px a"},
        {"xx-large a", "32px a"},   {"xxx-large a", "48px a"},
        {"larger a", "12px a"},     {"smaller a", "8.33333px a"},
        {"2lh a", "24px a"},        {"2rcap a", "22.4px a"},
        {"menu", "16px system-ui"}, {"small-caption", "16px system-ui"}};

    for (size_t i = 0; i < CEL_COUNT(cases); i++)
        assert_reads_as(cases[i][0], cases[i][1], true);
}

TEST(sizes_and_weights_may_be_calculated)
{
    static const char *const cases[][2] = {
        {"calc(50% + 2px)/calc(1.2) a", "7px a"}, {"CALC( 2 * (1em - 6px / 2) )a", "14px a"},
        {"min(30px, 2em, 1in) a", "20px a"},      {"max(1px, calc(4px * 3px / 2px)) a", "6px a"},
        {"clamp(9px, 30px, 2px) a", "9px a"},     {"calc(600 + 600) calc(-5px) a", "1000 0px a"}};
    static const char *const refused[] = {
        "calc(1px+2px) a", "calc(1px + 2) a", "calc(2px * 2px) a", "calc(1px / 0) a", "(2px) a",
        "calc(2px a",      "min(2px, 3) a",   "clamp(1px, 2px) a", "calc(1deg) a"};
    cel_font_t font;

    for (size_t i = 0; i < CEL_COUNT(cases); i++)
        assert_reads_as(cases[i][0], cases[i][1], true);
    for (size_t i = 0; i < CEL_COUNT(refused); i++)
        ck_assert_msg(!cel_font_parse(refused[i], &font), "%s is accepted", refused[i]);
}

TEST(styles_and_families_come_back_in_their_standard_form)
{
    static const char *const cases[][2] = {
        {"small-caps italic 400 12px/2 Some  Font, SERIF",
         "italic small-caps 12px \"Some Font\", serif"},
        {"oblique 10deg 9px a", "oblique 10deg 9px a"},
        {"oblique -.25turn 700 9px a", "oblique -90deg bold 9px a"},
        {"oblique 0deg 9px a", "9px a"},
        {"oblique 300 9px a", "oblique 300 9px a"},
        {"bolder semi-expanded 9px a", "bold semi-expanded 9px a"},
        {"lighter small-caps small a", "small-caps 100 13px a"},
        {"450.5 normal normal normal 9px / normal a", "450.5 9px a"},
        {"bold/**/9px/120%'a'/* b */,c", "bold 9px a, c"},
        {"9px 'serif', \"inherit\", '', menu", "9px \"serif\", \"inherit\", \"\", menu"},
        {"9px \"a\\\\\\\",\"", "9px \"a\\\\\\\",\""},
        {"9px \\5FAE\\8f6f , \\31 23, a\\ b, '\\a'", "9px 微软, \"123\", \"a b\", \"\\a \""}};

    for (size_t i = 0; i < CEL_COUNT(cases); i++)
        assert_reads_as(cases[i][0], cases[i][1], true);
}

TEST(slips_that_stored_scenes_have_are_read_and_marked)
{
    static const char *const cases[][2] = {{"9px Press Start 2P", "9px \"Press Start 2P\""},
                                           {"bold 300 9px a", "300 9px a"},
                                           {"normal normal normal normal normal 9px a", "9px a"},
                                           {"9px/-1 a", "9px a"},
                                           {"9px/1,5 a", "9px a"},
                                           {"9px a,", "9px a"},
                                           {"9px a;", "9px \"a;\""},
                                           {"9px inherit", "9px \"inherit\""}};

    for (size_t i = 0; i < CEL_COUNT(cases); i++)
        assert_reads_as(cases[i][0], cases[i][1], false);
}

TEST(what_gives_no_size_and_family_is_refused)
{
    static const char *const cases[] = {"",
                                        "inherit",
                                        "initial",
                                        "unset",
                                        "revert",
                                        "var(--x)",
                                        "9px",
                                        "-9px a",
                                        "9 a",
                                        "9pxa",
                                        "9vw a",
                                        "1001 9px a",
                                        "0 9px a",
                                        "bold menu",
                                        "oblique 91deg 9px a",
                                        "italic 9deg 9px a",
                                        "9px a,,b",
                                        "9px 'a' b",
                                        "1e308in a"};
    cel_font_t font;

    for (size_t i = 0; i < CEL_COUNT(cases); i++)
        ck_assert_msg(!cel_font_parse(cases[i], &font), "%s is accepted", cases[i]);
}
