#include "canvas/bitmap.h"

#include "image/image.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdio.h>

static void
finish_bitmap(void *block)
{
    cel_shared_release(((cel_bitmap_t *)block)->image);
}

/* Equal names must mean equal pixels, and either checksum alone is easily met by two pictures. */
static void
name_bitmap(cel_bitmap_t *bitmap)
{
    const cel_image_t *image = bitmap->image;
    size_t size = cel_image_bytes(image);

    snprintf(bitmap->name, sizeof bitmap->name, CEL_BITMAP_PREFIX "%016" PRIx64 "%08" PRIx32 ".png",
             cel_hash(image->pixels, size),
             libdeflate_crc32((uint32_t)image->width, image->pixels, size));
}

cel_status_t
cel_bitmap_adopt(cel_image_t *image, cel_bitmap_t **result, cel_error_t *error)
{
    cel_bitmap_t *bitmap = cel_shared_create(sizeof *bitmap, finish_bitmap);
    cel_status_t status =
        bitmap ? cel_image_convert_to_srgb(image, error) : cel_out_of_memory(error);

    if (status != CEL_OK) {
        cel_image_destroy(image);
        cel_shared_release(bitmap);
        return status;
    }
    bitmap->image = image;
    bitmap->users = 1;
    name_bitmap(bitmap);
    *result = bitmap;
    return CEL_OK;
}

cel_status_t
cel_bitmap_create(const cel_image_t *image, cel_bitmap_t **bitmap, cel_error_t *error)
{
    cel_image_t *copy;

    CEL_TRY(cel_image_crop(image, (cel_rect_t){0, 0, image->width, image->height}, &copy, error));
    copy->jpeg = image->jpeg;
    cel_shared_retain(copy->jpeg);
    return cel_bitmap_adopt(copy, bitmap, error);
}

void
cel_bitmap_retain(const cel_bitmap_t *bitmap)
{
    ((cel_bitmap_t *)bitmap)->users++;
    cel_shared_retain(bitmap);
}

void
cel_bitmap_release(const cel_bitmap_t *bitmap)
{
    if (bitmap)
        ((cel_bitmap_t *)bitmap)->users--;
    cel_shared_release(bitmap);
}

int
cel_bitmap_width(const cel_bitmap_t *bitmap)
{
    return bitmap->image->width;
}

int
cel_bitmap_height(const cel_bitmap_t *bitmap)
{
    return bitmap->image->height;
}
