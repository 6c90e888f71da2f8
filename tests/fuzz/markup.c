#include "fuzz/fuzz.h"

static const char SCENE[] = "{\"width\": 32, \"height\": 32, \"root\": {\"type\": \"text\", \"y\": "
                            "12, \"width\": 60, \"markup\": true, \"inlineImage\": \"tile.png\"}}";

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cel_scene_t *scene = fuzz_scene((const uint8_t *)SCENE, strlen(SCENE), "input.json");
    char *text = fuzz_text(data, size);

    if (cel_node_set(cel_scene_root(scene), "text", cel_text(text), NULL) == CEL_OK)
        fuzz_draw(scene);
    free(text);
    cel_scene_destroy(scene);
    return 0;
}
