#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cel_scene_t *scene = fuzz_scene(data, size, "assets/input.scene");

    if (scene)
        fuzz_pose_and_save(scene);
    cel_scene_destroy(scene);
    return 0;
}
