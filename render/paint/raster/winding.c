/*
 * Coverage under a fill rule, for outlines that may cross. Each row of pixels has 16 scanlines, one
 * to a vector lane. Nothing is sorted: a pixel only sums up where edges cross it, so the time grows
 * with the edges' length however they tangle. That is exact for two crossings of a scanline in a
 * pixel; between the first and last of more, windings are averaged.
 */
#include "paint/raster/raster.h"

#include "paint/raster/crossings.h"

#include <sys/param.h>

enum {
    PLACE_BITS = 7,
    X_BITS = 32,
    SCANLINE_BITS = 4,
    FLATTEST_STEEP = 800 /* short steps; a flatter edge is added a scanline at a time */
};

/* The twins of crossings.h, which are inlined since they are constants. */
typedef struct lanes {
    void (*begin)(slant_t *slant, int16_t step, int16_t direction, int16_t first, int16_t end);
    void (*add_row)(slant_t *slant, cel_crossings_t *pixel, int16_t origin, ptrdiff_t more);
    uint16_t (*resolve)(cel_crossings_t *pixel, int16_t *windings, bool even_odd,
                        uint16_t *following);
} lanes_t;

typedef struct scan {
    cel_lines_t lines;
    cel_raster_t *raster;
    cel_rect_t area;
    bool even_odd, failed;
    int32_t bottom; /* in scanlines */
    int strip_bits; /* the logarithm of a strip's scanlines */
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
    size_t count = scan->raster->edges.count;

    scan->failed |= count >= UINT32_MAX / 2 || !CEL_RESERVE(scan->raster->edges, count + 1);
    return !scan->failed;
}

static void
add_edge(cel_lines_t *lines, cel_point_t from, cel_point_t to, int sign)
{
    scan_t *scan = (scan_t *)lines;
    cel_raster_t *raster = scan->raster;
    const int32_t start = scanline_at(from.y, scan->bottom), end = scanline_at(to.y, scan->bottom);
    const double left = cel_min(from.x, to.x), across = fabs(to.x - from.x);

    if (start == end || left >= lines->width)
        return;
    if (raster->edges.count == raster->edges.capacity && !make_room(scan))
        return;
    const int32_t top = MIN(start, end);
    const double one = (double)((int64_t)1 << X_BITS), slope = (to.x - from.x) / (to.y - from.y);
    uint32_t *first = &raster->first_edges.items[top >> scan->strip_bits];
    /* Of an edge that only just reaches a scanline, the slope says nothing. */
    double x = cel_clamp(from.x + ((top + 0.5) / CEL_SCANLINES - from.y) * slope, left,
                         left + across),
           step = cel_clamp(slope / CEL_SCANLINES, -across, across);
    /* Half a place more rounds it to the nearest. */
    raster->edges.items[raster->edges.count++] = (cel_edge_t){(int64_t)(x * one + one / PIXEL / 2),
                                                              (int64_t)(step * one),
                                                              top,
                                                              MAX(start, end),
                                                              start < end ? sign : -sign,
                                                              *first};
    *first = (uint32_t)raster->edges.count;
}

/* Some rows of pixels, as a copy that no store to them can change. */
typedef struct strip {
    cel_crossings_t *crossings;
    uint64_t *crossed;
    int64_t width, stride, words;
    int32_t top, bottom; /* in scanlines */
} strip_t;

/* What lies to the left of the area counts as on its side, and what lies to the right not at all.
 */
static void
add_by_scanline(const strip_t *strip, const cel_edge_t *edge, uint32_t first, uint32_t end)
{
    int64_t x = edge->x;

    for (uint32_t line = first; line < end; line++, x += edge->step) {
        const int64_t place = MAX(x >> (X_BITS - PLACE_BITS), 0), column = place >> PLACE_BITS,
                      row = line / CEL_SCANLINES;
        if (column >= strip->width)
            continue;
        add_crossing(&strip->crossings[row * strip->stride + column], (int)(line % CEL_SCANLINES),
                     (int16_t)(place & (PIXEL - 1)), (int16_t)edge->direction);
        strip->crossed[row * strip->words + (column >> 5)] |= (uint64_t)1 << (column & 31);
    }
}

/* Adds the part of an edge that lies in a strip, and gives its `x` after that. */
CEL_INLINE int64_t
add_to_strip(const strip_t *strip, const cel_edge_t *edge, lanes_t lanes)
{
    const int64_t first = MAX(edge->top - strip->top, 0),
                  count = MIN(edge->bottom, strip->bottom) - strip->top - first,
                  lane = first & (CEL_SCANLINES - 1), last_x = edge->x + (count - 1) * edge->step;
    /* Short steps stray a little from the true line. */
    const int64_t stray = (int64_t)2 << (X_BITS - PLACE_BITS);
    int64_t least = (MIN(edge->x, last_x) - stray) >> X_BITS,
            most = (MAX(edge->x, last_x) + stray) >> X_BITS;
    int64_t x = edge->x - lane * edge->step, step = edge->step * CEL_SCANLINES,
            short_step = ((step >> (X_BITS - PLACE_BITS - 1)) + 1) >> 1;

    if (__builtin_expect(most < 0, 0)) {
        x = step = short_step = least = most = 0;
    } else if (__builtin_expect(least < 0 || most >= strip->width ||
                                    (uint64_t)(short_step + FLATTEST_STEEP) > 2 * FLATTEST_STEEP,
                                0)) {
        if (least < strip->width)
            add_by_scanline(strip, edge, (uint32_t)first, (uint32_t)(first + count));
        return last_x + edge->step;
    }
    const int64_t lean_left = MIN(short_step, 0), lean_right = MAX(short_step, 0);
    cel_crossings_t *pixels = strip->crossings + (first >> SCANLINE_BITS) * strip->stride;
    uint64_t *crossed = strip->crossed + (first >> SCANLINE_BITS) * strip->words;
    slant_t slant;
    lanes.begin(&slant, (int16_t)short_step, (int16_t)edge->direction, (int16_t)lane,
                (int16_t)(lane + count));
    for (int64_t remaining = lane + count; remaining > 0; remaining -= CEL_SCANLINES) {
        const int64_t start = x >> (X_BITS - PLACE_BITS),
                      left = MAX((start + lean_left) >> PLACE_BITS, least),
                      more = MIN((start + lean_right) >> PLACE_BITS, most) - left;
        crossed[left >> 5] |= (((uint64_t)2 << more) - 1) << (left & 31);
        lanes.add_row(&slant, pixels + left, (int16_t)(start - left * PIXEL), more);
        x += step;
        pixels += strip->stride;
        crossed += strip->words;
    }
    return last_x + edge->step;
}

/* It may write past `end`, as far as a vector reaches. */
CEL_INLINE void
fill_weights(uint16_t *weights, ptrdiff_t start, ptrdiff_t end, uint16_t weight)
{
    for (; start < end; start += CEL_SCANLINES)
        FOR_EACH_LANE (lane)
            weights[start + lane] = weight;
}

/*
 * Empties a row into weights, and adds its runs after `run`. Gives the last. Branches cost more
 * than vectors here, so each crossed pixel also fills the next 16.
 */
CEL_INLINE cel_weight_run_t *
sweep_row(const strip_t *strip, int row, uint16_t *weights, cel_weight_run_t *run, bool even_odd,
          lanes_t lanes)
{
    const int64_t width = strip->width;
    cel_crossings_t *crossings = strip->crossings + row * strip->stride;
    uint64_t *crossed = strip->crossed + row * strip->words, carried = 0;
    _Alignas(32) int16_t windings[CEL_SCANLINES] = {0};
    uint16_t inside = 0;
    ptrdiff_t end = -2 * CEL_SCANLINES;
    int32_t spare, *run_end = &spare;

    for (ptrdiff_t left = 0; left < width; left += 64, crossed += 2) {
        uint64_t bits = carried | crossed[0] | crossed[1] << 32;
        carried = crossed[1] >> 32;
        crossed[0] = crossed[1] = 0;
        for (; bits; bits &= bits - 1) {
            ptrdiff_t x = left + __builtin_ctzll(bits);
            if (__builtin_expect(x - end > CEL_SCANLINES, 0) && inside > 0) {
                fill_weights(weights, end, x, inside);
            } else if (__builtin_expect(x - end > CEL_SCANLINES, 0)) {
                *run_end = (int32_t)end;
                *run = (cel_weight_run_t){.row = row, .start = (int32_t)x};
                run_end = &run++->end;
            }
            weights[x] = lanes.resolve(&crossings[x], windings, even_odd, &inside);
            end = x + 1;
            fill_weights(weights + end, 0, CEL_SCANLINES, inside);
        }
    }
    if (inside > 0) {
        fill_weights(weights, end, width, inside);
        end = width;
    }
    *run_end = (int32_t)end;
    return run;
}

/* All rows are swept first, since to load weights that were only just stored stalls. */
CEL_INLINE void
sweep_strip(const scan_t *scan, const strip_t *strip, cel_row_sink_t *sink, lanes_t lanes)
{
    const int rows = (strip->bottom - strip->top) / CEL_SCANLINES,
              top = scan->area.y + strip->top / CEL_SCANLINES;
    const ptrdiff_t stride = strip->width + CEL_SCANLINES + 1;
    uint16_t *weights = scan->raster->weights;
    cel_weight_run_t *run = scan->raster->runs, *end = run;

    for (int row = 0; row < rows; row++)
        end = scan->even_odd ? sweep_row(strip, row, weights + row * stride, end, true, lanes)
                             : sweep_row(strip, row, weights + row * stride, end, false, lanes);
    for (; run < end; run++)
        sink->add(sink, scan->area.x + run->start, top + run->row, run->end - run->start,
                  weights + run->row * stride + run->start);
}

CEL_INLINE void
scan_rows(const scan_t *scan, cel_row_sink_t *sink, lanes_t lanes)
{
    const cel_raster_t *raster = scan->raster;
    const int32_t height = 1 << scan->strip_bits, bottom = scan->bottom;
    const cel_edge_t *edges = raster->edges.items;
    const uint32_t *first = raster->first_edges.items;
    cel_edge_t *active = raster->active.items, *end = active;
    /* An odd stride spreads an upright edge over the cache. */
    strip_t strip = {raster->crossings, raster->crossed, scan->area.width, scan->area.width | 1,
                     (scan->area.width + 63) / 64 * 2};

    for (; strip.top < bottom; strip.top += height) {
        strip.bottom = MIN(strip.top + height, bottom);
        /* Copies keep a tangle's many edges in order in memory. */
        for (uint32_t edge = *first++; edge; edge = edges[edge - 1].next)
            *end++ = edges[edge - 1];
        if (end == active)
            continue;
        cel_edge_t *kept = active;
        for (cel_edge_t *edge = active; edge < end; edge++) {
            *kept = *edge;
            kept->x = add_to_strip(&strip, kept, lanes);
            kept += kept->bottom > strip.bottom;
        }
        end = kept;
        sweep_strip(scan, &strip, sink, lanes);
    }
}

static void
scan_rows_portable(const scan_t *scan, cel_row_sink_t *sink)
{
    scan_rows(scan, sink, (lanes_t){begin_slant, add_slant, resolve});
}

#if CEL_HAVE_AVX2
CEL_AVX2 __attribute__((flatten)) static void
scan_rows_avx2(const scan_t *scan, cel_row_sink_t *sink)
{
    scan_rows(scan, sink, (lanes_t){begin_slant_avx2, add_slant_avx2, resolve_avx2});
}
#else
#define scan_rows_avx2 scan_rows_portable
#endif

void
cel_cover_by_winding(cel_target_t *target, cel_rect_t area, const cel_outline_t *path,
                     const cel_pen_t *pen, bool even_odd, cel_row_sink_t *sink)
{
    cel_raster_t *raster = target->raster;
    scan_t scan = {{area.width, area.height, cel_target_matrix(target), true, add_edge},
                   raster,
                   area,
                   even_odd && !pen,
                   .bottom = area.height * CEL_SCANLINES,
                   .strip_bits = SCANLINE_BITS};

    if (cel_rect_is_empty(area))
        return;
    for (int rows = 2; rows * (area.width + 64) <= CEL_STRIP_PIXELS; rows *= 2)
        scan.strip_bits++;
    scan.lines.matrix.tx -= area.x;
    scan.lines.matrix.ty -= area.y;
    raster->edges.count = 0;
    scan.failed = !CEL_RESERVE(raster->first_edges, (size_t)area.height);
    if (!scan.failed) {
        memset(raster->first_edges.items, 0, (size_t)area.height * sizeof(uint32_t));
        if (pen)
            cel_lines_add_stroke(&scan.lines, path, pen);
        else
            cel_lines_add_fill(&scan.lines, path, 1);
    }
    if (scan.failed || !CEL_RESERVE(raster->active, raster->edges.count))
        target->failure = CEL_PAINT_NO_MEMORY;
    else if (raster->edges.count > 0)
        CEL_TWIN(scan_rows, target->avx2)(&scan, sink);
}
