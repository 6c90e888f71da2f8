/* A grid of tiles. Grid space is the node's before its anchor moves it. */
#ifndef CEL_KIND_TILEMAP_H
#define CEL_KIND_TILEMAP_H

#include "kind/kind.h"

typedef enum cel_tilemap_orientation {
    CEL_ORTHOGONAL,
    CEL_ISOMETRIC,
    CEL_STAGGERED,
    CEL_HEXAGONAL
} cel_tilemap_orientation_t;

/* The bits of `stagger` and of `order`. */
enum {
    CEL_STAGGER_EVEN = 1,
    CEL_STAGGER_COLUMNS = 2,
    CEL_ORDER_UPWARDS = 1,
    CEL_ORDER_LEFTWARDS = 2
};

typedef struct cel_tilemap {
    const cel_cells_t *cells;
    const cel_tilesets_t *tilesets;
    const cel_numbers_t *skew;
    double cell_width, cell_height, hex_side, time;
    cel_brush_t tint;
    uint8_t orientation, stagger, order;
} cel_tilemap_t;

static inline const cel_tilemap_t *
cel_tilemap_of(const cel_content_t *content)
{
    return cel_content_own(content);
}

/* In texels. */
static inline cel_point_t
cel_tile_size(const cel_tilemap_t *map, const cel_tileset_t *set)
{
    return (cel_point_t){set->width ? set->width : ceil(map->cell_width),
                         set->height ? set->height : ceil(map->cell_height)};
}

/* What a tilemap's properties come to. It borrows from the content. */
typedef struct cel_grid {
    const cel_tilemap_t *map;
    cel_matrix_t corners; /* from a column and row to the cell's bottom left corner */
    cel_point_t stagger;  /* how far the shifted rows or columns lie from there */
    cel_box_t reach;      /* around any tile, from that corner */
    cel_box_t ink;
    cel_point_t origin; /* where grid space starts in the node's */
} cel_grid_t;

cel_grid_t cel_grid_of(const cel_content_t *content);

/* Around the cells in `area`. */
cel_box_t cel_grid_box(const cel_grid_t *grid, cel_rect_t area);

cel_point_t cel_grid_corner(const cel_grid_t *grid, int column, int row);

/* Takes the square from 0,0 to 1,1 to where a tile of `set` lies, from its cell's corner. */
cel_matrix_t cel_tile_placement(const cel_tilemap_t *map, const cel_tileset_t *set, uint32_t tile);

/* Visits, in drawing order, the cells whose tiles may touch `box`. */
typedef void (*cel_cell_visitor_t)(void *data, const cel_cell_t *cell, cel_point_t corner);
void cel_grid_visit(const cel_grid_t *grid, cel_box_t box, cel_cell_visitor_t visit, void *data);

#endif
