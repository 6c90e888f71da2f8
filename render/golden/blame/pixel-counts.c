/* How many of the differing pixels each change can account for. */
#include "golden/blame/blame.h"

#include "base/sort.h"
#include "base/text.h"
#include "format/importer.h"
#include "geom/box.h"
#include "paint/text/fonts.h"
#include "scene/property.h"

#include <stdlib.h>

typedef struct counter {
    const cel_evidence_t *evidence;
    const cel_manifest_t *new;
    const cel_diff_t *diff;
    cel_rect_t explained; /* around every reach */
} counter_t;

static double
length_of(const json_t *object, const char *key)
{
    return fabs(json_number_value(json_object_get(object, key)));
}

/* How far a node's own blur and shadow carry its ink. */
static double
spread_of(const cel_node_record_t *record)
{
    const json_t *shadow = json_object_get(record->properties, "shadow");

    return 3 * length_of(record->properties, "blur") + 1.5 * length_of(shadow, "blur") +
           cel_max(length_of(shadow, "offsetX"), length_of(shadow, "offsetY"));
}

static cel_rect_t
reach_of(counter_t *counter, const cel_node_record_t *record, cel_rect_t bounds)
{
    double spread = 0;

    if (!record)
        return bounds;
    CEL_FOR_EACH_IN_SUBTREE (below, record->node)
        spread = cel_max(spread, spread_of(cel_record_of(below.node)));
    for (const cel_node_record_t *above = record->parent; above; above = above->parent)
        spread += spread_of(above);
    spread = cel_min(spread * length_of(counter->new->settings, "scale"), CEL_MANIFEST_REACH);
    /* Smoothing and snapping can touch the next pixel. */
    cel_rect_t reach = cel_box_pixels(cel_box_grow(cel_rect_box(bounds), spread + 1));
    counter->explained = cel_rect_union(counter->explained, reach);
    return reach;
}

/* A property that groups have acts on the whole subtree, and one of a mask on what it masks. */
static cel_rect_t
bounds_of(const cel_node_record_t *record, const cel_record_change_t *change)
{
    if (!record)
        return (cel_rect_t){0};
    if (record->parent && cel_node_mask(record->parent->node) == record->node)
        return record->parent->extent;
    const cel_property_t *property = change->key ? cel_property_named(change->key) : NULL;
    bool is_own = property && !cel_property_applies(property, CEL_KIND_GROUP) &&
                  cel_node_kind(record->node) != CEL_KIND_SCENE;
    return is_own ? record->bounds : record->extent;
}

static void
count_for_node(counter_t *counter, cel_record_change_t *change)
{
    if (change->cell_count == 0) {
        change->old_bounds = bounds_of(change->old, change);
        change->new_bounds = bounds_of(change->new, change);
    }
    cel_rect_t old = reach_of(counter, change->old, change->old_bounds),
               new = reach_of(counter, change->new, change->new_bounds);
    change->pixels = cel_diff_count(counter->diff, old) + cel_diff_count(counter->diff, new) -
                     cel_diff_count(counter->diff, cel_rect_intersect(old, new));
}

/* A font may be listed with descriptors after its name. */
static bool
lists(const json_t *names, const char *name)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *listed = json_string_value(json_array_get(names, i));
        if (listed && cel_font_entry_file_length(listed) == strlen(name) &&
            strncmp(listed, name, strlen(name)) == 0)
            return true;
    }
    return false;
}

static bool
has_changed(const cel_evidence_t *evidence, const char *file)
{
    return file && !json_equal(json_object_get(evidence->old->files, file),
                               json_object_get(evidence->new->files, file));
}

/* An included scene is left out, since its nodes tell how it changed. */
bool
cel_change_reaches(const cel_evidence_t *evidence, const char *file, const cel_node_record_t *user)
{
    const char *atlas = json_string_value(json_object_get(user->properties, "atlas")),
               *page =
                   json_string_value(json_array_get(user->files, json_array_size(user->files) - 1));

    if (lists(json_object_get(evidence->new->settings, "fonts"), file))
        return cel_node_kind(user->node) == CEL_KIND_TEXT;
    if (!lists(user->files, file) || cel_node_kind(user->node) == CEL_KIND_SCENE)
        return false;
    /* To repack a sheet is one edit, which its page answers for. */
    if (atlas && strcmp(atlas, file) == 0 && page && strcmp(page, file) != 0 &&
        has_changed(evidence, page) && json_object_get(evidence->old->files, page))
        return false;
    const char *now = cel_manifest_part(evidence->new, user),
               *then = cel_manifest_part(evidence->old, user);
    if (!atlas && user->partner)
        then = cel_manifest_part(evidence->old, user->partner);
    return !now || !then || strcmp(now, then) != 0;
}

static void
count_for_file(counter_t *counter, cel_record_change_t *change)
{
    cel_rect_t around = {0};

    for (size_t i = 0; i < counter->new->record_count; i++) {
        const cel_node_record_t *user = &counter->new->records[i];
        if (!cel_change_reaches(counter->evidence, change->key, user))
            continue;
        cel_rect_t before = user->partner ? user->partner->bounds : (cel_rect_t){0};
        cel_rect_t reach = reach_of(counter, user, cel_rect_union(before, user->bounds));
        change->old_bounds = cel_rect_union(change->old_bounds, before);
        change->new_bounds = cel_rect_union(change->new_bounds, user->bounds);
        change->pixels += cel_diff_count(counter->diff, reach);
        around = cel_rect_union(around, reach);
    }
    /* Users that overlap have been counted twice. */
    uint64_t most = cel_diff_count(counter->diff, around);
    change->pixels = change->pixels < most ? change->pixels : most;
}

/* Returns the pixels that are certainly beyond the reach of every change to the scene. */
static uint64_t
count_all(cel_changes_t *changes, counter_t *counter)
{
    const cel_diff_result_t *result = cel_diff_result(counter->diff);
    uint64_t sum = 0;

    for (size_t i = 0; i < changes->count; i++) {
        cel_record_change_t *change = &changes->items[i];
        if (change->kind == CEL_CAUSE_SETTING ||
            (change->kind == CEL_CAUSE_FONT && !change->is_derived)) {
            change->pixels = result->differing;
            counter->explained = cel_rect_union(counter->explained, result->bounds);
        } else if (change->kind == CEL_CAUSE_FILE) {
            count_for_file(counter, change);
        } else if (change->old || change->new) {
            count_for_node(counter, change);
        }
        sum += change->pixels;
    }
    uint64_t explained = cel_diff_count(counter->diff, counter->explained);
    return result->differing - (sum < explained ? sum : explained);
}

/* A frame such as a prefab's is fitted to its content, by its size and the place of the root. */
static bool
is_framing(const cel_record_change_t *change, const cel_manifest_t *new)
{
    static const char *const sizes[] = {"width", "height", NULL}, *const places[] = {"x", "y",
                                                                                     NULL};

    const cel_importer_t *importer = cel_importer_for_name(new->scene_file);

    if (!importer || !importer->fits_frame || !importer->fits_frame(new->scene_file))
        return false;
    if (change->kind == CEL_CAUSE_SETTING)
        return cel_word_index(sizes, change->key) >= 0;
    return change->kind == CEL_CAUSE_PROPERTY &&
           !change->new->parent &&cel_word_index(places, change->key) >= 0;
}

/* Among equals, an edit to a node is the likeliest cause. The other kinds are in order already. */
static int
rank_of(const cel_record_change_t *change)
{
    /* A font that differs moves everything that was placed by its widths. */
    if (change->kind == CEL_CAUSE_FONT)
        return -1;
    return change->kind < CEL_CAUSE_FILE ? 0 : (int)change->kind;
}

static int
by_pixels(const void *first, const void *second)
{
    const cel_record_change_t *a = first, *b = second;

    if (a->is_derived != b->is_derived)
        return a->is_derived ? 1 : -1;
    if (a->pixels != b->pixels)
        return a->pixels > b->pixels ? -1 : 1;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) - rank_of(b);
    return a->order < b->order ? -1 : 1;
}

void
cel_changes_count_pixels(cel_changes_t *changes, const cel_evidence_t *evidence)
{
    const cel_manifest_t *new = evidence->new;

    cel_changes_weigh_fonts(changes, evidence);
    uint64_t unexplained =
        count_all(changes, &(counter_t){.evidence = evidence, .new = new, .diff = evidence->diff});
    size_t kept = 0, suspects = 0;

    for (size_t i = 0; i < changes->count; i++)
        suspects += changes->items[i].kind != CEL_CAUSE_DATA;
    /* Fades, blends and libraries act at a distance, so stray pixels keep every change a suspect.
     */
    for (size_t i = 0; i < changes->count; i++) {
        cel_record_change_t change = changes->items[i];
        change.is_derived |= is_framing(&change, new);
        if (change.kind != CEL_CAUSE_DATA && (change.pixels == 0 || suspects == 1))
            change.pixels += unexplained;
        if (change.pixels > 0 || change.kind == CEL_CAUSE_SETTING || change.kind == CEL_CAUSE_DATA)
            changes->items[kept++] = change;
    }
    changes->count = kept;
    if (kept > 1)
        cel_sort(changes->items, kept, sizeof *changes->items, by_pixels);
}

const cel_node_record_t *
cel_likeliest_record(const cel_manifest_t *new, const cel_diff_t *diff)
{
    const cel_node_record_t *best = NULL;
    double most = 0;

    for (size_t i = 0; i < new->record_count; i++) {
        cel_rect_t bounds = new->records[i].bounds;
        double count =
            (double)cel_diff_count(diff, cel_rect_intersect(bounds, cel_diff_result(diff)->bounds));
        double fit = count > 0 ? count * count / bounds.width / bounds.height : 0;
        if (fit > 0 && fit >= most) {
            best = &new->records[i];
            most = fit;
        }
    }
    return best;
}
