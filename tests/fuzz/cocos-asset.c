/* The input stands in for the clip, or the image's .meta file, that a prefab uses. */
#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = size > 0 && data[0] == '[' ? "assets/a.anim" : "assets/a.png.meta";
    cel_load_options_t options = cel_load_options_defaults();
    cel_scene_t *scene = NULL;

    options.context = fuzz_context();
    REQUIRE(rename(path, "original") == 0 && cel_file_write(path, data, size, NULL) == CEL_OK);
    if (cel_scene_load("assets/a.prefab", &options, &scene, NULL) == CEL_OK)
        fuzz_pose_and_save(scene);
    cel_scene_destroy(scene);
    REQUIRE(rename("original", path) == 0);
    return 0;
}
