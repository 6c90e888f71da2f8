#include "golden/blame/manifest.h"

#include "base/file.h"
#include "format/importer.h"
#include "format/json-write.h"
#include "format/json.h"
#include "geom/box.h"
#include "golden/blame/draw-lines.h"
#include "kind/kind.h"
#include "scene/property.h"

#include <stdio.h>
#include <stdlib.h>

static cel_status_t
read_rect(const json_t *json, const cel_place_t *place, cel_rect_t *rect, cel_error_t *error)
{
    int *const parts[] = {&rect->x, &rect->y, &rect->width, &rect->height};

    if (json_is_null(json))
        return CEL_OK;
    if (json_array_size(json) != 4)
        return cel_json_expected(json, place, "[x, y, width, height] or null", error);
    for (size_t i = 0; i < 4; i++)
        CEL_TRY(cel_json_integer(json_array_get(json, i), CEL_PLACE_ITEM(place, i),
                                 -2 * CEL_MANIFEST_REACH, 2 * CEL_MANIFEST_REACH, parts[i], error));
    return CEL_OK;
}

cel_rect_t
cel_json_rect(const json_t *json)
{
    cel_rect_t rect = {0};

    return read_rect(json, CEL_PLACE_FILE(""), &rect, NULL) == CEL_OK ? rect : (cel_rect_t){0};
}

static cel_status_t
read_type(const json_t *json, const cel_place_t *place, cel_kind_t *kind, bool *is_mask,
          cel_error_t *error)
{
    static const char mask[] = "mask ";
    const char *type = json_is_string(json) ? json_string_value(json) : "";

    *is_mask = strncmp(type, mask, strlen(mask)) == 0;
    if (cel_kind_named(type + (*is_mask ? strlen(mask) : 0), kind))
        return CEL_OK;
    return cel_json_expected(json, place, "a node's type", error);
}

/* `depth` is that of the line before, and becomes this one's. */
static cel_status_t
find_parent(cel_node_record_t *record, bool is_root, const json_t *json, const cel_place_t *place,
            int *depth, cel_error_t *error)
{
    int above = *depth;

    CEL_TRY(cel_json_integer(json, place, is_root ? 0 : 1, above + 1, depth, error));
    for (record->parent = is_root ? NULL : record - 1; record->parent && above >= *depth; above--)
        record->parent = record->parent->parent;
    return CEL_OK;
}

static cel_status_t
plant(cel_node_record_t *record, cel_kind_t kind, bool is_mask)
{
    cel_node_t *parent = record->parent ? record->parent->node : NULL;
    cel_node_t *node =
        cel_node_create(kind, json_string_value(json_object_get(record->properties, "name")));
    cel_status_t status = node ? cel_node_set_user_data(node, record, NULL) : CEL_ERROR_MEMORY;

    if (status == CEL_OK && parent)
        status = is_mask ? cel_node_set_mask(parent, node) : cel_node_append(parent, node);
    if (status == CEL_OK)
        record->node = node;
    else
        cel_node_destroy(node);
    return status;
}

static cel_status_t
read_record(cel_node_record_t *record, bool is_root, const json_t *line, const cel_place_t *place,
            int *depth, cel_error_t *error)
{
    cel_kind_t kind;
    bool is_mask;

    record->properties = json_array_get(line, CEL_LINE_PROPERTIES);
    record->files = json_array_get(line, CEL_LINE_FILES);
    if (!json_is_object(record->properties))
        return cel_json_expected(line, place, "[depth, type, properties, bounds]", error);
    CEL_TRY(find_parent(record, is_root, json_array_get(line, CEL_LINE_DEPTH),
                        CEL_PLACE_ITEM(place, CEL_LINE_DEPTH), depth, error));
    CEL_TRY(read_type(json_array_get(line, CEL_LINE_TYPE), CEL_PLACE_ITEM(place, CEL_LINE_TYPE),
                      &kind, &is_mask, error));
    CEL_TRY(read_rect(json_array_get(line, CEL_LINE_BOUNDS), CEL_PLACE_ITEM(place, CEL_LINE_BOUNDS),
                      &record->bounds, error));
    if (is_mask && (!record->parent || cel_node_mask(record->parent->node)))
        return cel_json_expected(line, place, "one mask for a node", error);
    return plant(record, kind, is_mask) == CEL_OK ? CEL_OK : cel_out_of_memory(error);
}

uint64_t
cel_json_hash(const json_t *json)
{
    uint64_t parts[2] = {0};
    const char *key;
    json_t *value;

    if (json_is_string(json))
        return cel_hash(json_string_value(json), json_string_length(json));
    if (json_is_number(json))
        return cel_hash(&(double){json_number_value(json) + 0.0}, sizeof(double));
    json_object_foreach ((json_t *)json, key, value) {
        const uint64_t member[] = {cel_hash(key, strlen(key)), cel_json_hash(value)};
        parts[0] += cel_hash(member, sizeof member);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        parts[1] = cel_json_hash(json_array_get(json, i));
        parts[0] = cel_hash(parts, sizeof parts);
    }
    return json ? parts[0] + json_typeof(json) + 1 : 0;
}

/* Going backwards meets each node after all its descendants. */
void
cel_manifest_sum(cel_manifest_t *manifest)
{
    for (size_t i = 0; i < manifest->record_count; i++)
        manifest->records[i].hash_below = 0;
    for (size_t i = manifest->record_count; i-- > 0;) {
        cel_node_record_t *record = &manifest->records[i], *parent = record->parent;
        const uint64_t parts[] = {cel_node_kind(record->node), cel_json_hash(record->properties),
                                  record->hash_below};
        record->hash = cel_hash(parts, sizeof parts);
        record->extent = cel_rect_union(record->extent, record->bounds);
        if (parent) {
            uint64_t both[] = {parent->hash_below, record->hash};
            parent->hash_below = cel_hash(both, sizeof both);
            if (cel_node_mask(parent->node) != record->node)
                parent->extent = cel_rect_union(parent->extent, record->extent);
        }
    }
}

static cel_status_t
read_nodes(cel_manifest_t *manifest, const json_t *nodes, const cel_place_t *place,
           cel_error_t *error)
{
    int depth = -1;

    if (json_array_size(nodes) == 0)
        return cel_json_expected(nodes, place, "a list that starts with the root", error);
    manifest->records = calloc(json_array_size(nodes), sizeof *manifest->records);
    if (!manifest->records)
        return cel_out_of_memory(error);
    manifest->record_count = json_array_size(nodes);
    for (size_t i = 0; i < manifest->record_count; i++)
        CEL_TRY(read_record(&manifest->records[i], i == 0, json_array_get(nodes, i),
                            CEL_PLACE_ITEM(place, i), &depth, error));
    cel_manifest_sum(manifest);
    return CEL_OK;
}

static cel_status_t
read_member(json_t *json, const cel_place_t *file, const char *key, json_type type, json_t **member,
            cel_error_t *error)
{
    *member = json_object_get(json, key);
    if (*member && json_typeof(*member) == type)
        return CEL_OK;
    return cel_json_expected(*member, CEL_PLACE_KEY(file, key),
                             type == JSON_STRING ? "a string" : "an object", error);
}

static cel_status_t
read_manifest(cel_manifest_t *manifest, const cel_place_t *file, cel_error_t *error)
{
    json_t *json = manifest->json, *scene, *pixels;
    int version;

    CEL_TRY(cel_json_integer(json_object_get(json, CEL_MANIFEST_KEY),
                             CEL_PLACE_KEY(file, CEL_MANIFEST_KEY), 1, INT_MAX, &version, error));
    if (version > CEL_MANIFEST_VERSION)
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "%s: is a version %d manifest, and this celtree reads version %d",
                        file->key, version, CEL_MANIFEST_VERSION);
    CEL_TRY(read_member(json, file, "scene", JSON_STRING, &scene, error));
    CEL_TRY(read_member(json, file, "pixels", JSON_STRING, &pixels, error));
    CEL_TRY(read_member(json, file, "settings", JSON_OBJECT, &manifest->settings, error));
    CEL_TRY(read_member(json, file, "libraries", JSON_OBJECT, &manifest->libraries, error));
    manifest->scene_file = json_string_value(scene);
    manifest->pixels = json_string_value(pixels);
    manifest->files = json_object_get(json, "files");
    manifest->parts = json_object_get(json, "parts");
    manifest->facts = json_object_get(json, "facts");
    if (!json_object_get(json, "edition") && json_object_set_new(json, "edition", json_integer(1)))
        return cel_out_of_memory(error);
    manifest->edition = json_object_get(json, "edition");
    if (!*manifest->scene_file)
        CEL_TRY(cel_draw_lines_expand(json_object_get(json, "nodes"), CEL_PLACE_KEY(file, "nodes"),
                                      error));
    return read_nodes(manifest, json_object_get(json, "nodes"), CEL_PLACE_KEY(file, "nodes"),
                      error);
}

cel_status_t
cel_manifest_parse(const char *text, size_t size, const char *file, cel_manifest_t *manifest,
                   cel_error_t *error)
{
    *manifest = (cel_manifest_t){0};
    CEL_TRY(cel_json_parse(text, size, file, &manifest->json, error));
    cel_status_t status = read_manifest(manifest, CEL_PLACE_FILE(file), error);
    if (status != CEL_OK)
        cel_manifest_finish(manifest);
    return status;
}

cel_status_t
cel_manifest_load(const cel_context_t *context, const char *file, cel_manifest_t *manifest,
                  cel_error_t *error)
{
    cel_bytes_t text;

    *manifest = (cel_manifest_t){0};
    CEL_TRY(cel_file_read(context, file, context->max_file_bytes, &text, error));
    cel_status_t status = cel_manifest_parse(text.data, text.size, file, manifest, error);
    free(text.data);
    return status;
}

void
cel_manifest_finish(cel_manifest_t *manifest)
{
    if (manifest->records)
        cel_node_destroy(manifest->records[0].node);
    free(manifest->records);
    json_decref(manifest->json);
    *manifest = (cel_manifest_t){0};
}

/* Within a string a quote is escaped, so only a key can match. */
const char *
cel_manifest_find_value(const char *text, const char *key)
{
    static const char spaces[] = " \t\r\n";
    char quoted[32];

    snprintf(quoted, sizeof quoted, "\"%s\"", key);
    while ((text = strstr(text, quoted))) {
        text += strlen(quoted);
        text += strspn(text, spaces);
        if (*text == ':')
            return text + 1 + strspn(text + 1, spaces);
    }
    return NULL;
}

/* An atlas frame may be called "edition" too, but it has a string. */
int
cel_manifest_edition(const char *text)
{
    while ((text = cel_manifest_find_value(text, "edition"))) {
        long edition = strtol(text, NULL, 10);
        if (edition > 0)
            return edition < INT_MAX ? (int)edition : INT_MAX;
    }
    return 1;
}

bool
cel_manifest_describes(const cel_manifest_t *manifest, const cel_image_t *golden)
{
    return strcmp(manifest->pixels, cel_digest_pixels(golden).text) == 0;
}

bool
cel_manifest_same_scene(const cel_manifest_t *first, const cel_manifest_t *second)
{
    const char *key;
    json_t *value;

    json_object_foreach (first->json, key, value)
        if (value != first->libraries && !json_equal(value, json_object_get(second->json, key)))
            return false;
    return json_object_size(first->json) == json_object_size(second->json);
}

bool
cel_manifest_add_regions(const cel_manifest_t *manifest, const char *path, cel_rects_t *regions)
{
    const json_t *noted = json_object_get(json_object_get(manifest->json, "ignored"), path);
    cel_node_t *node = noted ? NULL : cel_node_find(manifest->records[0].node, path, NULL);

    for (size_t i = 0; i < json_array_size(noted); i++)
        if (!CEL_PUSH(*regions, cel_json_rect(json_array_get(noted, i))))
            return false;
    if (!node)
        return true;
    CEL_FOR_EACH_IN_SUBTREE (it, node)
        if (!CEL_PUSH(*regions, cel_record_of(it.node)->bounds))
            return false;
    return true;
}

const char *
cel_record_picture(const cel_node_record_t *record)
{
    CEL_FOR_EACH_PROPERTY (property, cel_node_kind(record->node)) {
        const char *name =
            property->type == CEL_TYPE_FILE
                ? json_string_value(json_object_get(record->properties, property->name))
                : NULL;
        if (name && name[cel_picture_file_length(name)])
            return name;
    }
    return NULL;
}

const char *
cel_manifest_part(const cel_manifest_t *manifest, const cel_node_record_t *record)
{
    const char *atlas = json_string_value(json_object_get(record->properties, "atlas")),
               *file = atlas ? atlas : cel_record_picture(record);

    if (!file)
        return NULL;
    size_t length = cel_picture_file_length(file);
    const char *part =
        atlas ? json_string_value(json_object_get(record->properties, "frame")) : file + length + 1;
    return part ? json_string_value(
                      json_object_get(json_object_getn(manifest->parts, file, length), part))
                : NULL;
}

bool
cel_manifest_has_conflict(const char *text)
{
    return strstr(text, "\n<<<<<<< ") != NULL;
}

char *
cel_manifest_side(const char *text, int side)
{
    /* Each opens a part: ours, theirs, the common ancestor's, and what both have. */
    static const char *const markers[] = {"<<<<<<<", "=======", "|||||||", ">>>>>>>"};
    const size_t both = 3;
    cel_buffer_t kept = {0};

    for (size_t part = both, length; *text; text += length) {
        size_t marker = 0;
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        while (marker < CEL_COUNT(markers) &&
               strncmp(text, markers[marker], strlen(markers[marker])) != 0)
            marker++;
        if (marker < CEL_COUNT(markers))
            part = marker;
        else if (part == both || part == (size_t)side)
            cel_buffer_add(&kept, text, length);
    }
    return cel_buffer_take_text(&kept);
}
