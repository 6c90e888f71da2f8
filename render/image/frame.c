#include "image/frame.h"

#include "base/error.h"
#include "image/image.h"

static bool
fits(int start, int length, int limit)
{
    return start >= 0 && length >= 0 && (int64_t)start + length <= limit;
}

/* Where the pixel at (x, y) of the upright, trimmed sprite is in its page. */
static const uint8_t *
stored_pixel(const cel_image_t *page, const cel_frame_t *frame, int x, int y)
{
    cel_rect_t region = frame->region;

    switch (frame->turn) {
    case CEL_TURN_CLOCKWISE:
        return cel_image_at(page, region.x + region.width - 1 - y, region.y + x);
    case CEL_TURN_ANTICLOCKWISE:
        return cel_image_at(page, region.x + y, region.y + region.height - 1 - x);
    case CEL_TURN_NONE:
        break;
    }
    return cel_image_at(page, region.x + x, region.y + y);
}

cel_status_t
cel_image_from_frame(const cel_context_t *context, const cel_image_t *page,
                     const cel_frame_t *frame, cel_image_t **sprite, cel_error_t *error)
{
    cel_rect_t region = frame->region;
    int width = frame->turn == CEL_TURN_NONE ? region.width : region.height;
    int height = frame->turn == CEL_TURN_NONE ? region.height : region.width;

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
    CEL_TRY(cel_image_create(context, frame->width, frame->height, NULL, sprite, error));
    cel_image_set_profile(*sprite, page->profile);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            memcpy(cel_image_at(*sprite, frame->left + x, frame->top + y),
                   stored_pixel(page, frame, frame->flip_x ? width - 1 - x : x,
                                frame->flip_y ? height - 1 - y : y),
                   4);
    }
    return CEL_OK;
}
