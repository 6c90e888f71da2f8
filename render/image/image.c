#include "image/image.h"

#include "base/context.h"
#include "base/memory.h"
#include "image/large-buffer.h"

#include <stdlib.h>

static void
finish_image(void *image)
{
    free(((cel_image_t *)image)->allocation);
}

cel_status_t
cel_image_reserve(int width, int height, size_t spare, cel_image_t **image, cel_error_t *error)
{
    cel_large_buffer_t buffer =
        cel_large_buffer_allocate(4 * (size_t)width * (size_t)height + spare);
    cel_image_t *made = buffer.data ? cel_shared_create(sizeof *made, finish_image) : NULL;

    if (!made) {
        free(buffer.allocation);
        return cel_out_of_memory(error);
    }
    *made = (cel_image_t){width, height, buffer.data, buffer.allocation};
    *image = made;
    return CEL_OK;
}

cel_status_t
cel_image_allocate(const cel_context_t *context, int width, int height, cel_image_t **image,
                   cel_error_t *error)
{
    cel_context_t limits = cel_context_resolve(context);

    if (width < 1 || height < 1)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "an image cannot be %dx%d: expected sides from 1", width, height);
    CEL_TRY(cel_check_size(&limits, "image", width, height, error));
    return cel_image_reserve(width, height, 0, image, error);
}

cel_status_t
cel_image_create(const cel_context_t *context, int width, int height, const uint8_t *pixels,
                 cel_image_t **image, cel_error_t *error)
{
    CEL_TRY(cel_image_allocate(context, width, height, image, error));
    if (pixels)
        memcpy((*image)->pixels, pixels, cel_image_bytes(*image));
    else
        memset((*image)->pixels, 0, cel_image_bytes(*image));
    return CEL_OK;
}

cel_status_t
cel_image_crop(const cel_image_t *source, cel_rect_t region, cel_image_t **image,
               cel_error_t *error)
{
    CEL_TRY(cel_image_reserve(region.width, region.height, 0, image, error));
    for (int y = 0; y < region.height; y++)
        memcpy(cel_image_at(*image, 0, y), cel_image_at(source, region.x, region.y + y),
               4 * (size_t)region.width);
    return CEL_OK;
}

void
cel_image_destroy(cel_image_t *image)
{
    cel_shared_release(image);
}

int
cel_image_width(const cel_image_t *image)
{
    return image->width;
}

int
cel_image_height(const cel_image_t *image)
{
    return image->height;
}

const uint8_t *
cel_image_pixels(const cel_image_t *image)
{
    return image->pixels;
}

uint8_t *
cel_image_edit(cel_image_t *image)
{
    return image->pixels;
}

cel_rect_t
cel_image_ink(const cel_image_t *image)
{
    int left = image->width, right = 0, top = -1, bottom = 0;

    for (int y = 0; y < image->height; y++) {
        const uint8_t *alpha = cel_image_at(image, 0, y) + 3;
        int first = 0, end = image->width;
        while (first < end && !alpha[4 * first])
            first++;
        if (first == end)
            continue;
        while (end > right && !alpha[4 * (end - 1)])
            end--;
        left = first < left ? first : left;
        right = end;
        top = top < 0 ? y : top;
        bottom = y + 1;
    }
    return top < 0 ? (cel_rect_t){0} : (cel_rect_t){left, top, right - left, bottom - top};
}
