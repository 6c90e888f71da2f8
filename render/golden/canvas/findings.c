#include "golden/canvas/findings.h"

#include "base/sort.h"
#include "geom/box.h"
#include "golden/canvas/clips.h"
#include "scene/node.h"

#include <stdlib.h>

enum {
    MOST_REDRAWS = 32,
    MOST_REDRAWN = 8000, /* draws, in all the redraws together */
    MOST_WAYS = 3        /* in which the draws of one line move, before the rest are a crowd */
};

typedef struct gathering {
    cel_findings_t *findings;
    cel_draw_list_t *list;
    const cel_evidence_t *evidence;
    bool doubts; /* it leaves out the changes that seem not to show */
    size_t redraws_left;
    cel_map_t by_key, ways; /* the second has a line's MOST_WAYS slots */
    cel_map_t placed;       /* the records whose geometry has been told */
    cel_map_t explained; /* hashes of the names of other canvases' pictures, whose draws changed */
} gathering_t;

static bool
is_key(const cel_record_change_t *change, const char *key)
{
    return change->kind == CEL_CAUSE_PROPERTY && strcmp(change->key, key) == 0;
}

/* Whether another change says the same. */
static bool
is_consequence(const gathering_t *gathering, const cel_record_change_t *change,
               const cel_node_record_t *record)
{
    if (strcmp(cel_node_name(record->node), CEL_END_OF_CLIP) == 0)
        return change->kind != CEL_CAUSE_REORDERED;
    if (is_key(change, "image"))
        return cel_map_get(&gathering->explained, &(uint64_t){cel_json_hash(change->after)},
                           sizeof(uint64_t));
    if (cel_change_follows_from_source(change))
        return true;
    /* A paint is placed from the draw's corner. */
    return (is_key(change, "fillMatrix") || is_key(change, "strokeMatrix")) &&
           cel_geometry_distance(change->old, change->new) > 0;
}

/* Some calls make two nodes: a shadow that is composited by itself, or the hole for image data. */
static bool
is_part_of_next(const cel_node_record_t *record)
{
    return json_object_get(json_object_get(record->properties, "shadow"), "only") ||
           (cel_node_kind(record->node) == CEL_KIND_RECT &&
            strcmp(cel_node_name(record->node), "putImageData") == 0);
}

static uint64_t
hash_of(const char *text)
{
    return text ? cel_hash(text, strlen(text)) : 0;
}

/* What is equal for the changes that one edit makes. A move is one whatever line drew it. */
static uint64_t
key_of(const cel_finding_t *finding, const cel_node_record_t *record)
{
    const cel_record_change_t *change = finding->change;
    uint64_t parts[5] = {change->kind, finding->step.is_move ? 0 : hash_of(finding->label)};

    if (finding->step.words.size > 0) {
        parts[2] = hash_of(finding->step.shared.data);
    } else if (change->kind == CEL_CAUSE_PROPERTY) {
        parts[2] = hash_of(change->key) + hash_of(change->member);
        parts[3] = is_key(change, "text") ? 0 : cel_json_hash(change->before);
        parts[4] = is_key(change, "text") ? 0 : cel_json_hash(change->after);
    } else {
        parts[2] = hash_of(cel_node_name(record->node));
        /* A removed draw has no line, so its paint must tell it from others. */
        parts[3] = finding->label ? 0 : cel_json_hash(json_object_get(record->properties, "fill"));
        parts[4] =
            finding->label ? 0 : cel_json_hash(json_object_get(record->properties, "stroke"));
    }
    return cel_hash(parts, sizeof parts);
}

/* Takes one of the line's slots for a new way to move. False if none is left. */
static bool
has_room(gathering_t *gathering, const char *label, bool *failed)
{
    for (uint64_t slot[] = {hash_of(label), 0}; slot[1] < MOST_WAYS; slot[1]++) {
        if (!cel_map_get(&gathering->ways, slot, sizeof slot)) {
            *failed = !cel_map_put(&gathering->ways, slot, sizeof slot, gathering);
            return true;
        }
    }
    return false;
}

static void
join(cel_finding_t *finding, const cel_record_change_t *change, const cel_node_record_t *record)
{
    if (record && is_part_of_next(record) && finding->change != change)
        return;
    finding->calls += !record || !is_part_of_next(record);
    finding->pixels += change->pixels;
    finding->old_bounds = cel_rect_union(finding->old_bounds, change->old_bounds);
    finding->new_bounds = cel_rect_union(finding->new_bounds, change->new_bounds);
}

static bool
shows(gathering_t *gathering, const cel_record_change_t *change)
{
    if (!gathering->doubts || gathering->redraws_left == 0)
        return true;
    gathering->redraws_left--;
    return !cel_draw_list_hides(gathering->list, change);
}

/* A new finding takes over the step of `found`. */
static bool
file(gathering_t *gathering, cel_finding_t *found, const cel_node_record_t *record)
{
    uint64_t key = record ? key_of(found, record) : found->change->order;
    cel_finding_t *finding = cel_map_get(&gathering->by_key, &key, sizeof key);
    bool failed = false;

    if (!finding && record && !shows(gathering, found->change))
        return true;
    if (!finding && found->step.words.size > 0 && !has_room(gathering, found->label, &failed)) {
        found->is_crowd = true;
        key = ~hash_of(found->label);
        finding = cel_map_get(&gathering->by_key, &key, sizeof key);
    }
    if (!finding) {
        finding = CEL_RESERVE(*gathering->findings, 1) ? malloc(sizeof *finding) : NULL;
        if (!finding)
            return false;
        gathering->findings->items[gathering->findings->count++] = finding;
        *finding = *found;
        found->step = (cel_geometry_step_t){0};
        failed |= !cel_map_put(&gathering->by_key, &key, sizeof key, finding);
    }
    join(finding, found->change, record);
    return !failed;
}

static bool
gather(gathering_t *gathering, const cel_record_change_t *change)
{
    const cel_node_record_t *record = change->new ? change->new : change->old;
    cel_finding_t found = {.change = change};

    if (!record || !record->parent)
        return file(gathering, &found, NULL);
    if (is_consequence(gathering, change, record) ||
        (gathering->doubts && cel_record_is_clip(record) &&
         cel_clip_change_is_idle(change, gathering->evidence->diff)))
        return true;
    const cel_listed_draw_t *draw = cel_draw_list_find(gathering->list, change->new);
    found.label = draw && draw->label && *draw->label ? draw->label : NULL;
    if (!cel_change_is_geometric(change))
        return file(gathering, &found, record);
    if (cel_map_get(&gathering->placed, &record, sizeof(const void *)))
        return true;
    cel_geometry_step(change->old, change->new, &found.step);
    bool done = !found.step.words.failed && !found.step.shared.failed &&
                cel_map_put(&gathering->placed, &record, sizeof(const void *), gathering) &&
                (found.step.words.size == 0 || file(gathering, &found, record));
    cel_buffer_finish(&found.step.words);
    cel_buffer_finish(&found.step.shared);
    return done;
}

/* What was added or removed comes before what it pushed aside. */
static int
rank_of(const cel_finding_t *finding)
{
    const cel_record_change_t *change = finding->change;
    const cel_node_record_t *record = change->new ? change->new : change->old;

    if (change->kind == CEL_CAUSE_FONT)
        return change->is_derived ? 4 : -1;
    if (change->kind == CEL_CAUSE_SETTING)
        return 0;
    if (change->kind == CEL_CAUSE_ADDED || change->kind == CEL_CAUSE_REMOVED)
        return 1;
    return change->kind == CEL_CAUSE_LIBRARY                             ? 4
           : finding->is_crowd || (record && cel_record_is_clip(record)) ? 3
                                                                         : 2;
}

static int
by_weight(const void *first, const void *second)
{
    const cel_finding_t *a = *(cel_finding_t *const *)first, *b = *(cel_finding_t *const *)second;

    if (rank_of(a) != rank_of(b))
        return rank_of(a) - rank_of(b);
    if (a->pixels != b->pixels)
        return a->pixels > b->pixels ? -1 : 1;
    return a->change < b->change ? -1 : 1;
}

static bool
note_explained(gathering_t *gathering, const cel_record_change_t *change)
{
    const cel_node_record_t *record = change->new   ? change->new
                                      : change->old ? change->old->parent->partner
                                                    : NULL;

    if (cel_change_follows_from_source(change))
        return true;
    for (; record; record = record->parent) {
        uint64_t name = cel_json_hash(json_object_get(record->properties, "image"));
        if (record != change->new &&name &&
            !cel_map_put(&gathering->explained, &name, sizeof name, gathering))
            return false;
    }
    return true;
}

static bool
gather_all(gathering_t gathering, const cel_changes_t *changes)
{
    bool done = true;

    for (size_t i = 0; done && i < changes->count; i++)
        done = note_explained(&gathering, &changes->items[i]);
    for (size_t i = 0; done && i < changes->count; i++)
        done = gather(&gathering, &changes->items[i]);
    cel_map_finish(&gathering.by_key, NULL);
    cel_map_finish(&gathering.ways, NULL);
    cel_map_finish(&gathering.placed, NULL);
    cel_map_finish(&gathering.explained, NULL);
    return done;
}

static bool
blames_a_draw(const cel_findings_t *findings)
{
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i]->change->kind != CEL_CAUSE_LIBRARY)
            return true;
    return false;
}

bool
cel_findings_list(cel_findings_t *findings, cel_draw_list_t *list, const cel_changes_t *changes,
                  const cel_evidence_t *evidence)
{
    gathering_t gathering = {findings, list, evidence, .doubts = changes->count > 1,
                             .redraws_left =
                                 MIN(MOST_REDRAWS, MOST_REDRAWN / (list->draws.count + 1))};

    if (!gather_all(gathering, changes))
        return false;
    /* Changes that hide each other are all to blame. */
    if (!blames_a_draw(findings)) {
        cel_findings_finish(findings);
        gathering.doubts = false;
        if (!gather_all(gathering, changes))
            return false;
    }
    /* Draws that overlap have been counted twice. */
    for (size_t i = 0; i < findings->count; i++) {
        cel_finding_t *finding = findings->items[i];
        finding->pixels = MIN(finding->pixels, cel_diff_result(evidence->diff)->differing);
    }
    if (findings->count > 1)
        cel_sort(findings->items, findings->count, sizeof(cel_finding_t *), by_weight);
    return true;
}

void
cel_findings_finish(cel_findings_t *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        cel_buffer_finish(&findings->items[i]->step.words);
        cel_buffer_finish(&findings->items[i]->step.shared);
        free(findings->items[i]);
    }
    free(findings->items);
    *findings = (cel_findings_t){0};
}
