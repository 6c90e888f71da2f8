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
keep_row(cel_row_sink_t *sink, int x, int y, int count, const uint16_t *weights)
{
    const builder_t *builder = (builder_t *)sink;
    const cel_rect_t area = builder->clip->area;
    cel_interval_t pixels = {MAX(x, area.x), MIN(x + count, area.x + area.width)};
    const uint16_t *factors = builder->outer ? cel_clip_row(builder->outer, y, &pixels) : NULL;

    if (y < area.y || y >= area.y + area.height || pixels.start >= pixels.end ||
        (builder->outer && !factors))
        return;
    cel_interval_t *kept = &builder->clip->rows[y - area.y];
    uint16_t *out = builder->clip->weights + (size_t)(y - area.y) * (size_t)area.width +
                    (pixels.start - area.x);
    if (kept->start == kept->end)
        kept->start = kept->end = pixels.start;
    memset(out - (pixels.start - kept->end), 0, (size_t)(pixels.start - kept->end) * sizeof *out);
    kept->end = pixels.end;
    count = pixels.end - pixels.start;
    if (weights)
        weights += pixels.start - x;
    if (weights && factors)
        builder->loops->multiply(out, count, weights, factors);
    else if (weights || factors)
        memcpy(out, weights ? weights : factors, (size_t)count * sizeof *out);
    else
        for (int i = 0; i < count; i += CEL_OVERRUN)
            for (int lane = 0; lane < CEL_OVERRUN; lane++)
                out[i + lane] = 256;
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
cel_clip_quickly(cel_target_t *target, const cel_outline_t *path, unsigned how, cel_rect_t ink)
{
    cel_matrix_t matrix = cel_target_matrix(target);
    cel_box_t device = cel_matrix_apply_box(matrix, path->hull);
    cel_rect_t area = cel_rect_intersect(target->window, cel_box_pixels(device));
    const cel_rect_t kept = cel_rect_intersect(area, ink);
    const size_t height = cel_rect_is_empty(kept) ? 0 : (size_t)kept.height,
                 count = height * (size_t)kept.width;
    builder_t builder = {{keep_row}, NULL, target->clip, cel_loops(target->avx2)};
    bool is_quick = cel_target_is_quick(target) && cel_is_near(device);

    if (is_quick && is_whole_pixels(path, matrix)) {
        target->window = area;
        return NULL;
    }
    target->direct = false;
    target->clip = NULL;
    if (!is_quick || (int64_t)area.width * area.height > MOST_PIXELS)
        return NULL;
    builder.clip = malloc(sizeof *builder.clip + height * sizeof(cel_interval_t) +
                          (count + CEL_OVERRUN) * sizeof(uint16_t));
    if (!builder.clip) {
        target->failure = CEL_PAINT_NO_MEMORY;
        return NULL;
    }
    cel_interval_t *rows = memset(builder.clip + 1, 0, height * sizeof *rows);
    *builder.clip =
        (cel_clip_mask_t){height ? kept : (cel_rect_t){0}, rows, (uint16_t *)(rows + height)};
    /* Coverage is rounded from the area's corner, so what is kept of it must not move that. */
    cel_cover_by_winding(target, matrix, area, path, NULL, how, &builder.sink);
    target->window = area;
    target->clip = builder.clip;
    return builder.clip;
}
