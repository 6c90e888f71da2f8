#ifndef CEL_TESTS_FUZZ_SHOT_H
#define CEL_TESTS_FUZZ_SHOT_H

#include "format/load-cache.h"
#include "fuzz/fuzz.h"
#include "golden/blame/manifest.h"

/* Loads an art file as a golden test does, with its facts: whole, as a frame and as a level. */
static inline void
fuzz_shot(const uint8_t *data, size_t size, const char *path)
{
    cel_load_options_t options = cel_load_options_defaults();

    options.context = fuzz_context();
    options.cache = cel_load_cache_create_for_shots();
    for (int i = 0; i < 3 && size > 0; i++) {
        const cel_shot_file_t file = {
            path, {.data = (char *)data, .size = size}, i == 1 ? "timeline" : NULL, 0.15};
        cel_scene_t *scene = NULL;
        options.level = i == 2 ? "B" : NULL;
        if (cel_scene_load_shot(&file, &options, &scene, NULL) == CEL_OK)
            REQUIRE(cel_scenes_have_same_facts(scene, scene));
        cel_scene_destroy(scene);
    }
    cel_load_cache_destroy(options.cache);
}

#endif
