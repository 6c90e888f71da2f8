/* A node's values, from the tape. Large scenes repeat themselves, so equal ones are kept once. */
#include "format/scene-read.h"

void
cel_meaning_forget(cel_meaning_t *meaning)
{
    if (meaning->last_value)
        cel_slot_release(meaning->property, &meaning->last_slot);
    meaning->last_value = NULL;
}

const cel_property_t *
cel_member_property(const cel_document_t *document, const cel_entry_t *member, cel_kind_t kind)
{
    cel_meaning_t *meaning = &document->meanings[member->key];

    if (meaning->property && cel_property_applies(meaning->property, kind))
        return meaning->property;
    cel_meaning_forget(meaning);
    meaning->property = cel_property_of(kind, cel_entry_key(&document->nodes, member));
    return meaning->property;
}

/* Objects never are, since each may draw warnings that name its place. */
static bool
are_interchangeable(const cel_tape_t *tape, const cel_entry_t *first, const cel_entry_t *second)
{
    const cel_entry_t *end = cel_entry_next(first);

    for (; first < end && first->token == second->token; first++, second++) {
        /* Numbers are compared by their bits, which tell -0 from 0. */
        if (first->token == CEL_JSON_OBJECT ||
            (first->token == CEL_JSON_STRING
                 ? strcmp(cel_entry_text(tape, first), cel_entry_text(tape, second)) != 0
                 : first->descendants != second->descendants))
            break;
    }
    return first == end;
}

/* The commonest values mean in JSON what they do in C, and need no tree. Others are unset here. */
static cel_value_t
plain_value(const cel_tape_t *tape, const cel_entry_t *entry, cel_type_t type)
{
    if (entry->token == CEL_JSON_NUMBER && (type == CEL_TYPE_NUMBER || type == CEL_TYPE_ANGLE))
        return cel_number(entry->number);
    if (type == CEL_TYPE_TEXT || type == CEL_TYPE_PAINT || type == CEL_TYPE_PATH ||
        type == CEL_TYPE_CLIP)
        return cel_text(cel_entry_text(tape, entry));
    return cel_unset();
}

static cel_status_t
make_slot(cel_reader_t *reader, const cel_document_t *document, const cel_entry_t *entry,
          const cel_place_t *place, const cel_property_t *property, cel_slot_t *slot)
{
    const cel_json_source_t source = {&reader->context, document->folder};
    cel_value_t plain = plain_value(&document->nodes, entry, property->type);

    if (plain.kind != CEL_VALUE_UNSET)
        return cel_json_blame(reader->error, cel_slot_make(property, plain, slot, reader->error),
                              place);
    json_t *json = cel_entry_json(&document->nodes, entry);
    cel_status_t status =
        json ? cel_json_read_slot(&source, json, place, property, slot, reader->error)
             : cel_out_of_memory(reader->error);
    json_decref(json);
    return status;
}

cel_status_t
cel_read_property(cel_reader_t *reader, const cel_document_t *document, const cel_entry_t *member,
                  const cel_place_t *place, cel_node_t *node)
{
    cel_meaning_t *meaning = &document->meanings[member->key];

    if (!meaning->last_value ||
        !are_interchangeable(&document->nodes, member, meaning->last_value)) {
        cel_meaning_forget(meaning);
        CEL_TRY(make_slot(reader, document, member, place, meaning->property, &meaning->last_slot));
        meaning->last_value = member;
    }
    return cel_property_store(node, meaning->property, &meaning->last_slot)
               ? CEL_OK
               : cel_out_of_memory(reader->error);
}

void
cel_share_content(cel_reader_t *reader, cel_node_t *node)
{
    if (!node->content)
        return;
    size_t size = sizeof *node->content + cel_kind_class(node->kind)->own_size;
    cel_content_t **recent =
        &reader
             ->recent_contents[cel_hash(node->content, size) % CEL_COUNT(reader->recent_contents)];
    bool is_same =
        *recent && (*recent)->kind == node->kind && memcmp(*recent, node->content, size) == 0;
    cel_content_t **replaced = is_same ? &node->content : recent,
                  *kept = is_same ? *recent : node->content;

    cel_shared_retain(kept);
    cel_shared_release(*replaced);
    *replaced = kept;
}
