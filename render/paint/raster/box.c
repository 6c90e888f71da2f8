/* The exact coverage of an upright box, which scanlines would place only to a sixteenth. */
#include "paint/raster/raster.h"

#include "paint/raster/scratch.h"

enum {
    WIDEST_WEIGHED = 96 /* pixels; the middle of a longer row is quicker without weights */
};

/* One axis of a box, in 256ths of a pixel from the corner of an area. */
typedef struct extent {
    int start, end;
} extent_t;

static extent_t
extent_of(double start, double end, int origin, int size)
{
    return (extent_t){(int)(cel_clamp(start - origin, 0, size) * 256 + 0.5),
                      (int)(cel_clamp(end - origin, 0, size) * 256 + 0.5)};
}

static inline int
share_of(extent_t extent, int pixel)
{
    return MAX(MIN(extent.end, 256 * pixel + 256) - MAX(extent.start, 256 * pixel), 0);
}

typedef struct frame {
    cel_row_sink_t *sink;
    cel_rect_t area;
    uint16_t *weights;
    extent_t across, down, hole_across, hole_down;
} frame_t;

/* Pixels from `start` up to `end` of a row that the box covers by `outer` and its hole by `inner`.
 */
static void
add_run(const frame_t *frame, int row, int start, int end, int outer, int inner)
{
    const extent_t across = frame->across, hole = frame->hole_across;
    /* Only the pixels that hold an edge differ from the one before them. */
    const int edges[] = {across.start >> 8, hole.start >> 8, hole.end >> 8, across.end >> 8};
    uint16_t *weights = frame->weights;

    for (int x = start, i = 0; x < end;) {
        while (i < 4 && edges[i] < x)
            i++;
        int next = i == 4 ? end : edges[i] == x ? x + 1 : MIN(edges[i], end);
        uint16_t weight =
            (uint16_t)((share_of(across, x) * outer - share_of(hole, x) * inner + 128) >> 8);
        for (; x < next; x += CEL_OVERRUN)
            for (int lane = 0; lane < CEL_OVERRUN; lane++)
                weights[x + lane] = weight;
        x = next;
    }
    frame->sink->add(frame->sink, frame->area.x + start, frame->area.y + row, end - start,
                     weights + start);
}

/* The same for all of a row without a hole, in whole vectors, since the blend loads them at once.
 */
static void
add_solid_rows(const frame_t *frame, int row, int count, int start, int end, int outer)
{
    typedef int16_t weights_t __attribute__((vector_size(2 * CEL_OVERRUN), aligned(2), may_alias));
    const int16_t left = (int16_t)((share_of(frame->across, start) * outer + 128) >> 8),
                  right = (int16_t)((share_of(frame->across, end - 1) * outer + 128) >> 8);
    weights_t numbers = {0, 1, 2, 3, 4, 5, 6, 7};

    for (int x = 0; x < end - start; x += CEL_OVERRUN, numbers += CEL_OVERRUN) {
        const weights_t is_left = numbers == 0, is_right = numbers == (int16_t)(end - start - 1);
        *(weights_t *)(frame->weights + x) =
            (is_left & left) | (is_right & right) | (~(is_left | is_right) & (int16_t)outer);
    }
    for (int y = frame->area.y + row; count > 0; y++, count--)
        frame->sink->add(frame->sink, frame->area.x + start, y, end - start, frame->weights);
}

/* Paints the rows that have room for the short cut, and gives the first of the others. */
static int
paint_plain_rows(const cel_compositor_t *compositor, const frame_t *frame, int start, int end)
{
    const cel_rows_t *rows = &compositor->rows;
    const int top = frame->down.start >> 8;
    const cel_rect_t size = {0, 0, end - start, ((frame->down.end + 255) >> 8) - top};
    uint32_t *first = rows->first + (size_t)top * rows->stride + start;
    const int height = cel_rows_with_room(first, rows->stride, size, rows->end);

    compositor->loops->box_over(
        first, rows->stride,
        &(cel_soft_box_t){size.width, height, share_of(frame->across, start),
                          share_of(frame->across, end - 1), share_of(frame->down, top),
                          share_of(frame->down, top + height - 1)},
        compositor->source.color);
    return top + height;
}

void
cel_cover_by_box(cel_compositor_t *compositor, cel_box_t box, cel_box_t hole)
{
    const cel_rect_t area = compositor->rows.area;
    frame_t frame = {&compositor->sink, area, compositor->target->raster->weights,
                     extent_of(box.left, box.right, area.x, area.width),
                     extent_of(box.top, box.bottom, area.y, area.height)};
    const int start = frame.across.start >> 8, end = (frame.across.end + 255) >> 8;
    const bool has_whole_sides = (frame.across.start | frame.across.end) % 256 == 0;

    frame.hole_across = (extent_t){frame.across.start, frame.across.start};
    if (!cel_box_is_empty(hole)) {
        frame.hole_across = extent_of(hole.left, hole.right, area.x, area.width);
        frame.hole_down = extent_of(hole.top, hole.bottom, area.y, area.height);
    }
    const int left_end = (frame.hole_across.start + 255) >> 8,
              right_start = frame.hole_across.end >> 8;
    const bool is_plain = cel_box_is_empty(hole) && start < end &&
                          frame.down.start < frame.down.end && !compositor->thickening &&
                          cel_compositor_is_plain(compositor);
    for (int row = is_plain ? paint_plain_rows(compositor, &frame, start, end)
                            : frame.down.start >> 8;
         start < end && 256 * row < frame.down.end; row++) {
        int outer = share_of(frame.down, row), inner = share_of(frame.hole_down, row);
        if (outer == 256 && inner == 0 && has_whole_sides) {
            frame.sink->add(frame.sink, area.x + start, area.y + row, end - start, NULL);
        } else if (outer == 256 && inner == 0 && end - start > WIDEST_WEIGHED) {
            add_solid_rows(&frame, row, 1, start, start + 1, outer);
            add_solid_rows(&frame, row, 1, end - 1, end, outer);
            frame.sink->add(frame.sink, area.x + start + 1, area.y + row, end - start - 2, NULL);
        } else if (inner == 0) {
            const int count =
                outer == 256 && cel_box_is_empty(hole) ? (frame.down.end >> 8) - row : 1;
            add_solid_rows(&frame, row, count, start, end, outer);
            row += count - 1;
        } else if (inner == outer && right_start - left_end > CEL_OVERRUN) {
            add_run(&frame, row, start, left_end, outer, inner);
            add_run(&frame, row, right_start, end, outer, inner);
        } else {
            add_run(&frame, row, start, end, outer, inner);
        }
    }
}
