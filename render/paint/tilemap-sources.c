#include "paint/tilemap-sources.h"

#include <celtree/renderer.h>

#include "base/base64.h"
#include "base/file.h"
#include "base/filename.h"
#include "format/tiled/image-names.h"
#include "image/image.h"

#include <stdlib.h>

typedef struct request {
    cel_lookup_t lookup; /* with a key of its own, since the caller's is in use */
    const char *base;    /* the name before its last mark */
    const char *value;   /* after that mark */
} request_t;

/* The last mark in `name`, or NULL. */
static const char *
mark_in(const char *name)
{
    const char *mark = strrchr(name, '#');

    return mark && cel_tiled_starts_with_mark(mark) ? mark : NULL;
}

bool
cel_is_map_image(const char *name)
{
    return mark_in(name) || cel_tiled_is_map(name);
}

/*
 * The map is drawn by the same renderer, whose first member the assets are. It is read as nothing
 * but a map, since only maps are searched for cycles.
 */
static cel_status_t
draw_map(request_t *request, cel_image_t **image, cel_error_t *error)
{
    const cel_scene_t *user = request->lookup.scene;
    cel_render_options_t render = cel_render_options_defaults();
    cel_scene_t *scene;

    CEL_TRY(cel_scene_create(&user->context, 1, 1, &scene, error));
    char *path = cel_filename_join(user->folder, request->base);
    cel_status_t status = path ? cel_tiled_load_file(scene, path, error) : cel_out_of_memory(error);
    render.jobs = 1;
    if (status == CEL_OK)
        status = cel_render((cel_renderer_t *)request->lookup.assets, scene, &render, image, error);
    cel_scene_destroy(scene);
    free(path);
    return status;
}

static void
finish_list(void *block)
{
    json_decref(*(json_t **)block);
}

static cel_status_t
make_list(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const cel_file_request_t *request = data;
    cel_bytes_t text;

    CEL_TRY(cel_file_request_read(request, &text, error));
    const cel_input_t input = {.path = request->path, .data = text.data, .size = text.size};
    json_t **images = cel_shared_create(sizeof(json_t *), finish_list);
    cel_status_t status = images ? cel_tiled_list_embedded(request->context, &input, images, error)
                                 : cel_out_of_memory(error);
    if (status == CEL_OK)
        *block = images;
    else
        cel_shared_release(images);
    *bytes = text.size;
    free(text.data);
    return status;
}

static cel_status_t
decode_embedded(request_t *request, cel_image_t **image, cel_error_t *error)
{
    const void *list = NULL;
    cel_buffer_t file = {0};
    cel_status_t status;

    CEL_TRY(cel_lookup_file(&request->lookup, 'E', request->base, make_list, &list, error));
    const char *text = json_string_value(json_object_get(*(json_t *const *)list, request->value));
    bool is_decoded = text && cel_base64_decode(&file, text);
    if (file.failed)
        status = cel_out_of_memory(error);
    else if (!is_decoded)
        status = CEL_FAIL(error, CEL_ERROR_FORMAT, "%s",
                          text ? "expected Base64" : "it is no longer in the file");
    else
        status = cel_image_decode(&request->lookup.scene->context, file.data ? file.data : "",
                                  file.size, image, error);
    if (status != CEL_OK)
        cel_error_prefix(error, "%s: embedded image", request->base);
    cel_buffer_finish(&file);
    cel_shared_release(list);
    return status;
}

static cel_status_t
remove_color(request_t *request, cel_image_t **image, cel_error_t *error)
{
    const cel_image_t *whole;

    if (strspn(request->value, "0123456789abcdefABCDEF") != 6 || request->value[6])
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: expected " CEL_TILED_TRANSPARENT "RRGGBB",
                        request->base);
    if (strstr(request->base, CEL_TILED_TRANSPARENT))
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "expected one transparent colour for an image");
    unsigned long rgb = strtoul(request->value, NULL, 16);
    const uint8_t key[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    CEL_TRY(cel_lookup_image(&request->lookup, request->base, &whole, error));
    cel_status_t status = cel_image_create(&request->lookup.scene->context, whole->width,
                                           whole->height, whole->pixels, image, error);
    for (size_t i = 0; status == CEL_OK && i < cel_image_bytes(whole); i += 4)
        if (memcmp(whole->pixels + i, key, sizeof key) == 0)
            memset((*image)->pixels + i, 0, sizeof key);
    if (status == CEL_OK)
        cel_image_set_profile(*image, whole->profile);
    cel_shared_release(whole);
    return status;
}

typedef struct job {
    const cel_lookup_t *lookup;
    const char *name;
} job_t;

static cel_status_t
make_image(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const job_t *job = data;
    const char *mark = mark_in(job->name);
    char *base = strndup(job->name, mark ? (size_t)(mark - job->name) : strlen(job->name));
    request_t request = {*job->lookup, base, mark ? strchr(mark, '=') + 1 : NULL};
    cel_image_t *image = NULL;

    if (!base)
        return cel_out_of_memory(error);
    request.lookup.key = (cel_buffer_t){0};
    cel_status_t status = !mark ? draw_map(&request, &image, error)
                          : strstr(mark, CEL_TILED_EMBEDDED)
                              ? decode_embedded(&request, &image, error)
                              : remove_color(&request, &image, error);
    *block = image;
    *bytes = image ? cel_image_bytes(image) : 0;
    cel_buffer_finish(&request.lookup.key);
    free(base);
    return status;
}

cel_status_t
cel_lookup_map_image(cel_lookup_t *lookup, const char *name, const void **image, cel_error_t *error)
{
    size_t length = cel_picture_file_length(name);
    char *path = cel_filename_join(lookup->scene->folder, name), real[CEL_PATH_MAX];

    if (!path)
        return cel_out_of_memory(error);
    path[strlen(path) - strlen(name + length)] = '\0';
    bool is_held = lookup->scene->held.data && strcmp(path, lookup->scene->file) == 0;
    cel_status_t status =
        is_held ? CEL_OK : cel_file_identify(&lookup->scene->context, path, real, error);
    if (status == CEL_OK) {
        cel_key_add_text(cel_lookup_key(lookup, 'm'), is_held ? path : real);
        cel_key_add_text(&lookup->key, name + length);
        status = cel_cache_get(&lookup->assets->files, &lookup->key, make_image,
                               &(job_t){lookup, name}, image, error);
    }
    free(path);
    return status;
}
