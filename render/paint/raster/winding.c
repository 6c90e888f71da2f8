/*
 * Coverage under a fill rule, for outlines that may cross. Each row of pixels has 16 scanlines, one
 * to a vector lane. Nothing is sorted: a pixel only sums up where edges cross it, so the time grows
 * with the edges' length however they tangle. That is exact for two crossings of a scanline in a
 * pixel; between the first and last of more, windings are averaged.
 */
#include "paint/raster/raster.h"

#include "paint/raster/scratch.h"
#include "paint/twins.h"

enum {
    PLACE_BITS = 7,
    PIXEL = 1 << PLACE_BITS, /* places across one */
    WIDEST_STEEP = 6         /* pixels in a row; a flatter edge is added a scanline at a time */
};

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
    cel_edge_t edge = {x,
                       bottom - top > 1 ? slope / CEL_SCANLINES : 0,
                       top,
                       bottom,
                       start < end ? sign : -sign,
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

/* The part of an edge in one row: the lanes from `first` up to `end`. */
typedef struct piece {
    double x, step;
    int first, end;
    int16_t direction;
} piece_t;

CEL_INLINE void
add_flat_piece(cel_raster_t *raster, piece_t piece, int width)
{
    for (int lane = piece.first; lane < piece.end; lane++) {
        double x = cel_max(piece.x + (lane - piece.first) * piece.step, 0);
        if (x >= width)
            continue;
        unsigned place = (unsigned)(x * PIXEL);
        add_crossing(&raster->crossings[place >> PLACE_BITS], lane, (int16_t)(place % PIXEL),
                     piece.direction);
        raster->crossed[place / PIXEL / 64] |= (uint64_t)1 << place / PIXEL % 64;
    }
}

CEL_INLINE void
add_to_pixel(cel_crossings_t *restrict pixel, int16_t *restrict places, int16_t direction)
{
    FOR_EACH_LANE(lane)
    {
        add_crossing(pixel, lane, places[lane], direction);
        places[lane] = (int16_t)(places[lane] - PIXEL);
    }
}

CEL_INLINE void
add_steep_piece(cel_raster_t *raster, piece_t piece, int left, int right)
{
    static const int16_t ones[2 * CEL_SCANLINES] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                    -1, -1, -1, -1, -1, -1, -1, -1};
    const int16_t *before_first = ones + CEL_SCANLINES - piece.first,
                  *before_end = ones + CEL_SCANLINES - piece.end;
    const float start = (float)((piece.x - left - piece.first * piece.step) * PIXEL),
                step = (float)(piece.step * PIXEL);
    const int16_t most = (int16_t)((right + 1 - left) * PIXEL - 1);
    cel_crossings_t *pixel = &raster->crossings[left];
    uint64_t *crossed = &raster->crossed[(unsigned)left / 64], bits = (2U << (right - left)) - 1;
    int16_t places[CEL_SCANLINES];

    FOR_EACH_LANE(lane)
    {
        int16_t place = smaller(larger((int16_t)(int32_t)(start + (float)lane * step), 0), most);
        places[lane] = (int16_t)(place | before_first[lane] | ~before_end[lane]);
    }
    crossed[0] |= bits << (unsigned)left % 64;
    crossed[1] |= bits >> 1 >> (63 - (unsigned)left % 64);
    /* Adding nothing to a second pixel is cheaper than guessing wrongly whether there is one. */
    add_to_pixel(pixel, places, piece.direction);
    do
        add_to_pixel(++pixel, places, piece.direction);
    while (++left < right);
}

/* What lies to the left of the area counts as on its side, and what lies to the right not at all.
 */
CEL_INLINE void
add_piece(cel_raster_t *raster, const cel_edge_t *edge, int32_t row_top, int width)
{
    int32_t top = edge->top > row_top ? edge->top : row_top,
            bottom =
                edge->bottom < row_top + CEL_SCANLINES ? edge->bottom : row_top + CEL_SCANLINES;
    /* Half a place more rounds it to the nearest. */
    piece_t piece = {edge->x + (top - edge->top) * edge->step + 0.5 / PIXEL, edge->step,
                     top - row_top, bottom - row_top, (int16_t)edge->direction};
    double other = piece.x + (bottom - top - 1) * piece.step, left = cel_min(piece.x, other),
           right = cel_max(piece.x, other);

    if (right <= 0) {
        piece.x = piece.step = 0;
        add_steep_piece(raster, piece, 0, 0);
    } else if (right < width && right - left < WIDEST_STEEP && left > -1) {
        add_steep_piece(raster, piece, (int)left, (int)right);
    } else if (left < width) {
        add_flat_piece(raster, piece, width);
    }
}

/* Empties `pixel`, carries the `windings` across it, and gives its weight. */
CEL_INLINE uint16_t
resolve(cel_crossings_t *restrict pixel, int16_t *restrict windings, int16_t inside_bits)
{
    int16_t sum = 0, no_folding = (int16_t)(inside_bits == 1 ? 0 : INT16_MAX);

    FOR_EACH_LANE(lane)
    {
        int16_t before = windings[lane], after = (int16_t)(before + pixel->turns[lane]);
        int16_t first = (int16_t)(PIXEL - pixel->lead[lane]),
                last = larger(pixel->last[lane], first), span = (int16_t)(last - first);
        /* The winding's integral from the first crossing to the last. */
        int16_t between = magnitude((int16_t)((after - (before & ~inside_bits)) * span -
                                              pixel->moment[lane] + pixel->turns[lane] * first));
        between =
            smaller(between, (int16_t)(magnitude((int16_t)(2 * span - between)) | no_folding));
        sum = (int16_t)(sum + (first & all_bits_if(before & inside_bits)) +
                        larger(smaller(between, span), 0) +
                        ((PIXEL - last) & all_bits_if(after & inside_bits)));
        pixel->turns[lane] = pixel->moment[lane] = pixel->lead[lane] = pixel->last[lane] = 0;
        windings[lane] = after;
    }
    return (uint16_t)(((unsigned)sum + 4) / (PIXEL * CEL_SCANLINES / 256));
}

CEL_INLINE uint16_t
weight_inside(const int16_t *windings, int16_t inside_bits)
{
    int16_t sum = 0;

    FOR_EACH_LANE(lane)
    sum = (int16_t)(sum + (windings[lane] & inside_bits ? 256 / CEL_SCANLINES : 0));
    return (uint16_t)sum;
}

/* It may write past `end`, as far as a vector reaches. */
CEL_INLINE void
fill_weights(uint16_t *weights, int start, int end, uint16_t weight)
{
    for (; start < end; start += CEL_SCANLINES)
        FOR_EACH_LANE(lane)
    weights[start + lane] = weight;
}

CEL_INLINE void
add_run(const scan_t *scan, int row, int start, int end, cel_row_sink_t *sink)
{
    sink->add(sink, scan->area.x + start, scan->area.y + row, end - start,
              scan->raster->weights + start);
}

/* Branches cost more than vectors here, so each crossed pixel also fills the next 16. */
CEL_INLINE void
sweep_row(const scan_t *scan, int row, cel_row_sink_t *sink)
{
    const int width = scan->area.width;
    const int16_t inside_bits = scan->even_odd ? 1 : -1;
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
                if (start >= 0)
                    add_run(scan, row, start, end, sink);
                start = x;
            }
            weights[x] = resolve(&crossings[x], windings, inside_bits);
            inside = weight_inside(windings, inside_bits);
            end = x + 1;
            fill_weights(weights + end, 0, CEL_SCANLINES, inside);
        }
        crossed[word] = 0;
    }
    if (inside > 0) {
        fill_weights(weights, end, width, inside);
        end = width;
    }
    if (start >= 0)
        add_run(scan, row, start, end, sink);
}

CEL_INLINE void
scan_rows(const scan_t *scan, cel_row_sink_t *sink)
{
    cel_raster_t *raster = scan->raster;
    const cel_edge_t *edges = raster->edges.items;
    cel_edge_t *active = raster->active.items;
    size_t count = 0;

    for (int row = 0; row < scan->area.height; row++) {
        size_t kept = 0;
        for (uint32_t edge = raster->first_edges.items[row]; edge; edge = edges[edge - 1].next)
            active[count++] = edges[edge - 1];
        for (size_t i = 0; i < count; i++) {
            add_piece(raster, &active[i], row * CEL_SCANLINES, scan->area.width);
            active[kept] = active[i];
            kept += active[i].bottom > (row + 1) * CEL_SCANLINES;
        }
        if (count > 0)
            sweep_row(scan, row, sink);
        count = kept;
    }
}

CEL_DEFINE_TWINS(scan_rows, (const scan_t *scan, cel_row_sink_t *sink), (scan, sink))

void
cel_cover_by_winding(cel_target_t *target, cel_rect_t area, const cel_outline_t *path,
                     const cel_pen_t *pen, bool even_odd, cel_row_sink_t *sink)
{
    cel_raster_t *raster = target->raster;
    scan_t scan = {{area.width, area.height, cel_target_matrix(target), add_edge},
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
