#include "selftest/run.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* The hash is FNV-1a. */
#define EMPTY_HASH UINT64_C(0xcbf29ce484222325)

enum {
    NAME_SIZE = 96,
    HASH_DIGITS = 16
};

#include "render/selftest/files.bytes"

const cel_selftest_file_t *
cel_selftest_file(const char *name)
{
    const cel_selftest_file_t *file = cel_selftest_files;

    while (strcmp(file->name, name) != 0)
        file++;
    return file;
}

void
cel_selftest_add_bytes(cel_selftest_t *test, const void *data, size_t size)
{
    uint64_t hash = test->hash;

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
    test->hash = hash;
}

void
cel_selftest_add_image(cel_selftest_t *test, const cel_image_t *image)
{
    size_t width = (size_t)cel_image_width(image), height = (size_t)cel_image_height(image);

    test->hash ^= width;
    cel_selftest_add_bytes(test, cel_image_pixels(image), 4 * width * height);
}

cel_status_t
cel_selftest_add_render(cel_selftest_t *test, cel_scene_t *scene, double scale)
{
    cel_render_options_t options = cel_render_options_defaults();
    cel_image_t *image;

    options.scale = scale;
    CEL_TRY(cel_render(test->renderer, scene, &options, &image, &test->error));
    cel_selftest_add_image(test, image);
    cel_image_destroy(image);
    return CEL_OK;
}

cel_status_t
cel_selftest_add_nodes(cel_selftest_t *test, cel_buffer_t *children)
{
    cel_buffer_t json = {.failed = children->failed};
    cel_scene_t *scene = NULL;

    cel_buffer_printf(&json, "{'width': 120, 'height': 90, 'root': {'children': [%s]}}",
                      children->failed ? "" : children->data);
    cel_buffer_finish(children);
    for (size_t i = 0; i < json.size; i++)
        if (json.data[i] == '\'')
            json.data[i] = '"';
    cel_status_t status = json.failed ? cel_out_of_memory(&test->error)
                                      : cel_scene_parse(json.data, json.size, "scene.json", NULL,
                                                        &scene, &test->error);
    if (status == CEL_OK)
        status = cel_selftest_add_render(test, scene, 1);
    cel_scene_destroy(scene);
    cel_buffer_finish(&json);
    return status;
}

/* NULL if hashes.txt has the line "HASH NAME". */
static const char *
compare(const char *name, uint64_t hash)
{
    char line[HASH_DIGITS + NAME_SIZE + 2];
    const char *recorded = (const char *)cel_selftest_file("hashes.txt")->data;

    snprintf(line, sizeof line, "%016" PRIx64 " %s\n", hash, name);
    if (strstr(recorded, line))
        return NULL;
    return strstr(recorded, line + HASH_DIGITS) ? "differs" : "has no recorded hash";
}

void
cel_selftest_end(cel_selftest_t *test, cel_status_t status, const char *format, ...)
{
    char name[NAME_SIZE];
    cel_selftest_check_t check = {name, test->hash, .is_compared = !test->is_uncompared};
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    if (status != CEL_OK)
        check.failure = *test->error.message ? test->error.message : "could not be drawn";
    else if (check.is_compared)
        check.failure = compare(name, check.hash);
    test->failures += check.failure != NULL;
    if (test->listener)
        test->listener(test->data, &check);
    test->hash = EMPTY_HASH;
    test->is_uncompared = false;
    *test->error.message = '\0';
}

unsigned
cel_selftest_random(cel_selftest_t *test, unsigned below)
{
    test->random = test->random * 6364136223846793005 + 1442695040888963407;
    return (unsigned)(test->random >> 33) % below;
}

static cel_status_t
prepare_renderer(cel_selftest_t *test)
{
    const cel_selftest_file_t *file = cel_selftest_file("tile.png");
    cel_image_t *tile;

    test->renderer = cel_renderer_create();
    if (!test->renderer)
        return cel_out_of_memory(&test->error);
    CEL_TRY(cel_image_decode(NULL, file->data, file->size, &tile, &test->error));
    cel_status_t status = cel_renderer_add_image(test->renderer, file->name, tile, &test->error);
    cel_image_destroy(tile);
    return status;
}

size_t
cel_selftest(cel_selftest_listener_t listener, void *data)
{
    cel_selftest_t test = {listener, data, .hash = EMPTY_HASH};
    cel_status_t status = prepare_renderer(&test);

    if (status == CEL_OK) {
        cel_selftest_scenes(&test);
        cel_selftest_random_drawings(&test);
        cel_selftest_codecs(&test);
    } else {
        cel_selftest_end(&test, status, "start");
    }
    cel_renderer_destroy(test.renderer);
    return test.failures;
}
