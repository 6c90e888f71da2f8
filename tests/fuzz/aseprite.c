#include "fuzz/fuzz.h"
#include "fuzz/shot.h"

/* Cels are read from the file when they are drawn, so the input has to be one. */
int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = "input.ase";
    FILE *file = fopen(path, "wbe");
    cel_atlas_t *atlas = NULL;

    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    fuzz_shot(data, size, path);
    cel_scene_t *scene = fuzz_scene(data, size, path);
    if (scene) {
        fuzz_draw(scene);
        fuzz_pose_and_save(scene);
    }
    cel_scene_destroy(scene);
    cel_atlas_load(fuzz_context(), path, &atlas, NULL);
    cel_atlas_destroy(atlas);
    return 0;
}
