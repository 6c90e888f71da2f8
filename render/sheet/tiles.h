/* The distinct pictures among a packer's sprites. Threads may add to one set at once. */
#ifndef CEL_SHEET_TILES_H
#define CEL_SHEET_TILES_H

#include <celtree/image.h>

#include "base/map.h"

#include <pthread.h>

/* Trimmed pixels, with no colour under zero alpha so that sprites that look alike are equal. */
typedef struct cel_tile {
    cel_image_t *image;
    struct cel_tile *next; /* with the same hash */
    size_t number;         /* from 0, in the order of adding, which varies from run to run */
} cel_tile_t;

typedef struct cel_tiles {
    cel_map_t by_hash;
    size_t count;
    double bytes;
    pthread_mutex_t lock;
} cel_tiles_t;

/* The tile that holds `region` of `source`, which is added if it is new. */
cel_status_t cel_tiles_intern(cel_tiles_t *tiles, const cel_context_t *context,
                              const cel_image_t *source, cel_rect_t region, const cel_tile_t **tile,
                              cel_error_t *error);

void cel_tiles_finish(cel_tiles_t *tiles);

#endif
