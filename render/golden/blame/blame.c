#include "golden/blame/blame.h"

#include <stdlib.h>

static const char *
remark_on(const cel_changes_t *changes)
{
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].kind != CEL_CAUSE_LIBRARY)
            return changes->count > CEL_MOST_CAUSES ? "only the 100 largest changes are counted"
                                                    : NULL;
    if (changes->count > 0)
        return "the pixels differ and the scene does not; the library versions above changed";
    return "the pixels differ, but the scene and the library versions do not";
}

static const char *
key_as_fact(const char *key)
{
    return strcmp(key, "cells") == 0 ? "tile" : strcmp(key, "active") == 0 ? "visible" : key;
}

/* An object that is drawn is a node too, and then a change to the node says the same. */
static bool
repeats_a_node(const cel_changes_t *changes, const cel_record_change_t *change)
{
    for (size_t i = 0; change->fact && !change->is_custom && i < CEL_MOST_CAUSES; i++) {
        const cel_record_change_t *told = &changes->items[i];
        if (told == change)
            return false;
        const char *key = told->key ? key_as_fact(told->key) : NULL;
        if (told->kind <= CEL_CAUSE_REMOVED &&
            (key && change->key ? strcmp(key, change->key) == 0 : key == change->key) &&
            cel_record_is_called(told->new ? told->new : told->old, change->fact))
            return true;
    }
    return false;
}

static bool
describe(cel_blame_t *blame, const cel_changes_t *changes, const cel_evidence_t *evidence)
{
    for (size_t i = 0; i < changes->count && blame->count < CEL_MOST_CAUSES; i++)
        if (!repeats_a_node(changes, &changes->items[i]) &&
            !cel_cause_init(&blame->causes[blame->count++], &changes->items[i], evidence))
            return false;
    return true;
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
        blame->remark = remark_on(&changes);
        size_t count = changes.count < CEL_MOST_CAUSES ? changes.count : CEL_MOST_CAUSES;
        blame->causes = calloc(count + 1, sizeof *blame->causes);
        found =
            blame->causes && (wording ? wording->describe(wording->data, blame, &changes, &evidence)
                                      : describe(blame, &changes, &evidence));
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
