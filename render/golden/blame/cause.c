/* A change in words. */
#include "golden/blame/blame.h"

#include "format/json-write.h"
#include "format/value-json.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_NUMBER = 7,
    LONGEST_VALUE = 48,
    LEAD_IN = 12
};

/* A value as JSON. A skeleton node has every property at its default. */
static char *
spell(json_t *value, const cel_record_t *record, const char *property)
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
add_step(cel_buffer_t *text, const char *what, const cel_cause_t *cause, const cel_change_t *change)
{
    cel_buffer_printf(text, "%s ", what);
    add_value(text, cause->before, change->before, cause->after, change->after);
    cel_buffer_text(text, " → ");
    add_value(text, cause->after, change->after, cause->before, change->before);
}

static char *
describe(const cel_cause_t *cause, const cel_change_t *change)
{
    cel_buffer_t text = {0};

    if (change->old || change->new)
        cel_buffer_printf(&text, "%s: ", *cause->subject ? cause->subject : "(root)");
    switch (cause->kind) {
    case CEL_CAUSE_PROPERTY:
        add_step(&text, cause->property, cause, change);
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
        cel_buffer_printf(&text, "%s changed", cause->subject);
        break;
    case CEL_CAUSE_SETTING:
    case CEL_CAUSE_LIBRARY:
        add_step(&text, cause->subject, cause, change);
        break;
    }
    return cel_buffer_take_text(&text);
}

bool
cel_cause_init(cel_cause_t *cause, const cel_change_t *change)
{
    const cel_record_t *record = change->new ? change->new : change->old;

    *cause = (cel_cause_t){.kind = change->kind,
                           .pixels = change->pixels,
                           .old_bounds = change->old_bounds,
                           .new_bounds = change->new_bounds};
    if (change->kind == CEL_CAUSE_PROPERTY) {
        cel_buffer_t name = {0};
        cel_buffer_text(&name, change->key);
        if (change->member)
            cel_buffer_printf(&name, ".%s", change->member);
        cause->property = cel_buffer_take_text(&name);
        if (!cause->property)
            return false;
    }
    cause->subject = record ? cel_node_path(record->node) : strdup(change->key);
    cause->before = spell(change->before, change->old, cause->property);
    cause->after = spell(change->after, change->new, cause->property);
    if (cause->subject && cause->before && cause->after)
        cause->text = describe(cause, change);
    cause->group = cause->text ? strdup(cause->text) : NULL;
    return cause->group != NULL;
}

void
cel_cause_finish(cel_cause_t *cause)
{
    const char *const owned[] = {cause->text,   cause->subject, cause->property,
                                 cause->before, cause->after,   cause->group};

    for (size_t i = 0; i < CEL_COUNT(owned); i++)
        free((char *)owned[i]);
}
