#include "image/frame.h"

#include "base/error.h"
#include "format/atlas/atlas.h"
#include "image/image.h"

#include <math.h>
#include <stdlib.h>

static bool
fits(int start, int length, int limit)
{
    return start >= 0 && length >= 0 && (int64_t)start + length <= limit;
}

/* Where the pixel at (x, y) of the frame's region goes in its sprite, whose pixels are `upright`.
 */
static uint8_t *
sprite_pixel(const cel_image_t *sprite, const cel_frame_t *frame, cel_rect_t upright, int x, int y)
{
    int across = x, down = y;

    if (frame->turn != CEL_TURN_NONE) {
        bool is_clockwise = frame->turn == CEL_TURN_CLOCKWISE;
        across = is_clockwise ? y : upright.width - 1 - y;
        down = is_clockwise ? upright.height - 1 - x : x;
    }
    return cel_image_at(sprite, upright.x + (frame->flip_x ? upright.width - 1 - across : across),
                        upright.y + (frame->flip_y ? upright.height - 1 - down : down));
}

/*
 * Adds 1 to `changes` where a triangle starts in row `y` of `region`, and takes it off past its
 * end. As on a GPU, a pixel is inside if its centre is.
 */
static void
add_span(const cel_point_t corners[3], cel_rect_t region, int y, int *changes)
{
    const double middle = region.y + y + 0.5, slack = 1e-6;
    double left = INFINITY, right = -INFINITY;

    for (int i = 0; i < 3; i++) {
        cel_point_t from = corners[i], to = corners[(i + 1) % 3];
        if (from.y == to.y || (from.y - middle) * (to.y - middle) > 0)
            continue;
        double x = from.x + (middle - from.y) / (to.y - from.y) * (to.x - from.x) - region.x - 0.5;
        left = fmin(left, x);
        right = fmax(right, x);
    }
    double first = fmax(0, ceil(left - slack)), last = fmin(region.width - 1, floor(right + slack));
    if (first <= last) {
        changes[(int)first]++;
        changes[(int)last + 1]--;
    }
}

static void
copy_pixel(uint8_t *to, const uint8_t *from, bool is_premultiplied)
{
    const int alpha = from[3];

    memcpy(to, from, 4);
    for (int i = 0; is_premultiplied && i < 3; i++)
        to[i] = (uint8_t)(alpha == 0         ? 0
                          : from[i] >= alpha ? 255
                                             : (from[i] * 255 + alpha / 2) / alpha);
}

/* `changes` is NULL for a rectangle, and otherwise has room for a row of the region and one more.
 */
static void
copy_region(const cel_image_t *page, const cel_frame_t *frame, cel_image_t *sprite, int *changes)
{
    const cel_rect_t region = frame->region, upright = cel_frame_trimmed(frame);

    for (int y = 0; y < region.height; y++) {
        if (changes)
            memset(changes, 0, ((size_t)region.width + 1) * sizeof *changes);
        for (size_t i = 0; changes && i < frame->triangle_count; i++)
            add_span(frame->triangles + 3 * i, region, y, changes);
        for (int x = 0, covering = 0; x < region.width; x++)
            if (!changes || (covering += changes[x]) > 0)
                copy_pixel(sprite_pixel(sprite, frame, upright, x, y),
                           cel_image_at(page, region.x + x, region.y + y), frame->is_premultiplied);
    }
}

cel_status_t
cel_image_from_frame(const cel_context_t *context, const cel_image_t *page,
                     const cel_frame_t *frame, cel_image_t **sprite, cel_error_t *error)
{
    cel_rect_t region = frame->region;
    int width = cel_frame_trimmed(frame).width, height = cel_frame_trimmed(frame).height;

    if (!fits(region.x, region.width, page->width) || !fits(region.y, region.height, page->height))
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "frame \"%s\" is %dx%d at %d,%d, which reaches outside its %dx%d image",
                        frame->name, region.width, region.height, region.x, region.y, page->width,
                        page->height);
    if (!fits(frame->left, width, frame->width) || !fits(frame->top, height, frame->height))
        return CEL_FAIL(
            error, CEL_ERROR_FORMAT,
            "frame \"%s\" has %dx%d pixels at %d,%d, which reach outside its own size of %dx%d",
            frame->name, width, height, frame->left, frame->top, frame->width, frame->height);
    int *changes =
        frame->triangle_count ? malloc(((size_t)region.width + 1) * sizeof *changes) : NULL;
    if (frame->triangle_count && !changes)
        return cel_out_of_memory(error);
    cel_status_t status =
        cel_image_create(context, frame->width, frame->height, NULL, sprite, error);
    if (status == CEL_OK) {
        cel_image_set_profile(*sprite, page->profile);
        copy_region(page, frame, *sprite, changes);
    }
    free(changes);
    return status;
}
