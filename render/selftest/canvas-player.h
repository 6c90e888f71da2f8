/* Makes the calls that a string of bytes stands for, for the self-test, other tests and the fuzzer.
 */
#ifndef CEL_SELFTEST_CANVAS_PLAYER_H
#define CEL_SELFTEST_CANVAS_PLAYER_H

#include <celtree/canvas.h>

typedef struct cel_canvas_player {
    cel_canvas_t *canvas;
    const uint8_t *at, *end;
    bool is_wild; /* numbers may be huge or not finite, and words may come from the bytes */
    bool reads;   /* a pixel is read after each call */
} cel_canvas_player_t;

/* Gives the last status that was not CEL_OK, if any. */
cel_status_t cel_canvas_play(cel_canvas_player_t player);

#endif
