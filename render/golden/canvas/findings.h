/* The changes to a canvas's draws, gathered into one finding for each edit. */
#ifndef CEL_GOLDEN_CANVAS_FINDINGS_H
#define CEL_GOLDEN_CANVAS_FINDINGS_H

#include "golden/canvas/draw-list.h"
#include "golden/canvas/geometry.h"

typedef struct cel_finding {
    const cel_record_change_t *change; /* the largest that shows, which speaks for the rest */
    const char *label;                 /* its source line, or NULL */
    cel_geometry_step_t step;          /* all zeros unless the change is geometric */
    size_t calls;
    bool is_crowd; /* its draws have each moved or grown in their own way */
    uint64_t pixels;
    cel_rect_t old_bounds, new_bounds;
} cel_finding_t;

typedef CEL_ARRAY(cel_finding_t *) cel_findings_t;

/* Lists them with the likeliest first. False when out of memory; finish them either way. */
bool cel_findings_list(cel_findings_t *findings, cel_draw_list_t *list,
                       const cel_changes_t *changes, const cel_evidence_t *evidence);
void cel_findings_finish(cel_findings_t *findings);

#endif
