/* An image that snapshots are drawn into, of which only what has changed is drawn again. */
#ifndef CEL_TREE_SCREEN_H
#define CEL_TREE_SCREEN_H

#include "tree/bands.h"

/* It starts as all zeros but for the settings, which must not change. */
typedef struct cel_screen {
    int width, height;
    cel_color_t background;
    int jobs;
    cel_bands_t bands;

    cel_image_t *image;
    cel_snapshot_t next; /* for the caller to take before each cel_screen_draw() */
    cel_snapshot_t shown;
    cel_bake_t *bakes;  /* by item of `shown`, if it has baked layers */
    uint8_t *stale;     /* by band and column */
    uint32_t **scratch; /* a band's pixels for each worker */
} cel_screen_t;

/* Redraws what differs between `shown` and `next`. After a failure, only finish the screen. */
cel_status_t cel_screen_draw(cel_screen_t *screen, cel_error_t *error);

void cel_screen_finish(cel_screen_t *screen);

#endif
