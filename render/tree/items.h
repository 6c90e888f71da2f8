/* Adding items to a snapshot. A group is opened, filled, and closed around what it then holds. */
#ifndef CEL_TREE_ITEMS_H
#define CEL_TREE_ITEMS_H

#include "paint/loops/loops.h"
#include "tree/snapshot.h"

/* Copies `item`, whose blocks are the snapshot's from now on, even after a failure. */
cel_status_t cel_items_add(cel_snapshot_t *snapshot, cel_item_t *item, cel_error_t *error);

/* Closes the group at `index`, which may be dropped or simplified. `visible` is what it is seen in.
 */
void cel_items_close(cel_snapshot_t *snapshot, size_t index, cel_box_t visible);

void cel_items_truncate(cel_snapshot_t *snapshot, size_t count);

/* The part of `local` that can be seen. The margin covers antialiasing and Cairo's rounding. */
static inline cel_box_t
cel_seen_part(cel_matrix_t matrix, cel_box_t local, cel_box_t visible)
{
    return cel_box_intersect(cel_box_grow(cel_matrix_apply_box(matrix, local), 1), visible);
}

/* For an index of CEL_BLENDS. */
static inline cairo_operator_t
cel_blend_operator(uint8_t blend)
{
#define CEL_CAIRO_OPERATOR(name, cairo) CAIRO_OPERATOR_##cairo,
    static const cairo_operator_t operators[] = {CEL_BLENDS(CEL_CAIRO_OPERATOR)};

    return operators[blend];
}

/*
 * Whether a drawing that paints once needs no layer for `blend`. Cairo 1.16 spoils the last four
 * modes, and glyphs do not pass through cel_fill_path(), which sees to that.
 */
static inline bool
cel_can_blend_directly(cairo_operator_t blend, cel_kind_t kind)
{
    return !cel_blend_is_unbounded(blend) &&
           (blend < CAIRO_OPERATOR_HSL_HUE || kind != CEL_KIND_TEXT);
}

#endif
