/* Makes the calls that a string of bytes stands for, for seeded tests and for the fuzzer. */
#ifndef CEL_TESTS_CANVAS_PLAYER_H
#define CEL_TESTS_CANVAS_PLAYER_H

#include <celtree/canvas.h>

typedef struct player {
    cel_canvas_t *canvas;
    const uint8_t *at, *end;
    bool is_wild;    /* numbers may be huge or not finite, and words may come from the bytes */
    bool reads;      /* a pixel is read after each call */
    bool skips_text; /* whose pixels depend on the machine's fonts */
} player_t;

/* Gives the last status that was not CEL_OK, if any. */
cel_status_t play_calls(player_t player);

#endif
