#include "golden/blame/blame.h"

#include <stdlib.h>

enum {
    MOST_CAUSES = 100
};

static bool
uses_system_fonts(const cel_manifest_t *manifest)
{
    if (json_is_false(json_object_get(manifest->settings, "systemFonts")))
        return false;
    for (size_t i = 0; i < manifest->record_count; i++)
        if (cel_node_kind(manifest->records[i].node) == CEL_KIND_TEXT &&
            !json_object_get(manifest->records[i].properties, "bitmapFont"))
            return true;
    return false;
}

static const char *
remark_on(const cel_changes_t *changes, const cel_evidence_t *evidence)
{
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].kind != CEL_CAUSE_LIBRARY)
            return changes->count > MOST_CAUSES ? "only the 100 largest changes are counted" : NULL;
    if (changes->count > 0)
        return "the pixels differ and the scene does not; the library versions above changed";
    if (uses_system_fonts(evidence->new))
        return "the pixels differ, but the scene and the library versions do not; its text uses "
               "this machine's fonts, which \"fonts\" can replace";
    return "the pixels differ, but the scene and the library versions do not";
}

/* An object that is drawn is a node too, and then the node's change has been told already. */
static bool
repeats_a_node(const cel_blame_t *blame, const cel_cause_t *cause)
{
    size_t length = strlen(cause->subject);

    for (size_t i = 0; cause->kind == CEL_CAUSE_DATA && i < blame->count; i++) {
        const cel_cause_t *told = &blame->causes[i];
        size_t start = strlen(told->subject) - length;
        if (told->kind > CEL_CAUSE_REMOVED || strlen(told->subject) < length ||
            strcmp(told->subject + start, cause->subject) != 0 ||
            (start > 0 && told->subject[start - 1] != '/'))
            continue;
        if (told->property && cause->property ? strcmp(told->property, cause->property) == 0
                                              : told->property == cause->property)
            return true;
    }
    return false;
}

static bool
add_cause(cel_blame_t *blame, const cel_record_change_t *change, const cel_evidence_t *evidence,
          const cel_wording_t *wording)
{
    cel_cause_t *cause = &blame->causes[blame->count];
    bool worded = cel_cause_init(cause, change, evidence) &&
                  (!wording || !wording->reword || wording->reword(wording->data, cause, change));

    if (worded && cause->text && !repeats_a_node(blame, cause))
        blame->count++;
    else
        cel_cause_finish(cause);
    return worded;
}

cel_status_t
cel_blame_find(cel_blame_t *blame, cel_manifest_t *old, cel_manifest_t *new, const cel_diff_t *diff,
               const cel_wording_t *wording, cel_error_t *error)
{
    const cel_evidence_t evidence = {old, new, diff};
    cel_changes_t changes = {0};
    bool found =
        cel_changes_list(old, new, &changes) && cel_changes_split_cells(&changes, &evidence);

    if (found) {
        cel_changes_count_pixels(&changes, &evidence);
        blame->remark = remark_on(&changes, &evidence);
        size_t count = changes.count < MOST_CAUSES ? changes.count : MOST_CAUSES;
        blame->causes = calloc(count + 1, sizeof *blame->causes);
        found = blame->causes != NULL;
        for (size_t i = 0; found && i < changes.count && blame->count < count; i++)
            found = add_cause(blame, &changes.items[i], &evidence, wording);
    }
    free(changes.items);
    if (found)
        return CEL_OK;
    cel_blame_finish(blame);
    return cel_out_of_memory(error);
}

void
cel_blame_finish(cel_blame_t *blame)
{
    for (size_t i = 0; i < blame->count; i++)
        cel_cause_finish(&blame->causes[i]);
    free(blame->causes);
    *blame = (cel_blame_t){0};
}
