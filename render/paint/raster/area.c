/* Coverage as the sum of the exact areas beside each line. */
#include "paint/raster/raster.h"

enum {
    SUBROWS = 256
};

/* Each cell holds how coverage changes from the pixel on its left, in 65536ths.
 */
typedef struct tile {
    cel_lines_t lines;
    int stride;
    int32_t *cells;
} tile_t;

/* The integral of clamp(s, 0, 1). */
static double
ramp_area(double s)
{
    return s <= 0 ? 0 : s < 1 ? s * s / 2 : s - 0.5;
}

/* Adds an edge that falls by `drop` 65536ths of a row, somewhere between two x. */
static void
add_to_row(int32_t *cells, int width, double left, double right, int32_t drop)
{
    if (left >= width)
        return;
    if (right <= 0) {
        cells[0] += drop;
        return;
    }
    int first = left > 0 ? (int)left : 0, last = right < width ? (int)right : width - 1;
    int32_t given = 0;
    if (left >= first && right <= first + 1) {
        given = (int32_t)(drop * (first + 1 - (left + right) / 2));
        cells[first] += given;
        last = first;
    } else {
        double scale = drop / (right - left);
        for (int x = first; x <= last; x++) {
            int32_t covered =
                (int32_t)(scale * (ramp_area(x + 1 - left) - ramp_area(x + 1 - right)));
            cells[x] += covered - given;
            given = covered;
        }
    }
    /* Whatever the rounding, the row gets all of the drop, so a closed outline ends at zero. */
    cells[last + 1] += drop - given;
}

static void
add_line(cel_lines_t *lines, cel_point_t from, cel_point_t to, int sign)
{
    const tile_t *tile = (tile_t *)lines;
    cel_point_t top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    int y = (int)(cel_clamp(top.y, 0, lines->height) * SUBROWS + 0.5),
        end = (int)(cel_clamp(bottom.y, 0, lines->height) * SUBROWS + 0.5);

    if (y == end)
        return;
    double slope = (bottom.x - top.x) / (bottom.y - top.y),
           x = top.y < 0 ? top.x - top.y * slope : top.x;
    int32_t unit = (from.y < to.y ? sign : -sign) * (65536 / SUBROWS);
    for (int row = y / SUBROWS; y < end; row++) {
        int next = (row + 1) * SUBROWS < end ? (row + 1) * SUBROWS : end;
        double next_x = top.x + (cel_min(row + 1, bottom.y) - top.y) * slope;
        add_to_row(tile->cells + row * tile->stride, lines->width, cel_min(x, next_x),
                   cel_max(x, next_x), (next - y) * unit);
        x = next_x;
        y = next;
    }
}

void
cel_cover_by_area(cel_matrix_t matrix, cel_rect_t area, const cel_outline_t *path,
                  uint16_t *weights)
{
    /* A row has room for the cell after its last. */
    int32_t cells[CEL_LARGEST_GLYPH * (CEL_LARGEST_GLYPH + 1)];
    tile_t tile = {{area.width, area.height, matrix, false, add_line}, area.width + 1, cells};

    tile.lines.matrix.tx -= area.x;
    tile.lines.matrix.ty -= area.y;
    memset(cells, 0, sizeof *cells * (size_t)(tile.stride * area.height));
    cel_lines_add_fill(&tile.lines, path);
    for (int row = 0; row < area.height; row++) {
        int32_t sum = 0;
        for (int x = 0; x < area.width; x++) {
            sum += cells[row * tile.stride + x];
            int32_t weight = (abs(sum) + 128) >> 8;
            *weights++ = (uint16_t)(weight < 256 ? weight : 256);
        }
    }
}
