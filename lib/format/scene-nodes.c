/* Building nodes from surveyed JSON. */
#include "format/scene-read.h"

#include "format/json-write.h"

#include <stdlib.h>

cel_status_t
cel_read_notes(json_t *object, char **notes, cel_error_t *error)
{
    cel_buffer_t text = {0};
    const char *key;
    json_t *value;

    json_object_foreach (object, key, value) {
        if (!cel_json_is_note(key))
            continue;
        cel_json_add_key(&text, key);
        cel_json_add(&text, value);
    }
    if (text.size == 0 && !text.failed)
        return CEL_OK;
    *notes = cel_buffer_take_text(&text);
    return *notes ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
read_kind(const json_t *type, const cel_place_t *place, cel_kind_t *kind, cel_error_t *error)
{
    const char *name = type ? json_string_value(type) : "group";
    cel_buffer_t names = {0};

    if (name && cel_kind_named(name, kind) && !cel_kind_class(*kind)->is_unsaved)
        return CEL_OK;
    for (*kind = CEL_KIND_GROUP; *cel_kind_name(*kind); ++*kind)
        if (!cel_kind_class(*kind)->is_unsaved)
            cel_buffer_printf(&names, "%s%s", names.size ? ", " : "", cel_kind_name(*kind));
    cel_json_report(type, place, names.failed ? "a type of node" : names.data, error);
    cel_buffer_finish(&names);
    return CEL_ERROR_FORMAT;
}

static cel_status_t
read_key(const cel_json_source_t *source, json_t *json, json_t *value, const cel_place_t *place,
         bool has_matrix, cel_node_t *node, cel_error_t *error)
{
    const char *key = place->key;

    if (strcmp(key, "type") == 0 || strcmp(key, "children") == 0 || strcmp(key, "mask") == 0)
        return CEL_OK;
    const cel_property_t *property = cel_property_of(node->kind, key);
    if (property) {
        if (!(property->flags & CEL_PROPERTY_PLACES) || !has_matrix)
            return cel_json_read_property(source, value, place, property, node, error);
        cel_warn_at(source->context, "ignored-key", place,
                    "is ignored, because the node has a \"matrix\"");
    } else if (cel_json_is_note(key)) {
        if (!cel_node_edit_extras(node))
            return cel_out_of_memory(error);
        if (!node->extras->notes)
            return cel_read_notes(json, &node->extras->notes, error);
    } else if (cel_property_is_object(key)) {
        return cel_json_read_object(source, value, place, key, node, error);
    } else {
        cel_error_t warning;
        cel_property_find(node->kind, key, &warning);
        cel_warn_at(source->context, "unknown-key", place, warning.message);
    }
    return CEL_OK;
}

static cel_status_t
check_complete(const json_t *json, const cel_place_t *place, const cel_node_t *node,
               cel_error_t *error)
{
    if (node->kind == CEL_KIND_SCENE && !node->first_child)
        return cel_json_expected(NULL, CEL_PLACE_KEY(place, "file"), "a file name", error);
    const cel_kind_class_t *class = cel_kind_class(node->kind);
    const cel_needed_key_t *needed = class->needs ? class->needs(node->content) : NULL;
    if (needed && !json_object_get(json, needed->key) &&
        !(needed->alternative && json_object_get(json, needed->alternative)))
        return cel_json_expected(NULL, CEL_PLACE_KEY(place, needed->key), needed->expected, error);
    return CEL_OK;
}

static cel_status_t
adopt(cel_reader_t *reader, const cel_document_t *document, json_t *json, const cel_place_t *place,
      cel_node_t *parent, cel_status_t (*link)(cel_node_t *, cel_node_t *))
{
    cel_node_t *child;

    CEL_TRY(cel_read_node(reader, document, json, place, &child));
    if (link(parent, child) == CEL_OK)
        return CEL_OK;
    cel_node_destroy(child);
    return cel_out_of_memory(reader->error);
}

static cel_status_t
add_included(cel_reader_t *reader, const json_t *file, cel_node_t *node)
{
    uintptr_t key = (uintptr_t)file;
    const cel_document_t *included = cel_map_get(&reader->includes, &key, sizeof key);

    if (!included)
        return CEL_OK;
    if (!included->imported)
        return adopt(reader, included, json_object_get(included->json, "root"),
                     CEL_PLACE_KEY(CEL_PLACE_FILE(included->path), "root"), node, cel_node_append);
    cel_node_t *root = cel_node_clone(included->imported->root);
    return root ? cel_node_append(node, root) : cel_out_of_memory(reader->error);
}

static cel_status_t
fill_node(cel_reader_t *reader, const cel_document_t *document, json_t *json,
          const cel_place_t *place, cel_node_t *node)
{
    const cel_json_source_t source = {&reader->context, document->folder};
    json_t *children = json_object_get(json, "children"), *mask = json_object_get(json, "mask"),
           *value;
    const json_t *matrix = json_object_get(json, "matrix");
    const char *key;
    size_t index;

    reader->node = node;
    json_object_foreach (json, key, value)
        CEL_TRY(read_key(&source, json, value, CEL_PLACE_KEY(place, key), json_is_array(matrix),
                         node, reader->error));
    if (node->kind == CEL_KIND_SCENE)
        CEL_TRY(add_included(reader, json_object_get(json, "file"), node));
    json_array_foreach (children, index, value)
        CEL_TRY(adopt(reader, document, value,
                      CEL_PLACE_ITEM(CEL_PLACE_KEY(place, "children"), index), node,
                      cel_node_append));
    if (json_is_object(mask))
        CEL_TRY(
            adopt(reader, document, mask, CEL_PLACE_KEY(place, "mask"), node, cel_node_set_mask));
    if (document->is_included)
        node->marks |= CEL_MARK_AS_INCLUDED;
    return check_complete(json, place, node, reader->error);
}

cel_status_t
cel_read_node(cel_reader_t *reader, const cel_document_t *document, json_t *json,
              const cel_place_t *place, cel_node_t **node)
{
    cel_kind_t kind;

    CEL_TRY(read_kind(json_object_get(json, "type"), CEL_PLACE_KEY(place, "type"), &kind,
                      reader->error));
    cel_node_t *built = cel_node_create(kind, NULL);
    cel_status_t status =
        built ? fill_node(reader, document, json, place, built) : cel_out_of_memory(reader->error);
    if (status == CEL_OK)
        *node = built;
    else
        cel_node_destroy(built);
    return status;
}
