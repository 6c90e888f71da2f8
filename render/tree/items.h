/* Adding items to a snapshot. A group is opened, filled, and closed around what it then holds. */
#ifndef CEL_TREE_ITEMS_H
#define CEL_TREE_ITEMS_H

#include "tree/snapshot.h"

/* Copies `item`, whose blocks are the snapshot's from now on, even after a failure. */
cel_status_t cel_items_add(cel_snapshot_t *snapshot, cel_item_t *item, cel_error_t *error);

/* Closes the group at `index`, which may be dropped or simplified. `visible` is what it is seen in.
 */
void cel_items_close(cel_snapshot_t *snapshot, size_t index, cel_box_t visible);

void cel_items_truncate(cel_snapshot_t *snapshot, size_t count);

#endif
