/* The files that a scene names, and those that it may be saved over. */
#include "format/scene-files.h"

#include "anim/clip.h"
#include "base/file.h"
#include "base/filename.h"
#include "format/importer.h"
#include "scene/iterator.h"

#include <stdlib.h>

typedef struct kind_rows {
    bool is_known;
    CEL_ARRAY(const cel_property_t *) rows;
} kind_rows_t;

typedef struct search {
    const cel_scene_t *scene;
    cel_map_t names;                                /* that are in the guard already */
    kind_rows_t kinds[sizeof(unsigned) * CHAR_BIT]; /* as many as a property has bits for */
    cel_error_t *error;
} search_t;

static cel_status_t
add_name(search_t *search, const char *name)
{
    if (!name || cel_map_get(&search->names, name, strlen(name)))
        return CEL_OK;
    char *path = cel_filename_join(search->scene->folder, name);
    cel_status_t status;
    if (path && cel_map_put(&search->names, name, strlen(name), search)) {
        path[cel_picture_file_length(path)] = '\0';
        status = cel_guard_mentioned_files(&search->scene->context, path, search->error);
    } else {
        status = cel_out_of_memory(search->error);
    }
    free(path);
    return status;
}

static bool
names_files(const cel_property_t *property)
{
    return property->type == CEL_TYPE_FILE || property->type == CEL_TYPE_PAINT ||
           property->type == CEL_TYPE_TILESETS;
}

static cel_status_t
add_value(search_t *search, const cel_property_t *property, cel_slot_t slot)
{
    if (!names_files(property) || !slot.shared)
        return CEL_OK;
    if (property->type == CEL_TYPE_FILE)
        return add_name(search, slot.text);
    if (property->type == CEL_TYPE_PAINT)
        return slot.brush.paint->kind == CEL_PAINT_PATTERN
                   ? add_name(search, slot.brush.paint->image)
                   : CEL_OK;
    for (size_t i = 0; i < slot.tilesets->sets.count; i++)
        CEL_TRY(add_name(search, slot.tilesets->sets.items[i].image));
    return CEL_OK;
}

/* Few of a node's many properties can name a file, so those are picked out once for each kind. */
static cel_status_t
add_node(search_t *search, const cel_node_t *node)
{
    kind_rows_t *kind = &search->kinds[node->kind];

    if (!kind->is_known)
        CEL_FOR_EACH_PROPERTY (property, node->kind)
            if (names_files(property) && !CEL_PUSH(kind->rows, property))
                return cel_out_of_memory(search->error);
    kind->is_known = true;
    for (size_t i = 0; i < kind->rows.count; i++)
        CEL_TRY(
            add_value(search, kind->rows.items[i], cel_property_load(node, kind->rows.items[i])));
    return CEL_OK;
}

static cel_status_t
add_all(search_t *search)
{
    const cel_scene_t *scene = search->scene;

    /* A map has no node for a tileset that it does not use yet. */
    if (scene->file && cel_importer_for_name(scene->file))
        CEL_TRY(cel_guard_mentioned_files(&scene->context, scene->file, search->error));
    CEL_FOR_EACH_WALKED (it, scene->root, CEL_ORDER_WITH_MASKS)
        CEL_TRY(add_node(search, it.node));
    for (size_t i = 0; i < scene->clips.count; i++) {
        for (size_t j = 0; j < scene->clips.items[i]->tracks.count; j++) {
            const cel_track_t *track = &scene->clips.items[i]->tracks.items[j];
            for (size_t key = 0; key < track->key_count; key++)
                CEL_TRY(add_value(search, track->property, track->keys[key].value));
        }
    }
    return CEL_OK;
}

cel_status_t
cel_scene_guard_files(const cel_scene_t *scene, cel_error_t *error)
{
    search_t search = {.scene = scene, .error = error};
    cel_status_t status = add_all(&search);

    cel_map_finish(&search.names, NULL);
    for (size_t i = 0; i < CEL_COUNT(search.kinds); i++)
        free(search.kinds[i].rows.items);
    return status;
}

/* Other programs' JSON may have a "root" too, but not with a frame's size or a node in it. */
static bool
is_scene(const json_t *json)
{
    const json_t *root = json_object_get(json, "root");

    return json_is_object(root) &&
           ((json_object_get(json, "width") && json_object_get(json, "height")) ||
            json_integer_value(json_object_get(json, "version")) == 1);
}

static cel_status_t
holds_scene(const char *path, bool *holds, cel_error_t *error)
{
    static const char saved[] = "{\n  \"version\": 1,\n  \"width\": ";
    const cel_context_t anywhere = cel_context_resolve(NULL);
    char start[sizeof saved] = "";
    const cel_importer_t *importer;
    cel_input_t input = {0};
    cel_bytes_t text = {0};

    cel_file_peek(path, start, sizeof start - 1);
    cel_status_t status = cel_file_read(&anywhere, path, anywhere.max_file_bytes, &text, NULL);
    /* One that celtree saved need not be parsed, however large it is. */
    *holds = status == CEL_OK && strcmp(start, saved) == 0 && strstr(text.data, "\n  \"root\": {");
    if (status == CEL_OK && !*holds) {
        status = cel_input_open(&input, path, text.data, text.size, &importer, NULL);
        *holds = is_scene(input.json);
    }
    json_decref(input.json);
    free(text.data);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

cel_status_t
cel_scene_check_target(const cel_scene_t *scene, const char *path, cel_guard_t **guard,
                       cel_error_t *error)
{
    bool is_free = true;

    if (cel_file_has_content(path))
        CEL_TRY(holds_scene(path, &is_free, error));
    if (!is_free)
        return CEL_FAIL(error, CEL_ERROR_IO,
                        "%s: is not a celtree scene, so a scene cannot replace it; remove it, or "
                        "choose another name",
                        path);
    *guard = scene->file && cel_file_is_same(scene->file, path) ? NULL : scene->context.guard;
    return cel_guard_check(*guard, path, error);
}
