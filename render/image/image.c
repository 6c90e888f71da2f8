#include "image/image.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "image/pool.h"

#include <stdlib.h>

enum {
    /* However narrow an image is, so that a few rows of it stay small. */
    LONGEST_SIDE = 1 << 20,
    CONVERTED_AT_ONCE = 1 << 18
};

typedef struct converting {
    cel_image_t *image;
    const cel_conversion_t *conversion;
} converting_t;

/* Drops what would no longer be true once the pixels change. */
static void
forget_file(cel_image_t *image)
{
    free(image->deep);
    cel_shared_release(image->jpeg);
    image->deep = NULL;
    image->jpeg = NULL;
}

static void
finish_image(void *block)
{
    cel_image_t *image = block;

    forget_file(image);
    cel_shared_release(image->profile);
    cel_pool_give(image->pixels);
}

cel_status_t
cel_image_reserve(int width, int height, size_t spare, cel_image_t **image, cel_error_t *error)
{
    uint8_t *pixels =
        cel_pool_take(4 * (size_t)width * (size_t)height + cel_spare_row_bytes(width) + spare);
    cel_image_t *made = pixels ? cel_shared_create(sizeof *made, finish_image) : NULL;

    if (!made) {
        cel_pool_give(pixels);
        return cel_out_of_memory(error);
    }
    *made = (cel_image_t){width, height, pixels};
    *image = made;
    return CEL_OK;
}

cel_status_t
cel_check_area(const cel_context_t *context, double width, double height, cel_error_t *error)
{
    double side = (double)context->max_side;

    if (width * height > side * side)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "the image is %.10gx%.10g, past the limit of %.0fx%.0f px in area", width,
                        height, side, side);
    if (width > LONGEST_SIDE || height > LONGEST_SIDE)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "the image is %.10gx%.10g, past the limit of %d px a side", width, height,
                        LONGEST_SIDE);
    return cel_check_memory(context, 4 * width * height, error);
}

static cel_status_t
check_sides(int width, int height, cel_error_t *error)
{
    return width >= 1 && height >= 1
               ? CEL_OK
               : CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                          "an image cannot be %dx%d: expected sides from 1", width, height);
}

cel_status_t
cel_image_allocate(const cel_context_t *context, int width, int height, cel_image_t **image,
                   cel_error_t *error)
{
    CEL_TRY(check_sides(width, height, error));
    CEL_TRY(cel_check_area(context, width, height, error));
    return cel_image_reserve(width, height, 0, image, error);
}

cel_status_t
cel_image_create(const cel_context_t *context, int width, int height, const uint8_t *pixels,
                 cel_image_t **image, cel_error_t *error)
{
    cel_context_t limits = cel_context_resolve(context);

    CEL_TRY(check_sides(width, height, error));
    CEL_TRY(cel_check_size(&limits, "image", width, height, error));
    CEL_TRY(cel_image_reserve(width, height, 0, image, error));
    if (pixels)
        memcpy((*image)->pixels, pixels, cel_image_bytes(*image));
    else
        memset((*image)->pixels, 0, cel_image_bytes(*image));
    return CEL_OK;
}

cel_status_t
cel_image_deepen(cel_image_t *image, cel_error_t *error)
{
    size_t count = cel_image_bytes(image);

    if (image->deep)
        return CEL_OK;
    image->deep = malloc(count * sizeof *image->deep);
    if (!image->deep)
        return cel_out_of_memory(error);
    for (size_t i = 0; i < count; i++)
        image->deep[i] = (uint16_t)(257 * image->pixels[i]);
    return CEL_OK;
}

void
cel_image_set_profile(cel_image_t *image, const cel_profile_t *profile)
{
    cel_shared_retain(profile);
    cel_shared_release(image->profile);
    image->profile = profile;
}

static cel_status_t
convert_part(void *data, size_t index, int worker, cel_error_t *error)
{
    const converting_t *converting = data;
    size_t first = index * CONVERTED_AT_ONCE, left = cel_image_bytes(converting->image) / 4 - first;

    (void)worker, (void)error;
    cel_conversion_apply(converting->conversion, converting->image->pixels + 4 * first,
                         left < CONVERTED_AT_ONCE ? left : CONVERTED_AT_ONCE);
    return CEL_OK;
}

cel_status_t
cel_image_convert_to_srgb(cel_image_t *image, cel_error_t *error)
{
    converting_t converting = {image};
    cel_status_t status = CEL_OK;

    if (!image->profile)
        return CEL_OK;
    CEL_TRY(cel_conversion_create(image->profile, &converting.conversion, error));
    if (converting.conversion->transform) {
        forget_file(image);
        status = cel_parallel_for((cel_image_bytes(image) / 4 - 1) / CONVERTED_AT_ONCE + 1, 0,
                                  convert_part, &converting, error);
    }
    cel_image_set_profile(image, NULL);
    cel_shared_release(converting.conversion);
    return status;
}

cel_status_t
cel_image_crop(const cel_image_t *source, cel_rect_t region, cel_image_t **image,
               cel_error_t *error)
{
    size_t samples = 4 * (size_t)region.width;
    cel_image_t *part;

    CEL_TRY(cel_image_reserve(region.width, region.height, 0, &part, error));
    if (source->deep && !(part->deep = malloc(cel_image_bytes(part) * sizeof *part->deep))) {
        cel_image_destroy(part);
        return cel_out_of_memory(error);
    }
    for (int y = 0; y < region.height; y++) {
        memcpy(cel_image_at(part, 0, y), cel_image_at(source, region.x, region.y + y), samples);
        if (source->deep)
            memcpy(cel_image_deep_at(part, 0, y), cel_image_deep_at(source, region.x, region.y + y),
                   samples * sizeof *part->deep);
    }
    cel_image_set_profile(part, source->profile);
    *image = part;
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
    forget_file(image);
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
