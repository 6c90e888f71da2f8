#include "paint/coverage.h"

#include "paint/span.h"

enum {
    TILE_WIDTH = 256,
    TILE_HEIGHT = 64,
    SUBROWS = 256
};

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

void
cel_tile_add_line(const cel_coverage_tile_t *tile, cel_point_t from, cel_point_t to, int sign)
{
    cel_point_t top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    int y = (int)(cel_clamp(top.y, 0, tile->height) * SUBROWS + 0.5),
        end = (int)(cel_clamp(bottom.y, 0, tile->height) * SUBROWS + 0.5);

    if (y == end)
        return;
    double slope = (bottom.x - top.x) / (bottom.y - top.y),
           x = top.y < 0 ? top.x - top.y * slope : top.x;
    int32_t unit = (from.y < to.y ? sign : -sign) * (65536 / SUBROWS);
    for (int row = y / SUBROWS; y < end; row++) {
        int next = (row + 1) * SUBROWS < end ? (row + 1) * SUBROWS : end;
        double next_x = top.x + (cel_min(row + 1, bottom.y) - top.y) * slope;
        add_to_row(tile->cells + row * tile->stride, tile->width, cel_min(x, next_x),
                   cel_max(x, next_x), (next - y) * unit);
        x = next_x;
        y = next;
    }
}

static double
squared_bend(cel_point_t a, cel_point_t b, cel_point_t c)
{
    double x = a.x - 2 * b.x + c.x, y = a.y - 2 * b.y + c.y;

    return x * x + y * y;
}

static void
add_curve(const cel_coverage_tile_t *tile, const cel_point_t curve[4], int sign)
{
    double top = cel_min(cel_min(curve[0].y, curve[1].y), cel_min(curve[2].y, curve[3].y));
    double bottom = cel_max(cel_max(curve[0].y, curve[1].y), cel_max(curve[2].y, curve[3].y));

    if (top >= tile->height || bottom <= 0)
        return;
    /* Wang's bound on the number of lines that stay within the tolerance. */
    double bend = sqrt(cel_max(squared_bend(curve[0], curve[1], curve[2]),
                               squared_bend(curve[1], curve[2], curve[3])));
    int count = 1 + (int)sqrt(0.75 / CEL_TILE_TOLERANCE * bend);
    cel_point_t from = curve[0];
    for (int i = 1; i < count; i++) {
        double t = (double)i / count, s = 1 - t,
               weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        cel_point_t to = {0, 0};
        for (int j = 0; j < 4; j++)
            to = (cel_point_t){to.x + weights[j] * curve[j].x, to.y + weights[j] * curve[j].y};
        cel_tile_add_line(tile, from, to, sign);
        from = to;
    }
    cel_tile_add_line(tile, from, curve[3], sign);
}

/* Every subpath is closed. */
void
cel_tile_add_path(const cel_coverage_tile_t *tile, const cel_outline_t *path, int sign)
{
    cel_point_t from = {0, 0};

    if (!cel_box_overlaps(cel_matrix_apply_box(tile->matrix, path->hull),
                          (cel_box_t){0, 0, tile->width, tile->height}))
        return;
    for (const cel_segment_t *segment = path->segments; segment < path->segments + path->count;
         segment++) {
        cel_point_t to = cel_transform(&tile->matrix, segment->to);
        if (segment->verb == CEL_CURVE)
            add_curve(tile,
                      (cel_point_t[]){from, cel_transform(&tile->matrix, segment->controls[0]),
                                      cel_transform(&tile->matrix, segment->controls[1]), to},
                      sign);
        else if (segment->verb != CEL_MOVE)
            cel_tile_add_line(tile, from, to, sign);
        from = to;
    }
}

static uint32_t
premultiplied(cel_color_t color, double alpha)
{
    double opacity = color.a * alpha / 255;

    return (uint32_t)(255 * opacity + 0.5) << 24 | (uint32_t)(color.r * opacity + 0.5) << 16 |
           (uint32_t)(color.g * opacity + 0.5) << 8 | (uint32_t)(color.b * opacity + 0.5);
}

void
cel_paint_coverage(const cel_target_t *target, cel_color_t color, double alpha, cel_tracer_t trace,
                   const void *data)
{
    /* A row has room for the cell after its last, and for a whole vector. */
    int32_t cells[TILE_HEIGHT * (TILE_WIDTH + 8)];
    cel_rows_t rows = cel_rows_begin(target);
    cel_matrix_t matrix = cel_target_matrix(target);
    uint32_t argb = premultiplied(color, alpha);

    for (int y = 0; y < rows.area.height; y += TILE_HEIGHT) {
        for (int x = 0; x < rows.area.width; x += TILE_WIDTH) {
            cel_coverage_tile_t tile = {(int)cel_min(TILE_WIDTH, rows.area.width - x),
                                        (int)cel_min(TILE_HEIGHT, rows.area.height - y), 0, matrix,
                                        cells};
            tile.stride = tile.width / 8 * 8 + 8;
            tile.matrix.tx -= rows.area.x + x;
            tile.matrix.ty -= rows.area.y + y;
            memset(cells, 0, sizeof *cells * (size_t)(tile.stride * tile.height));
            trace(&tile, data);
            for (int row = 0; row < tile.height; row++)
                (target->avx2 ? cel_span_cover_avx2
                              : cel_span_cover)(rows.first + (size_t)(y + row) * rows.stride + x,
                                                tile.width, cells + row * tile.stride, argb);
        }
    }
    cel_rows_end(target);
}
