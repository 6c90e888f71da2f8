/* How the facts of two manifests differ. */
#include "golden/blame/blame.h"

#include "format/facts.h"
#include "format/json-write.h"

#include <stdlib.h>

/* The items of a fact's line. */
enum {
    NAME,
    VALUES,
    BOUNDS,
    IS_THING
};

typedef struct line {
    json_t *json;
    const char *source;
    struct line *partner, *next_alike;
} line_t;

typedef CEL_ARRAY(line_t) lines_t;

/* Facts are paired by each of these in turn. */
typedef enum likeness {
    SAME_IN_FILE,
    SAME,
    ID_IN_FILE,
    NAME_IN_FILE,
    ID, /* the file has another name */
    NAME_ALONE,
    VALUES_ALONE, /* it has been renamed */
    LIKENESS_COUNT
} likeness_t;

static const char *
name_of(const line_t *line)
{
    return json_string_value(json_array_get(line->json, NAME));
}

static json_t *
values_of(const line_t *line)
{
    return line ? json_array_get(line->json, VALUES) : NULL;
}

static bool
is_thing(const line_t *line)
{
    return json_is_true(json_array_get(line->json, IS_THING));
}

static bool
list_lines(const cel_manifest_t *manifest, lines_t *lines)
{
    const char *source;
    json_t *list;

    json_object_foreach (manifest->facts, source, list) {
        for (size_t i = 0; i < json_array_size(list); i++) {
            const line_t line = {.json = json_array_get(list, i), .source = source};
            if (name_of(&line) && json_is_object(values_of(&line)) && !CEL_PUSH(*lines, line))
                return false;
        }
    }
    return true;
}

/* False if the line takes no part in this pairing. */
static bool
spell_key(cel_buffer_t *key, const line_t *line, likeness_t likeness)
{
    json_t *id = json_object_get(values_of(line), CEL_FACT_ID);
    bool is_by_id = likeness == ID_IN_FILE || likeness == ID;

    if (line->partner || (is_by_id && !id) || (likeness == VALUES_ALONE && !is_thing(line)))
        return false;
    cel_buffer_truncate(key, 0);
    if (likeness == SAME_IN_FILE || likeness == ID_IN_FILE || likeness == NAME_IN_FILE)
        cel_buffer_add(key, line->source, strlen(line->source) + 1);
    if (is_by_id)
        cel_json_add(key, id);
    else if (likeness != VALUES_ALONE)
        cel_buffer_add(key, name_of(line), strlen(name_of(line)) + 1);
    if (likeness <= SAME || likeness == VALUES_ALONE)
        cel_json_add(key, values_of(line));
    return !key->failed;
}

/* Lines with one key are paired in their order. */
static bool
pair_by(lines_t *old, lines_t *new, likeness_t likeness)
{
    cel_map_t waiting = {0};
    cel_buffer_t key = {0};

    for (size_t i = old->count; i-- > 0;) {
        line_t *line = &old->items[i];
        if (!spell_key(&key, line, likeness))
            continue;
        line->next_alike = cel_map_get(&waiting, key.data, key.size);
        key.failed = !cel_map_put(&waiting, key.data, key.size, line);
    }
    for (size_t i = 0; i < new->count; i++) {
        line_t *line = &new->items[i], *partner = spell_key(&key, line, likeness)
                                                      ? cel_map_get(&waiting, key.data, key.size)
                                                      : NULL;
        if (!partner)
            continue;
        line->partner = partner;
        partner->partner = line;
        key.failed = !cel_map_put(&waiting, key.data, key.size, partner->next_alike);
    }
    bool paired = !key.failed;
    cel_buffer_finish(&key);
    cel_map_finish(&waiting, NULL);
    return paired;
}

static bool add_members(cel_changes_t *changes, cel_record_change_t change);

/* The artist's own values go by their bare names, and a value with parts changes part by part. */
static bool
add_member(cel_changes_t *changes, cel_record_change_t change, const char *key)
{
    bool opens_custom = !change.key && !change.is_custom && strcmp(key, CEL_FACT_CUSTOM) == 0;

    change.before = json_object_get(change.before, key);
    change.after = json_object_get(change.after, key);
    if (json_equal(change.before, change.after))
        return true;
    if (opens_custom) {
        change.is_custom = true;
        return add_members(changes, change);
    }
    *(change.key ? &change.member : &change.key) = key;
    if (!change.member && json_is_object(change.before) && json_is_object(change.after))
        return add_members(changes, change);
    return cel_changes_add(changes, change);
}

static bool
add_members(cel_changes_t *changes, cel_record_change_t change)
{
    return cel_changes_add_members(changes, change, add_member);
}

/* Either line may be NULL. */
static bool
add_pair(cel_changes_t *changes, const line_t *old, const line_t *new)
{
    const line_t *line = new ? new : old;
    cel_record_change_t change = {
        .kind = CEL_CAUSE_DATA,
        .fact = name_of(line),
        .source = strcmp(line->source, CEL_OWN_FACTS) != 0 ? line->source : NULL,
        .before = values_of(old),
        .after = values_of(new),
        .old_bounds = cel_json_rect(old ? json_array_get(old->json, BOUNDS) : NULL),
        .new_bounds = cel_json_rect(new ? json_array_get(new->json, BOUNDS) : NULL)};

    if (!old || !new)
        return is_thing(line) ? cel_changes_add(changes, change) : add_members(changes, change);
    cel_record_change_t rename = change;
    rename.key = "name";
    rename.before = json_array_get(old->json, NAME);
    rename.after = json_array_get(new->json, NAME);
    return (json_equal(rename.before, rename.after) || cel_changes_add(changes, rename)) &&
           add_members(changes, change);
}

bool
cel_changes_add_facts(cel_changes_t *changes, const cel_manifest_t *old, const cel_manifest_t *new)
{
    lines_t before = {0}, after = {0};

    if (!old->facts || !new->facts)
        return true;
    bool done = list_lines(old, &before) && list_lines(new, &after);
    for (likeness_t likeness = 0; done && likeness < LIKENESS_COUNT; likeness++)
        done = pair_by(&before, &after, likeness);
    for (size_t i = 0; done && i < after.count; i++)
        done = add_pair(changes, after.items[i].partner, &after.items[i]);
    for (size_t i = 0; done && i < before.count; i++)
        done = before.items[i].partner || add_pair(changes, &before.items[i], NULL);
    free(before.items);
    free(after.items);
    return done;
}

bool
cel_change_is_to_grid(const cel_record_change_t *change)
{
    return change->fact && change->key && !change->is_custom &&
           strcmp(change->key, CEL_FACT_CELLS) == 0;
}

bool
cel_record_is_called(const cel_node_record_t *record, const char *name)
{
    for (size_t end = strlen(name); record; record = record->parent) {
        const char *own = cel_node_name(record->node);
        own = *own ? own : cel_kind_name(cel_node_kind(record->node));
        size_t length = strlen(own);
        if (length > end || memcmp(name + end - length, own, length) != 0)
            return false;
        if (length == end)
            return true;
        end -= length + 1;
        if (name[end] != '/')
            return false;
    }
    return false;
}
