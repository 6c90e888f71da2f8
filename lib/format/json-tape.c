#include "format/json-tape.h"

#include <stdlib.h>

enum {
    MAX_KEYS = 1 << 28
};

void
cel_tape_finish(cel_tape_t *tape)
{
    free(tape->entries.items);
    free(tape->keys.items);
    cel_map_finish(&tape->keys_by_name, free);
    cel_buffer_finish(&tape->strings);
    free(tape->open.items);
    free(tape->uses.items);
    *tape = (cel_tape_t){0};
}

static cel_tape_key_t *
find_key(cel_tape_t *tape, const char *name, size_t length)
{
    cel_tape_key_t *key = tape->last_key ? tape->last_key->follower : NULL;

    /* Nodes mostly list their keys as the one before did. */
    if (!key || key->length != length || memcmp(key->name, name, length) != 0)
        key = cel_map_get(&tape->keys_by_name, name, length);
    if (key)
        return key;
    key = tape->keys.count < MAX_KEYS ? calloc(1, sizeof *key + length + 1) : NULL;
    if (!key || !cel_map_put(&tape->keys_by_name, name, length, key)) {
        free(key);
        return NULL;
    }
    key->index = (uint32_t)tape->keys.count;
    key->length = length;
    memcpy(key->name, name, length);
    return CEL_PUSH(tape->keys, key) ? key : NULL;
}

bool
cel_tape_add_key(cel_tape_t *tape, const char *name, size_t length, bool *is_repeat)
{
    cel_tape_key_t *key = find_key(tape, name, length);

    if (!key || !CEL_PUSH(tape->uses, (cel_key_use_t){key, key->depth}))
        return false;
    if (tape->last_key)
        tape->last_key->follower = key;
    tape->last_key = key;
    *is_repeat = key->depth == tape->open.count;
    key->depth = tape->open.count;
    return true;
}

static void
close_value(cel_tape_t *tape)
{
    size_t depth = tape->open.count--, start = tape->open.items[tape->open.count];

    tape->entries.items[start].descendants = tape->entries.count - start - 1;
    for (; tape->uses.count > 0; tape->uses.count--) {
        cel_key_use_t use = tape->uses.items[tape->uses.count - 1];
        if (use.key->depth != depth)
            break;
        use.key->depth = use.earlier_depth;
    }
}

/* Doubling would ask for more address space than a scene at the limit of nodes may have. */
static bool
make_room(cel_tape_t *tape)
{
    size_t capacity = tape->entries.capacity + tape->entries.capacity / 4 + 16384;
    cel_entry_t *items = realloc(tape->entries.items, capacity * sizeof *items);

    if (!items)
        return false;
    tape->entries.items = items;
    tape->entries.capacity = capacity;
    return true;
}

bool
cel_tape_add(cel_tape_t *tape, cel_json_token_t token, double number, const char *text,
             size_t length)
{
    if (token == CEL_JSON_END) {
        close_value(tape);
        return true;
    }
    if (tape->entries.count == tape->entries.capacity && !make_room(tape))
        return false;
    uint32_t key = tape->uses.count ? tape->uses.items[tape->uses.count - 1].key->index : 0;
    cel_entry_t *entry = &tape->entries.items[tape->entries.count++];
    *entry = (cel_entry_t){.token = token, .key = key & (MAX_KEYS - 1), .number = number};
    if (token == CEL_JSON_OBJECT || token == CEL_JSON_ARRAY)
        return CEL_PUSH(tape->open, tape->entries.count - 1);
    if (token == CEL_JSON_STRING) {
        entry->text = tape->strings.size;
        cel_buffer_add(&tape->strings, text, length + 1);
    }
    return !tape->strings.failed;
}

const cel_entry_t *
cel_entry_member(const cel_tape_t *tape, const cel_entry_t *object, const char *key)
{
    CEL_FOR_EACH_ENTRY (member, object)
        if (strcmp(cel_entry_key(tape, member), key) == 0)
            return member;
    return NULL;
}

/* Takes over `json`, which is empty. */
static json_t *
fill(const cel_tape_t *tape, const cel_entry_t *parent, json_t *json)
{
    CEL_FOR_EACH_ENTRY (entry, parent) {
        json_t *value = cel_entry_json(tape, entry);
        if (parent->token == CEL_JSON_ARRAY
                ? json_array_append_new(json, value)
                : json_object_set_new_nocheck(json, cel_entry_key(tape, entry), value)) {
            json_decref(json);
            return NULL;
        }
    }
    return json;
}

json_t *
cel_entry_json(const cel_tape_t *tape, const cel_entry_t *entry)
{
    switch ((cel_json_token_t)entry->token) {
    case CEL_JSON_FALSE:
    case CEL_JSON_TRUE:
        return json_boolean(entry->token == CEL_JSON_TRUE);
    case CEL_JSON_NUMBER:
        return json_real(entry->number);
    case CEL_JSON_STRING:
        return json_string_nocheck(cel_entry_text(tape, entry));
    case CEL_JSON_OBJECT:
        return fill(tape, entry, json_object());
    case CEL_JSON_ARRAY:
        return fill(tape, entry, json_array());
    case CEL_JSON_NULL:
    case CEL_JSON_KEY:
    case CEL_JSON_END:
        break;
    }
    return json_null();
}

cel_status_t
cel_entry_expected(const cel_tape_t *tape, const cel_entry_t *found, const cel_place_t *place,
                   const char *what, cel_error_t *error)
{
    json_t *json = found ? cel_entry_json(tape, found) : NULL;

    if (found && !json)
        return cel_out_of_memory(error);
    cel_json_report(json, place, what, error);
    json_decref(json);
    return CEL_ERROR_FORMAT;
}

uint64_t
cel_tape_least_size(const cel_tape_t *tape)
{
    uint64_t size = 0;

    for (size_t i = 0; i < tape->entries.count; i++) {
        const cel_entry_t *entry = &tape->entries.items[i];
        size += 1 + (entry->token == CEL_JSON_STRING ? strlen(cel_entry_text(tape, entry)) : 0);
        CEL_FOR_EACH_ENTRY (part, entry)
            size += entry->token == CEL_JSON_OBJECT ? strlen(cel_entry_key(tape, part)) + 4 : 1;
    }
    return size;
}
