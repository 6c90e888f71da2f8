/* The exact coverage of a glyph. */
#include "paint/raster/glyphs.h"
#include "paint/raster/raster.h"

typedef struct tile {
    cel_lines_t lines;
    const cel_loops_t *loops;
    float *areas;
} tile_t;

static void
add_line(cel_lines_t *lines, cel_point_t from, cel_point_t to, int sign)
{
    const tile_t *tile = (tile_t *)lines;

    (void)sign;
    from.y = cel_clamp(from.y, 0, lines->height);
    to.y = cel_clamp(to.y, 0, lines->height);
    if (fabs(to.y - from.y) > 1e-5)
        tile->loops->add_area(tile->areas, lines->width, from, to);
}

void
cel_cover_by_area(const cel_loops_t *loops, cel_matrix_t matrix, cel_rect_t area,
                  const cel_outline_t *path, uint8_t *levels)
{
    _Alignas(32) float areas[CEL_LARGEST_BY_AREA * CEL_LARGEST_BY_AREA];
    uint16_t weights[CEL_LARGEST_BY_AREA * CEL_LARGEST_BY_AREA];
    const int width = (area.width + CEL_OVERRUN - 1) / CEL_OVERRUN * CEL_OVERRUN;
    tile_t tile = {{width, area.height, matrix, add_line}, loops, areas};

    tile.lines.matrix.tx -= area.x;
    tile.lines.matrix.ty -= area.y;
    memset(areas, 0, sizeof *areas * (size_t)(width * area.height));
    cel_lines_add_fill(&tile.lines, path);
    loops->weigh_areas(weights, areas, width * area.height);
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            *levels++ = (uint8_t)(weights[y * width + x] - (weights[y * width + x] >= 128));
}
