/* The input is a list of two manifests, so that the second can be blamed for a difference. */
#include "fuzz/fuzz.h"
#include "golden/blame/blame.h"

static bool
parse(const json_t *json, cel_manifest_t *manifest)
{
    char *text = json_dumps(json, JSON_COMPACT);
    bool parsed = text && cel_manifest_parse(text, strlen(text), "input", manifest, NULL) == CEL_OK;

    free(text);
    return parsed;
}

static const cel_diff_t *
some_difference(void)
{
    static cel_diff_t *diff;
    cel_image_t *small, *large;

    if (diff)
        return diff;
    REQUIRE(cel_image_create(NULL, 1, 1, NULL, &small, NULL) == CEL_OK);
    REQUIRE(cel_image_create(NULL, 30, 30, NULL, &large, NULL) == CEL_OK);
    REQUIRE(cel_diff_create(small, large, NULL, &diff, NULL) == CEL_OK);
    cel_image_destroy(small);
    cel_image_destroy(large);
    return diff;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *pair = json_loadb((const char *)data, size, 0, NULL);
    cel_manifest_t old = {0}, new = {0};
    cel_blame_t blame = {0};

    if (parse(json_array_get(pair, 0), &old) && parse(json_array_get(pair, 1), &new)) {
        cel_rects_t regions = {0};
        cel_manifest_add_regions(&old, "hero/[0]", &regions);
        free(regions.items);
        REQUIRE(cel_manifest_same_scene(&old, &new) == cel_manifest_same_scene(&new, &old));
        REQUIRE(cel_blame_find(&blame, &old, &new, some_difference(), NULL, NULL) == CEL_OK);
    }
    cel_blame_finish(&blame);
    cel_manifest_finish(&old);
    cel_manifest_finish(&new);
    json_decref(pair);
    return 0;
}
