/*
 * LDtk lists a layer's tiles in drawing order, at any pixel, and any number to a cell. Each goes in
 * the lowest of a stack of tilemaps in which it is still drawn after all that it overlaps.
 */
#include "format/ldtk/ldtk.h"

#include <stdlib.h>

/* A tile's turn in drawing: its tilemap counted from 1, then its cell. */
typedef struct turn {
    int plane, row, column;
} turn_t;

typedef struct stacker {
    ldtk_t *ldtk;
    map_reader_t *reader;
    int grid, size, padding, spacing, columns;
    cel_point_t pivot, offset;
    CEL_ARRAY(cel_cells_t *) planes;
    cel_map_t latest; /* by column and row, the turn of the last tile that reaches that cell */
} stacker_t;

static bool
is_before(turn_t a, turn_t b)
{
    if (a.plane != b.plane)
        return a.plane < b.plane;
    return a.row != b.row ? a.row < b.row : a.column < b.column;
}

/* NULL when out of memory. */
static turn_t *
latest_at(stacker_t *stacker, int column, int row)
{
    const int key[] = {column, row};
    turn_t *turn = cel_map_get(&stacker->latest, key, sizeof key);

    if (turn)
        return turn;
    turn = calloc(1, sizeof *turn);
    if (turn && cel_map_put(&stacker->latest, key, sizeof key, turn))
        return turn;
    free(turn);
    cel_editor_allocated(stacker->reader, false);
    return NULL;
}

/* For a tile that reaches `cells`, and belongs to the first of them. */
static int
find_plane(stacker_t *stacker, const map_value_t *tile, cel_rect_t cells)
{
    turn_t turn = {1, cells.y, cells.x};

    if (!cel_editor_reserve(stacker->reader, tile, (double)cells.width * cells.height, 0))
        return 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < cells.width * cells.height; i++) {
            turn_t *latest =
                latest_at(stacker, cells.x + i % cells.width, cells.y + i / cells.width);
            if (!latest)
                return 0;
            if (pass == 1)
                *latest = turn;
            else if (!is_before(*latest, turn))
                turn.plane = latest->plane +
                             !is_before(*latest, (turn_t){latest->plane, turn.row, turn.column});
        }
    }
    return turn.plane;
}

static void
put_cell(stacker_t *stacker, const map_value_t *tile, size_t plane, cel_rect_t at, cel_cell_t cell)
{
    map_reader_t *reader = stacker->reader;

    if (plane > stacker->planes.count &&
        cel_editor_allocated(reader, CEL_PUSH(stacker->planes, NULL))) {
        stacker->planes.items[plane - 1] = cel_cells_create(NULL);
        cel_editor_allocated(reader, stacker->planes.items[plane - 1]);
    }
    if (!map_ok(reader))
        return;
    cel_cells_t *cells = stacker->planes.items[plane - 1];
    cel_rect_t area = cel_rect_union(
        cells->area, cel_rect_union((cel_rect_t){0, 0, 1, 1}, (cel_rect_t){at.x, at.y, 1, 1}));
    if (cel_editor_reserve(reader, tile, 0, area.height - cells->area.height) &&
        cel_editor_check(reader, cel_cells_cover(cells, area, reader->error), tile, "px"))
        cel_editor_check(reader,
                         cel_cells_put(cells, at.y, (cel_cell_run_t){at.x, 1, cell}, reader->error),
                         tile, "px");
}

/* Its number is one more than LDtk's, since 0 is an empty cell. */
static uint32_t
number_of(stacker_t *stacker, const map_value_t *tile)
{
    double source[2], step = stacker->size + stacker->spacing;

    cel_ldtk_numbers(stacker->ldtk, tile, "src", source, 2);
    double column = round((source[0] - stacker->padding) / step),
           row = round((source[1] - stacker->padding) / step),
           number = row * stacker->columns + column + 1;
    if (column >= 0 && column < stacker->columns && row >= 0 && number <= CEL_TILE_NUMBER)
        return (uint32_t)number;
    cel_editor_fail(stacker->reader, tile, "src", "expected a place in the tileset");
    return 0;
}

static void
add_tile(stacker_t *stacker, const map_value_t *tile)
{
    map_reader_t *reader = stacker->reader;
    int flips = cel_editor_whole(reader, tile, "f", 0, 0, 3);
    double at[2], grid = stacker->grid, spare = grid - stacker->size;

    cel_ldtk_numbers(stacker->ldtk, tile, "px", at, 2);
    double x = round(at[0] + spare * (flips & 1 ? 1 - stacker->pivot.x : stacker->pivot.x)),
           y = round(at[1] + spare * (flips & 2 ? 1 - stacker->pivot.y : stacker->pivot.y));
    cel_box_t box = {x, y, x + stacker->size, y + stacker->size};
    cel_rect_t cells =
        cel_box_pixels((cel_box_t){x / grid, y / grid, box.right / grid, box.bottom / grid});
    cel_cell_t cell = {
        number_of(stacker, tile) | (flips & 1 ? CEL_TILE_FLIP_X : 0) |
            (flips & 2 ? CEL_TILE_FLIP_Y : 0),
        (int16_t)(x - floor(x / grid) * grid), (int16_t)(y - floor(y / grid) * grid),
        (uint8_t)(100 - lround(100 * cel_editor_number(reader, tile, "a", 1, 0, 1)))};
    int plane = find_plane(stacker, tile, cells);

    if (plane > 0)
        put_cell(stacker, tile, (size_t)plane, cells, cell);
    box = cel_box_move(box, stacker->offset.x, stacker->offset.y);
    stacker->ldtk->overhangs |= box.left < 0 || box.top < 0 ||
                                box.right > stacker->ldtk->level_size.x ||
                                box.bottom > stacker->ldtk->level_size.y;
}

/* A tile that is not of the grid's size hangs from the top of its cell. */
static json_t *
describe(const stacker_t *stacker, const char *image)
{
    json_t *set =
        json_pack("{sssfsfsfsfsf}", "image", image, "tileWidth", (double)stacker->size,
                  "tileHeight", (double)stacker->size, "columns", (double)stacker->columns,
                  "margin", (double)stacker->padding, "spacing", (double)stacker->spacing);

    if (stacker->size != stacker->grid)
        cel_editor_allocated(
            stacker->reader,
            json_object_set_new(set, "offset",
                                json_pack("[ff]", 0.0, (double)(stacker->size - stacker->grid))) ==
                0);
    return json_pack("[o]", set);
}

static void
add_planes(const stacker_t *stacker, const map_value_t *layer, const char *image, cel_node_t *first)
{
    map_reader_t *reader = stacker->reader;
    json_t *tilesets = describe(stacker, image);

    cel_editor_allocated(reader, tilesets);
    for (size_t i = 0; i < stacker->planes.count && map_ok(reader); i++) {
        char name[32];
        snprintf(name, sizeof name, "stack%zu", i + 1);
        cel_node_t *node =
            i ? cel_editor_add_node(reader, first, CEL_KIND_TILEMAP, name, layer) : first;
        cel_editor_set_pair(reader, node, "cellWidth", "cellHeight",
                            (cel_point_t){stacker->grid, stacker->grid});
        cel_editor_set_tiles(reader, node, tilesets, stacker->planes.items[i]);
    }
    json_decref(tilesets);
}

static stacker_t
start_stacker(ldtk_t *ldtk, const map_value_t *layer, const map_value_t *tileset)
{
    map_reader_t *reader = &ldtk->reader;
    const map_value_t definition = cel_ldtk_definition(ldtk, &ldtk->layers, layer, "layerDefUid");
    stacker_t stacker = {.ldtk = ldtk,
                         .reader = reader,
                         .grid = cel_editor_whole(reader, layer, "__gridSize", 0, 1, INT16_MAX),
                         .size = cel_editor_whole(reader, tileset, "tileGridSize", 0, 1, INT16_MAX),
                         .padding = cel_editor_whole(reader, tileset, "padding", 0, 0, INT16_MAX),
                         .spacing = cel_editor_whole(reader, tileset, "spacing", 0, 0, INT16_MAX),
                         .pivot = {cel_editor_number(reader, &definition, "tilePivotX", 0, 0, 1),
                                   cel_editor_number(reader, &definition, "tilePivotY", 0, 0, 1)},
                         .offset = {cel_editor_pixels(reader, layer, "__pxTotalOffsetX"),
                                    cel_editor_pixels(reader, layer, "__pxTotalOffsetY")}};
    double inside =
        cel_editor_whole(reader, tileset, "pxWid", 0, 1, MAP_LONGEST_TILE) - 2 * stacker.padding;

    stacker.columns = (int)cel_max(1, ceil(inside / (stacker.size + stacker.spacing)));
    return stacker;
}

void
cel_ldtk_fill_tiles(ldtk_t *ldtk, const map_value_t *layer, const map_value_t *tileset,
                    cel_node_t *node)
{
    map_reader_t *reader = &ldtk->reader;
    stacker_t stacker = start_stacker(ldtk, layer, tileset);

    for (int i = 0; i < 2; i++) {
        const map_value_t tiles =
            cel_editor_list(reader, layer, i ? "gridTiles" : "autoLayerTiles");
        MAP_FOR_EACH (tile, reader, &tiles)
            add_tile(&stacker, &tile);
    }
    add_planes(&stacker, layer, cel_editor_text(reader, tileset, "relPath"), node);
    for (size_t i = 0; i < stacker.planes.count; i++)
        cel_shared_release(stacker.planes.items[i]);
    free(stacker.planes.items);
    cel_map_finish(&stacker.latest, free);
}
