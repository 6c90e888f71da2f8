/* A change in words. */
#include "golden/blame/blame.h"

#include "format/importer.h"
#include "format/json-write.h"
#include "format/value-json.h"
#include "geom/box.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_NUMBER = 7,
    LONGEST_VALUE = 48,
    LEAD_IN = 12,
    MOST_PARTS = 4
};

/* A value as JSON. A skeleton node has every property at its default. */
static char *
spell(json_t *value, const cel_node_record_t *record, const char *property)
{
    cel_buffer_t text = {0};

    if (value)
        cel_json_add(&text, value);
    else if (!property || !record)
        cel_buffer_text(&text, "null");
    else if (strcmp(property, "type") == 0)
        cel_json_add_string(&text, cel_kind_name(cel_node_kind(record->node)));
    else
        cel_json_add_value(&text, cel_property_named(property),
                           cel_node_get(record->node, property), "");
    return cel_buffer_take_text(&text);
}

/* A plain tile is a number, one that is flipped or shifted a string, and many cells are null. */
static char *
spell_cell(const cel_record_change_t *change, cel_cell_t cell)
{
    const char *quote =
        cel_cell_equal(cell, (cel_cell_t){.tile = cell.tile & CEL_TILE_NUMBER}) ? "" : "\"";
    cel_buffer_t text = {0};

    if (change->cell_count > 1)
        return strdup("null");
    cel_buffer_text(&text, quote);
    cel_cell_spell(&text, cell);
    cel_buffer_text(&text, quote);
    return cel_buffer_take_text(&text);
}

static void
add_cells(cel_buffer_t *text, const cel_record_change_t *change)
{
    const char *noun = change->fact && json_is_array(change->after) ? "cell" : "tile";
    cel_rect_t cells = change->cells;

    if (change->cell_count > 1) {
        cel_buffer_printf(text, "%zu %ss changed, from %s %d,%d to %d,%d", change->cell_count, noun,
                          noun, cells.x, cells.y, cells.x + cells.width - 1,
                          cells.y + cells.height - 1);
        return;
    }
    cel_buffer_printf(text, "%s %d,%d: ", noun, cells.x, cells.y);
    cel_cell_spell(text, change->old_cell);
    cel_buffer_text(text, " → ");
    cel_cell_spell(text, change->new_cell);
}

/* Two decimals, or as many as it takes to tell `number` from `other`. */
static void
add_rounded(cel_buffer_t *text, double number, const json_t *other)
{
    double unit = 100, apart = json_is_number(other) ? json_number_value(other) : 0;

    while (unit < 1e12 && round(number * unit) == round(apart * unit))
        unit *= 10;
    cel_buffer_number(text,
                      unit < 1e12 && fabs(number) < 1e12 ? round(number * unit) / unit : number);
}

static size_t
character_start(const char *text, size_t at)
{
    while (at > 0 && ((unsigned char)text[at] & 0xc0) == 0x80)
        at--;
    return at;
}

/* A long value shows the part where it departs from the other one. */
static void
add_excerpt(cel_buffer_t *text, const char *value, const char *other)
{
    size_t length = strlen(value), shared = 0;

    while (value[shared] && value[shared] == other[shared])
        shared++;
    size_t start = length > LONGEST_VALUE && shared > 2 * LEAD_IN
                       ? character_start(value, shared - LEAD_IN)
                       : 0;
    size_t end =
        length > start + LONGEST_VALUE ? character_start(value, start + LONGEST_VALUE) : length;
    cel_buffer_printf(text, "%s%.*s%s", start > 0 ? "…" : "", (int)(end - start), value + start,
                      end < length ? "…" : "");
}

static void
add_value(cel_buffer_t *text, const char *spelled, const json_t *value, const char *other_spelled,
          const json_t *other)
{
    size_t length = strlen(spelled);
    bool is_word =
        *spelled == '"' && length > 2 && length <= LONGEST_VALUE && !strpbrk(spelled, " \\");

    if (strcmp(spelled, "null") == 0)
        cel_buffer_text(text, "none");
    else if (json_is_number(value) && length > LONGEST_NUMBER)
        add_rounded(text, json_number_value(value), other);
    else if (is_word)
        cel_buffer_add(text, spelled + 1, length - 2);
    else
        add_excerpt(text, spelled, other_spelled);
}

static void
add_step(cel_buffer_t *text, const char *what, const cel_cause_t *cause,
         const cel_record_change_t *change)
{
    cel_buffer_printf(text, "%s ", what);
    add_value(text, cause->before, change->before, cause->after, change->after);
    cel_buffer_text(text, " → ");
    add_value(text, cause->after, change->after, cause->before, change->before);
}

/* A picture in another tool's file goes by the layer that shows it. NULL if `user` shows no part.
 */
static char *
name_part(const cel_node_record_t *user, const char **noun)
{
    const char *frame = json_object_get(user->properties, "atlas")
                            ? json_string_value(json_object_get(user->properties, "frame"))
                            : NULL;

    *noun = frame ? "frame" : cel_record_picture(user) ? "layer" : NULL;
    return frame ? strdup(frame) : *noun ? cel_node_path(user->node) : NULL;
}

static void
add_frame_number(cel_buffer_t *text, const cel_node_record_t *user)
{
    static const char key[] = "#frame=";
    const char *picture = cel_record_picture(user),
               *part = picture ? picture + cel_picture_file_length(picture) : "";

    if (strncmp(part, key, strlen(key)) == 0)
        cel_buffer_printf(text, ", frame %.*s", (int)strcspn(part + strlen(key), "&"),
                          part + strlen(key));
}

/* Those of the file's parts that changed where pixels differ. */
static void
add_parts(cel_buffer_t *text, const char *file, const cel_evidence_t *evidence)
{
    cel_buffer_t names = {0};
    cel_map_t named = {0};
    const char *noun, *last_noun = NULL;
    const cel_node_record_t *last = NULL;

    for (size_t i = 0; i < evidence->new->record_count; i++) {
        const cel_node_record_t *user = &evidence->new->records[i];
        if (!cel_change_reaches(evidence, file, user) ||
            cel_diff_count(evidence->diff,
                           cel_rect_union(user->bounds, user->partner ? user->partner->bounds
                                                                      : user->bounds)) == 0)
            continue;
        char *name = name_part(user, &noun);
        if (name && !cel_map_get(&named, name, strlen(name))) {
            if (named.count < MOST_PARTS)
                cel_buffer_printf(&names, "%s%s", named.count ? ", " : "", name);
            names.failed |= !cel_map_put(&named, name, strlen(name), &named);
            last_noun = noun;
            last = user;
        }
        names.failed |= noun && !name;
        free(name);
    }
    text->failed |= names.failed;
    if (named.count > 0 && !names.failed)
        cel_buffer_printf(text, ": %s%s %s", last_noun, named.count > 1 ? "s" : "", names.data);
    if (named.count > MOST_PARTS)
        cel_buffer_printf(text, " and %zu more", named.count - MOST_PARTS);
    if (last)
        add_frame_number(text, last);
    cel_buffer_finish(&names);
    cel_map_finish(&named, NULL);
}

static void
add_file_change(cel_buffer_t *text, const char *file, const cel_evidence_t *evidence)
{
    char *path = cel_manifest_locate(evidence->new, file);

    text->failed |= !path;
    cel_buffer_printf(text, "%s changed", path ? path : "");
    free(path);
}

/* The innermost included file that has changed, of those that hold `record`; or NULL. */
static const char *
changed_include(const cel_node_record_t *record, const cel_evidence_t *evidence)
{
    while (record && (record = record->parent)) {
        const char *file = json_string_value(json_object_get(record->properties, "file"));
        const json_t *then = file ? json_object_get(evidence->old->files, file) : NULL;
        if (then && !json_equal(then, json_object_get(evidence->new->files, file)))
            return file;
    }
    return NULL;
}

static char *
name_group(const cel_cause_t *cause, const cel_record_change_t *change,
           const cel_evidence_t *evidence)
{
    const char *file = change->kind == CEL_CAUSE_FILE
                           ? change->key
                           : changed_include(change->new ? change->new : change->old, evidence);
    cel_buffer_t text = {0};

    if (file)
        add_file_change(&text, file, evidence);
    else
        cel_buffer_text(&text, cause->text);
    return cel_buffer_take_text(&text);
}

static void
add_fact_change(cel_buffer_t *text, const cel_cause_t *cause, const cel_record_change_t *change)
{
    if (!change->key)
        cel_buffer_text(text, change->after ? "added" : "removed");
    else if (change->cell_count > 0)
        add_cells(text, change);
    else if (cel_change_is_to_grid(change))
        cel_buffer_text(text, "tiles changed");
    else
        add_step(text, cause->property, cause, change);
}

static char *
describe(const cel_cause_t *cause, const cel_record_change_t *change,
         const cel_evidence_t *evidence)
{
    cel_buffer_t text = {0};

    if (change->old || change->new || change->fact)
        cel_buffer_printf(&text, "%s: ", *cause->subject ? cause->subject : "(root)");
    switch (cause->kind) {
    case CEL_CAUSE_PROPERTY:
        if (change->cell_count > 0)
            add_cells(&text, change);
        else
            add_step(&text, cause->property, cause, change);
        break;
    case CEL_CAUSE_DATA:
        add_fact_change(&text, cause, change);
        break;
    case CEL_CAUSE_ADDED:
        cel_buffer_text(&text, "added");
        break;
    case CEL_CAUSE_REMOVED:
        cel_buffer_text(&text, "removed");
        break;
    case CEL_CAUSE_REORDERED:
        cel_buffer_text(&text, "reordered among its siblings");
        break;
    case CEL_CAUSE_FILE:
        add_file_change(&text, change->key, evidence);
        add_parts(&text, change->key, evidence);
        break;
    case CEL_CAUSE_FONT:
        cel_buffer_printf(&text, "the machine's font %s %s", cause->subject,
                          !change->before  ? "is used, and was not for the golden"
                          : !change->after ? "is not used, and was for the golden"
                                           : "differs from the golden's");
        break;
    case CEL_CAUSE_SETTING:
    case CEL_CAUSE_LIBRARY:
        add_step(&text, cause->subject, cause, change);
        break;
    }
    return cel_buffer_take_text(&text);
}

/* The group leaves the file out, so that it is the same in a test of that file itself. */
static bool
name_source(cel_cause_t *cause, const char *source)
{
    cel_buffer_t text = {0};

    cel_buffer_printf(&text, "%s: %s", source, cause->text);
    free((char *)cause->text);
    cause->text = cel_buffer_take_text(&text);
    return cause->text != NULL;
}

bool
cel_cause_init(cel_cause_t *cause, const cel_record_change_t *change,
               const cel_evidence_t *evidence)
{
    const cel_node_record_t *record = change->new ? change->new : change->old;

    *cause = (cel_cause_t){.kind = change->kind,
                           .pixels = change->pixels,
                           .old_bounds = change->old_bounds,
                           .new_bounds = change->new_bounds};
    if (change->kind == CEL_CAUSE_PROPERTY || (change->fact && change->key)) {
        cel_buffer_t name = {0};
        cel_buffer_text(&name, change->key);
        if (change->member)
            cel_buffer_printf(&name, ".%s", change->member);
        cause->property = cel_buffer_take_text(&name);
        if (!cause->property)
            return false;
    }
    cause->subject =
        record ? cel_node_path(record->node) : strdup(change->fact ? change->fact : change->key);
    cause->before = change->cell_count ? spell_cell(change, change->old_cell)
                                       : spell(change->before, change->old, cause->property);
    cause->after = change->cell_count ? spell_cell(change, change->new_cell)
                                      : spell(change->after, change->new, cause->property);
    if (cause->subject && cause->before && cause->after)
        cause->text = describe(cause, change, evidence);
    cause->group = cause->text ? name_group(cause, change, evidence) : NULL;
    return cause->group && (!change->source || name_source(cause, change->source));
}

void
cel_cause_finish(cel_cause_t *cause)
{
    const char *const owned[] = {cause->text,   cause->subject, cause->property,
                                 cause->before, cause->after,   cause->group};

    for (size_t i = 0; i < CEL_COUNT(owned); i++)
        free((char *)owned[i]);
}
