/* What the parts of the tilemap's painter share. */
#ifndef CEL_PAINT_TILEMAP_H
#define CEL_PAINT_TILEMAP_H

#include "kind/tilemap.h"
#include "paint/raster/compositor.h"

/* A shared block, with a texture for each of a map's tilesets. */
typedef struct cel_tile_images {
    size_t count;
    const cel_texture_t *textures[];
} cel_tile_images_t;

/* Sets the drawing's asset to those, and warns if a cell holds a tile that they lack. */
cel_status_t cel_find_tile_images(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error);

/* The part of the tile `number` that is in its image, which may be empty; `*set` is its tileset. */
cel_texels_t cel_tile_texels(const cel_tilemap_t *map, const cel_tile_images_t *images,
                             uint32_t number, const cel_tileset_t **set);

/*
 * Draws the tiles over `rows`, whose pixels `matrix` leads to from grid space. A pixel shows the
 * texel under its centre, so it belongs to exactly one of two tiles that meet.
 */
void cel_compose_tiles(const cel_drawing_t *drawing, const cel_grid_t *grid, cel_rows_t rows,
                       cel_matrix_t matrix, bool avx2);

#endif
