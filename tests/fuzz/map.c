/* Tiled and LDtk files, which are told apart by their content. The two targets differ in seeds. */
#include "fuzz/fuzz.h"
#include "fuzz/shot.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cel_scene_t *scene = fuzz_scene(data, size, "input.tmx");

    fuzz_shot(data, size, "input.tmx");
    if (scene && cel_scene_set_size(scene, 32, 24, NULL) == CEL_OK) {
        fuzz_pose_and_save(scene);
        fuzz_draw(scene);
    }
    cel_scene_destroy(scene);
    return 0;
}
