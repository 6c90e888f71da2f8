/* The methods that make nodes, and so name them. */
#ifndef CEL_CANVAS_CALLS_H
#define CEL_CANVAS_CALLS_H

typedef enum cel_call {
    CEL_CALL_SAVE,
    CEL_CALL_CLIP,
    CEL_CALL_CLEAR_RECT,
    CEL_CALL_FILL_RECT,
    CEL_CALL_STROKE_RECT,
    CEL_CALL_FILL,
    CEL_CALL_STROKE,
    CEL_CALL_FILL_TEXT,
    CEL_CALL_STROKE_TEXT,
    CEL_CALL_DRAW_IMAGE,
    CEL_CALL_PUT_IMAGE_DATA,
    /* These stand for no one call. */
    CEL_CALL_FLATTENED,
    CEL_CALL_BACKDROP,
    CEL_CALL_COUNT
} cel_call_t;

extern const char *const cel_call_names[CEL_CALL_COUNT + 1];

#endif
