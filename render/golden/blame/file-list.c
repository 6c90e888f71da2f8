#include "golden/blame/file-list.h"

#include <celtree/celtree.h>

#include "base/file.h"
#include "base/filename.h"
#include "format/importer.h"
#include "format/json-write.h"
#include "format/tiled/image-names.h"
#include "kind/tilemap.h"
#include "paint/svg-file.h"
#include "paint/text/bitmap-text.h"
#include "paint/text/fonts.h"
#include "scene/node.h"
#include "scene/property.h"
#include "tree/renderer.h"

#include <stdlib.h>

static cel_status_t
put(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new_nocheck(object, key, value) == 0 ? CEL_OK : CEL_ERROR_MEMORY;
}

static cel_status_t
note_file(cel_file_list_t *list, const char *name)
{
    const cel_manifest_input_t *input = list->input;
    const cel_digest_t *digest = NULL;

    if (json_object_get(list->files, name))
        return CEL_OK;
    char *path = cel_filename_join(input->scene->folder, name);
    cel_status_t status =
        path ? cel_digest_cache_file(input->digest_cache, &input->scene->context, path, &digest)
             : CEL_ERROR_MEMORY;
    if (path && input->golden_file && cel_file_is_same(path, input->golden_file))
        list->draws_golden = true;
    free(path);
    CEL_TRY(status);
    return put(list->files, name, digest ? json_string(digest->text) : json_null());
}

cel_status_t
cel_file_list_init(cel_file_list_t *list, const cel_manifest_input_t *input)
{
    *list = (cel_file_list_t){.input = input,
                              .lookup = {.assets = &input->renderer->assets, .scene = input->scene},
                              .files = json_object(),
                              .parts = json_object()};
    if (!list->files || !list->parts)
        return CEL_ERROR_MEMORY;
    for (size_t i = 0; i < input->scene->fonts.count; i++) {
        const char *entry = input->scene->fonts.items[i];
        char *file = strndup(entry, cel_font_entry_file_length(entry));
        cel_status_t status = file ? note_file(list, file) : CEL_ERROR_MEMORY;
        free(file);
        CEL_TRY(status);
    }
    return CEL_OK;
}

/* `frame` is the part, or else NULL and the part is all of the image called `name`. */
static cel_status_t
note_part(cel_file_list_t *list, const char *file, const char *part, const char *name,
          const cel_frame_t *frame)
{
    const cel_image_t *image = NULL;

    if (json_object_get(json_object_get(list->parts, file), part))
        return CEL_OK;
    cel_status_t status = frame ? cel_lookup_image_file(&list->lookup, frame->image, &image, NULL)
                                : cel_lookup_image(&list->lookup, name, &image, NULL);
    if (status != CEL_OK)
        return status == CEL_ERROR_MEMORY ? status : CEL_OK;
    cel_digest_t digest = frame ? cel_digest_frame(frame, image) : cel_digest_pixels(image);
    cel_shared_release(image);
    if (!json_object_get(list->parts, file))
        CEL_TRY(put(list->parts, file, json_object()));
    return put(json_object_get(list->parts, file), part, json_string(digest.text));
}

/* A map that is an image goes by its picture, which other files have a part in. */
static cel_status_t
note_map(cel_file_list_t *list, const char *name)
{
    const cel_image_t *image;

    if (json_object_get(list->files, name))
        return CEL_OK;
    cel_status_t status = cel_lookup_image(&list->lookup, name, &image, NULL);
    if (status != CEL_OK)
        return status == CEL_ERROR_MEMORY ? status : CEL_OK;
    cel_digest_t digest = cel_digest_pixels(image);
    cel_shared_release(image);
    return put(list->files, name, json_string(digest.text));
}

static void
add_name(cel_buffer_t *line, size_t *count, const char *name)
{
    cel_buffer_text(line, (*count)++ ? ", " : ", [");
    cel_json_add_string(line, name);
}

/* An SVG's pixels also come of librsvg, and of the images that it links to. */
static cel_status_t
add_svg_links(cel_file_list_t *list, const char *name, cel_buffer_t *line, size_t *count)
{
    cel_svg_file_t *file;
    cel_rect_t size;
    cel_status_t status = cel_lookup_svg_file(&list->lookup, name, &file, &size, NULL);

    if (status != CEL_OK)
        return status == CEL_ERROR_MEMORY ? status : CEL_OK;
    const cel_svg_t *svg = cel_svg_file_facts(file);
    char *folder = cel_filename_folder(name);
    list->librsvg = svg->rsvg->version;
    for (size_t i = 0; i < svg->links.count && status == CEL_OK; i++) {
        char *link = folder ? cel_filename_join(folder, svg->links.items[i]) : NULL;
        status = link ? note_file(list, link) : CEL_ERROR_MEMORY;
        if (link)
            add_name(line, count, link);
        free(link);
    }
    free(folder);
    cel_shared_release(file);
    return status;
}

static cel_status_t
add_file(cel_file_list_t *list, const char *name, cel_buffer_t *line, size_t *count)
{
    size_t length = cel_picture_file_length(name);
    char *file = strndup(name, length);

    if (!file)
        return CEL_ERROR_MEMORY;
    add_name(line, count, file);
    bool is_map = cel_tiled_is_map(name) && list->lookup.node->kind != CEL_KIND_SCENE;
    cel_status_t status = (is_map ? note_map : note_file)(list, file);
    if (status == CEL_OK && name[length])
        status = note_part(list, file, name + length + 1, name, NULL);
    if (status == CEL_OK && cel_svg_is_named(file))
        status = add_svg_links(list, file, line, count);
    if (!list->librsvg)
        list->librsvg = cel_assets_bitmap_librsvg(list->lookup.assets, file);
    free(file);
    return status;
}

static const char *
file_in(cel_value_t value)
{
    if (value.kind == CEL_VALUE_PAINT)
        return value.as.paint->kind == CEL_PAINT_PATTERN ? value.as.paint->image : NULL;
    return value.kind == CEL_VALUE_TEXT ? value.as.text : NULL;
}

/* The image that holds a sprite's atlas frame is named as the scene would name it. */
static cel_status_t
add_frame(cel_file_list_t *list, const cel_node_t *node, cel_buffer_t *line, size_t *count)
{
    const char *folder = list->input->scene->folder, *file = file_in(cel_node_get(node, "atlas")),
               *name = file_in(cel_node_get(node, "frame"));
    cel_atlas_t *const *atlas = NULL;
    cel_status_t status =
        file && name ? cel_lookup_atlas(&list->lookup, file, &atlas, NULL) : CEL_ERROR_NOT_FOUND;

    if (status != CEL_OK)
        return status == CEL_ERROR_MEMORY ? status : CEL_OK;
    const cel_frame_t *frame = cel_atlas_find(*atlas, name, NULL);
    char *page = frame ? cel_name_from(folder, frame->image) : NULL;
    if (frame)
        status = page ? add_file(list, page, line, count) : CEL_ERROR_MEMORY;
    if (frame && status == CEL_OK)
        status = note_part(list, file, name, NULL, frame);
    free(page);
    cel_shared_release(atlas);
    return status;
}

static cel_status_t
add_font_pages(cel_file_list_t *list, const cel_node_t *node, cel_buffer_t *line, size_t *count)
{
    const char *file = file_in(cel_node_get(node, "bitmapFont"));
    const cel_bmfont_t *font = NULL;
    cel_status_t status =
        file ? cel_lookup_bitmap_font(&list->lookup, file, &font, NULL) : CEL_ERROR_NOT_FOUND;

    if (status != CEL_OK)
        return status == CEL_ERROR_MEMORY ? status : CEL_OK;
    for (size_t i = 0; i < font->pages.count && status == CEL_OK; i++) {
        if (!font->pages.items[i])
            continue;
        char *page = cel_bmfont_page_file(font, file, i);
        status = page ? add_file(list, page, line, count) : CEL_ERROR_MEMORY;
        free(page);
    }
    cel_shared_release(font);
    return status;
}

cel_status_t
cel_file_list_add_node(cel_file_list_t *list, const cel_node_t *node, cel_buffer_t *line)
{
    size_t count = 0;

    list->lookup.node = node;
    CEL_FOR_EACH_PROPERTY (property, cel_node_kind(node)) {
        bool names_file = property->type == CEL_TYPE_FILE || property->type == CEL_TYPE_PAINT;
        const char *name = names_file ? file_in(cel_property_get(node, property)) : NULL;
        if (name)
            CEL_TRY(add_file(list, name, line, &count));
    }
    const cel_tilesets_t *tilesets = cel_node_kind(node) == CEL_KIND_TILEMAP
                                         ? cel_tilemap_of(cel_node_content(node))->tilesets
                                         : NULL;
    for (size_t i = 0; tilesets && i < tilesets->sets.count; i++)
        CEL_TRY(add_file(list, tilesets->sets.items[i].image, line, &count));
    CEL_TRY(add_frame(list, node, line, &count));
    CEL_TRY(add_font_pages(list, node, line, &count));
    cel_buffer_text(line, count ? "]" : "");
    return CEL_OK;
}

/* In order of key, a line for each. An object with nothing to say is left out. */
static void
add_object(cel_buffer_t *text, size_t depth, const char *name, json_t *object)
{
    cel_keys_t keys = {0};
    const char *key;
    json_t *value;

    json_object_foreach (object, key, value)
        text->failed |= !json_is_null(value) && !CEL_PUSH(keys, key);
    if (keys.count > 0) {
        cel_keys_sort(&keys);
        cel_json_add_line(text, depth);
        cel_json_add_key(text, name);
        cel_buffer_text(text, "{");
    }
    for (size_t i = 0; i < keys.count; i++) {
        value = json_object_get(object, keys.items[i]);
        if (json_is_object(value)) {
            add_object(text, depth + 1, keys.items[i], value);
            continue;
        }
        cel_json_add_line(text, depth + 1);
        cel_json_add_key(text, keys.items[i]);
        cel_json_add(text, value);
    }
    if (keys.count > 0)
        cel_buffer_printf(text, "\n%*s}", 2 * (int)depth, "");
    free(keys.items);
}

void
cel_file_list_write(const cel_file_list_t *list, cel_buffer_t *text)
{
    add_object(text, 1, "files", list->files);
    add_object(text, 1, "parts", list->parts);
}

void
cel_file_list_finish(cel_file_list_t *list)
{
    cel_buffer_finish(&list->lookup.key);
    json_decref(list->files);
    json_decref(list->parts);
}
