#include "geom/box.h"
#include "golden/blame/blame.h"
#include "support/support.h"

#include <stdlib.h>

#define HEAD                                                                                       \
    "{\"celtree-manifest\": 1, \"scene\": \"a.json\", \"pixels\": \"0\", \"settings\": "           \
    "{\"scale\": 1}, \"libraries\": {\"cairo\": \"1.16\"}, "
#define WITH_NODES(nodes) HEAD "\"nodes\": [" nodes "]}"
#define ROOT "[0, \"group\", {}, null]"

static const char sample[] = HEAD
    "\"files\": {\"a.png\": \"1\"}, \"ignored\": {\"clock\": [[1, 2, 3, 4]]}, \"nodes\": [" ROOT ","
    "[1, \"sprite\", {\"name\": \"hero\", \"image\": \"a.png\", \"shadow\": {\"blur\": 2}}, [0, 0, "
    "4, 4], [\"a.png\"]],"
    "[2, \"rect\", {\"x\": 0.123456789}, [4, 4, 2, 2]], [2, \"mask ellipse\", {}, [0, 0, 90, 90]],"
    "[1, \"text\", {\"text\": \"héllo\"}, null], [1, \"text\", {}, null]]}";

static cel_status_t
parse(const char *text, cel_manifest_t *manifest)
{
    return cel_manifest_parse(text, strlen(text), "a.manifest", manifest, &test_error);
}

TEST(depths_rebuild_the_tree)
{
    cel_manifest_t manifest;

    assert_ok(parse(sample, &manifest));
    ck_assert_uint_eq(manifest.record_count, 6);
    ck_assert_ptr_eq(manifest.records[4].parent, &manifest.records[0]);
    ck_assert_ptr_eq(cel_node_mask(manifest.records[1].node), manifest.records[3].node);
    cel_rects_t regions = {0};
    ck_assert(cel_manifest_add_regions(&manifest, "nobody", &regions));
    ck_assert(cel_manifest_add_regions(&manifest, "clock", &regions));
    ck_assert_uint_eq(regions.count, 1);
    ck_assert_int_eq(regions.items[0].height, 4);
    ck_assert(cel_manifest_add_regions(&manifest, "hero", &regions));
    cel_rect_t around = {0};
    for (size_t i = 1; i < regions.count; i++)
        around = cel_rect_union(around, regions.items[i]);
    ck_assert_int_eq(around.width, 6);
    free(regions.items);
    cel_manifest_finish(&manifest);
}

TEST(a_damaged_manifest_is_refused_with_its_place)
{
    static const char *const cases[][2] = {
        {"[]", "celtree-manifest: is missing"},
        {"{\"celtree-manifest\": 3}", "version 3"},
        {WITH_NODES(""), "nodes: expected"},
        {WITH_NODES(ROOT "," ROOT), "nodes[1][0]"},
        {WITH_NODES(ROOT ", [2, \"rect\", {}, null]"), "nodes[1][0]"},
        {WITH_NODES("[0, \"blob\", {}, null]"), "nodes[0][1]"},
        {WITH_NODES("[0, \"mask rect\", {}, null]"), "one mask"},
        {WITH_NODES(ROOT ", [1, \"mask rect\", {}, null], [1, \"mask rect\", {}, null]"),
         "one mask"},
        {WITH_NODES("[0, \"rect\", {}, [0, 0, 1e30, 1]]"), "nodes[0][3][2]"},
    };
    cel_manifest_t manifest;

    for (size_t i = 0; i < CEL_COUNT(cases); i++)
        assert_fails(parse(cases[i][0], &manifest), CEL_ERROR_FORMAT, cases[i][1]);
}

static void
blame(cel_manifest_t *old, const cel_diff_t *diff)
{
    cel_manifest_t new;
    cel_blame_t found = {0};

    assert_ok(parse(sample, &new));
    assert_ok(cel_blame_find(&found, old, &new, diff, NULL, &test_error));
    ck_assert(found.count > 0 || found.remark);
    cel_blame_finish(&found);
    cel_manifest_finish(&new);
}

TEST(a_garbled_manifest_is_refused_or_can_be_blamed)
{
    static const char bytes[] = "0123456789-e\"{}[],: nx";
    cel_image_t *small, *large;
    cel_diff_t *diff;
    size_t accepted = 0;

    assert_ok(cel_image_create(NULL, 1, 1, NULL, &small, &test_error));
    assert_ok(cel_image_create(NULL, 8, 8, NULL, &large, &test_error));
    assert_ok(cel_diff_create(small, large, NULL, &diff, &test_error));
    for (int i = 0; i < 10000; i++) {
        char text[sizeof sample];
        cel_manifest_t old;
        memcpy(text, sample, sizeof sample);
        for (uint32_t edits = 1 + test_random_below(2); edits > 0; edits--) {
            uint32_t at = test_random_below(sizeof text - 1);
            text[at] = bytes[test_random_below(sizeof bytes - 1)];
        }
        if (parse(text, &old) != CEL_OK)
            continue;
        accepted++;
        blame(&old, diff);
        cel_manifest_finish(&old);
    }
    ck_assert_uint_gt(accepted, 200);
    cel_diff_destroy(diff);
    cel_image_destroy(small);
    cel_image_destroy(large);
}

/* Stored manifests depend on this value. It is CRC-64/XZ of the bytes 1, 2, 3, 4, 0, 0, 0, 0. */
TEST(the_hash_of_pixels_is_fixed_and_skips_hidden_colour)
{
    cel_image_t *image;

    assert_ok(cel_image_create(NULL, 2, 1, (const uint8_t[]){1, 2, 3, 4, 9, 9, 9, 0}, &image,
                               &test_error));
    cel_digest_t digest = cel_digest_pixels(image);
    ck_assert_str_eq(digest.text, "69eaf1321adf6bef");
    cel_image_destroy(image);
}
