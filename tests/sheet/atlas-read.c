#include <celtree/atlas.h>

#include "base/memory.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

/* Each describes a 4x6 piece at (1, 2) of a 10x9 sprite, stored turned at (20, 30). */
#define JSON_ENTRY                                                                                 \
    "\"frame\": {\"x\": 20, \"y\": 30, \"w\": 4, \"h\": 6}, \"rotated\": true, "                   \
    "\"spriteSourceSize\": {\"x\": 1, \"y\": 2}, \"sourceSize\": {\"w\": 10, \"h\": 9}"
#define PLIST(entry)                                                                               \
    "<plist><dict><key>frames</key><dict><key>a</key><dict>" entry                                 \
    "</dict></dict><key>metadata</key><dict><key>textureFileName</key><string>p.png</string></"    \
    "dict></dict></plist>"
#define STRING(key, value) "<key>" key "</key><string>" value "</string>"
#define STARLING                                                                                   \
    "<TextureAtlas imagePath='p.png'><SubTexture name='a' x='20' y='30' width='6' height='4' "     \
    "rotated='true' frameX='-1' frameY='-2' frameWidth='10' frameHeight='9'/></TextureAtlas>"

static const char *const descriptions[] = {
    "{\"frames\": {\"a\": {" JSON_ENTRY "}}, \"meta\": {\"image\": \"p.png\"}}",
    "\xef\xbb\xbf{\"frames\": [{\"filename\": \"a\", " JSON_ENTRY
    "}], \"meta\": {\"image\": \"p.png\"}}",
    "{\"textures\": [{\"image\": \"p.png\", \"frames\": [{\"filename\": \"a\", " JSON_ENTRY "}]}]}",
    PLIST(STRING("frame", "{{20,30},{4,6}}") STRING("offset", "{-2,-0.5}")
              STRING("sourceSize", "{10,9}") "<key>rotated</key><true/>"),
    PLIST(STRING("textureRect", "{{20, 30}, {6, 4}}") STRING("spriteSize", "{4,6}")
              STRING("spriteOffset", "{-2,-0.5}")
                  STRING("spriteSourceSize", "{10,9}") "<key>textureRotated</key><true/>"),
    PLIST(STRING("x", "20") STRING("y", "30") STRING("width", "4") STRING("height", "6")
              STRING("offsetX", "-2") STRING("offsetY", "-0.5") STRING("originalWidth", "-10")
                  STRING("originalHeight", "9") STRING("rotated", "YES")),
    "{\"frames\": [{\"name\": \"a\", " JSON_ENTRY
    "}], \"meta\": {\"image\": \"old.png\", \"image\": \"p.png\"}}",
    ("<TextureAtlas imagePath='p.png'><sprite n='a' x='20' y='30' w='6' h='4' r='y' oX='1' oY='2' "
     "oW='10' oH='9'/></TextureAtlas>"),
    "<?xml version='1.0' encoding='UTF-16'?>" STARLING,
    STARLING,
    "\n<!-- too early -->\n<?xml version='1.0'?>" STARLING,
    ("\r\np.png\r\nsize: 64,64\r\na\r\n  rotate: true\r\n  xy: 20, 30\r\n  size: 4, 6\r\n  orig: "
     "10, 9\r\n  offset: 1, 1\r\n  index: -1\r\n"),
    "p.png\nsize:64,64\na\nbounds:20,30,4,6\noffsets:1,1,10,9\nrotate:90",
};

static cel_atlas_t *atlas;
static char warning[1024];

static void
keep_warning(void *data, const char *message)
{
    snprintf(data, sizeof warning, "%s", message);
}

static cel_context_t
listening(void)
{
    cel_context_t context = cel_context_defaults();

    context.warn = keep_warning;
    context.warn_data = warning;
    *warning = '\0';
    cel_atlas_destroy(atlas);
    atlas = NULL;
    return context;
}

static cel_status_t
parse(const char *text)
{
    cel_context_t context = listening();

    return cel_atlas_parse(&context, text, strlen(text), "art/in", &atlas, &test_error);
}

static cel_status_t
load(const char *path)
{
    cel_context_t context = listening();

    return cel_atlas_load(&context, path, &atlas, &test_error);
}

TEST(every_format_gives_the_same_frame)
{
    for (size_t i = 0; i < CEL_COUNT(descriptions); i++) {
        assert_ok(parse(descriptions[i]));
        const cel_frame_t *frame = cel_atlas_find(atlas, "a", NULL);
        char found[128];
        snprintf(found, sizeof found, "%s %d,%d %dx%d at %d,%d of %dx%d", frame->image,
                 frame->region.x, frame->region.y, frame->region.width, frame->region.height,
                 frame->left, frame->top, frame->width, frame->height);
        ck_assert_str_eq(found, "art/p.png 20,30 6x4 at 1,2 of 10x9");
        ck_assert_int_eq(frame->turn, strpbrk(descriptions[i], "{<") ? CEL_TURN_CLOCKWISE
                                                                     : CEL_TURN_ANTICLOCKWISE);
        ck_assert_str_eq(warning, "");
    }
}

static void
assert_insets(cel_insets_t found, cel_insets_t expected)
{
    ck_assert_int_eq(found.left, expected.left);
    ck_assert_int_eq(found.top, expected.top);
    ck_assert_int_eq(found.right, expected.right);
    ck_assert_int_eq(found.bottom, expected.bottom);
}

TEST(frames_have_their_borders_padding_and_scale)
{
    static const char *const sliced[] = {
        "p.png\nscale: 2\nui:a\n  rotate: false\n  xy: 0, 0\n  size: 10, 9\n  split: 1, 3, 2, 4\n  "
        "pad: 5, 7, -1, 8\n",
        "{\"frames\": {\"ui:a\": {" JSON_ENTRY ", \"scale9Borders\": {\"x\": 1, \"y\": 2, \"w\": "
        "6, \"h\": 3}}}, \"meta\": {\"scale\": \"2\"}}",
        "{\"frames\": {\"ui:a\": {" JSON_ENTRY
        ", \"borders\": {\"left\": 1, \"top\": 2, \"right\": 3, \"bottom\": 4}}}, \"meta\": "
        "{\"scale\": 2}}",
    };

    for (size_t i = 0; i < CEL_COUNT(sliced); i++) {
        assert_ok(parse(sliced[i]));
        const cel_frame_t *frame = cel_atlas_find(atlas, "ui:a", NULL);
        ck_assert(frame->has_slice && frame->scale == 2 && frame->has_padding == (i == 0));
        assert_insets(frame->slice, (cel_insets_t){1, 2, 3, 4});
        if (i == 0)
            assert_insets(frame->padding, (cel_insets_t){5, -1, 7, 8});
    }
    assert_ok(parse(STARLING));
    ck_assert(!cel_atlas_frame(atlas, 0)->has_slice && cel_atlas_frame(atlas, 0)->scale == 1);
}

static void
assert_names_and_places(const char *text, const char *expected)
{
    char found[128] = "";
    const cel_frame_t *frame;

    assert_ok(parse(text));
    for (size_t i = 0; (frame = cel_atlas_frame(atlas, i)); i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s=%d ", frame->name,
                 frame->region.x);
    ck_assert_str_eq(found, expected);
}

#define KEYED(x) "\"a.png\": {\"frame\": {\"x\": " #x ", \"y\": 0, \"w\": 1, \"h\": 1}}"

TEST(frames_that_share_a_name_are_all_kept)
{
    assert_names_and_places("p.png\na\nbounds:0,0,1,1\na\nbounds:0,0,1,1\na\nbounds:1,0,1,1\n"
                            "a~2\nbounds:2,0,1,1\na\nbounds:3,0,1,1\n",
                            "a=0 a~3=1 a~2=2 a~4=3 ");
    assert_names_and_places("{\"frames\": {" KEYED(1) ", " KEYED(2) ", " KEYED(3) "}}",
                            "a.png=3 a~2.png=1 a~3.png=2 ");
    assert_names_and_places(
        PLIST(STRING("frame", "{{1,0},{1,1}}") "</dict><key>a</key><dict>" STRING("frame",
                                                                                  "{{2,0},{1,1}}")),
        "a=2 a~2=1 ");
}

TEST(a_loosely_named_image_is_found)
{
    static const char *const cases[][2] = {{"a", "a.png"},      {"b.pvr.ccz", "b.png"},
                                           {"C.PNG", "c.png"},  {"d.png?v=2", "d.png"},
                                           {"e.png", "e.webp"}, {"gone/f.v1", "f.v1.jpg"}};
    char text[64];

    test_write_file("b.pvr.ccz", "");
    for (size_t i = 0; i < CEL_COUNT(cases); i++) {
        snprintf(text, sizeof text, "%s\nx\nbounds:0,0,1,1\n", cases[i][0]);
        test_write_file("in.atlas", text);
        test_write_file(cases[i][1], "");
        assert_ok(load("in.atlas"));
        ck_assert_str_eq(cel_atlas_frame(atlas, 0)->image, cases[i][1]);
    }
}

TEST(a_missing_frame_suggests_the_nearest)
{
    assert_ok(parse("p.png\nrun\nbounds:0,0,1,1\nindex:3\nidle\nbounds:0,0,1,1\n"));
    ck_assert_ptr_null(cel_atlas_find(atlas, "run3", &test_error));
    assert_contains(test_error.message, "art/in: no frame \"run3\"; did you mean \"run_3\"?");
}

TEST(mistakes_are_located)
{
    assert_fails(parse("{\"frames\": {\"a\": {\"frame\": {\"x\": \"one\"}}}}"), CEL_ERROR_FORMAT,
                 "art/in: frames.a.frame.x: expected a number");
    assert_fails(parse("{\"root\": {}}"), CEL_ERROR_FORMAT, "frames: is missing");
    assert_fails(parse(PLIST(STRING("frame", "{1,2}"))), CEL_ERROR_FORMAT,
                 "frames.a.frame: expected {{x,y},{w,h}}");
    assert_fails(parse("<TextureAtlas>\n<SubTexture name='a'/></TextureAtlas>"), CEL_ERROR_FORMAT,
                 "art/in:2: frame \"a\": expected a number for x");
    assert_fails(parse("<svg/>"), CEL_ERROR_FORMAT, "not <svg>");
    assert_fails(parse("p.png\na\nbounds:1,2\n"), CEL_ERROR_FORMAT,
                 "art/in:3: bounds: expected 4 numbers");
    assert_fails(parse("p.png\na\nbounds:-1,0,1,1\n"), CEL_ERROR_FORMAT, "negative");
    assert_fails(parse("p.png\na\nbounds:0,0,1e30,1\n"), CEL_ERROR_LIMIT, "limit of 16384");
    assert_fails(parse("some words"), CEL_ERROR_FORMAT, "expected JSON, XML or a libGDX atlas");
    assert_fails(parse(" \n"), CEL_ERROR_FORMAT, "is empty");
    assert_fails(parse("bplist00"), CEL_ERROR_FORMAT, "binary");
    assert_fails(parse("\xff\xfe{"), CEL_ERROR_FORMAT, "UTF-16");
    test_write_file("a.json", "note\n{}");
    assert_fails(load("a.json"), CEL_ERROR_FORMAT, "a.json:1:");
}

TEST(doubtful_files_draw_warnings)
{
    assert_ok(parse("p.png\na\nbounds:0,0,1,1\na\nbounds:1,0,1,1\n"));
    assert_contains(warning, "two frames are called \"a\"");
    assert_ok(parse("p.png\na\nbounds:0,0,4,4\noffsets:-1,0,4,4\n"));
    assert_contains(warning, "becomes 5x4");
}

TEST(the_image_is_the_named_one_else_its_base_name_else_the_atlas_own)
{
    static const char *const files[] = {"d/atlas.png", "d/p.png", "d/sub/p.png"};

    test_write_file("d/atlas.json", "{\"frames\": {\"a\": {" JSON_ENTRY
                                    "}}, \"meta\": {\"image\": \"sub\\\\p.png\"}}");
    for (size_t i = 0; i < CEL_COUNT(files); i++) {
        test_write_file(files[i], "");
        assert_ok(load("d/atlas.json"));
        ck_assert_str_eq(cel_atlas_frame(atlas, 0)->image, files[i]);
    }
}

TEST(pages_that_link_to_each_other_are_read_once)
{
    test_write_file("0.json", "{\"frames\": {\"a\": {" JSON_ENTRY
                              "}}, \"meta\": {\"related_multi_packs\": [\"1.json\"]}}");
    assert_ok(load("0.json"));
    assert_contains(warning, "1.json is missing");
    test_write_file("1.json", "{\"frames\": {\"b\": {" JSON_ENTRY
                              "}}, \"meta\": {\"related_multi_packs\": [\"./0.json\"]}}");
    assert_ok(load("0.json"));
    ck_assert_uint_eq(cel_atlas_frame_count(atlas), 2);
    ck_assert_str_eq(cel_atlas_find(atlas, "b", NULL)->image, "1.png");
    ck_assert_str_eq(warning, "");
}

TEST(damaged_descriptions_give_whole_frames_or_a_message)
{
    static const char noise[] = "019-.e,:{}<>/\"\n a";

    for (size_t round = 0; round < 4000; round++) {
        char *text = strdup(descriptions[round % CEL_COUNT(descriptions)]);
        uint32_t size = (uint32_t)strlen(text);
        for (int edits = 0; edits < 2; edits++)
            text[test_random_below(size)] = noise[test_random_below(sizeof noise)];
        if (parse(text) != CEL_OK)
            assert_contains(test_error.message, "art/in");
        const cel_frame_t *frame = atlas ? cel_atlas_frame(atlas, 0) : NULL;
        ck_assert(!frame || (frame->left >= 0 && frame->left <= frame->width && frame->height > 0));
        free(text);
    }
}
