/* What the targets share. Each runs in a copy of tests/support/assets, and reads nothing else. */
#ifndef CEL_TESTS_FUZZ_FUZZ_H
#define CEL_TESTS_FUZZ_FUZZ_H

#include <celtree/render.h>

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition);                        \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* Limits low enough for any input to be quick. */
const cel_context_t *fuzz_context(void);

/* The input up to its first NUL, for the caller to free. */
char *fuzz_text(const uint8_t *data, size_t size);

/* NULL if the input is refused, which it must be with a message. */
cel_scene_t *fuzz_scene(const uint8_t *data, size_t size, const char *path);

/* Poses every clip, and requires that what is saved loads, and saves as the same text. */
void fuzz_pose_and_save(cel_scene_t *scene);

/* Measures, picks and renders. */
void fuzz_draw(cel_scene_t *scene);

#endif
