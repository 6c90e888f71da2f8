/* Why a picture differs from its golden, by the manifests of both. */
#ifndef CEL_GOLDEN_BLAME_BLAME_H
#define CEL_GOLDEN_BLAME_BLAME_H

#include <celtree/golden.h>

#include "base/memory.h"
#include "golden/blame/manifest.h"
#include "value/cells.h"

/* Two manifests that have been aligned, and how their pictures differ. */
typedef struct cel_evidence {
    cel_manifest_t *old, *new;
    const cel_diff_t *diff;
} cel_evidence_t;

/* One difference between two manifests. It borrows from them. */
typedef struct cel_record_change {
    cel_cause_kind_t kind;
    const cel_node_record_t *old, *new; /* either is NULL where there is no such node */
    const char *key, *member; /* "shadow" and "blur", or a file, setting or library and NULL */
    json_t *before, *after;   /* NULL for a default */
    /* For CEL_CAUSE_DATA: the fact's name, and the included file that it is of, or NULL. */
    const char *fact, *source;
    bool is_custom; /* the artist has named `key` */
    cel_rect_t old_bounds, new_bounds;
    uint64_t pixels;
    size_t order;
    bool is_derived; /* it follows from the other changes */
    /* For a tilemap's cells: how many changed within `cells`, and the tiles of a single one. */
    size_t cell_count;
    cel_rect_t cells;
    cel_cell_t old_cell, new_cell;
} cel_record_change_t;

typedef CEL_ARRAY(cel_record_change_t) cel_changes_t;

/* Aligns the manifests and lists all that differs. False when out of memory. */
bool cel_changes_list(cel_manifest_t *old, cel_manifest_t *new, cel_changes_t *changes);

/* The parts of that. `add` gets each key that either of the change's two objects has. */
bool cel_changes_add(cel_changes_t *changes, cel_record_change_t change);
bool cel_changes_add_members(cel_changes_t *changes, cel_record_change_t change,
                             bool (*add)(cel_changes_t *changes, cel_record_change_t change,
                                         const char *key));
bool cel_changes_add_facts(cel_changes_t *changes, const cel_manifest_t *old,
                           const cel_manifest_t *new);

/* Whether it is to the cells of a layer, as its facts have them. */
bool cel_change_is_to_grid(const cel_record_change_t *change);

/* Whether the names of `record` and its nearest ancestors are those of the fact called `name`. */
bool cel_record_is_called(const cel_node_record_t *record, const char *name);

/* Replaces a change to a tilemap's cells with those of the cells that show it. False when out of
 * memory. */
bool cel_changes_split_cells(cel_changes_t *changes, const cel_evidence_t *evidence);

/* Marks a machine font that came or went as derived, if an edit to the text can explain that. */
void cel_changes_weigh_fonts(cel_changes_t *changes, const cel_evidence_t *evidence);

/* Gives each change its pixels, drops those that explain none and are not to facts, and puts the
 * largest first. */
void cel_changes_count_pixels(cel_changes_t *changes, const cel_evidence_t *evidence);

/* Whether the change to `file` is one to what `user`, of the new manifest, draws. */
bool cel_change_reaches(const cel_evidence_t *evidence, const char *file,
                        const cel_node_record_t *user);

/* The node of the new manifest whose place fits the differing pixels best, or NULL. */
const cel_node_record_t *cel_likeliest_record(const cel_manifest_t *new, const cel_diff_t *diff);

/* Puts a change into words. False when out of memory; finish the cause either way. */
bool cel_cause_init(cel_cause_t *cause, const cel_record_change_t *change,
                    const cel_evidence_t *evidence);
void cel_cause_finish(cel_cause_t *cause);

/* It starts as all zeros. */
typedef struct cel_blame {
    cel_cause_t *causes;
    size_t count;
    const char *remark; /* static, or NULL */
} cel_blame_t;

enum {
    CEL_MOST_CAUSES = 100
};

/*
 * Another way to put changes into words. `describe` adds causes to `blame`, which has room for one
 * for each change, up to CEL_MOST_CAUSES. It gives false when out of memory.
 */
typedef struct cel_wording {
    bool (*describe)(void *data, cel_blame_t *blame, const cel_changes_t *changes,
                     const cel_evidence_t *evidence);
    void *data;
} cel_wording_t;

/* `wording` may be NULL. */
cel_status_t cel_blame_find(cel_blame_t *blame, cel_manifest_t *old, cel_manifest_t *new,
                            const cel_diff_t *diff, const cel_wording_t *wording,
                            cel_error_t *error);
void cel_blame_finish(cel_blame_t *blame);

#endif
