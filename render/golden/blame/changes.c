/* Properties are local, so a node that moves is one change however many children it carries. */
#include "golden/blame/blame.h"

#include "format/importer.h"
#include "scene/property.h"

bool
cel_changes_add(cel_changes_t *changes, cel_record_change_t change)
{
    change.order = changes->count;
    return CEL_PUSH(*changes, change);
}

static bool add_members(cel_changes_t *changes, cel_record_change_t change);

/* A shadow is written with its blur even when that is at its default. */
static bool
is_nothing(const json_t *value)
{
    return !value || (json_is_number(value) && json_number_value(value) == 0);
}

static size_t
count_said(json_t *object)
{
    size_t count = 0;
    const char *key;
    json_t *value;

    json_object_foreach (object, key, value)
        count += !is_nothing(value);
    return count;
}

/* A shadow or a gradient changes member by member, unless much of it comes or goes at once. */
static bool
is_piecemeal(const cel_record_change_t *change)
{
    size_t before = json_object_size(change->before), after = json_object_size(change->after);

    return (before > 0 && after > 0) ||
           (cel_property_is_object(change->key) &&
            count_said(change->before) + count_said(change->after) == 1);
}

static bool
add_member(cel_changes_t *changes, cel_record_change_t change, const char *key)
{
    bool is_property = change.kind == CEL_CAUSE_PROPERTY && !change.key;

    change.before = json_object_get(change.before, key);
    change.after = json_object_get(change.after, key);
    if (change.key)
        change.member = key;
    else
        change.key = key;
    if (json_equal(change.before, change.after) || (is_property && strcmp(key, "name") == 0))
        return true;
    if (change.member && cel_property_is_object(change.key) && is_nothing(change.before) &&
        is_nothing(change.after))
        return true;
    /* A file or library that only one side has is the doing of a node, or of an edition. */
    if ((change.kind == CEL_CAUSE_FILE || change.kind == CEL_CAUSE_LIBRARY) &&
        (!change.before || !change.after))
        return true;
    if (is_property && is_piecemeal(&change))
        return add_members(changes, change);
    return cel_changes_add(changes, change);
}

static bool
add_members(cel_changes_t *changes, cel_record_change_t change)
{
    return cel_changes_add_members(changes, change, add_member);
}

bool
cel_changes_add_members(cel_changes_t *changes, cel_record_change_t change,
                        bool (*add)(cel_changes_t *changes, cel_record_change_t change,
                                    const char *key))
{
    const char *key;
    json_t *value;

    json_object_foreach (change.after, key, value)
        if (!add(changes, change, key))
            return false;
    json_object_foreach (change.before, key, value)
        if (!json_object_get(change.after, key) && !add(changes, change, key))
            return false;
    return true;
}

static bool
add_node(cel_changes_t *changes, const cel_node_record_t *new)
{
    const cel_node_record_t *old = new->partner;
    cel_record_change_t change = {.kind = CEL_CAUSE_PROPERTY, .old = old, .new = new};

    if (!old)
        return !new->parent->partner ||
               cel_changes_add(changes, (cel_record_change_t){.kind = CEL_CAUSE_ADDED, .new = new});
    if (new->reordered &&
        !cel_changes_add(
            changes, (cel_record_change_t){.kind = CEL_CAUSE_REORDERED, .old = old, .new = new}))
        return false;
    if (cel_node_kind(old->node) != cel_node_kind(new->node)) {
        change.key = "type";
        return cel_changes_add(changes, change);
    }
    change.before = old->properties;
    change.after = new->properties;
    return add_members(changes, change);
}

/* A picture in an edited file may have another name or box. That is part of the file's change. */
static bool
follows_from_picture(const cel_record_change_t *change, const cel_manifest_t *old,
                     const cel_manifest_t *new)
{
    if (change->kind != CEL_CAUSE_PROPERTY)
        return false;
    const char *before = cel_record_picture(change->old), *after = cel_record_picture(change->new),
               *then = cel_manifest_part(old, change->old),
               *now = cel_manifest_part(new, change->new);
    if (!before || !after || !then || !now)
        return false;
    size_t length = cel_picture_file_length(after);
    if (strncmp(before, after, length + 1) != 0 ||
        json_equal(json_object_getn(old->files, after, length),
                   json_object_getn(new->files, after, length)))
        return false;
    return json_string_value(change->after) == after ||
           (strcmp(change->key, "celBox") == 0 && strcmp(then, now) != 0);
}

/* Before edition 3 every sprite had its stored colours, and none said so. */
static bool
was_implied(const cel_record_change_t *change, const cel_manifest_t *old)
{
    return change->kind == CEL_CAUSE_PROPERTY && strcmp(change->key, "storedColors") == 0 &&
           json_number_value(old->edition) < 3;
}

static void
drop_followers(cel_changes_t *changes, const cel_manifest_t *old, const cel_manifest_t *new)
{
    size_t kept = 0;

    for (size_t i = 0; i < changes->count; i++)
        if (!follows_from_picture(&changes->items[i], old, new) &&
            !was_implied(&changes->items[i], old))
            changes->items[kept++] = changes->items[i];
    changes->count = kept;
}

static bool
add_section(cel_changes_t *changes, cel_cause_kind_t kind, json_t *before, json_t *after)
{
    return add_members(changes,
                       (cel_record_change_t){.kind = kind, .before = before, .after = after});
}

static bool
add_edition(cel_changes_t *changes, json_t *before, json_t *after)
{
    return json_equal(before, after) ||
           cel_changes_add(changes, (cel_record_change_t){.kind = CEL_CAUSE_LIBRARY,
                                                          .key = "edition",
                                                          .before = before,
                                                          .after = after});
}

/* Editions before 3 did not record them. */
static bool
add_fonts(cel_changes_t *changes, const cel_manifest_t *old, const cel_manifest_t *new)
{
    return json_number_value(old->edition) < 3 ||
           add_section(changes, CEL_CAUSE_FONT, json_object_get(old->json, CEL_MACHINE_FONTS_KEY),
                       json_object_get(new->json, CEL_MACHINE_FONTS_KEY));
}

bool
cel_changes_list(cel_manifest_t *old, cel_manifest_t *new, cel_changes_t *changes)
{
    bool listed = cel_manifest_align(old, new) &&
                  add_section(changes, CEL_CAUSE_SETTING, old->settings, new->settings) &&
                  add_edition(changes, old->edition, new->edition) &&
                  add_section(changes, CEL_CAUSE_LIBRARY, old->libraries, new->libraries) &&
                  add_section(changes, CEL_CAUSE_FILE, old->files, new->files) &&
                  add_fonts(changes, old, new);

    for (size_t i = 0; listed && i < new->record_count; i++)
        listed = add_node(changes, &new->records[i]);
    for (size_t i = 1; listed && i < old->record_count; i++) {
        const cel_node_record_t *record = &old->records[i];
        if (!record->partner && record->parent->partner)
            listed = cel_changes_add(
                changes, (cel_record_change_t){.kind = CEL_CAUSE_REMOVED, .old = record});
    }
    drop_followers(changes, old, new);
    return listed && cel_changes_add_facts(changes, old, new);
}
