/* Saving and checking sheets from C. */
#include <celtree/render.h>

#include "base/file.h"
#include "base/mark.h"
#include "sheet/details.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

static char findings[512];

static void
note(void *data, const cel_sheet_finding_t *finding)
{
    size_t used = strlen(findings);

    *(cel_sheet_state_t *)data = finding->state;
    snprintf(findings + used, sizeof findings - used, "%s: %s;", finding->path, finding->text);
}

static cel_sheet_state_t
assert_differs(const cel_sheet_t *sheet, const char *expected)
{
    cel_sheet_state_t state = CEL_SHEET_IMPROVABLE;

    *findings = '\0';
    ck_assert_int_eq(cel_sheet_check(sheet, "out", note, &state, &test_error), CEL_ERROR_DIFFERENT);
    assert_contains(findings, expected);
    return state;
}

static cel_packer_t *
create_packer(void)
{
    cel_pack_options_t options = cel_pack_options_defaults();
    cel_packer_t *packer;

    options.max_size = 1;
    assert_ok(cel_packer_create(&options, &packer, &test_error));
    return packer;
}

static cel_sheet_t *
finish_sheet(cel_packer_t *packer)
{
    cel_sheet_t *sheet;

    assert_ok(cel_packer_pack(packer, "s.png", &sheet, &test_error));
    cel_packer_destroy(packer);
    return sheet;
}

/* A page for each letter. */
static cel_sheet_t *
make_sheet(const char *letters)
{
    cel_packer_t *packer = create_packer();
    cel_image_t *image;

    for (; *letters; letters++) {
        assert_ok(cel_image_create(NULL, 1, 1, (uint8_t[]){(uint8_t)*letters, 0, 0, 255}, &image,
                                   &test_error));
        assert_ok(cel_packer_add_image(packer, (char[]){*letters, '\0'}, image, &test_error));
        cel_image_destroy(image);
    }
    return finish_sheet(packer);
}

static cel_status_t
save(const cel_sheet_t *sheet)
{
    return cel_sheets_save(&sheet, 1, "out", &test_error);
}

static void
rewrite_page(const cel_sheet_t *sheet, const char *purpose)
{
    cel_bytes_t png;

    assert_ok(cel_image_encode(cel_sheet_page(sheet, 0)->image, NULL, &png, &test_error));
    if (purpose)
        assert_ok(cel_mark_add(&png, purpose, &test_error));
    assert_ok(cel_file_write("out/s.png", png.data, png.size, &test_error));
    free(png.data);
}

TEST(a_check_names_what_saving_then_mends)
{
    cel_sheet_t *longer = make_sheet("ab"), *shorter = make_sheet("c");

    ck_assert_int_eq(assert_differs(longer, "out/s.png: missing;"), CEL_SHEET_MISSING);
    assert_ok(save(longer));
    assert_ok(cel_sheet_check(longer, "out/", NULL, NULL, &test_error));
    ck_assert_int_eq(assert_differs(shorter, "out/s.png: stale;out/s.json: stale;out/s-1.png"),
                     CEL_SHEET_LEFT_OVER);
    assert_ok(save(shorter));
    assert_ok(cel_sheet_check(shorter, "out", NULL, NULL, &test_error));
    ck_assert(!cel_file_has_content("out/s-1.png") && !cel_file_has_content("out/s-1.json"));
    cel_sheet_destroy(longer);
    cel_sheet_destroy(shorter);
}

TEST(a_page_without_its_mark_is_known_by_its_description)
{
    cel_sheet_t *sheet = make_sheet("a");

    rewrite_page(sheet, NULL);
    assert_fails(save(sheet), CEL_ERROR_IO, "not part of an earlier one");
    ck_assert_int_eq(remove("out/s.png"), 0);
    assert_ok(save(sheet));
    rewrite_page(sheet, NULL);
    assert_ok(save(sheet));
    test_write_file("out/s.json", "[\"mine\"]");
    assert_fails(save(sheet), CEL_ERROR_IO, "out/s.json");
    cel_sheet_destroy(sheet);
}

TEST(a_sheet_keeps_the_page_that_its_scene_draws)
{
    static const char json[] = "{\"width\": 1, \"height\": 1, \"root\": {\"type\": \"sprite\", "
                               "\"image\": \"out/s.png\"}}";
    cel_sheet_t *first = make_sheet("a");
    cel_renderer_t *renderer = cel_renderer_create();
    cel_packer_t *packer = create_packer();
    cel_scene_t *scene;

    assert_ok(save(first));
    assert_ok(cel_scene_parse(json, strlen(json), "a.json", NULL, &scene, &test_error));
    assert_ok(cel_packer_add_scene(packer, "a", renderer, scene, NULL, NULL, &test_error));
    cel_scene_destroy(scene);
    cel_sheet_t *second = finish_sheet(packer);
    assert_fails(save(second), CEL_ERROR_IO, "this input");
    cel_sheet_destroy(first);
    cel_sheet_destroy(second);
    cel_renderer_destroy(renderer);
}

TEST(a_sheet_of_scenes_says_which_edition_drew_it)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_packer_t *packer = create_packer();
    cel_scene_t *scene;

    assert_ok(cel_scene_create(NULL, 1, 1, &scene, &test_error));
    assert_ok(cel_packer_add_scene(packer, "a", renderer, scene, NULL, NULL, &test_error));
    cel_sheet_t *sheet = finish_sheet(packer);
    assert_ok(save(sheet));
    rewrite_page(sheet, "sheet, page 0");
    assert_differs(sheet, "drawn in edition 1");
    rewrite_page(sheet, "sheet, page 0, edition 999");
    assert_fails(cel_sheet_check(sheet, "out", NULL, NULL, &test_error), CEL_ERROR_FORMAT, "999");
    rewrite_page(sheet, "sheet, page 0, edition 2");
    ck_assert_int_eq(assert_differs(sheet, "drawn in edition 2"), CEL_SHEET_OLDER_EDITION);
    assert_ok(save(sheet));
    assert_ok(cel_sheet_check(sheet, "out", NULL, NULL, &test_error));
    cel_sheet_destroy(sheet);
    cel_scene_destroy(scene);
    cel_renderer_destroy(renderer);
}
