/* What the parts of the self-test share. */
#ifndef CEL_SELFTEST_RUN_H
#define CEL_SELFTEST_RUN_H

#include <celtree/renderer.h>
#include <celtree/selftest.h>

#include "base/buffer.h"
#include "base/memory.h"

typedef struct cel_selftest_file {
    const char *name;
    const uint8_t *data; /* a NUL follows it */
    size_t size;
} cel_selftest_file_t;

/* The files in files/. A NULL name follows the last. */
extern const cel_selftest_file_t cel_selftest_files[];
const cel_selftest_file_t *cel_selftest_file(const char *name);

typedef struct cel_selftest {
    cel_selftest_listener_t listener;
    void *data;
    cel_renderer_t *renderer; /* it knows the image "tile.png" */
    uint64_t random;
    size_t failures;

    /* Of the check in progress. */
    uint64_t hash;
    cel_error_t error;
    bool is_uncompared;
} cel_selftest_t;

/* These add to the hash of the check in progress. */
void cel_selftest_add_bytes(cel_selftest_t *test, const void *data, size_t size);
void cel_selftest_add_image(cel_selftest_t *test, const cel_image_t *image);
cel_status_t cel_selftest_add_render(cel_selftest_t *test, cel_scene_t *scene, double scale);

/* Draws a small scene of the nodes in `children`, JSON with ' for ", and empties that buffer. */
cel_status_t cel_selftest_add_nodes(cel_selftest_t *test, cel_buffer_t *children);

/* Ends the check in progress, which fails unless `status` is CEL_OK. The format gives its name. */
void cel_selftest_end(cel_selftest_t *test, cel_status_t status, const char *format, ...)
    CEL_PRINTF(3, 4);

/* The next number of the sequence that `random` is the state of. */
unsigned cel_selftest_random(cel_selftest_t *test, unsigned below);

void cel_selftest_scenes(cel_selftest_t *test);
void cel_selftest_random_drawings(cel_selftest_t *test);
void cel_selftest_codecs(cel_selftest_t *test);

#endif
