/*
 * Coverage under a fill rule, for outlines that may cross. Each row of pixels has 16 scanlines, one
 * to a vector lane. Nothing is sorted: a pixel only sums up where edges cross it, so the time grows
 * with the edges' length however they tangle. That is exact for two crossings of a scanline in a
 * pixel; between the first and last of more, windings are averaged.
 */
#include "paint/raster/raster.h"

#include "image/twins.h"
#include "paint/raster/scratch.h"

enum {
    PLACE_BITS = 7,
    PIXEL = 1 << PLACE_BITS, /* places across one */
    X_BITS = 32,
    SHORT_BITS = 4,       /* of a short step, below a place */
    FLATTEST_STEEP = 800, /* short steps; a flatter edge is added a scanline at a time */
    TOO_FLAT = INT16_MIN
};

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_LANE(lane) for (int lane = 0; (lane) < CEL_SCANLINES; (lane)++)

typedef struct scan {
    cel_lines_t lines;
    cel_raster_t *raster;
    cel_rect_t area;
    bool even_odd, failed;
} scan_t;

/* The first scanline whose centre is not above `y`. */
static int32_t
scanline_at(double y, int height)
{
    return (int32_t)(cel_clamp(y, 0, height) * CEL_SCANLINES + 0.5);
}

static void
add_edge(cel_lines_t *lines, cel_point_t from, cel_point_t to, int sign)
{
    scan_t *scan = (scan_t *)lines;
    cel_raster_t *raster = scan->raster;
    int32_t start = scanline_at(from.y, lines->height), end = scanline_at(to.y, lines->height);

    if (start == end || cel_min(from.x, to.x) >= lines->width)
        return;
    int32_t top = start < end ? start : end, bottom = start < end ? end : start;
    uint32_t *first = &raster->first_edges.items[top / CEL_SCANLINES];
    double slope = (to.x - from.x) / (to.y - from.y);
    /* Of an edge that only just reaches a scanline, the slope says nothing. */
    double x = cel_clamp(from.x + ((top + 0.5) / CEL_SCANLINES - from.y) * slope,
                         cel_min(from.x, to.x), cel_max(from.x, to.x));
    const double one = (double)((int64_t)1 << X_BITS);
    int64_t step = (int64_t)(bottom - top > 1 ? slope * (one / CEL_SCANLINES) : 0);
    int64_t short_step = ((step >> (X_BITS - PLACE_BITS - SHORT_BITS - 1)) + 1) >> 1;
    /* Half a place more rounds it to the nearest. */
    cel_edge_t edge = {(int64_t)(x * one + one / PIXEL / 2) - (top & (CEL_SCANLINES - 1)) * step,
                       step,
                       top,
                       bottom,
                       (int16_t)(start < end ? sign : -sign),
                       (int16_t)(llabs(short_step) <= FLATTEST_STEEP ? short_step : TOO_FLAT),
                       *first};
    if (raster->edges.count < UINT32_MAX && CEL_PUSH(raster->edges, edge))
        *first = (uint32_t)raster->edges.count;
    else
        scan->failed = true;
}

CEL_INLINE int16_t
larger(int16_t a, int16_t b)
{
    return a > b ? a : b;
}

CEL_INLINE int16_t
smaller(int16_t a, int16_t b)
{
    return a < b ? a : b;
}

CEL_INLINE int16_t
magnitude(int16_t value)
{
    return (int16_t)(value < 0 ? -value : value);
}

CEL_INLINE int16_t
all_bits_if(int condition)
{
    return (int16_t) - ((int16_t)condition != 0);
}

CEL_INLINE void
add_crossing(cel_crossings_t *restrict pixel, int lane, int16_t place, int16_t direction)
{
    int16_t inside = all_bits_if((uint16_t)place < PIXEL), turn = (int16_t)(direction & inside);

    pixel->turns[lane] = (int16_t)(pixel->turns[lane] + turn);
    pixel->moment[lane] = (int16_t)(pixel->moment[lane] + turn * place);
    pixel->lead[lane] = larger(pixel->lead[lane], (int16_t)((PIXEL - place) & inside));
    pixel->last[lane] = larger(pixel->last[lane], (int16_t)(place & inside));
}

/* What lies to the left of the area counts as on its side, and what lies to the right not at all.
 */
static void
add_by_scanline(cel_raster_t *raster, const cel_edge_t *edge, int first, int end, int width)
{
    for (int lane = first; lane < end; lane++) {
        int64_t place = (edge->x + lane * edge->step) >> (X_BITS - PLACE_BITS);
        uint64_t x = place > 0 ? (uint64_t)place / PIXEL : 0;
        if (x >= (uint64_t)width)
            continue;
        add_crossing(&raster->crossings[x], lane, (int16_t)(place > 0 ? place % PIXEL : 0),
                     edge->direction);
        raster->crossed[x / 64] |= (uint64_t)1 << x % 64;
    }
}

CEL_INLINE void
add_to_pixel(cel_crossings_t *restrict pixel, int16_t *restrict places, int16_t direction)
{
    FOR_EACH_LANE (lane) {
        add_crossing(pixel, lane, places[lane], direction);
        places[lane] = (int16_t)(places[lane] - PIXEL);
    }
}

/* Adds the part of an edge that lies in one row. */
CEL_INLINE void
add_to_row(cel_raster_t *raster, const cel_edge_t *edge, int32_t row_top, int width)
{
    static const int16_t numbers[CEL_SCANLINES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                   8, 9, 10, 11, 12, 13, 14, 15};
    static const int16_t ones[2 * CEL_SCANLINES] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                    -1, -1, -1, -1, -1, -1, -1, -1};
    const int first = edge->top > row_top ? edge->top - row_top : 0,
              end = edge->bottom - row_top < CEL_SCANLINES ? edge->bottom - row_top : CEL_SCANLINES;
    int start = (int)(edge->x >> (X_BITS - PLACE_BITS)), step = edge->short_step;
    int above = start + (first * step >> SHORT_BITS),
        below = start + ((end - 1) * step >> SHORT_BITS);
    int left = (above < below ? above : below) >> PLACE_BITS,
        right = (above < below ? below : above) >> PLACE_BITS;

    if (__builtin_expect((step == TOO_FLAT) | (left < 0) | (right >= width), 0)) {
        if (step == TOO_FLAT || right >= 0) {
            add_by_scanline(raster, edge, first, end, width);
            return;
        }
        start = step = left = right = 0;
    }
    const int16_t *before_first = ones + CEL_SCANLINES - first,
                  *before_end = ones + CEL_SCANLINES - end;
    const int16_t origin = (int16_t)(start - left * PIXEL), short_step = (int16_t)step,
                  direction = edge->direction;
    cel_crossings_t *pixel = &raster->crossings[left];
    uint64_t *crossed = &raster->crossed[(unsigned)left / 64], bits = (2U << (right - left)) - 1;
    int16_t places[CEL_SCANLINES];

    FOR_EACH_LANE (lane)
        places[lane] = (int16_t)((origin + ((int16_t)(numbers[lane] * short_step) >> SHORT_BITS)) |
                                 before_first[lane] | ~before_end[lane]);
    crossed[0] |= bits << (unsigned)left % 64;
    if (__builtin_expect((left ^ right) >= 64, 0))
        crossed[1] |= bits >> (64 - (unsigned)left % 64);
    /* Adding nothing to a second pixel is cheaper than guessing wrongly whether there is one. */
    add_to_pixel(pixel, places, direction);
    do
        add_to_pixel(++pixel, places, direction);
    while (++left < right);
}

/* Empties `pixel` and carries the `windings` across it. Gives its weight, and that of what follows.
 */
CEL_INLINE uint16_t
resolve(cel_crossings_t *restrict pixel, int16_t *restrict windings, bool even_odd,
        uint16_t *following)
{
    enum {
        INSIDE = 2 * PIXEL * CEL_SCANLINES
    }; /* above any sum of places, so that one sum holds both */
    const int16_t inside_bits = even_odd ? 1 : -1;
    uint16_t sum = 0;

    FOR_EACH_LANE (lane) {
        int16_t before = windings[lane], after = (int16_t)(before + pixel->turns[lane]);
        int16_t first = (int16_t)(PIXEL - pixel->lead[lane]),
                last = larger(pixel->last[lane], first), span = (int16_t)(last - first);
        /* The winding's integral from the first crossing to the last. */
        int16_t between = magnitude((int16_t)((after - (before & ~inside_bits)) * span -
                                              pixel->moment[lane] + pixel->turns[lane] * first));
        if (even_odd)
            between = smaller(between, magnitude((int16_t)(2 * span - between)));
        sum = (uint16_t)(sum + (first & all_bits_if(before & inside_bits)) +
                         larger(smaller(between, span), 0) +
                         ((INSIDE + PIXEL - last) & all_bits_if(after & inside_bits)));
        pixel->turns[lane] = pixel->moment[lane] = pixel->lead[lane] = pixel->last[lane] = 0;
        windings[lane] = after;
    }
    /* A count of all 16 has overflowed to 0. */
    int count = sum / INSIDE;
    *following =
        (uint16_t)((count | ((count == 0) & ((windings[0] & inside_bits) != 0)) * CEL_SCANLINES) *
                   (256 / CEL_SCANLINES));
    return (uint16_t)((sum % INSIDE + 4U) / (PIXEL * CEL_SCANLINES / 256));
}

/* It may write past `end`, as far as a vector reaches. */
CEL_INLINE void
fill_weights(uint16_t *weights, int start, int end, uint16_t weight)
{
    for (; start < end; start += CEL_SCANLINES)
        FOR_EACH_LANE (lane)
            weights[start + lane] = weight;
}

CEL_INLINE void
hand_over(const scan_t *scan, int row, const cel_interval_t *end, cel_row_sink_t *sink)
{
    for (const cel_interval_t *run = scan->raster->runs; run < end; run++)
        sink->add(sink, scan->area.x + run->start, scan->area.y + row, run->end - run->start,
                  scan->raster->weights + run->start);
}

/*
 * Makes the row's weights and runs, and gives the end of those. Branches cost more than vectors
 * here, so each crossed pixel also fills the next 16.
 */
CEL_INLINE cel_interval_t *
sweep_row(const scan_t *scan, bool even_odd)
{
    cel_interval_t *run = scan->raster->runs;
    const int width = scan->area.width;
    cel_crossings_t *crossings = scan->raster->crossings;
    uint64_t *crossed = scan->raster->crossed;
    uint16_t *weights = scan->raster->weights, inside = 0;
    int16_t windings[CEL_SCANLINES] = {0};
    int start = -1, end = -2 * CEL_SCANLINES;

    for (int word = 0; word * 64 < width; word++) {
        for (uint64_t bits = crossed[word]; bits; bits &= bits - 1) {
            int x = word * 64 + __builtin_ctzll(bits);
            if (x - end > CEL_SCANLINES && inside > 0) {
                fill_weights(weights, end, x, inside);
            } else if (x - end > CEL_SCANLINES) {
                *run = (cel_interval_t){start, end};
                run += start >= 0;
                start = x;
            }
            weights[x] = resolve(&crossings[x], windings, even_odd, &inside);
            end = x + 1;
            fill_weights(weights + end, 0, CEL_SCANLINES, inside);
        }
        crossed[word] = 0;
    }
    if (inside > 0) {
        fill_weights(weights, end, width, inside);
        end = width;
    }
    *run = (cel_interval_t){start, end};
    return run + (start >= 0);
}

CEL_INLINE void
scan_rows(const scan_t *scan, cel_row_sink_t *sink)
{
    cel_raster_t *raster = scan->raster;
    cel_edge_t *edges = raster->edges.items, *active = raster->active.items;
    const int width = scan->area.width;
    const cel_interval_t *runs_end = raster->runs;
    size_t count = 0;

    for (int row = 0; row < scan->area.height; row++) {
        size_t kept = 0;
        for (uint32_t edge = raster->first_edges.items[row]; edge; edge = edges[edge - 1].next)
            active[count++] = edges[edge - 1];
        for (size_t i = 0; i < count; i++) {
            add_to_row(raster, &active[i], row * CEL_SCANLINES, width);
            /* Copies keep a tangle's many edges in order in memory. */
            cel_edge_t edge = active[i];
            edge.x += edge.step * CEL_SCANLINES;
            active[kept] = edge;
            kept += edge.bottom > (row + 1) * CEL_SCANLINES;
        }
        /* A row late, since to load weights that were only just stored stalls. */
        hand_over(scan, row - 1, runs_end, sink);
        runs_end = count == 0       ? raster->runs
                   : scan->even_odd ? sweep_row(scan, true)
                                    : sweep_row(scan, false);
        count = kept;
    }
    hand_over(scan, scan->area.height - 1, runs_end, sink);
}

CEL_DEFINE_TWINS(scan_rows, (const scan_t *scan, cel_row_sink_t *sink), (scan, sink))

void
cel_cover_by_winding(cel_target_t *target, cel_rect_t area, const cel_outline_t *path,
                     const cel_pen_t *pen, bool even_odd, cel_row_sink_t *sink)
{
    cel_raster_t *raster = target->raster;
    scan_t scan = {{area.width, area.height, cel_target_matrix(target), true, add_edge},
                   raster,
                   area,
                   even_odd && !pen};

    if (cel_rect_is_empty(area))
        return;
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
