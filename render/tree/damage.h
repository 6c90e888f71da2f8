/* What differs between two snapshots. It may report too much, never too little. */
#ifndef CEL_TREE_DAMAGE_H
#define CEL_TREE_DAMAGE_H

#include "tree/snapshot.h"

typedef struct cel_damage_sink {
    void (*changed)(void *data, cel_rect_t bounds);
    /* An outermost baked layer is the same in both, at these indices. */
    void (*kept)(void *data, size_t before, size_t after);
    void *data;
} cel_damage_sink_t;

void cel_snapshot_compare(const cel_snapshot_t *before, const cel_snapshot_t *after,
                          const cel_damage_sink_t *sink);

#endif
