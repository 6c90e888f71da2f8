/* One edit can show with other values in each shot, and is still to be one group of causes. */
#include "golden/suite/suite.h"

#include "base/sort.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* A change to a node's property, which is not that of an included file. */
typedef struct sighting {
    cel_cause_t *cause;
    const char *scene;
    double step;     /* NAN unless both values are numbers */
    bool is_varying; /* the shots of its scene show it otherwise, as they do an edited key */
} sighting_t;

static double
step_of(const cel_cause_t *cause)
{
    const char *before = cause->before, *after = cause->after;
    double from, to;

    return cel_scan_number(&before, &from) && cel_scan_number(&after, &to)
               ? round((to - from) * 1e6) / 1e6
               : NAN;
}

static const char *
subject_of(const cel_cause_t *cause)
{
    return *cause->subject ? cause->subject : "(root)";
}

static bool
is_own_change(const cel_cause_t *cause)
{
    size_t length = strlen(subject_of(cause));

    return cause->kind == CEL_CAUSE_PROPERTY && cause->property &&
           strcmp(cause->property, "cells") != 0 &&
           strncmp(cause->group, subject_of(cause), length) == 0 && cause->group[length] == ':';
}

static int
by_property(const sighting_t *a, const sighting_t *b)
{
    int order = strcmp(a->cause->subject, b->cause->subject);

    return order ? order : strcmp(a->cause->property, b->cause->property);
}

static int
by_scene(const void *first, const void *second)
{
    const sighting_t *a = first, *b = second;

    return by_property(a, b) ? by_property(a, b) : strcmp(a->scene, b->scene);
}

static int
by_step(const void *first, const void *second)
{
    const sighting_t *a = first, *b = second;

    if (by_property(a, b) || a->is_varying != b->is_varying)
        return by_property(a, b) ? by_property(a, b) : a->is_varying - b->is_varying;
    if (a->is_varying)
        return 0;
    if (isnan(a->step) || isnan(b->step))
        return isnan(a->step) && isnan(b->step) ? strcmp(a->cause->text, b->cause->text)
               : isnan(a->step)                 ? 1
                                                : -1;
    return (a->step > b->step) - (a->step < b->step);
}

/* The end of the run that starts at `start`, and whether its members differ by `detail`. */
static size_t
end_of_run(const sighting_t *all, size_t count, size_t start,
           int (*order)(const void *, const void *), int (*detail)(const void *, const void *),
           bool *differ)
{
    size_t end = start + 1;

    for (*differ = false; end < count && order(&all[start], &all[end]) == 0; end++)
        *differ |= detail(&all[start], &all[end]) != 0;
    return end;
}

static int
by_text(const void *first, const void *second)
{
    return strcmp(((const sighting_t *)first)->cause->text,
                  ((const sighting_t *)second)->cause->text);
}

static bool
name_group(const sighting_t *sighting, bool has_other_values)
{
    cel_cause_t *cause = sighting->cause;
    cel_buffer_t text = {0};

    if (!has_other_values) {
        cel_buffer_text(&text, cause->text);
    } else if (sighting->is_varying) {
        cel_buffer_printf(&text, "%s: %s changed", subject_of(cause), cause->property);
    } else {
        cel_buffer_printf(&text, "%s: %s %s", subject_of(cause), cause->property,
                          sighting->step > 0 ? "+" : "");
        cel_buffer_number(&text, sighting->step);
    }
    char *group = cel_buffer_take_text(&text);
    if (group) {
        free((char *)cause->group);
        cause->group = group;
    }
    return group != NULL;
}

static bool
regroup(sighting_t *all, size_t count)
{
    bool differ;

    cel_sort(all, count, sizeof *all, by_scene);
    for (size_t at = 0; at < count;)
        for (size_t end = end_of_run(all, count, at, by_scene, by_step, &differ); at < end; at++)
            all[at].is_varying = differ;
    cel_sort(all, count, sizeof *all, by_step);
    for (size_t at = 0; at < count;)
        for (size_t end = end_of_run(all, count, at, by_step, by_text, &differ); at < end; at++)
            if (!name_group(&all[at], differ))
                return false;
    return true;
}

cel_status_t
cel_suite_regroup(cel_suite_t *suite, cel_error_t *error)
{
    CEL_ARRAY(sighting_t) all = {0};
    bool done = true;

    for (size_t i = 0; done && i < suite->entries.count; i++) {
        const cel_shot_entry_t *entry = &suite->entries.items[i];
        for (size_t j = 0; done && *entry->shot.scene && j < entry->shot.cause_count; j++) {
            cel_cause_t *cause = &entry->blame.causes[j];
            done = !is_own_change(cause) ||
                   CEL_PUSH(all, (sighting_t){cause, entry->shot.scene, step_of(cause), false});
        }
    }
    done = done && (all.count == 0 || regroup(all.items, all.count));
    free(all.items);
    return done ? CEL_OK : cel_out_of_memory(error);
}
