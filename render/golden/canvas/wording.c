#include "golden/canvas/wording.h"

#include "geom/box.h"

#include <stdlib.h>

static bool
replace(const char **text, cel_buffer_t *words)
{
    char *taken = cel_buffer_take_text(words);

    if (taken) {
        free((char *)*text);
        *text = taken;
    }
    return taken != NULL;
}

static bool
drop(cel_cause_t *cause)
{
    free((char *)cause->text);
    cause->text = NULL;
    return true;
}

static bool
is_key(const cel_record_change_t *change, const char *key)
{
    return change->kind == CEL_CAUSE_PROPERTY && strcmp(change->key, key) == 0;
}

static bool
differs_in(const cel_record_change_t *change, const char *key)
{
    const json_t *then = json_object_get(change->old->properties, key),
                 *now = json_object_get(change->new->properties, key);

    return (then || now) && !json_equal(then, now);
}

/* Whether another cause says the same. */
static bool
is_consequence(const cel_record_change_t *change, const cel_node_record_t *record)
{
    if (strcmp(cel_node_name(record->node), CEL_END_OF_CLIP) == 0)
        return change->kind != CEL_CAUSE_REORDERED;
    if (!change->old || !change->new)
        return false;
    if (is_key(change, "x") || is_key(change, "y"))
        return differs_in(change, "matrix");
    /* A paint is placed from the draw's corner. */
    return (is_key(change, "fillMatrix") || is_key(change, "strokeMatrix")) &&
           (differs_in(change, "x") || differs_in(change, "y") || differs_in(change, "matrix"));
}

static void
add_call(cel_buffer_t *text, const cel_node_record_t *record)
{
    cel_node_t *node = cel_record_revive(record);
    char *call = NULL;

    if (node)
        call = cel_canvas_node_call(node);
    cel_buffer_text(text, call ? call : cel_node_name(record->node));
    free(call);
    cel_node_destroy(node);
}

static void
add_attribute(cel_buffer_t *text, const cel_cause_t *cause, const cel_record_change_t *change)
{
    const char *name = cel_canvas_attribute_name(cause->property);

    if (name == cause->property && change->member)
        cel_buffer_printf(text, "%s.%s", cel_canvas_attribute_name(change->key), change->member);
    else
        cel_buffer_text(text, name);
}

/* The plain text is the subject, a colon, and then the property, if any, before its values. */
static void
add_step(cel_buffer_t *text, const cel_cause_t *cause, const cel_record_change_t *change)
{
    const char *step = cause->text + strlen(cause->subject) + strlen(": ");

    if (change->kind == CEL_CAUSE_PROPERTY) {
        add_attribute(text, cause, change);
        cel_buffer_text(text, step + strlen(cause->property));
    } else {
        cel_buffer_text(text, change->kind == CEL_CAUSE_REORDERED ? "reordered" : step);
    }
}

/* Without what differs among the draws that one edit changes: their places, shapes and texts. */
static void
add_shared_step(cel_buffer_t *text, const cel_cause_t *cause, const cel_record_change_t *change)
{
    if (is_key(change, "x") || is_key(change, "y")) {
        cel_buffer_printf(text, "%s %+g", change->key,
                          json_number_value(change->after) - json_number_value(change->before));
    } else if (is_key(change, "d") || is_key(change, "matrix") || is_key(change, "text")) {
        add_attribute(text, cause, change);
        cel_buffer_text(text, " changed");
    } else {
        add_step(text, cause, change);
    }
}

/* A removed draw has no line, so only the same call makes a group with it. */
static bool
name_group(cel_cause_t *cause, const cel_record_change_t *change, const char *label)
{
    const cel_node_record_t *record = change->new ? change->new : change->old;
    cel_buffer_t group = {0};

    if (label)
        cel_buffer_printf(&group, "%s at %s", cel_node_name(record->node), label);
    else
        add_call(&group, record);
    cel_buffer_text(&group, ": ");
    add_shared_step(&group, cause, change);
    return replace(&cause->group, &group);
}

/* Some calls make two nodes: a shadow that is composited by itself, or the hole for image data. */
static bool
is_part_of_next(const cel_node_record_t *record)
{
    return json_object_get(json_object_get(record->properties, "shadow"), "only") ||
           (cel_node_kind(record->node) == CEL_KIND_RECT &&
            strcmp(cel_node_name(record->node), "putImageData") == 0);
}

static bool
join(cel_repeated_cause_t *first, const cel_cause_t *cause, const cel_node_record_t *record)
{
    cel_cause_t *joint = first->cause;
    cel_buffer_t text = {0};

    first->calls += !is_part_of_next(record);
    if (is_part_of_next(record) || first->calls < 2)
        return true;
    joint->pixels += cause->pixels;
    joint->old_bounds = cel_rect_union(joint->old_bounds, cause->old_bounds);
    joint->new_bounds = cel_rect_union(joint->new_bounds, cause->new_bounds);
    cel_buffer_printf(&text, "%s and %zu more like it%s", joint->subject, first->calls - 1,
                      joint->text + strlen(joint->text) - first->step_length);
    return replace(&joint->text, &text);
}

static bool
describe(cel_canvas_wording_t *wording, cel_cause_t *cause, const cel_record_change_t *change,
         const char *label)
{
    const cel_node_record_t *record = change->new ? change->new : change->old;
    cel_buffer_t subject = {0}, text = {0};

    add_call(&subject, record);
    if (label)
        cel_buffer_printf(&subject, " at %s", label);
    cel_buffer_add(&text, subject.data, subject.size);
    cel_buffer_text(&text, ": ");
    add_step(&text, cause, change);
    const cel_repeated_cause_t first = {cause, text.size - subject.size, !is_part_of_next(record)};
    bool has_subject = replace(&cause->subject, &subject);
    return replace(&cause->text, &text) && has_subject && CEL_PUSH(wording->causes, first);
}

bool
cel_canvas_reword(void *data, cel_cause_t *cause, const cel_record_change_t *change)
{
    cel_canvas_wording_t *wording = data;
    const cel_node_record_t *record = change->new ? change->new : change->old;
    const cel_listed_draw_t *draw = cel_draw_list_find(wording->list, change->new);
    const char *label = draw && draw->label && *draw->label ? draw->label : NULL;

    if (!record || !record->parent)
        return true;
    if (is_consequence(change, record))
        return drop(cause);
    if (!name_group(cause, change, label))
        return false;
    for (size_t i = 0; i < wording->causes.count; i++)
        if (strcmp(wording->causes.items[i].cause->group, cause->group) == 0)
            return join(&wording->causes.items[i], cause, record) && drop(cause);
    if (wording->redraws_left-- > 0 && cel_draw_list_hides(wording->list, change)) {
        wording->hidden++;
        return drop(cause);
    }
    return describe(wording, cause, change, label);
}
