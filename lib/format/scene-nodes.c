/* Building nodes from a surveyed tape. */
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
read_node_notes(const cel_tape_t *tape, const cel_entry_t *object, cel_node_t *node,
                cel_error_t *error)
{
    json_t *notes = cel_node_edit_extras(node) ? json_object() : NULL;
    bool failed = !notes;

    CEL_FOR_EACH_ENTRY (member, object)
        if (!failed && cel_json_is_note(cel_entry_key(tape, member)))
            failed = json_object_set_new_nocheck(notes, cel_entry_key(tape, member),
                                                 cel_entry_json(tape, member));
    cel_status_t status =
        failed ? cel_out_of_memory(error) : cel_read_notes(notes, &node->extras->notes, error);
    json_decref(notes);
    return status;
}

static cel_status_t
read_kind(const cel_tape_t *tape, const cel_entry_t *type, const cel_place_t *place,
          cel_kind_t *kind, cel_error_t *error)
{
    const char *name = type ? cel_entry_text(tape, type) : "group";
    cel_buffer_t names = {0};

    if (name && cel_kind_named(name, kind) && !cel_kind_class(*kind)->is_unsaved)
        return CEL_OK;
    for (*kind = CEL_KIND_GROUP; *cel_kind_name(*kind); ++*kind)
        if (!cel_kind_class(*kind)->is_unsaved)
            cel_buffer_printf(&names, "%s%s", names.size ? ", " : "", cel_kind_name(*kind));
    cel_status_t status =
        cel_entry_expected(tape, type, place, names.failed ? "a type of node" : names.data, error);
    cel_buffer_finish(&names);
    return status;
}

static cel_status_t
read_object(cel_reader_t *reader, const cel_document_t *document, const cel_entry_t *member,
            const cel_place_t *place, cel_node_t *node)
{
    const cel_json_source_t source = {&reader->context, document->folder};
    json_t *json = cel_entry_json(&document->nodes, member);
    cel_status_t status =
        json ? cel_json_read_object(&source, json, place, place->key, node, reader->error)
             : cel_out_of_memory(reader->error);

    json_decref(json);
    return status;
}

static cel_status_t
read_key(cel_reader_t *reader, const cel_document_t *document, const cel_node_entries_t *entries,
         const cel_entry_t *member, const cel_place_t *place, cel_node_t *node)
{
    const char *key = place->key;
    cel_role_t role = document->meanings[member->key].role;

    if (role <= CEL_ROLE_MASK || (role == CEL_ROLE_SET && node->kind == CEL_KIND_SCENE))
        return CEL_OK;
    const cel_property_t *property = cel_member_property(document, member, node->kind);
    if (property) {
        if (!(property->flags & CEL_PROPERTY_PLACES) ||
            !cel_entry_is(entries->of[CEL_ROLE_MATRIX], CEL_JSON_ARRAY))
            return cel_read_property(reader, document, member, place, node);
        cel_warn_at(&reader->context, "ignored-key", place,
                    "is ignored, because the node has a \"matrix\"");
    } else if (cel_json_is_note(key)) {
        if (!cel_node_extras(node)->notes)
            return read_node_notes(&document->nodes, entries->object, node, reader->error);
    } else if (cel_property_is_object(key)) {
        return read_object(reader, document, member, place, node);
    } else {
        cel_error_t warning;
        cel_property_find(node->kind, key, &warning);
        cel_warn_at(&reader->context, "unknown-key", place, warning.message);
    }
    return CEL_OK;
}

static cel_status_t
check_complete(const cel_tape_t *tape, const cel_entry_t *object, const cel_place_t *place,
               const cel_node_t *node, cel_error_t *error)
{
    if (node->kind == CEL_KIND_SCENE && !node->first_child)
        return cel_json_expected(NULL, CEL_PLACE_KEY(place, "file"), "a file name", error);
    const cel_kind_class_t *class = cel_kind_class(node->kind);
    const cel_needed_key_t *needed = class->needs ? class->needs(node->content) : NULL;
    if (needed && !cel_entry_member(tape, object, needed->key) &&
        !(needed->alternative && cel_entry_member(tape, object, needed->alternative)))
        return cel_json_expected(NULL, CEL_PLACE_KEY(place, needed->key), needed->expected, error);
    return CEL_OK;
}

/* These kinds have coordinates of their own, so the anchor can only place a box for `clip`. */
static void
warn_of_idle_anchor(const cel_reader_t *reader, const cel_place_t *place, const cel_node_t *node)
{
    const cel_content_t *content = cel_node_content(node);
    const cel_clipping_t clip = cel_node_extras(node)->clip;
    bool is_idle = node->kind == CEL_KIND_LAYER ||
                   (node->kind == CEL_KIND_PATH && (!clip.set || clip.path)) ||
                   ((node->kind == CEL_KIND_GROUP || node->kind == CEL_KIND_CAMERA) &&
                    isnan(content->width) && isnan(content->height));

    if (is_idle && cel_content_is_anchored(content))
        cel_warn_at(&reader->context, "ignored-key",
                    CEL_PLACE_KEY(place, content->anchor_x != 0 ? "anchorX" : "anchorY"),
                    "is ignored, because an anchor moves neither children, paths nor cels; use "
                    "\"x\" and \"y\"");
}

static cel_status_t
adopt(cel_reader_t *reader, const cel_document_t *document, const cel_entry_t *entry,
      const cel_place_t *place, cel_node_t *parent,
      cel_status_t (*link)(cel_node_t *, cel_node_t *))
{
    cel_node_t *child;

    CEL_TRY(cel_read_node(reader, document, entry, place, &child));
    if (link(parent, child) == CEL_OK)
        return CEL_OK;
    cel_node_destroy(child);
    return cel_out_of_memory(reader->error);
}

static cel_status_t
add_children(cel_reader_t *reader, const cel_document_t *document, const cel_entry_t *list,
             const cel_place_t *place, cel_node_t *node)
{
    size_t index = 0;

    CEL_FOR_EACH_ENTRY (child, list)
        CEL_TRY(
            adopt(reader, document, child, CEL_PLACE_ITEM(place, index++), node, cel_node_append));
    return CEL_OK;
}

static cel_status_t
fill_node(cel_reader_t *reader, const cel_document_t *document, const cel_node_entries_t *entries,
          const cel_place_t *place, cel_node_t *node)
{
    const cel_entry_t *children = entries->of[CEL_ROLE_CHILDREN],
                      *mask = entries->of[CEL_ROLE_MASK];

    reader->node = node;
    CEL_FOR_EACH_ENTRY (member, entries->object)
        CEL_TRY(read_key(reader, document, entries, member,
                         CEL_PLACE_KEY(place, cel_entry_key(&document->nodes, member)), node));
    if (node->kind == CEL_KIND_SCENE)
        CEL_TRY(cel_read_included(reader, entries->of[CEL_ROLE_FILE], node));
    if (children)
        CEL_TRY(add_children(reader, document, children, CEL_PLACE_KEY(place, "children"), node));
    if (cel_entry_is(mask, CEL_JSON_OBJECT))
        CEL_TRY(
            adopt(reader, document, mask, CEL_PLACE_KEY(place, "mask"), node, cel_node_set_mask));
    if (node->kind == CEL_KIND_SCENE && node->first_child)
        CEL_TRY(cel_finish_include(reader, document, entries->of[CEL_ROLE_SET], place, node));
    warn_of_idle_anchor(reader, place, node);
    cel_share_content(reader, node);
    if (document->is_included)
        node->marks |= CEL_MARK_AS_INCLUDED;
    return check_complete(&document->nodes, entries->object, place, node, reader->error);
}

cel_status_t
cel_read_node(cel_reader_t *reader, const cel_document_t *document, const cel_entry_t *entry,
              const cel_place_t *place, cel_node_t **node)
{
    const cel_node_entries_t entries = cel_node_entries(document, entry);
    cel_kind_t kind;

    CEL_TRY(read_kind(&document->nodes, entries.of[CEL_ROLE_TYPE], CEL_PLACE_KEY(place, "type"),
                      &kind, reader->error));
    cel_node_t *built = cel_node_create(kind, NULL);
    cel_status_t status = built ? fill_node(reader, document, &entries, place, built)
                                : cel_out_of_memory(reader->error);
    if (status == CEL_OK)
        *node = built;
    else
        cel_node_destroy(built);
    return status;
}
