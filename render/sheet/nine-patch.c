#include "sheet/nine-patch.h"

#include "base/context.h"
#include "image/image.h"

/* The pixels before a guide's first mark and after its last; both -1 if it has none. */
typedef struct guide {
    int before, after;
    bool has_gaps;
} guide_t;

/* Android takes white as blank too, and red marks optical bounds, which no sheet has. */
static bool
is_blank(const uint8_t *pixel)
{
    return pixel[3] == 0 || memcmp(pixel, "\xff\xff\xff\xff", 4) == 0 ||
           memcmp(pixel, "\xff\0\0\xff", 4) == 0;
}

/* Reads the row `line`, or that column, without its corners. */
static cel_status_t
read_guide(const cel_image_t *image, bool is_row, int line, guide_t *guide, cel_error_t *error)
{
    int length = (is_row ? image->width : image->height) - 2;

    *guide = (guide_t){-1, -1, false};
    for (int i = 0; i < length; i++) {
        int x = is_row ? i + 1 : line, y = is_row ? line : i + 1;
        const uint8_t *pixel = cel_image_at(image, x, y);
        if (is_blank(pixel))
            continue;
        if (memcmp(pixel, "\0\0\0\xff", 4) != 0)
            return CEL_FAIL(error, CEL_ERROR_FORMAT,
                            "a nine-patch's guides must be opaque black or transparent, but the "
                            "pixel at %d,%d is #%02x%02x%02x%02x",
                            x, y, pixel[0], pixel[1], pixel[2], pixel[3]);
        guide->has_gaps |= guide->before >= 0 && guide->after != length - i;
        guide->before = guide->before < 0 ? i : guide->before;
        guide->after = length - 1 - i;
    }
    return CEL_OK;
}

cel_status_t
cel_nine_patch_read(const cel_context_t *context, const char *path, const cel_image_t *image,
                    cel_frame_t *frame, cel_image_t **inside, cel_error_t *error)
{
    guide_t top, left, bottom, right;

    if (image->width < 3 || image->height < 3)
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "a nine-patch is at least 3x3 with its guides, not %dx%d", image->width,
                        image->height);
    CEL_TRY(read_guide(image, true, 0, &top, error));
    CEL_TRY(read_guide(image, false, 0, &left, error));
    CEL_TRY(read_guide(image, true, image->height - 1, &bottom, error));
    CEL_TRY(read_guide(image, false, image->width - 1, &right, error));
    if (top.has_gaps || left.has_gaps)
        cel_warn(
            context, "format-loses", path,
            "a sheet has one stretching part each way, so the gaps in this nine-patch's guides "
            "stretch too");
    /* Without a guide, all of that side stretches. */
    top = top.before < 0 ? (guide_t){0} : top;
    left = left.before < 0 ? (guide_t){0} : left;
    frame->has_slice = true;
    frame->slice = (cel_insets_t){top.before, left.before, top.after, left.after};
    frame->has_padding = bottom.before >= 0 || right.before >= 0;
    if (frame->has_padding)
        frame->padding = (cel_insets_t){bottom.before, right.before, bottom.after, right.after};
    return cel_image_crop(image, (cel_rect_t){1, 1, image->width - 2, image->height - 2}, inside,
                          error);
}
