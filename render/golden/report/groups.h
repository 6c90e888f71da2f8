/* The shots that did not pass, under each of their causes. */
#ifndef CEL_GOLDEN_REPORT_GROUPS_H
#define CEL_GOLDEN_REPORT_GROUPS_H

#include "base/memory.h"
#include "golden/report/report.h"

typedef struct cel_group_member {
    const cel_shot_t *shot;
    const cel_cause_t *cause; /* the largest of its causes in this group, or NULL */
    size_t index;             /* in the suite */
    uint64_t pixels;          /* that the cause reaches in this shot */
} cel_group_member_t;

typedef struct cel_group {
    const char *title;
    bool is_cause; /* or else its shots share only what became of them */
    int rank;
    uint64_t pixels;
    CEL_ARRAY(cel_group_member_t) members; /* in natural order of scene */
} cel_group_t;

typedef CEL_ARRAY(cel_group_t *) cel_groups_t;

/* Broken shots come first, then the causes with most shots. Out of memory fails `report`. */
cel_groups_t cel_groups_of(cel_buffer_t *report, const cel_suite_t *suite);
void cel_groups_finish(cel_groups_t *groups);

#endif
