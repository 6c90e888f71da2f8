#include "golden/canvas/wording.h"

#include "golden/canvas/findings.h"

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

static void
add_call(cel_buffer_t *text, const cel_node_record_t *record)
{
    cel_node_t *node = cel_record_revive(record);
    char *call = node ? cel_canvas_node_call(node) : NULL;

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
add_step(cel_buffer_t *text, const cel_cause_t *cause, const cel_finding_t *finding)
{
    const cel_record_change_t *change = finding->change;
    const char *step = cause->text + strlen(cause->subject) + strlen(": ");

    if (finding->is_crowd && finding->calls > 1) {
        cel_buffer_text(text, "moved or resized");
    } else if (finding->step.words.size > 0) {
        cel_buffer_text(text, finding->step.words.data);
    } else if (change->kind == CEL_CAUSE_PROPERTY) {
        add_attribute(text, cause, change);
        cel_buffer_text(text, step + strlen(cause->property));
    } else {
        cel_buffer_text(text, change->kind == CEL_CAUSE_REORDERED ? "reordered" : step);
    }
}

/* It leaves out what differs between the shots that one edit changes: places, shapes and texts. */
static void
add_group(cel_buffer_t *text, const cel_cause_t *cause, const cel_finding_t *finding,
          const cel_node_record_t *record)
{
    if (finding->label)
        cel_buffer_printf(text, "%s at %s", cel_node_name(record->node), finding->label);
    else
        add_call(text, record);
    cel_buffer_text(text, ": ");
    if (finding->step.words.size > 0 && !finding->is_crowd)
        cel_buffer_text(text, finding->step.shared.data);
    else if (cause->property && strcmp(cause->property, "text") == 0)
        cel_buffer_text(text, "text changed");
    else
        add_step(text, cause, finding);
}

static bool
take_numbers(cel_cause_t *cause, const cel_geometry_step_t *step)
{
    cel_buffer_t property = {0}, before = {0}, after = {0};

    cel_buffer_text(&property, step->property);
    cel_buffer_number(&before, step->before);
    cel_buffer_number(&after, step->after);
    bool taken = replace(&cause->property, &property);
    taken &= replace(&cause->before, &before);
    return replace(&cause->after, &after) && taken;
}

static bool
reword(cel_cause_t *cause, const cel_finding_t *finding, const cel_node_record_t *record)
{
    cel_buffer_t subject = {0}, text = {0}, group = {0};

    add_call(&subject, record);
    if (finding->label)
        cel_buffer_printf(&subject, " at %s", finding->label);
    cel_buffer_add(&text, subject.data, subject.size);
    if (finding->calls > 1)
        cel_buffer_printf(&text, " and %zu more%s", finding->calls - 1,
                          finding->is_crowd ? "" : " like it");
    cel_buffer_text(&text, ": ");
    add_step(&text, cause, finding);
    add_group(&group, cause, finding, record);
    bool reworded = replace(&cause->subject, &subject);
    reworded &= replace(&cause->text, &text);
    reworded &= replace(&cause->group, &group);
    return reworded && (!finding->step.property || take_numbers(cause, &finding->step));
}

static bool
add_cause(cel_blame_t *blame, const cel_finding_t *finding, const cel_evidence_t *evidence)
{
    const cel_record_change_t *change = finding->change;
    const cel_node_record_t *record = change->new ? change->new : change->old;
    cel_cause_t *cause = &blame->causes[blame->count++];

    if (!cel_cause_init(cause, change, evidence))
        return false;
    cause->pixels = finding->pixels;
    cause->old_bounds = finding->old_bounds;
    cause->new_bounds = finding->new_bounds;
    return !record || !record->parent || reword(cause, finding, record);
}

bool
cel_canvas_describe(void *list, cel_blame_t *blame, const cel_changes_t *changes,
                    const cel_evidence_t *evidence)
{
    cel_findings_t findings = {0};
    bool described = cel_findings_list(&findings, list, changes, evidence);

    for (size_t i = 0; described && i < findings.count && i < CEL_MOST_CAUSES; i++)
        described = add_cause(blame, findings.items[i], evidence);
    if (findings.count <= CEL_MOST_CAUSES && changes->count > CEL_MOST_CAUSES)
        blame->remark = NULL;
    cel_findings_finish(&findings);
    return described;
}
