/* Where cells and tiles lie, and in which order they are drawn. Both follow Tiled. */
#include "kind/tilemap.h"

static void
lay_out(cel_grid_t *grid)
{
    const cel_tilemap_t *map = grid->map;
    double width = map->cell_width, height = map->cell_height,
           side = map->orientation == CEL_HEXAGONAL ? map->hex_side : 0;

    if (map->orientation == CEL_ORTHOGONAL) {
        double x = map->skew ? map->skew->items[0] : 0, y = map->skew ? map->skew->items[1] : 0;
        grid->corners = (cel_matrix_t){width, y, x, height, x, height};
    } else if (map->orientation == CEL_ISOMETRIC) {
        grid->corners =
            (cel_matrix_t){width / 2, height / 2, -width / 2, height / 2, -width / 2, height};
    } else if (map->stagger & CEL_STAGGER_COLUMNS) {
        grid->corners = (cel_matrix_t){(width + side) / 2, 0, 0, height, 0, height};
        grid->stagger.y = height / 2;
    } else {
        grid->corners = (cel_matrix_t){width, 0, 0, (height + side) / 2, 0, height};
        grid->stagger.x = width / 2;
    }
}

static bool
is_shifted(const cel_grid_t *grid, int index)
{
    return (index & 1) != (grid->map->stagger & CEL_STAGGER_EVEN);
}

cel_point_t
cel_grid_corner(const cel_grid_t *grid, int column, int row)
{
    cel_point_t corner = cel_transform(&grid->corners, (cel_point_t){column, row});

    corner.x += is_shifted(grid, row) ? grid->stagger.x : 0;
    corner.y += is_shifted(grid, column) ? grid->stagger.y : 0;
    return corner;
}

/* Around `reach` from each corner in `area`. Two cells at each end meet both kinds of stagger. */
static cel_box_t
sweep(const cel_grid_t *grid, cel_rect_t area, cel_box_t reach)
{
    const int right = area.x + area.width - 1, bottom = area.y + area.height - 1;
    const int columns[] = {area.x, area.x + (area.width > 1), right - (area.width > 1), right},
              rows[] = {area.y, area.y + (area.height > 1), bottom - (area.height > 1), bottom};
    cel_box_t box = CEL_BOX_EMPTY;

    if (cel_rect_is_empty(area) || cel_box_is_empty(reach))
        return box;
    for (int i = 0; i < 16; i++)
        box = cel_box_add_point(box, cel_grid_corner(grid, columns[i % 4], rows[i / 4]));
    return (cel_box_t){box.left + reach.left, box.top + reach.top, box.right + reach.right,
                       box.bottom + reach.bottom};
}

cel_box_t
cel_grid_box(const cel_grid_t *grid, cel_rect_t area)
{
    return sweep(grid, area, (cel_box_t){0, -grid->map->cell_height, grid->map->cell_width, 0});
}

static cel_matrix_t
turned(cel_matrix_t matrix, uint32_t tile)
{
    const double sine = 0.86602540378443864676;
    const cel_point_t turns[] = {{1, 0}, {0.5, sine}, {-0.5, sine}, {-1, 0}};
    cel_point_t turn =
        turns[(tile & CEL_TILE_TRANSPOSE ? 1 : 0) + (tile & CEL_TILE_TURN_120 ? 2 : 0)];

    return cel_matrix_multiply((cel_matrix_t){turn.x, turn.y, -turn.y, turn.x, 0, 0}, matrix);
}

cel_matrix_t
cel_tile_placement(const cel_tilemap_t *map, const cel_tileset_t *set, uint32_t tile)
{
    cel_point_t texels = cel_tile_size(map, set),
                room = set->fit ? (cel_point_t){map->cell_width, map->cell_height} : texels,
                scale = {room.x / texels.x, room.y / texels.y};
    double flip_x = tile & CEL_TILE_FLIP_X ? -1 : 1, flip_y = tile & CEL_TILE_FLIP_Y ? -1 : 1;

    if (set->fit == CEL_FIT_CONTAIN)
        scale.x = scale.y = cel_min(scale.x, scale.y);
    double width = texels.x * scale.x, height = texels.y * scale.y;
    cel_matrix_t matrix = {flip_x * width, 0, 0, flip_y * height, 0, 0};
    if (map->orientation == CEL_HEXAGONAL) {
        matrix = turned(matrix, tile);
    } else if (tile & CEL_TILE_TRANSPOSE) {
        matrix = (cel_matrix_t){0, flip_y * width, flip_x * height, 0, 0, 0};
        room = (cel_point_t){room.y, room.x};
    }
    matrix.tx = set->offset.x * scale.x + (room.x - matrix.a - matrix.c) / 2;
    matrix.ty = set->offset.y * scale.y - (room.y + matrix.b + matrix.d) / 2;
    return matrix;
}

static cel_box_t
reach_of(const cel_tilemap_t *map)
{
    const uint32_t turns[] = {0, CEL_TILE_TRANSPOSE, CEL_TILE_TURN_120};
    cel_box_t reach = CEL_BOX_EMPTY;

    for (size_t i = 0; i < map->tilesets->sets.count; i++) {
        for (size_t j = 0; j < CEL_COUNT(turns); j++) {
            if ((map->cells->flags & turns[j]) != turns[j])
                continue;
            cel_matrix_t matrix = cel_tile_placement(map, &map->tilesets->sets.items[i], turns[j]);
            reach = cel_box_union(reach, cel_matrix_apply_box(matrix, (cel_box_t){0, 0, 1, 1}));
        }
    }
    return cel_box_grow(reach, map->cells->furthest_shift);
}

cel_grid_t
cel_grid_of(const cel_content_t *content)
{
    const cel_tilemap_t *map = cel_tilemap_of(content);
    cel_grid_t grid = {.map = map, .reach = CEL_BOX_EMPTY, .ink = CEL_BOX_EMPTY};

    lay_out(&grid);
    if (!map->cells || cel_rect_is_empty(map->cells->area))
        return grid;
    cel_box_t box = cel_grid_box(&grid, map->cells->area);
    grid.origin = (cel_point_t){0 - content->anchor_x * (box.right - box.left),
                                0 - content->anchor_y * (box.bottom - box.top)};
    if (map->tilesets) {
        grid.reach = reach_of(map);
        grid.ink = sweep(&grid, map->cells->used, grid.reach);
    }
    return grid;
}

typedef struct walk {
    const cel_grid_t *grid;
    cel_box_t corners; /* those of the cells that are wanted */
    cel_cell_visitor_t visit;
    void *data;
    size_t hint;
} walk_t;

static void
visit_cell(walk_t *walk, const cel_cell_row_t *runs, int column, int row)
{
    const cel_cell_t *cell = cel_row_cell(runs, column, &walk->hint);

    if (!cell)
        return;
    cel_point_t at = cel_grid_corner(walk->grid, column, row);
    if (at.x >= walk->corners.left && at.x <= walk->corners.right && at.y >= walk->corners.top &&
        at.y <= walk->corners.bottom)
        walk->visit(walk->data, cell, (cel_point_t){at.x + cell->dx, at.y + cell->dy});
}

static void
visit_diagonals(walk_t *walk, cel_rect_t area)
{
    const int right = area.x + area.width - 1, bottom = area.y + area.height - 1;

    for (int sum = area.x + area.y; sum <= right + bottom; sum++)
        for (int column = sum - bottom > area.x ? sum - bottom : area.x;
             column <= right && sum - column >= area.y; column++)
            visit_cell(walk, cel_cells_row(walk->grid->map->cells, sum - column), column,
                       sum - column);
}

static void
visit_row(walk_t *walk, cel_rect_t area, int row, bool leftwards)
{
    const cel_cell_row_t *runs = cel_cells_row(walk->grid->map->cells, row);
    const int end = area.x + area.width;

    if (runs && walk->grid->stagger.y > 0) {
        /* The shifted columns lie lower, and so in front. */
        for (int shifted = 0; shifted < 2; shifted++)
            for (int column = area.x + (is_shifted(walk->grid, area.x) != shifted); column < end;
                 column += 2)
                visit_cell(walk, runs, column, row);
    } else if (runs) {
        for (int i = 0; i < area.width; i++)
            visit_cell(walk, runs, leftwards ? end - 1 - i : area.x + i, row);
    }
}

/* The columns and rows that may have their corners in the box. */
static cel_rect_t
area_of(const cel_grid_t *grid, cel_box_t corners)
{
    cel_rect_t used = grid->map->cells->used;
    cel_matrix_t inverse;

    corners.left -= grid->stagger.x;
    corners.top -= grid->stagger.y;
    if (!cel_matrix_invert(grid->corners, &inverse))
        return used;
    cel_box_t cells = cel_matrix_apply_box(inverse, corners);
    return cel_rect_intersect(used,
                              cel_box_pixels(cel_box_move(cel_box_grow(cells, 0.01), 0.5, 0.5)));
}

void
cel_grid_visit(const cel_grid_t *grid, cel_box_t box, cel_cell_visitor_t visit, void *data)
{
    box = cel_box_intersect(box, grid->ink);
    if (cel_box_is_empty(box))
        return;
    const cel_box_t reach = grid->reach;
    walk_t walk = {.grid = grid,
                   .corners = {box.left - reach.right, box.top - reach.bottom,
                               box.right - reach.left, box.bottom - reach.top},
                   .visit = visit,
                   .data = data};
    cel_rect_t area = area_of(grid, walk.corners);
    int order = grid->map->orientation == CEL_ORTHOGONAL ? grid->map->order : 0;

    if (cel_rect_is_empty(area))
        return;
    if (grid->map->orientation == CEL_ISOMETRIC) {
        visit_diagonals(&walk, area);
        return;
    }
    for (int i = 0; i < area.height; i++)
        visit_row(&walk, area, area.y + (order & CEL_ORDER_UPWARDS ? area.height - 1 - i : i),
                  order & CEL_ORDER_LEFTWARDS);
}
