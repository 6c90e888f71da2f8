#include "paint/assets/assets.h"

#include "base/file.h"
#include "base/filename.h"
#include "format/importer.h"
#include "image/image.h"
#include "paint/assets/bitmap.h"
#include "paint/tilemap-sources.h"

#include <stdlib.h>

void
cel_assets_init(cel_assets_t *assets)
{
    *assets = (cel_assets_t){.identity = cel_fresh_identity(assets)};
    cel_cache_init(&assets->files, (size_t)1 << 30);
    cel_cache_init(&assets->derived, (size_t)16 << 20);
}

static void
destroy_image(void *image)
{
    cel_image_destroy(image);
}

void
cel_assets_finish(cel_assets_t *assets)
{
    cel_cache_finish(&assets->derived);
    cel_cache_finish(&assets->files);
    cel_map_finish(&assets->named, destroy_image);
    cel_shared_release(assets->canvas_fonts);
}

cel_status_t
cel_assets_add_image(cel_assets_t *assets, const char *name, const cel_image_t *image,
                     cel_error_t *error)
{
    cel_image_t *old = cel_map_get(&assets->named, name, strlen(name)), *copy;

    CEL_TRY(cel_image_crop(image, (cel_rect_t){0, 0, image->width, image->height}, &copy, error));
    if (!cel_map_put(&assets->named, name, strlen(name), copy)) {
        cel_image_destroy(copy);
        return cel_out_of_memory(error);
    }
    cel_image_destroy(old);
    assets->identity++;
    return CEL_OK;
}

static cel_status_t
offer_bitmap(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const struct cel_bitmap *bitmap = data;

    (void)error;
    if (!bitmap)
        return CEL_ERROR_NOT_FOUND;
    cel_shared_retain(bitmap);
    *block = bitmap;
    *bytes = cel_bitmap_bytes(bitmap);
    return CEL_OK;
}

/* `offered` may be NULL. No other key starts as a bitmap's name does. */
static cel_status_t
find_bitmap(cel_assets_t *assets, const char *name, const struct cel_bitmap *offered,
            const struct cel_bitmap **found, cel_error_t *error)
{
    const cel_buffer_t key = {.data = (char *)name, .size = strlen(name)};
    const void *block = NULL;
    cel_status_t status =
        cel_cache_get(&assets->derived, &key, offer_bitmap, (void *)offered, &block, error);

    *found = block;
    return status;
}

cel_status_t
cel_assets_share_bitmap(cel_assets_t *assets, const struct cel_bitmap *bitmap,
                        const struct cel_bitmap **known, cel_error_t *error)
{
    return find_bitmap(assets, bitmap->name, bitmap, known, error);
}

const char *
cel_assets_bitmap_librsvg(cel_assets_t *assets, const char *name)
{
    const struct cel_bitmap *bitmap;

    if (strncmp(name, CEL_BITMAP_PREFIX, strlen(CEL_BITMAP_PREFIX)) != 0 ||
        find_bitmap(assets, name, NULL, &bitmap, NULL) != CEL_OK)
        return NULL;
    const char *version = bitmap->librsvg;
    cel_shared_release(bitmap);
    return version;
}

cel_status_t
cel_assets_check_memory(cel_assets_t *assets, const cel_scene_t *scene, double extra,
                        cel_error_t *error)
{
    double room = (double)scene->context.max_memory - extra;
    double bytes = (double)cel_cache_weigh(&assets->derived, room > 0 ? (uint64_t)room : 0);

    bytes += (double)cel_cache_weigh(&assets->files, room > bytes ? (uint64_t)(room - bytes) : 0);
    return cel_check_memory(&scene->context, bytes + extra, error);
}

void
cel_key_add_text(cel_buffer_t *key, const char *text)
{
    cel_buffer_add(key, text ? text : "", text ? strlen(text) + 1 : 1);
}

cel_buffer_t *
cel_lookup_key(cel_lookup_t *lookup, char kind)
{
    cel_buffer_truncate(&lookup->key, 0);
    cel_buffer_add(&lookup->key, &kind, 1);
    cel_key_add_text(&lookup->key, lookup->scene->context.root);
    if (lookup->scene->held.data)
        cel_buffer_add(&lookup->key, &lookup->scene->held_hash, sizeof lookup->scene->held_hash);
    return &lookup->key;
}

static cel_status_t
get_file(cel_lookup_t *lookup, char kind, const char *path, cel_maker_t make, const void **block,
         cel_error_t *error)
{
    const cel_scene_t *scene = lookup->scene;
    bool is_held = scene->held.data && strcmp(path, scene->file) == 0;
    cel_file_request_t request = {&scene->context, path, is_held ? &scene->held : NULL};
    char real[CEL_PATH_MAX];

    if (!is_held)
        CEL_TRY(cel_file_identify(request.context, path, real, error));
    cel_key_add_text(cel_lookup_key(lookup, kind), is_held ? path : real);
    return cel_cache_get(&lookup->assets->files, &lookup->key, make, &request, block, error);
}

cel_status_t
cel_file_request_read(const cel_file_request_t *request, cel_bytes_t *bytes, cel_error_t *error)
{
    cel_buffer_t copy = {0};

    if (!request->held)
        return cel_file_read(request->context, request->path, request->context->max_file_bytes,
                             bytes, error);
    cel_buffer_add(&copy, request->held->data, request->held->size);
    return cel_buffer_take(&copy, bytes, error);
}

cel_status_t
cel_lookup_file(cel_lookup_t *lookup, char kind, const char *name, cel_maker_t make,
                const void **block, cel_error_t *error)
{
    char *path = cel_filename_join(lookup->scene->folder, name);
    cel_status_t status =
        path ? get_file(lookup, kind, path, make, block, error) : cel_out_of_memory(error);

    free(path);
    return status;
}

static cel_status_t
make_image(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const cel_file_request_t *request = data;
    cel_image_t *image;

    CEL_TRY(cel_image_load(request->context, request->path, &image, error));
    *block = image;
    *bytes = cel_image_bytes(image);
    return CEL_OK;
}

cel_status_t
cel_lookup_image_file(cel_lookup_t *lookup, const char *path, const cel_image_t **image,
                      cel_error_t *error)
{
    const void *block = NULL;
    size_t bytes;
    /* A part of a file, such as a frame, has no real path to be kept under. */
    cel_status_t status =
        path[cel_picture_file_length(path)]
            ? make_image(&(cel_file_request_t){.context = &lookup->scene->context, .path = path},
                         &block, &bytes, error)
            : get_file(lookup, 'i', path, make_image, &block, error);

    *image = block;
    return status;
}

static cel_status_t
open_pictures(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const cel_file_request_t *request = data;
    const cel_importer_t *named = cel_importer_for_name(request->path), *importer;
    cel_input_t input;
    cel_bytes_t text;

    CEL_TRY(cel_file_request_read(request, &text, error));
    cel_status_t status =
        cel_input_open(&input, request->path, text.data, text.size, &importer, NULL);
    status = status == CEL_ERROR_MEMORY
                 ? cel_out_of_memory(error)
                 : named->open_pictures(request->context, &input, block, bytes, error);
    json_decref(input.json);
    free(text.data);
    return status;
}

/* `file` is cut off from its `part`. */
static cel_status_t
import_picture(cel_lookup_t *lookup, const char *file, const char *part, const void **block,
               cel_error_t *error)
{
    const cel_context_t *context = &lookup->scene->context;
    const cel_picture_data_t *picture = NULL;
    const void *pictures = NULL;
    cel_image_t *image = NULL;
    cel_status_t status = cel_lookup_file(lookup, 'p', file, open_pictures, &pictures, error);

    if (status == CEL_OK)
        status = cel_error_in(
            error, cel_importer_for_name(file)->picture(context, pictures, part, &picture, error),
            file);
    if (status == CEL_OK)
        status = cel_image_create(context, picture->width, picture->height, picture->rgba, &image,
                                  error);
    *block = image;
    cel_shared_release(picture);
    cel_shared_release(pictures);
    return status;
}

static cel_status_t
read_image(cel_lookup_t *lookup, const char *name, const void **block, cel_error_t *error)
{
    if (cel_is_map_image(name))
        return cel_lookup_map_image(lookup, name, block, error);
    size_t length = cel_picture_file_length(name);
    char *file = strndup(name, length);

    if (!file)
        return cel_out_of_memory(error);
    const cel_importer_t *importer = cel_importer_for_name(file);
    cel_status_t status =
        importer && importer->picture
            ? import_picture(lookup, file, name + length + (name[length] == '#'), block, error)
            : cel_lookup_file(lookup, 'i', name, make_image, block, error);
    free(file);
    return status;
}

cel_status_t
cel_lookup_image(cel_lookup_t *lookup, const char *name, const cel_image_t **image,
                 cel_error_t *error)
{
    const struct cel_bitmap *bitmap = cel_scene_bitmap(lookup->scene, name);

    if (bitmap)
        return cel_bitmap_image(bitmap, image, error);
    const void *block = cel_map_get(&lookup->assets->named, name, strlen(name));
    if (!block && strncmp(name, CEL_BITMAP_PREFIX, strlen(CEL_BITMAP_PREFIX)) == 0 &&
        find_bitmap(lookup->assets, name, NULL, &bitmap, NULL) == CEL_OK) {
        cel_status_t status = cel_bitmap_image(bitmap, image, error);
        cel_shared_release(bitmap);
        return status;
    }
    cel_shared_retain(block);
    cel_status_t status = block ? CEL_OK : read_image(lookup, name, &block, error);
    *image = block;
    return status;
}

static void
finish_atlas(void *block)
{
    cel_atlas_destroy(*(cel_atlas_t **)block);
}

static cel_status_t
make_atlas(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const cel_file_request_t *request = data;
    cel_atlas_t **atlas = cel_shared_create(sizeof(cel_atlas_t *), finish_atlas);
    cel_status_t status = atlas ? cel_atlas_load(request->context, request->path, atlas, error)
                                : cel_out_of_memory(error);

    if (status == CEL_OK)
        *block = atlas;
    else
        cel_shared_release(atlas);
    *bytes = 0;
    return status;
}

cel_status_t
cel_lookup_atlas(cel_lookup_t *lookup, const char *name, cel_atlas_t *const **atlas,
                 cel_error_t *error)
{
    const void *block = NULL;
    cel_status_t status = cel_lookup_file(lookup, 'a', name, make_atlas, &block, error);

    *atlas = block;
    return status;
}
