#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cel_scene_t *scene = fuzz_scene(data, size, "input.json");
    cel_clip_t *clip = scene ? cel_scene_clip(scene, 0) : NULL;

    if (clip)
        cel_scene_pose(scene, clip, cel_clip_duration(clip) * 0.4, NULL);
    if (scene && cel_scene_set_size(scene, 32, 24, NULL) == CEL_OK)
        fuzz_draw(scene);
    cel_scene_destroy(scene);
    return 0;
}
