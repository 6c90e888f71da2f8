/* Putting tiles on pixels. */
#include "paint/tilemap.h"

enum {
    BLOCK = 256, /* a turned rectangle of pixels is near few cells only if it is small */
    KEPT_TILES = 64
};

/* How a tile is drawn, wherever its cell is. */
typedef struct stamp {
    uint32_t tile;
    cel_texels_t texels;    /* without pixels if nothing is to be drawn */
    cel_matrix_t to_texels; /* from pixels, counted from the cell's corner */
    cel_box_t box;          /* in those pixels */
} stamp_t;

typedef struct composer {
    const cel_drawing_t *drawing;
    const cel_tilemap_t *map;
    cel_matrix_t matrix;
    cel_rows_t rows;
    cel_rect_t block;
    cel_blend_loop_t over;
    stamp_t stamps[KEPT_TILES];
} composer_t;

static stamp_t
make_stamp(const composer_t *composer, uint32_t tile)
{
    const cel_tilemap_t *map = composer->map;
    uint32_t number = tile & CEL_TILE_NUMBER;
    const cel_tileset_t *own = cel_tileset_of(map->tilesets, number), *shown;
    stamp_t stamp = {.tile = tile,
                     .texels =
                         cel_tile_texels(map, composer->drawing->asset.shared,
                                         cel_tile_shown(map->tilesets, number, map->time), &shown)};
    cel_matrix_t linear = composer->matrix;

    if (!own || !shown)
        return (stamp_t){.tile = tile};
    /* As in Tiled, an animation's frame takes the size of the tile that it stands for. */
    cel_point_t size = cel_tile_size(map, shown);
    cel_matrix_t placement = cel_tile_placement(map, own, tile);
    placement = (cel_matrix_t){placement.a / size.x, placement.b / size.x, placement.c / size.y,
                               placement.d / size.y, placement.tx,         placement.ty};
    linear.tx = linear.ty = 0;
    placement = cel_matrix_multiply(linear, placement);
    stamp.box =
        cel_matrix_apply_box(placement, (cel_box_t){0, 0, stamp.texels.width, stamp.texels.height});
    if (!cel_matrix_invert(placement, &stamp.to_texels))
        stamp.texels.pixels = NULL;
    return stamp;
}

static void
blend(const composer_t *composer, uint32_t *pixels, int count, const uint32_t *colors,
      const uint32_t *colors_end, uint32_t weight)
{
    const cel_blending_t mix = {CAIRO_OPERATOR_OVER, (uint16_t)weight, false};

    if (count % CEL_OVERRUN == 0 || (cel_has_room(pixels, count, composer->rows.end) &&
                                     cel_has_room(colors, count, colors_end)))
        composer->over(pixels, count, NULL, colors, mix);
    else
        cel_blend_tightly(composer->over, pixels, count, NULL, colors, mix);
}

static bool
is_unscaled(const cel_matrix_t *matrix)
{
    return matrix->a == 1 && matrix->b == 0 && matrix->c == 0 && matrix->d == 1;
}

/* In both of these, `first` is where the first pixel of `area` lies among the texels. */
static void
copy_tile(const composer_t *composer, cel_texels_t texels, cel_rect_t area, cel_point_t first,
          uint32_t weight)
{
    cel_rect_t source = {(int)floor(first.x), (int)floor(first.y), area.width, area.height},
               inside = cel_rect_intersect(source, (cel_rect_t){0, 0, texels.width, texels.height});

    for (int y = inside.y; y < inside.y + inside.height; y++) {
        uint32_t *pixels =
            cel_rows_at(&composer->rows, area.x + inside.x - source.x, area.y + y - source.y);
        const uint32_t *row = texels.pixels + (size_t)y * (size_t)texels.stride + inside.x;
        if (texels.opaque && weight == 256)
            memcpy(pixels, row, sizeof *row * (size_t)inside.width);
        else
            blend(composer, pixels, inside.width, row, cel_texels_end(&texels), weight);
    }
}

static void
sample_tile(const composer_t *composer, const stamp_t *stamp, cel_rect_t area, cel_point_t first,
            uint32_t weight)
{
    const cel_matrix_t step = stamp->to_texels;
    const cel_texels_t texels = stamp->texels;
    uint32_t row[BLOCK + CEL_OVERRUN];

    for (int y = 0; y < area.height; y++) {
        double left_u = first.x + y * step.c, left_v = first.y + y * step.d;
        for (int x = 0; x < area.width; x++) {
            double u = left_u + x * step.a, v = left_v + x * step.b;
            row[x] = u >= 0 && u < texels.width && v >= 0 && v < texels.height
                         ? texels.pixels[(ptrdiff_t)(int)v * texels.stride + (int)u]
                         : 0;
        }
        blend(composer, cel_rows_at(&composer->rows, area.x, area.y + y), area.width, row,
              row + CEL_COUNT(row), weight);
    }
}

/*
 * A pixel is sampled a little before its centre, by amounts that no scale makes round. So rounding
 * errors never decide which tile or texel gets a pixel whose centre is on an edge.
 */
static const cel_point_t centre = {0.5 - 0.00031415926, 0.5 - 0.00027182818};

static void
draw_cell(void *data, const cel_cell_t *cell, cel_point_t corner)
{
    composer_t *composer = data;
    stamp_t *stamp = &composer->stamps[(cell->tile + (cell->tile >> 25)) % KEPT_TILES];
    const cel_rect_t block = composer->block;

    if (stamp->tile != cell->tile)
        *stamp = make_stamp(composer, cell->tile);
    corner = cel_transform(&composer->matrix, corner);
    corner = (cel_point_t){corner.x - centre.x, corner.y - centre.y};
    double left = cel_max(ceil(corner.x + stamp->box.left), block.x),
           top = cel_max(ceil(corner.y + stamp->box.top), block.y),
           right = cel_min(ceil(corner.x + stamp->box.right), block.x + block.width),
           bottom = cel_min(ceil(corner.y + stamp->box.bottom), block.y + block.height);
    if (!stamp->texels.pixels || !(left < right && top < bottom))
        return;
    cel_rect_t area = {(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
    cel_point_t first =
        cel_transform(&stamp->to_texels, (cel_point_t){left - corner.x, top - corner.y});
    uint32_t weight =
        (uint32_t)(composer->drawing->alpha * (100 - cell->transparency) * 2.56 + 0.5);
    if (is_unscaled(&stamp->to_texels) && fabs(first.x) + fabs(first.y) < INT32_MAX / 2)
        copy_tile(composer, stamp->texels, area, first, weight);
    else
        sample_tile(composer, stamp, area, first, weight);
}

void
cel_compose_tiles(const cel_drawing_t *drawing, const cel_grid_t *grid, cel_rows_t rows,
                  cel_matrix_t matrix, bool avx2)
{
    composer_t composer = {.drawing = drawing,
                           .map = grid->map,
                           .matrix = matrix,
                           .rows = rows,
                           .over = cel_loops(avx2)->over};
    cel_matrix_t inverse;

    if (!rows.first || !cel_matrix_invert(matrix, &inverse))
        return;
    for (int y = 0; y < rows.area.height; y += BLOCK) {
        for (int x = 0; x < rows.area.width; x += BLOCK) {
            composer.block = cel_rect_intersect(
                rows.area, (cel_rect_t){rows.area.x + x, rows.area.y + y, BLOCK, BLOCK});
            cel_box_t centres = cel_box_grow(cel_rect_box(composer.block), -0.25);
            cel_grid_visit(grid, cel_matrix_apply_box(inverse, centres), draw_cell, &composer);
        }
    }
}
