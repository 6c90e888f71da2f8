#include <celtree/tilemap.h>

#include "kind/tilemap.h"
#include "scene/node.h"

cel_status_t
cel_tilemap_set(cel_node_t *node, int column, int row, uint32_t tile, cel_error_t *error)
{
    if (node->kind != CEL_KIND_TILEMAP)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a tilemap, not a %s",
                        cel_kind_name(node->kind));
    cel_content_t *content = cel_node_edit_content(node);
    if (!content)
        return cel_out_of_memory(error);
    cel_tilemap_t *map = (cel_tilemap_t *)cel_tilemap_of(content);
    bool is_sole = map->cells && cel_shared_is_sole(map->cells);
    cel_cells_t *cells = is_sole ? (cel_cells_t *)map->cells : cel_cells_create(map->cells);
    if (!cells)
        return cel_out_of_memory(error);
    if (!is_sole)
        cel_shared_release(map->cells);
    map->cells = cells;
    cel_node_touch(node);
    /* A map that is built in code starts at 0,0, whichever cell is set first. */
    if (cel_rect_is_empty(cells->area))
        CEL_TRY(cel_cells_cover(cells, (cel_rect_t){0, 0, 1, 1}, error));
    return cel_cells_put(cells, row, (cel_cell_run_t){column, 1, {.tile = tile}}, error);
}

uint32_t
cel_tilemap_get(const cel_node_t *node, int column, int row)
{
    if (node->kind != CEL_KIND_TILEMAP)
        return 0;
    const cel_cell_t *cell = cel_row_cell(cel_cells_row(cel_tilemap_of(node->content)->cells, row),
                                          column, &(size_t){0});
    return cell ? cell->tile : 0;
}
