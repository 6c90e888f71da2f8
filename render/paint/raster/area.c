/* Coverage as the sum of the exact areas beside each line. */
#include "paint/raster/raster.h"

enum {
    TILE_WIDTH = 256,
    TILE_HEIGHT = 64,
    SUBROWS = 256
};

/* A part of the ink. Each cell holds how coverage changes from the pixel on its left, in 65536ths.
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
cel_cover_by_area(cel_matrix_t matrix, cel_rect_t area, cel_tracer_t trace, const void *data,
                  cel_row_sink_t *sink, bool avx2)
{
    /* A row has room for the cell after its last, and for a whole vector. */
    int32_t cells[TILE_HEIGHT * (TILE_WIDTH + 8)];
    uint16_t weights[TILE_WIDTH + 8] = {0};

    for (int y = area.y; y < area.y + area.height; y += TILE_HEIGHT) {
        for (int x = area.x; x < area.x + area.width; x += TILE_WIDTH) {
            cel_rect_t part = cel_rect_intersect(area, (cel_rect_t){x, y, TILE_WIDTH, TILE_HEIGHT});
            tile_t tile = {
                {part.width, part.height, matrix, false, add_line}, part.width / 8 * 8 + 8, cells};
            tile.lines.matrix.tx -= x;
            tile.lines.matrix.ty -= y;
            memset(cells, 0, sizeof *cells * (size_t)(tile.stride * part.height));
            trace(&tile.lines, data);
            for (int row = 0; row < part.height; row++) {
                (avx2 ? cel_span_sum_avx2 : cel_span_sum)(weights, part.width,
                                                          cells + row * tile.stride);
                sink->add(sink, x, y + row, part.width, weights);
            }
        }
    }
}
