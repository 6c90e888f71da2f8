#ifndef CELTREE_TILEMAP_H
#define CELTREE_TILEMAP_H
#include <celtree/node.h>
CEL_BEGIN_DECLS
#define CEL_TILE_FLIP_X 0x80000000U
#define CEL_TILE_FLIP_Y 0x40000000U
#define CEL_TILE_TRANSPOSE 0x20000000U
#define CEL_TILE_TURN_120 0x10000000U
#define CEL_TILE_NUMBER 0x0fffffffU
CEL_API cel_status_t cel_tilemap_set(cel_node_t *node, int column, int row, uint32_t tile,
                                     cel_error_t *error);
CEL_API uint32_t cel_tilemap_get(const cel_node_t *node, int column, int row);
CEL_END_DECLS
#endif
