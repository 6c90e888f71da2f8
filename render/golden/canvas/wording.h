/* A manifest's changes in the words of Canvas2D. */
#ifndef CEL_GOLDEN_CANVAS_WORDING_H
#define CEL_GOLDEN_CANVAS_WORDING_H

#include "golden/canvas/draw-list.h"

/* A cause that later draws from its line have joined, as those of a loop do. */
typedef struct cel_repeated_cause {
    cel_cause_t *cause;
    size_t step_length; /* of the text's end, which says what changed */
    size_t calls;
} cel_repeated_cause_t;

typedef struct cel_canvas_wording {
    cel_draw_list_t *list;
    int redraws_left;
    size_t hidden; /* causes dropped because undoing them changes no pixel */
    CEL_ARRAY(cel_repeated_cause_t) causes;
} cel_canvas_wording_t;

/* As a cel_wording_t's `reword`. */
bool cel_canvas_reword(void *wording, cel_cause_t *cause, const cel_record_change_t *change);

#endif
