#include "paint/assets/bitmap.h"

#include "image/image.h"
#include "paint/assets/mipmap.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static cel_image_t *
clear_spare(cel_image_t *store)
{
    memset(store->pixels + cel_image_bytes(store), 0, cel_spare_row_bytes(store->width));
    return store;
}

cel_image_t *
cel_store_create(int width, int height)
{
    cel_image_t *store;

    return cel_image_reserve(width, height, 0, &store, NULL) == CEL_OK ? clear_spare(store) : NULL;
}

static void
finish_bitmap(void *block)
{
    const cel_bitmap_t *bitmap = block;

    cel_shared_release(bitmap->texture);
    cel_shared_release(bitmap->store);
    cel_shared_release(bitmap->exact);
}

cel_bitmap_t *
cel_bitmap_wrap(const cel_image_t *store, bool is_opaque)
{
    cel_bitmap_t *bitmap = store ? cel_shared_create(sizeof *bitmap, finish_bitmap) : NULL;

    if (!bitmap) {
        cel_shared_release(store);
        return NULL;
    }
    bitmap->store = store;
    bitmap->users = 1;
    bitmap->identity = cel_fresh_identity(bitmap);
    bitmap->texture = cel_texture_create(0, 0);
    if (bitmap->texture)
        bitmap->texture->texels = (cel_texels_t){(const void *)store->pixels, store->width,
                                                 store->height, store->width, is_opaque};
    if (bitmap->texture && cel_texture_allow_mipmaps(bitmap->texture))
        return bitmap;
    cel_shared_release(bitmap);
    return NULL;
}

static cel_bitmap_t *
create_from(cel_pixel_transfer_t transfer, cel_pixel_block_t from, bool is_opaque, int jobs)
{
    cel_image_t *store = cel_store_create(from.width, from.height);

    if (store)
        cel_transfer_pixels(transfer, from, store->pixels, 4 * (size_t)from.width, jobs);
    return cel_bitmap_wrap(store, is_opaque);
}

cel_bitmap_t *
cel_bitmap_from_pixels(cel_pixel_block_t rgba, bool drops_alpha, int jobs)
{
    cel_opacity_t opacity = drops_alpha ? CEL_OPAQUE : cel_find_opacity(rgba, jobs);
    cel_bitmap_t *bitmap = create_from(drops_alpha ? CEL_DROP_ALPHA : CEL_PREMULTIPLY, rgba,
                                       opacity == CEL_OPAQUE, jobs);
    cel_image_t *exact;

    if (!bitmap || opacity != CEL_TRANSLUCENT)
        return bitmap;
    if (cel_image_reserve(rgba.width, rgba.height, 0, &exact, NULL) != CEL_OK) {
        cel_bitmap_release(bitmap);
        return NULL;
    }
    cel_transfer_pixels(CEL_COPY, rgba, exact->pixels, 4 * (size_t)rgba.width, jobs);
    bitmap->exact = exact;
    return bitmap;
}

/* Turns an image into a store. The caller still owns the image. */
static const cel_image_t *
premultiply_in_place(cel_image_t *image)
{
    cel_transfer_pixels(CEL_PREMULTIPLY, cel_image_block(image), cel_image_edit(image),
                        4 * (size_t)image->width, 0);
    cel_shared_retain(image);
    return clear_spare(image);
}

static cel_bitmap_t *
reuse(cel_image_t *image)
{
    cel_opacity_t opacity = image->jpeg ? CEL_OPAQUE : cel_find_opacity(cel_image_block(image), 0);

    if (opacity != CEL_TRANSLUCENT)
        return cel_bitmap_wrap(premultiply_in_place(image), opacity == CEL_OPAQUE);
    cel_bitmap_t *bitmap = create_from(CEL_PREMULTIPLY, cel_image_block(image), false, 0);
    if (bitmap) {
        cel_shared_retain(image);
        bitmap->exact = image;
    }
    return bitmap;
}

cel_status_t
cel_bitmap_adopt(cel_image_t *image, cel_bitmap_t **result, cel_error_t *error)
{
    cel_status_t status = cel_image_convert_to_srgb(image, error);
    const cel_bytes_t *jpeg = image->jpeg;

    cel_shared_retain(jpeg);
    cel_bitmap_t *bitmap = status == CEL_OK ? reuse(image) : NULL;
    cel_image_destroy(image);
    if (!bitmap) {
        cel_shared_release(jpeg);
        return status == CEL_OK ? cel_out_of_memory(error) : status;
    }
    bitmap->texture->jpeg = jpeg;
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

cel_bitmap_t *
cel_bitmap_copy_part(const cel_bitmap_t *bitmap, cel_rect_t part)
{
    const cel_pixel_block_t block = {cel_image_at(bitmap->store, part.x, part.y), part.width,
                                     part.height, 4 * (size_t)bitmap->store->width};

    return create_from(CEL_COPY, block, bitmap->texture->texels.opaque, 1);
}

cel_status_t
cel_bitmap_image(const cel_bitmap_t *bitmap, const cel_image_t **image, cel_error_t *error)
{
    const cel_image_t *store = bitmap->store;
    cel_image_t *made;

    if (bitmap->exact) {
        cel_shared_retain(*image = bitmap->exact);
        return CEL_OK;
    }
    CEL_TRY(cel_image_reserve(store->width, store->height, 0, &made, error));
    cel_transfer_pixels(CEL_UNPREMULTIPLY, cel_image_block(store), made->pixels,
                        4 * (size_t)store->width, 0);
    cel_shared_retain(made->jpeg = bitmap->texture->jpeg);
    *image = made;
    return CEL_OK;
}

/* Equal names must mean equal pixels, and either checksum alone is easily met by two pictures. */
static cel_status_t
write_name(cel_bitmap_t *bitmap, cel_error_t *error)
{
    const cel_image_t *image;

    CEL_TRY(cel_bitmap_image(bitmap, &image, error));
    size_t size = cel_image_bytes(image);
    snprintf(bitmap->name, sizeof bitmap->name, CEL_BITMAP_PREFIX "%016" PRIx64 "%08" PRIx32 ".png",
             cel_hash(image->pixels, size),
             libdeflate_crc32((uint32_t)image->width, image->pixels, size));
    cel_shared_release(image);
    return CEL_OK;
}

cel_status_t
cel_bitmap_name(const cel_bitmap_t *bitmap, cel_error_t *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    pthread_mutex_lock(&lock);
    cel_status_t status = bitmap->name[0] ? CEL_OK : write_name((cel_bitmap_t *)bitmap, error);
    pthread_mutex_unlock(&lock);
    return status;
}

size_t
cel_bitmap_bytes(const cel_bitmap_t *bitmap)
{
    return cel_image_bytes(bitmap->store);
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
    if (bitmap && --((cel_bitmap_t *)bitmap)->users == 0)
        cel_shared_release(bitmap->source);
    cel_shared_release(bitmap);
}

int
cel_bitmap_width(const cel_bitmap_t *bitmap)
{
    return bitmap->store->width;
}

int
cel_bitmap_height(const cel_bitmap_t *bitmap)
{
    return bitmap->store->height;
}
