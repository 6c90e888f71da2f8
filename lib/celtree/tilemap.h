/*
 * The cells of a tilemap node, one at a time. cel_node_set() takes its other properties, with
 * `tilesets` as JSON text, and `cells` as text with a line for each row.
 */
#ifndef CELTREE_TILEMAP_H
#define CELTREE_TILEMAP_H

#include <celtree/node.h>

CEL_BEGIN_DECLS

/* A tile is its number, 0 for none, with any of these bits. They are the same as Tiled's. */
#define CEL_TILE_FLIP_X 0x80000000U
#define CEL_TILE_FLIP_Y 0x40000000U
#define CEL_TILE_TRANSPOSE 0x20000000U /**< Before flipping. A hexagon turns by 60° instead. */
#define CEL_TILE_TURN_120 0x10000000U  /**< Only a hexagon turns. */
#define CEL_TILE_NUMBER 0x0fffffffU    /**< The bits of the number. */

/**
 * Put @p tile in a cell. The map grows as needed, also towards negative columns and rows.
 *
 * @retval CEL_ERROR_ARGUMENT @p node is not a tilemap.
 * @retval CEL_ERROR_LIMIT The cell is more than a million from 0,0, or the map is full.
 * @since 0.2
 */
CEL_API cel_status_t cel_tilemap_set(cel_node_t *node, int column, int row, uint32_t tile,
                                     cel_error_t *error);

/** The tile in a cell; 0 if it is empty or @p node is not a tilemap. @since 0.2 */
CEL_API uint32_t cel_tilemap_get(const cel_node_t *node, int column, int row);

CEL_END_DECLS

#endif
