#include "paint/raster/clip.h"

#include "paint/raster/raster.h"

enum {
    MOST_PIXELS = 1 << 22 /* any band, but not a vast blurred layer */
};

typedef struct builder {
    cel_row_sink_t sink;
    cel_clip_mask_t *clip;
    const cel_clip_mask_t *outer;
    const cel_loops_t *loops;
} builder_t;

static void
keep_row(cel_row_sink_t *sink, int x, int y, int count, uint16_t *weights)
{
    const builder_t *builder = (builder_t *)sink;
    cel_rect_t area = builder->clip->area;
    cel_interval_t pixels = {x, x + count}, *kept = &builder->clip->rows[y - area.y];
    uint16_t *row = builder->clip->weights + (size_t)(y - area.y) * (size_t)area.width;
    const uint16_t *factors = builder->outer ? cel_clip_row(builder->outer, y, &pixels) : NULL;

    if (builder->outer && !factors)
        return;
    if (weights && factors)
        builder->loops->multiply(weights + (pixels.start - x), pixels.end - pixels.start, factors);
    const uint16_t *product = weights ? weights + (pixels.start - x) : factors;
    if (kept->start == kept->end)
        kept->start = kept->end = pixels.start;
    memset(row + (kept->end - area.x), 0, (size_t)(pixels.start - kept->end) * sizeof *row);
    if (product)
        memcpy(row + (pixels.start - area.x), product,
               (size_t)(pixels.end - pixels.start) * sizeof *row);
    else
        for (int i = pixels.start; i < pixels.end; i++)
            row[i - area.x] = 256;
    kept->end = pixels.end;
}

static bool
is_whole(cel_point_t point)
{
    return point.x == floor(point.x) && point.y == floor(point.y);
}

/* Whether the path goes once around a box of whole pixels. */
static bool
is_whole_pixels(const cel_outline_t *path, cel_matrix_t matrix)
{
    cel_point_t corners[5];

    if (path->count < 4 || path->count > 6)
        return false;
    for (size_t i = 0; i < path->count; i++) {
        const cel_segment_t *segment = &path->segments[i];
        corners[i < 4 ? i : 4] = cel_transform(&matrix, segment->to);
        if (segment->verb == CEL_CURVE || (segment->verb == CEL_MOVE && i > 0) ||
            !is_whole(corners[i < 4 ? i : 4]) ||
            (i >= 4 && (corners[4].x != corners[0].x || corners[4].y != corners[0].y)))
            return false;
    }
    int across = corners[0].y == corners[1].y ? 1 : 3, down = 4 - across;
    return corners[across].x == corners[2].x && corners[across].y == corners[0].y &&
           corners[down].x == corners[0].x && corners[down].y == corners[2].y;
}

void *
cel_clip_quickly(cel_target_t *target, const cel_outline_t *path, unsigned how)
{
    cel_matrix_t matrix = cel_target_matrix(target);
    cel_box_t device = cel_matrix_apply_box(matrix, path->hull);
    cel_rect_t area = cel_rect_intersect(target->window, cel_box_pixels(device));
    size_t height = cel_rect_is_empty(area) ? 0 : (size_t)area.height,
           count = height * (size_t)area.width;
    builder_t builder = {{keep_row}, NULL, target->clip, cel_loops(target->avx2)};
    bool is_quick = cel_target_is_quick(target) && cel_is_near(device);

    if (is_quick && is_whole_pixels(path, matrix)) {
        target->window = area;
        return NULL;
    }
    target->direct = false;
    target->clip = NULL;
    if (!is_quick || count > MOST_PIXELS)
        return NULL;
    builder.clip = malloc(sizeof *builder.clip + height * sizeof(cel_interval_t) +
                          (count + CEL_OVERRUN) * sizeof(uint16_t));
    if (!builder.clip) {
        target->failure = CEL_PAINT_NO_MEMORY;
        return NULL;
    }
    cel_interval_t *rows = memset(builder.clip + 1, 0, height * sizeof *rows);
    *builder.clip = (cel_clip_mask_t){area, rows, (uint16_t *)(rows + height)};
    cel_cover_by_winding(target, matrix, area, path, NULL, how, &builder.sink);
    target->window = area;
    target->clip = builder.clip;
    return builder.clip;
}
