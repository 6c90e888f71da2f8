/* The name and size of the image of a tileset, a tile or a layer. */
#include "format/tiled/tiled.h"

#include "base/base64.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"
#include "format/scene-files.h"
#include "geom/color.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    HEADER_SIZE = 27, /* enough for a size, in whole groups of Base64 */
    DEEPEST_MAP = 16
};

/* It is kept in the element, since many objects may show one image. NULL when out of memory. */
static const char *
digest_of(json_t *embedded)
{
    uint64_t hash = 0;
    char digest[17];

    if (!*cel_editor_string(embedded, "#digest")) {
        for (const char *at = cel_editor_string(embedded, "data"); *at; at++)
            hash = cel_is_space(*at) ? hash : map_mix(hash, (unsigned char)*at);
        snprintf(digest, sizeof digest, "%016" PRIx64, hash);
        json_object_set_new(embedded, "#digest", json_string(digest));
    }
    return json_string_value(json_object_get(embedded, "#digest"));
}

static bool
list_embedded(json_t *json, json_t *images)
{
    json_t *embedded = json_object_get(json, "embedded"), *member;
    const char *key;
    size_t index;

    if (json_object_get(embedded, "data") &&
        json_object_set(images, digest_of(embedded), json_object_get(embedded, "data")) != 0)
        return false;
    json_object_foreach (json, key, member)
        if (!list_embedded(member, images))
            return false;
    json_array_foreach (json, index, member)
        if (!list_embedded(member, images))
            return false;
    return true;
}

cel_status_t
cel_tiled_list_embedded(const cel_context_t *context, const cel_input_t *input, json_t **images,
                        cel_error_t *error)
{
    json_t *json;

    CEL_TRY(
        cel_tiled_parse_xml(context, input->data, input->size, input->path, false, &json, error));
    *images = json_object();
    bool listed = *images && list_embedded(json, *images);
    json_decref(json);
    return listed ? CEL_OK : cel_out_of_memory(error);
}

/* NULL unless the image is embedded. */
static json_t *
embedded_in(const map_value_t *holder)
{
    json_t *embedded = json_object_get(holder->json, "embedded");

    return json_is_object(embedded) && !*cel_editor_string(holder->json, "image") ? embedded : NULL;
}

bool
cel_tiled_has_image(tiled_t *tiled, const map_value_t *holder)
{
    return *cel_editor_text(&tiled->reader, holder, "image") || embedded_in(holder);
}

static cel_point_t
load_for_size(tiled_t *tiled, const map_value_t *holder, const char *path)
{
    map_reader_t *reader = &tiled->reader;
    const cel_context_t quiet = cel_context_diverted(reader->scene->context, NULL, NULL);
    cel_scene_t *scene = NULL;
    cel_point_t size = {0, 0};
    int depth = 0;

    for (const tiled_t *outer = tiled; outer; outer = outer->outer, depth++)
        if (cel_file_is_same(outer->map.path, path))
            cel_editor_fail(reader, holder, "image", "%s is an image in itself", path);
    if (depth >= DEEPEST_MAP)
        cel_editor_fail(reader, holder, "image", "maps are images in each other more than %d deep",
                        DEEPEST_MAP);
    if (map_ok(reader) &&
        cel_editor_check(reader, cel_scene_create(&quiet, 1, 1, &scene, reader->error), NULL,
                         NULL) &&
        cel_editor_check(reader, cel_tiled_load_inner(tiled, path, scene),
                         depth > 1 ? NULL : holder, "image") &&
        cel_editor_check(reader, cel_scene_guard_files(scene, reader->error), NULL, NULL))
        size = (cel_point_t){scene->width, scene->height};
    cel_scene_destroy(scene);
    return size;
}

/* Reading the map now, once however often it is named, finds a cycle before anything is drawn. */
static cel_point_t
size_of_map(tiled_t *tiled, const map_value_t *holder, const char *path)
{
    map_reader_t *reader = &tiled->reader;
    tiled_t *top = tiled;
    char real[CEL_PATH_MAX];

    while (top->outer)
        top = top->outer;
    if (!cel_editor_check(reader,
                          cel_file_identify(&reader->scene->context, path, real, reader->error),
                          holder, "image"))
        return (cel_point_t){0, 0};
    cel_point_t *known = cel_map_get(&top->map_sizes, real, strlen(real));
    if (known)
        return *known;
    cel_point_t size = load_for_size(tiled, holder, path);
    known = malloc(sizeof *known);
    if (known && cel_map_put(&top->map_sizes, real, strlen(real), known))
        return *known = size;
    free(known);
    cel_editor_allocated(reader, false);
    return size;
}

char *
cel_tiled_image_name(tiled_t *tiled, const tiled_file_t *file, const map_value_t *holder)
{
    map_reader_t *reader = &tiled->reader;
    json_t *embedded = embedded_in(holder);
    const char *digest = embedded ? digest_of(embedded) : "";
    cel_buffer_t own = {.failed = !digest};

    if (embedded && digest)
        cel_buffer_printf(&own, "%s%s" CEL_TILED_EMBEDDED "%s", file->folder,
                          cel_filename_base(file->path), digest);
    char *name = embedded
                     ? cel_buffer_take_text(&own)
                     : cel_filename_join(file->folder, cel_editor_text(reader, holder, "image"));
    tiled->draws_itself |= embedded && file == &tiled->map;
    if (cel_editor_allocated(reader, name) && cel_tiled_is_map(name))
        cel_tiled_image_size(tiled, holder, name);
    if (map_ok(reader))
        return name;
    free(name);
    return NULL;
}

static double
number_at(const uint8_t *bytes, bool is_big_endian)
{
    uint32_t number = 0;

    for (int i = 0; i < 4; i++)
        number = number << 8 | bytes[is_big_endian ? i : 3 - i];
    return fabs((double)(int32_t)number);
}

/* Zeros unless it is the header of a PNG or of a usual BMP. */
static cel_point_t
size_in(const uint8_t header[HEADER_SIZE])
{
    if (memcmp(header + 12, "IHDR", 4) == 0)
        return (cel_point_t){number_at(header + 16, true), number_at(header + 20, true)};
    if (memcmp(header, "BM", 2) == 0 && number_at(header + 14, false) >= 40)
        return (cel_point_t){number_at(header + 18, false), number_at(header + 22, false)};
    return (cel_point_t){0, 0};
}

static cel_point_t
size_of_embedded(map_reader_t *reader, const json_t *embedded)
{
    char digits[HEADER_SIZE / 3 * 4 + 1] = "";
    cel_buffer_t header = {0};
    size_t count = 0;

    for (const char *at = cel_editor_string(embedded, "data"); *at && count + 1 < sizeof digits;
         at++)
        if (!cel_is_space(*at))
            digits[count++] = *at;
    bool is_read = cel_base64_decode(&header, digits) && header.size == HEADER_SIZE;
    cel_point_t size = is_read ? size_in((const uint8_t *)header.data) : (cel_point_t){0, 0};
    cel_editor_allocated(reader, !header.failed);
    cel_buffer_finish(&header);
    return size;
}

static cel_point_t
size_of_file(tiled_t *tiled, const map_value_t *holder, const char *path)
{
    map_reader_t *reader = &tiled->reader;
    const cel_context_t *context = &reader->scene->context;
    uint8_t header[HEADER_SIZE] = {0};

    if (cel_tiled_is_map(path))
        return size_of_map(tiled, holder, path);
    bool is_needed = !cel_editor_member(holder, "imagewidth").json;
    cel_status_t status = cel_file_check(context, path, is_needed ? reader->error : NULL);
    if (status == CEL_OK)
        cel_file_peek(path, header, sizeof header);
    else if (is_needed)
        cel_editor_check(reader, status, holder, "image");
    cel_editor_allocated(reader, status != CEL_ERROR_MEMORY);
    return size_in(header);
}

/* Tiled goes by the image, which may have changed since the size was saved. */
cel_point_t
cel_tiled_image_size(tiled_t *tiled, const map_value_t *holder, const char *name)
{
    map_reader_t *reader = &tiled->reader;
    char *path = cel_filename_join(reader->scene->folder, name);
    cel_point_t size = {0, 0};

    if (cel_editor_allocated(reader, path))
        size = embedded_in(holder) ? size_of_embedded(reader, embedded_in(holder))
                                   : size_of_file(tiled, holder, path);
    free(path);
    if (cel_min(size.x, size.y) >= 1 && cel_max(size.x, size.y) <= MAP_LONGEST_TILE)
        return size;
    return (cel_point_t){cel_editor_whole(reader, holder, "imagewidth", 0, 1, MAP_LONGEST_TILE),
                         cel_editor_whole(reader, holder, "imageheight", 0, 1, MAP_LONGEST_TILE)};
}

json_t *
cel_tiled_describe_image(tiled_t *tiled, const map_value_t *at, const char *name,
                         cel_point_t tile_size)
{
    cel_color_t key = cel_editor_color(&tiled->reader, at, "transparentcolor", (cel_color_t){0});
    json_t *set =
        json_pack("{sssfsf}", "image", name, "tileWidth", tile_size.x, "tileHeight", tile_size.y);
    char hex[CEL_COLOR_TEXT_SIZE];

    cel_color_format(key, hex);
    if (cel_editor_allocated(&tiled->reader, set) && key.a > 0)
        cel_editor_put(&tiled->reader, set, "colorKey", json_string(hex));
    return set;
}
