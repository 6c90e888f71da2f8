/* Where a tilemap's tiles come from. As a value, the list is the JSON that a scene file has. */
#ifndef CEL_VALUE_TILESETS_H
#define CEL_VALUE_TILESETS_H

#include <celtree/geom.h>
#include <celtree/tilemap.h>

#include "base/error.h"
#include "base/memory.h"

typedef enum cel_tile_fit {
    CEL_FIT_NONE,
    CEL_FIT_STRETCH,
    CEL_FIT_CONTAIN
} cel_tile_fit_t;

typedef struct cel_tileset {
    char *image;
    uint32_t first;
    int columns, width, height; /* 0 for as many as fit, and for the size of a cell */
    int margin_x, margin_y, spacing;
    cel_point_t offset;
    cel_tile_fit_t fit;
    cel_color_t color_key; /* transparent for none */
} cel_tileset_t;

typedef struct cel_tile_frame {
    uint32_t tile;
    int64_t end; /* in microseconds from the start of its cycle */
} cel_tile_frame_t;

typedef struct cel_tile_cycle {
    uint32_t tile;
    size_t first, count; /* among the frames; there is at least one */
} cel_tile_cycle_t;

/* A shared block. The sets and the cycles are in the order of their tiles. */
typedef struct cel_tilesets {
    char *source;
    CEL_ARRAY(cel_tileset_t) sets;
    CEL_ARRAY(cel_tile_cycle_t) cycles;
    CEL_ARRAY(cel_tile_frame_t) frames;
} cel_tilesets_t;

cel_status_t cel_tilesets_parse(const char *json, const cel_tilesets_t **tilesets,
                                cel_error_t *error);

/* The last set that starts at or before the tile `number`, or NULL. */
const cel_tileset_t *cel_tileset_of(const cel_tilesets_t *tilesets, uint32_t number);

/* The tile that stands for `number` at `seconds`, which is itself unless it is animated. */
uint32_t cel_tile_shown(const cel_tilesets_t *tilesets, uint32_t number, double seconds);

#endif
