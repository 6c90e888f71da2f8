#include "geom/path.h"

#include <stdlib.h>

static bool
same_point(cel_point_t a, cel_point_t b)
{
    return a.x == b.x && a.y == b.y;
}

static inline void
push(cel_path_t *builder, cel_segment_t segment)
{
    if (!CEL_PUSH(builder->segments, segment))
        builder->failed = true;
    builder->current = segment.to;
}

/* The move waits for a segment with length: Cairo would cap an empty subpath, and browsers don't.
 */
static inline void
extend(cel_path_t *builder, cel_segment_t segment)
{
    if (!builder->open)
        push(builder, (cel_segment_t){.verb = CEL_MOVE, .to = builder->start});
    builder->open = true;
    push(builder, segment);
}

void
cel_path_move(cel_path_t *builder, cel_point_t to)
{
    builder->start = builder->current = to;
    builder->has_point = true;
    builder->open = false;
}

void
cel_path_line(cel_path_t *builder, cel_point_t to)
{
    if (!same_point(to, builder->current))
        extend(builder, (cel_segment_t){.verb = CEL_LINE, .to = to});
}

void
cel_path_curve(cel_path_t *builder, cel_point_t first, cel_point_t second, cel_point_t to)
{
    if (!same_point(to, builder->current) || !same_point(to, first) || !same_point(to, second))
        extend(builder, (cel_segment_t){CEL_CURVE, {first, second}, to});
}

void
cel_path_close(cel_path_t *builder)
{
    if (builder->open)
        push(builder, (cel_segment_t){.verb = CEL_CLOSE, .to = builder->start});
    builder->open = false;
}

void
cel_path_append(cel_path_t *builder, const cel_outline_t *path, cel_matrix_t matrix)
{
    builder->failed |= !CEL_RESERVE(builder->segments, path->count);
    for (size_t i = 0; i < path->count && !builder->failed; i++) {
        const cel_segment_t *segment = &path->segments[i];
        builder->current = cel_transform(&matrix, segment->to);
        builder->segments.items[builder->segments.count++] =
            (cel_segment_t){segment->verb,
                            {cel_transform(&matrix, segment->controls[0]),
                             cel_transform(&matrix, segment->controls[1])},
                            builder->current};
    }
    cel_path_move(builder, builder->current);
}

/* `sum` stays 0 while all points are finite. */
static inline void
add_to_hull(cel_box_t *hull, double *sum, cel_point_t point)
{
    *sum += 0 * point.x + 0 * point.y;
    *hull = (cel_box_t){cel_min(hull->left, point.x), cel_min(hull->top, point.y),
                        cel_max(hull->right, point.x), cel_max(hull->bottom, point.y)};
}

static cel_box_t
hull_of(const cel_segment_t *segments, size_t count)
{
    cel_box_t hull = CEL_BOX_EMPTY;
    double sum = 0;

    for (size_t i = 0; i < count; i++) {
        add_to_hull(&hull, &sum, segments[i].to);
        if (segments[i].verb != CEL_CURVE)
            continue;
        add_to_hull(&hull, &sum, segments[i].controls[0]);
        add_to_hull(&hull, &sum, segments[i].controls[1]);
    }
    return sum == 0 ? hull : CEL_BOX_ALL;
}

static void
finish_outline(void *block)
{
    free(((cel_outline_t *)block)->written);
}

void
cel_path_write_outline(const cel_path_t *builder, cel_outline_t *outline)
{
    const size_t count = builder->segments.count;
    cel_segment_t *segments = (cel_segment_t *)(outline + 1);

    if (count)
        memcpy(segments, builder->segments.items, count * sizeof *segments);
    *outline = (cel_outline_t){segments, count, hull_of(builder->segments.items, count)};
}

const cel_outline_t *
cel_path_outline(const cel_path_t *builder, const char *source)
{
    size_t size = cel_path_outline_size(builder), source_size = source ? strlen(source) + 1 : 0;
    cel_outline_t *path =
        builder->failed ? NULL : cel_shared_create(size + source_size, finish_outline);

    if (path)
        cel_path_write_outline(builder, path);
    if (path && source)
        path->source = memcpy((char *)path + size, source, source_size);
    return path;
}

const cel_outline_t *
cel_path_build(cel_path_t *builder, const char *source)
{
    const cel_outline_t *outline = cel_path_outline(builder, source);

    free(builder->segments.items);
    *builder = (cel_path_t){0};
    return outline;
}

double
cel_arc_reach(cel_point_t from, cel_point_t to)
{
    /* 4/3 · tan(angle / 4). */
    double half_cosine = sqrt((1 + from.x * to.x + from.y * to.y) / 2);
    double half_sine = (from.x * to.y - from.y * to.x) / (2 * half_cosine);

    return 4.0 / 3 * half_sine / (1 + half_cosine);
}
