/*
 * Coverage under a fill rule, for outlines that may cross. Each row of pixels has 16 scanlines, one
 * to a vector lane. Nothing is sorted: a pixel only sums up where edges cross it, so the time grows
 * with the edges' length however they tangle. That is exact for two crossings of a scanline in a
 * pixel; between the first and last of more, windings are averaged.
 */
#include "paint/raster/raster.h"

#include "paint/raster/scratch.h"

typedef struct scan {
    cel_lines_t lines;
    cel_scan_t edges;
    bool failed;
} scan_t;

/* The first scanline whose centre is not above `y`. */
static int32_t
scanline_at(double y, int32_t bottom)
{
    return MIN(MAX((int32_t)(y * CEL_SCANLINES + 0.5), 0), bottom);
}

static __attribute__((noinline)) bool
make_room(scan_t *scan)
{
    size_t count = scan->edges.raster->edges.count;

    scan->failed |= count >= UINT32_MAX / 2 || !CEL_RESERVE(scan->edges.raster->edges, count + 1);
    return !scan->failed;
}

static void
add_edge(cel_lines_t *lines, cel_point_t from, cel_point_t to, int sign)
{
    scan_t *scan = (scan_t *)lines;
    cel_raster_t *raster = scan->edges.raster;
    const int32_t start = scanline_at(from.y, scan->edges.bottom),
                  end = scanline_at(to.y, scan->edges.bottom);
    const double left = cel_min(from.x, to.x), across = fabs(to.x - from.x);

    if (start == end || left >= lines->width)
        return;
    if (raster->edges.count == raster->edges.capacity && !make_room(scan))
        return;
    const int32_t top = MIN(start, end);
    const double one = (double)((int64_t)1 << CEL_X_BITS),
                 slope = (to.x - from.x) / (to.y - from.y);
    uint32_t *first = &raster->first_edges.items[top >> scan->edges.strip_bits];
    /* Of an edge that only just reaches a scanline, the slope says nothing. */
    double x = cel_clamp(from.x + ((top + 0.5) / CEL_SCANLINES - from.y) * slope, left,
                         left + across),
           step = cel_clamp(slope / CEL_SCANLINES, -across, across);
    /* Half a place more rounds it to the nearest. */
    raster->edges.items[raster->edges.count++] =
        (cel_edge_t){(int64_t)(x * one + one / CEL_PLACES / 2),
                     (int64_t)(step * one),
                     top,
                     MAX(start, end),
                     start < end ? sign : -sign,
                     *first};
    *first = (uint32_t)raster->edges.count;
}

void
cel_cover_by_winding(cel_target_t *target, cel_matrix_t matrix, cel_rect_t area,
                     const cel_outline_t *path, const cel_pen_t *pen, unsigned how,
                     cel_row_sink_t *sink)
{
    cel_raster_t *raster = target->raster;
    scan_t scan = {{area.width, area.height, matrix, add_edge},
                   {raster, area, (how & CEL_FILL_EVEN_ODD) && !pen, area.height * CEL_SCANLINES,
                    CEL_SCANLINE_BITS}};

    if (cel_rect_is_empty(area))
        return;
    for (int rows = 2; rows * (area.width + 64) <= CEL_STRIP_PIXELS; rows *= 2)
        scan.edges.strip_bits++;
    scan.lines.matrix.tx -= area.x;
    scan.lines.matrix.ty -= area.y;
    raster->edges.count = 0;
    scan.failed = !CEL_RESERVE(raster->first_edges, (size_t)area.height);
    if (!scan.failed) {
        memset(raster->first_edges.items, 0, (size_t)area.height * sizeof(uint32_t));
        if (pen)
            cel_lines_add_stroke(&scan.lines, path, pen);
        else
            cel_lines_add_fill(&scan.lines, path, how & CEL_FILL_ON_QUARTERS);
    }
    if (scan.failed || !CEL_RESERVE(raster->active, raster->edges.count))
        target->failure = CEL_PAINT_NO_MEMORY;
    else if (raster->edges.count > 0)
        cel_loops(target->avx2)->scan(&scan.edges, sink);
}
