/* A manifest's changes in the words of Canvas2D, with one line for the draws of one edit. */
#ifndef CEL_GOLDEN_CANVAS_WORDING_H
#define CEL_GOLDEN_CANVAS_WORDING_H

#include "golden/canvas/draw-list.h"

/* As a cel_wording_t's `describe`, whose data is the cel_draw_list_t. */
bool cel_canvas_describe(void *list, cel_blame_t *blame, const cel_changes_t *changes,
                         const cel_evidence_t *evidence);

#endif
