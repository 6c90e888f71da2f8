/* How a draw's place, size or path has changed, in the few words that tell it best. */
#ifndef CEL_GOLDEN_CANVAS_GEOMETRY_H
#define CEL_GOLDEN_CANVAS_GEOMETRY_H

#include "golden/blame/blame.h"

/* It starts as all zeros. */
typedef struct cel_geometry_step {
    cel_buffer_t words;  /* such as "x 10 → 12" */
    cel_buffer_t shared; /* without what differs among the draws of one edit, such as "x +2" */
    bool is_move;
    const char *property; /* the first that the words name, with its values; or NULL */
    double before, after;
} cel_geometry_step_t;

/* Whether the change is one of those that cel_geometry_step() tells of together. */
bool cel_change_is_geometric(const cel_record_change_t *change);

/* Leaves the words empty if the draws cover the same points. */
void cel_geometry_step(const cel_node_record_t *old, const cel_node_record_t *new,
                       cel_geometry_step_t *step);

/* How far, at most, a point of one draw lies from that of the other. */
double cel_geometry_distance(const cel_node_record_t *old, const cel_node_record_t *new);

#endif
