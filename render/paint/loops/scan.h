/* Edges become rows of weights; see raster/winding.c. */
#ifndef CEL_PAINT_LOOPS_SCAN_H
#define CEL_PAINT_LOOPS_SCAN_H

#include "paint/loops/crossings.h"

enum {
    PLACE_BITS = 7,
    NARROWEST_SOLID = 96, /* pixels that are worth a run without weights */
    FLATTEST_STEEP = 800  /* short steps; a flatter edge is added a scanline at a time */
};

/* Some rows of pixels, as a copy that no store to them can change. */
typedef struct strip {
    cel_crossings_t *crossings;
    uint64_t *crossed;
    int64_t width, stride, words;
    int32_t top, bottom; /* in scanlines */
} strip_t;

/* What lies to the left of the area counts as on its side, and what lies to the right not at all.
 */
LOOP void
add_by_scanline(const strip_t *strip, const cel_edge_t *edge, uint32_t first, uint32_t end)
{
    int64_t x = edge->x;

    for (uint32_t line = first; line < end; line++, x += edge->step) {
        const int64_t place = MAX(x >> (CEL_X_BITS - PLACE_BITS), 0), column = place >> PLACE_BITS,
                      row = line / CEL_SCANLINES;
        if (column >= strip->width)
            continue;
        add_crossing(&strip->crossings[row * strip->stride + column], (int)(line % CEL_SCANLINES),
                     (int16_t)(place & (PIXEL - 1)), (int16_t)edge->direction);
        strip->crossed[row * strip->words + (column >> 5)] |= (uint64_t)1 << (column & 31);
    }
}

/* Adds the part of an edge that lies in a strip, and gives its `x` after that. */
VECTOR int64_t
add_to_strip(const strip_t *strip, const cel_edge_t *edge)
{
    const int64_t first = MAX(edge->top - strip->top, 0),
                  count = MIN(edge->bottom, strip->bottom) - strip->top - first,
                  lane = first & (CEL_SCANLINES - 1), last_x = edge->x + (count - 1) * edge->step;
    /* Short steps stray a little from the true line. */
    const int64_t stray = (int64_t)2 << (CEL_X_BITS - PLACE_BITS);
    int64_t least = (MIN(edge->x, last_x) - stray) >> CEL_X_BITS,
            most = (MAX(edge->x, last_x) + stray) >> CEL_X_BITS;
    int64_t x = edge->x - lane * edge->step, step = edge->step * CEL_SCANLINES,
            short_step = ((step >> (CEL_X_BITS - PLACE_BITS - 1)) + 1) >> 1;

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
    cel_crossings_t *pixels = strip->crossings + (first >> CEL_SCANLINE_BITS) * strip->stride;
    uint64_t *crossed = strip->crossed + (first >> CEL_SCANLINE_BITS) * strip->words;
    slant_t slant;
    begin_slant(&slant, (int16_t)short_step, (int16_t)edge->direction, (int16_t)lane,
                (int16_t)(lane + count));
    for (int64_t remaining = lane + count; remaining > 0; remaining -= CEL_SCANLINES) {
        const int64_t start = x >> (CEL_X_BITS - PLACE_BITS),
                      left = MAX((start + lean_left) >> PLACE_BITS, least),
                      more = MIN((start + lean_right) >> PLACE_BITS, most) - left;
        crossed[left >> 5] |= (((uint64_t)2 << more) - 1) << (left & 31);
        add_slant(&slant, pixels + left, (int16_t)(start - left * PIXEL), more);
        x += step;
        pixels += strip->stride;
        crossed += strip->words;
    }
    return last_x + edge->step;
}

/* It may write past `end`, as far as a vector reaches. */
VECTOR void
fill_weights(uint16_t *weights, ptrdiff_t start, ptrdiff_t end, uint16_t weight)
{
    for (; start < end; start += CEL_SCANLINES)
        FOR_EACH_PART (part)
            store(weights + start + 2 * LANES * part, (words_t)((halves_t){0} + weight));
}

static inline bool
is_long_solid(uint16_t weight, ptrdiff_t count)
{
    return weight == 256 && count >= NARROWEST_SOLID;
}

/*
 * Empties a row into weights, and adds its runs after `run`. Gives the last. Branches cost more
 * than vectors here, so each crossed pixel also fills the next 16.
 */
VECTOR cel_weight_run_t *
sweep_row(const strip_t *strip, int row, uint16_t *weights, cel_weight_run_t *run, bool even_odd)
{
    const int64_t width = strip->width;
    cel_crossings_t *crossings = strip->crossings + row * strip->stride;
    uint64_t *crossed = strip->crossed + row * strip->words, carried = 0;
    shorts_t windings[PARTS] = {0};
    uint16_t inside = 0;
    ptrdiff_t end = -2 * CEL_SCANLINES;
    int32_t spare, *run_end = &spare;

    for (ptrdiff_t left = 0; left < width; left += 64, crossed += 2) {
        uint64_t bits = carried | crossed[0] | crossed[1] << 32;
        carried = crossed[1] >> 32;
        crossed[0] = crossed[1] = 0;
        for (; bits; bits &= bits - 1) {
            ptrdiff_t x = left + __builtin_ctzll(bits);
            if (__builtin_expect(x - end > CEL_SCANLINES, 0)) {
                if (is_long_solid(inside, x - end)) {
                    *run++ = (cel_weight_run_t){row, (int32_t)end, (int32_t)x, true};
                    inside = 0;
                }
                if (inside > 0) {
                    fill_weights(weights, end, x, inside);
                } else {
                    *run_end = (int32_t)end;
                    *run = (cel_weight_run_t){.row = row, .start = (int32_t)x};
                    run_end = &run++->end;
                }
            }
            weights[x] = resolve(&crossings[x], windings, even_odd, &inside);
            end = x + 1;
            fill_weights(weights + end, 0, CEL_SCANLINES, inside);
        }
    }
    if (is_long_solid(inside, width - end)) {
        *run++ = (cel_weight_run_t){row, (int32_t)end, (int32_t)width, true};
    } else if (inside > 0) {
        fill_weights(weights, end, width, inside);
        end = width;
    }
    *run_end = (int32_t)end;
    return run;
}

VECTOR const cel_weight_run_t *
sweep_strip(const cel_scan_t *scan, const strip_t *strip)
{
    const int rows = (strip->bottom - strip->top) / CEL_SCANLINES;
    const ptrdiff_t stride = strip->width + CEL_SCANLINES + 1;
    uint16_t *weights = scan->raster->weights;
    cel_weight_run_t *end = scan->raster->runs;

    for (int row = 0; row < rows; row++)
        end = scan->even_odd ? sweep_row(strip, row, weights + row * stride, end, true)
                             : sweep_row(strip, row, weights + row * stride, end, false);
    return end;
}

/* All rows are swept first, since to load weights that were only just stored stalls. */
VECTOR void
paint_runs(const cel_scan_t *scan, const cel_weight_run_t *end, int top, cel_row_sink_t *sink)
{
    const ptrdiff_t stride = scan->area.width + CEL_SCANLINES + 1;
    const uint16_t *weights = scan->raster->weights;

    for (const cel_weight_run_t *run = scan->raster->runs; run < end; run++)
        sink->add(sink, scan->area.x + run->start, scan->area.y + top / CEL_SCANLINES + run->row,
                  run->end - run->start,
                  run->is_solid ? NULL : weights + run->row * stride + run->start);
}

/* The scanline down to which all the edges run straight from `top`; or 0 if one does not. */
VECTOR int32_t
find_straight_end(const cel_edge_t *edge, const cel_edge_t *end, int32_t top)
{
    int32_t bottom = INT32_MAX;

    for (; edge < end; edge++) {
        if (edge->step != 0 || edge->top > top)
            return 0;
        bottom = MIN(bottom, edge->bottom);
    }
    return bottom;
}

LOOP void
scan_rows(const cel_scan_t *scan, cel_row_sink_t *sink)
{
    const cel_raster_t *raster = scan->raster;
    const int32_t height = 1 << scan->strip_bits, bottom = scan->bottom;
    const cel_edge_t *edges = raster->edges.items;
    const uint32_t *first = raster->first_edges.items;
    cel_edge_t *active = raster->active.items, *end = active;
    /* An odd stride spreads an upright edge over the cache. */
    strip_t strip = {raster->crossings, raster->crossed, scan->area.width, scan->area.width | 1,
                     (scan->area.width + 63) / 64 * 2};

    while (strip.top < bottom) {
        int32_t last = MIN(strip.top + height, bottom);
        /* Copies keep a tangle's many edges in order in memory. */
        for (uint32_t edge = *first++; edge; edge = edges[edge - 1].next)
            *end++ = edges[edge - 1];
        if (end == active) {
            strip.top = last;
            continue;
        }
        /* Between upright edges, as of grids and bars, one row stands for all. */
        const int32_t straight_end = find_straight_end(active, end, strip.top);
        strip.bottom = straight_end >= last ? strip.top + CEL_SCANLINES : last;
        for (; last < bottom && !*first && MIN(last + height, bottom) <= straight_end; first++)
            last = MIN(last + height, bottom);
        cel_edge_t *kept = active;
        for (cel_edge_t *edge = active; edge < end; edge++) {
            *kept = *edge;
            kept->x = add_to_strip(&strip, kept);
            kept += kept->bottom > last;
        }
        end = kept;
        const cel_weight_run_t *runs_end = sweep_strip(scan, &strip);
        for (const int32_t swept = strip.bottom - strip.top; strip.top < last; strip.top += swept)
            paint_runs(scan, runs_end, strip.top, sink);
    }
}

#endif
