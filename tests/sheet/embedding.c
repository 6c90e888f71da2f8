/* What a tool tells a packer of each image, and reads back from a sheet. */
#include <celtree/render.h>

#include "base/glob.h"
#include "support/support.h"

static cel_status_t
add(cel_packer_t *packer, const char *name, const cel_sprite_options_t *options)
{
    cel_image_t *image;

    assert_ok(cel_image_create(NULL, 6, 4, NULL, &image, &test_error));
    memset(cel_image_edit(image), *name, 4);
    cel_status_t status = cel_packer_add_sprite(packer, name, image, options, &test_error);
    cel_image_destroy(image);
    return status;
}

static cel_atlas_t *
parse(const char *text)
{
    cel_atlas_t *atlas;

    assert_ok(cel_atlas_parse(NULL, text, strlen(text), "s.json", &atlas, &test_error));
    return atlas;
}

static void
assert_plays(const cel_atlas_t *atlas)
{
    const cel_animation_t *animation = cel_atlas_animation_at(atlas, 0);
    const cel_frame_t *frame = cel_atlas_find(atlas, "z_1", NULL);

    ck_assert_str_eq(cel_animation_name(animation), "go");
    ck_assert(!cel_animation_loops(animation) && !cel_atlas_animation_at(atlas, 1));
    for (size_t i = 0; i < 5; i++)
        ck_assert_int_eq(*cel_atlas_step(atlas, animation, i)->name, "zamaz"[i]);
    ck_assert_ptr_null(cel_atlas_step(atlas, animation, 5));
    ck_assert(frame->pivot.x == 0.5 && frame->pivot.y == 1 && frame->duration == 0.25);
    ck_assert(frame->slice.left == 1 && frame->slice.bottom == 2 && frame->region.width == 6);
    frame = cel_atlas_find(atlas, "a", NULL);
    ck_assert(frame->pivot.y == 0 && frame->duration == 0.5 && frame->region.width == 1);
}

TEST(each_image_has_its_own_pivot_borders_duration_and_animation)
{
    cel_sprite_options_t rule = cel_sprite_options_defaults(), plain = rule;
    cel_pack_options_t options = cel_pack_options_defaults();
    cel_packer_t *packer;
    cel_sheet_t *sheet;

    options.format = CEL_ATLAS_ASEPRITE;
    assert_ok(cel_packer_create(&options, &packer, &test_error));
    rule.has_pivot = true;
    rule.duration = 0.5;
    assert_ok(cel_packer_add_rule(packer, "*", &rule, &test_error));
    plain.animation = "go";
    cel_sprite_options_t first = plain;
    first.order = CEL_PLAY_PINGPONG;
    first.repeats = 2;
    first.has_pivot = first.has_borders = true;
    first.pivot = (cel_point_t){0.5, 1};
    first.borders = (cel_insets_t){1, 0, 6, 2};
    first.duration = 0.25;
    assert_fails(add(packer, "z_1", &first), CEL_ERROR_ARGUMENT, "do not fit in 6x4");
    first.borders.right = 3;
    assert_ok(add(packer, "z_1", &first));
    assert_ok(add(packer, "a", &plain));
    assert_ok(add(packer, "m", &plain));
    assert_ok(cel_packer_pack(packer, "s.png", &sheet, &test_error));
    cel_packer_destroy(packer);
    assert_plays(cel_sheet_atlas(sheet));
    cel_atlas_t *read = parse(cel_sheet_file(sheet, 1)->data);
    assert_plays(read);
    cel_atlas_destroy(read);
    cel_sheet_destroy(sheet);
}

TEST(an_animation_stays_on_one_page)
{
    cel_sprite_options_t sprite = cel_sprite_options_defaults();
    cel_pack_options_t options = cel_pack_options_defaults();
    cel_packer_t *packer;
    cel_sheet_t *sheet;

    options.trim = false;
    options.max_size = 10;
    assert_ok(cel_packer_create(&options, &packer, &test_error));
    for (int i = 0; i < 4; i++) {
        sprite.animation = i % 2 ? "odd" : "even";
        assert_ok(add(packer, (char[]){"abcd"[i], '\0'}, &sprite));
    }
    assert_ok(cel_packer_pack(packer, "s.png", &sheet, &test_error));
    const cel_atlas_t *atlas = cel_sheet_atlas(sheet);
    ck_assert_uint_eq(cel_atlas_find(atlas, "a", NULL)->page,
                      cel_atlas_find(atlas, "c", NULL)->page);
    ck_assert_ptr_null(cel_atlas_animation_at(atlas, 2));
    cel_sheet_destroy(sheet);
    cel_packer_destroy(packer);
}

TEST(slices_and_user_data_are_read_back)
{
    cel_atlas_t *atlas =
        parse("{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 9, \"h\": 9}},"
              " \"b\": {\"frame\": {\"x\": 9, \"y\": 0, \"w\": 9, \"h\": 9}}}, \"meta\": {"
              "\"frameTags\": [{\"name\": \"t\", \"from\": 0, \"to\": 1, \"data\": \"loud\"}],"
              "\"slices\": [{\"name\": \"hit\", \"color\": \"#ff0000ff\", \"data\": \"3\","
              " \"properties\": {\"n\": 2}, \"keys\": ["
              "{\"frame\": 1, \"bounds\": {\"x\": 1, \"y\": 2, \"w\": 3, \"h\": 4}}]}]}}");
    const cel_frame_slice_t *slice = cel_frame_slice(cel_atlas_frame(atlas, 1), 0);

    ck_assert_ptr_null(cel_frame_slice(cel_atlas_frame(atlas, 0), 0));
    ck_assert_str_eq(slice->name, "hit");
    ck_assert(slice->bounds.x == 1 && slice->bounds.height == 4 && !slice->has_pivot);
    ck_assert_str_eq(slice->user_data->text, "3");
    ck_assert_str_eq(slice->user_data->color, "#ff0000ff");
    ck_assert_str_eq(slice->user_data->properties, "{\"n\": 2}");
    ck_assert_str_eq(cel_animation_user_data(cel_atlas_animation_at(atlas, 0))->text, "loud");
    cel_atlas_destroy(atlas);
}

TEST(numbered_names_are_read_back_as_animations)
{
    static const cel_atlas_format_t formats[] = {CEL_ATLAS_PLIST, CEL_ATLAS_STARLING,
                                                 CEL_ATLAS_LIBGDX};
    static const char *const names[] = {"run_9", "run_10", "run_11", "still_1", "wall"};

    for (size_t i = 0; i < 2 * sizeof formats / sizeof *formats; i++) {
        cel_pack_options_t options = cel_pack_options_defaults();
        cel_packer_t *packer;
        cel_sheet_t *sheet;
        cel_atlas_t *atlas;

        options.format = formats[i / 2];
        options.name_template = i % 2 ? "{path}" : NULL;
        assert_ok(cel_packer_create(&options, &packer, &test_error));
        for (size_t j = sizeof names / sizeof *names; j-- > 0;)
            assert_ok(add(packer, names[j], NULL));
        assert_ok(cel_packer_pack(packer, "s.png", &sheet, &test_error));
        assert_ok(cel_atlas_parse(NULL, cel_sheet_file(sheet, 1)->data,
                                  cel_sheet_file(sheet, 1)->size, "s", &atlas, &test_error));
        const cel_animation_t *run = cel_atlas_animation_at(atlas, 0);
        ck_assert(run && cel_animation_loops(run) && !cel_atlas_animation_at(atlas, 1));
        ck_assert_str_eq(cel_animation_name(run), "run");
        for (size_t j = 0; j < 3; j++)
            ck_assert_str_eq(cel_atlas_step(atlas, run, j)->name, names[j]);
        ck_assert_ptr_null(cel_atlas_step(atlas, run, 3));
        cel_atlas_destroy(atlas);
        cel_sheet_destroy(sheet);
        cel_packer_destroy(packer);
    }
}

TEST(globs_select_as_in_gitignore)
{
    static const struct {
        const char *glob, *path;
        bool selects;
    } cases[] = {
        {"*.png", "a/b.png", true},
        {"a/*.png", "a/b/c.png", false},
        {"a/**/c.png", "a/c.png", true},
        {"a/**/c.png", "a/b/b/c.png", true},
        {"a/**/c.png", "a/bc.png", false},
        {"b", "a/b/c.png", true},
        {"b", "a/bb/c.png", false},
        {"./b", "a/b", false},
        {"?.png", "é.png", true},
        {"??.png", "é.png", false},
        {"[!a-c]", "b", false},
        {"*.{gif,p*}", "a.png", true},
        {"a[1].png", "a[1].png", true},
        {"*a*a*a*a*a*a*b", "aaaaaaaaaaaaaaaaaaaaaaaaaa", false},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_msg(cel_glob_selects(cases[i].glob, cases[i].path) == cases[i].selects,
                      "%s and %s", cases[i].glob, cases[i].path);
}
