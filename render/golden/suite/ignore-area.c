/* How much of a picture its ignored regions hide, now and when the golden was recorded. */
#include "golden/suite/drawn-shot.h"

#include "base/sort.h"
#include "geom/box.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_GROWTH = 4,
    MAX_PERCENT_FROM_NOTHING = 5 /* of the frame, for a node that drew nothing in the golden */
};

typedef struct regions {
    cel_rects_t now, before;  /* of one node */
    cel_rects_t current, all; /* what to leave out: without the recorded places, and with them */
} regions_t;

static int
by_left(const void *first, const void *second)
{
    int a = ((const cel_rect_t *)first)->x, b = ((const cel_rect_t *)second)->x;

    return (a > b) - (a < b);
}

/* Counts overlaps once, by bands of rows in which no region starts or ends. Sorts `regions`. */
static double
covered_area(cel_rects_t *regions, cel_box_t within)
{
    double area = 0;

    if (regions->count > 0)
        cel_sort(regions->items, regions->count, sizeof *regions->items, by_left);
    while (within.top < within.bottom) {
        double bottom = within.bottom, reached = within.left, width = 0;
        for (size_t i = 0; i < regions->count; i++) {
            cel_rect_t rect = regions->items[i];
            double end = (double)rect.y + rect.height, left = cel_max(rect.x, reached),
                   right = cel_min((double)rect.x + rect.width, within.right);
            if (end > within.top)
                bottom = cel_min(bottom, rect.y > within.top ? rect.y : end);
            if (rect.y <= within.top && end > within.top && right > left) {
                width += right - left;
                reached = right;
            }
        }
        area += width * (bottom - within.top);
        within.top = bottom;
    }
    return area;
}

static cel_box_t
frame_of(const cel_image_t *image)
{
    return (cel_box_t){.right = cel_image_width(image), .bottom = cel_image_height(image)};
}

bool
cel_leaves_pixels(cel_rects_t *regions, const cel_image_t *image)
{
    cel_box_t frame = frame_of(image);

    return covered_area(regions, frame) < frame.right * frame.bottom;
}

/* What lay outside the frame counts as recorded, since to move into sight is not to grow. */
static bool
has_outgrown(regions_t *regions, const cel_drawn_shot_t *drawn, const char *path,
             cel_error_t *growth)
{
    cel_box_t frame = frame_of(drawn->image);
    double now = covered_area(&regions->now, frame),
           before =
               covered_area(&regions->before, cel_box_grow((cel_box_t){0}, CEL_MANIFEST_REACH));
    double most = before > 0 ? MAX_GROWTH * before
                             : floor(frame.right * frame.bottom * MAX_PERCENT_FROM_NOTHING / 100);

    if (now > most && growth->status == CEL_OK)
        cel_error_set(growth, CEL_ERROR_DIFFERENT,
                      "%s: is ignored, but has grown from %.0f px to %.0f px, past the %.0f px "
                      "that it may hide",
                      path, before, now, most);
    return now > most;
}

static bool
append(cel_rects_t *regions, const cel_rects_t *more)
{
    for (size_t i = 0; i < more->count; i++)
        if (!CEL_PUSH(*regions, more->items[i]))
            return false;
    return true;
}

static bool
collect(regions_t *regions, const cel_drawn_shot_t *drawn, const cel_manifest_t *manifest,
        cel_error_t *growth)
{
    const cel_ignored_t *boxes = drawn->ignored_nodes.items;

    for (size_t i = 0; i < drawn->ignored_nodes.count; i++) {
        const char *path = boxes[i].path;
        if (!CEL_PUSH(regions->now, boxes[i].region))
            return false;
        if (i + 1 < drawn->ignored_nodes.count && boxes[i + 1].path == path)
            continue;
        if (!cel_manifest_add_regions(manifest, path, &regions->before) ||
            !append(&regions->all, &regions->before))
            return false;
        if (!has_outgrown(regions, drawn, path, growth) &&
            !append(&regions->current, &regions->now))
            return false;
        regions->now.count = regions->before.count = 0;
    }
    return append(&regions->current, &drawn->ignored_regions) &&
           append(&regions->all, &regions->current);
}

cel_status_t
cel_drawn_shot_ignore_as_recorded(cel_drawn_shot_t *drawn, const cel_manifest_t *manifest,
                                  cel_error_t *growth, cel_error_t *error)
{
    regions_t regions = {0};

    drawn->ignored.count = 0;
    bool done =
        collect(&regions, drawn, manifest, growth) &&
        append(&drawn->ignored,
               cel_leaves_pixels(&regions.all, drawn->image) ? &regions.all : &regions.current);
    free(regions.now.items);
    free(regions.before.items);
    free(regions.current.items);
    free(regions.all.items);
    return done ? CEL_OK : cel_out_of_memory(error);
}
