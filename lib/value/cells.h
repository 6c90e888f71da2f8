/* A tilemap's cells, as runs in rows, so that memory goes by what a file says and not by area. */
#ifndef CEL_VALUE_CELLS_H
#define CEL_VALUE_CELLS_H

#include <celtree/geom.h>
#include <celtree/tilemap.h>

#include "base/buffer.h"
#include "base/memory.h"

enum {
    CEL_FURTHEST_CELL = 1000000,
    CEL_MOST_TILES = 1 << 27
};

typedef struct cel_cell {
    uint32_t tile;
    int16_t dx, dy;       /* from its place on the grid */
    uint8_t transparency; /* in percent */
} cel_cell_t;

typedef struct cel_cell_run {
    int column, count;
    cel_cell_t cell;
} cel_cell_run_t;

/* A shared block. Its runs are in order, and none is of empty cells. */
typedef struct cel_cell_row {
    size_t count, capacity;
    cel_cell_run_t runs[];
} cel_cell_row_t;

/* A shared block. */
typedef struct cel_cells {
    cel_rect_t area;                  /* of all its cells, empty or not */
    CEL_ARRAY(cel_cell_row_t *) rows; /* those of `area`; NULL for an empty one */
    uint64_t tile_count;
    /* These cover every tile that it has held. */
    cel_rect_t used;
    uint32_t flags;
    int furthest_shift;
    uint64_t identity; /* changes with any cell */
    _Atomic(char *) text;
} cel_cells_t;

/* Empty, or a copy of `cells`; NULL when out of memory. */
cel_cells_t *cel_cells_create(const cel_cells_t *cells);

/* These two are for cells that nothing else holds. The first makes room for empty cells. */
cel_status_t cel_cells_cover(cel_cells_t *cells, cel_rect_t area, cel_error_t *error);
cel_status_t cel_cells_put(cel_cells_t *cells, int row, cel_cell_run_t run, cel_error_t *error);

/* These give NULL for what is empty. `cells` may be NULL. */
const cel_cell_row_t *cel_cells_row(const cel_cells_t *cells, int row);

/* It is quickest when `*hint`, which starts as 0, is kept from the column before. */
const cel_cell_t *cel_row_cell(const cel_cell_row_t *row, int column, size_t *hint);

static inline bool
cel_cell_equal(cel_cell_t a, cel_cell_t b)
{
    return a.tile == b.tile && a.dx == b.dx && a.dy == b.dy && a.transparency == b.transparency;
}

cel_status_t cel_cells_parse(const char *text, const cel_cells_t **cells, cel_error_t *error);

/* Text that cel_cells_parse() reads back, made when first asked for; or else CEL_CELLS_LOST. */
const char *cel_cells_text(const cel_cells_t *cells);
#define CEL_CELLS_LOST "(out of memory)"

void cel_cell_spell(cel_buffer_t *text, cel_cell_t cell);

#endif
