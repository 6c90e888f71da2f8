#include "sheet/tiles.h"

#include "base/context.h"
#include "image/image.h"

#include <stdlib.h>

static size_t
byte_count(const cel_image_t *image)
{
    return 4 * (size_t)image->width * (size_t)image->height;
}

static void
clear_hidden_colour(cel_image_t *image)
{
    for (uint8_t *pixel = image->pixels, *end = pixel + byte_count(image); pixel < end; pixel += 4)
        if (pixel[3] == 0)
            memset(pixel, 0, 4);
}

static bool
is_same(const cel_image_t *a, const cel_image_t *b)
{
    return a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, byte_count(a)) == 0;
}

/* A new tile takes `*image` and leaves NULL. */
static cel_status_t
find_or_add(cel_tiles_t *tiles, const cel_context_t *context, uint64_t hash, cel_image_t **image,
            const cel_tile_t **tile, cel_error_t *error)
{
    cel_tile_t *first = cel_map_get(&tiles->by_hash, &hash, sizeof hash);

    for (*tile = first; *tile; *tile = (*tile)->next)
        if (is_same((*tile)->image, *image))
            return CEL_OK;
    double bytes = tiles->bytes + (double)byte_count(*image);
    CEL_TRY(cel_check_memory(context, bytes, error));
    cel_tile_t *added = malloc(sizeof *added);
    if (!added || !cel_map_put(&tiles->by_hash, &hash, sizeof hash, added)) {
        free(added);
        return cel_out_of_memory(error);
    }
    *added = (cel_tile_t){*image, first, tiles->count++};
    tiles->bytes = bytes;
    *image = NULL;
    *tile = added;
    return CEL_OK;
}

cel_status_t
cel_tiles_intern(cel_tiles_t *tiles, const cel_context_t *context, const cel_image_t *source,
                 cel_rect_t region, const cel_tile_t **tile, cel_error_t *error)
{
    cel_image_t *image;

    CEL_TRY(cel_image_crop(source, region, &image, error));
    clear_hidden_colour(image);
    uint64_t hash = cel_hash(image->pixels, byte_count(image));
    pthread_mutex_lock(&tiles->lock);
    cel_status_t status = find_or_add(tiles, context, hash, &image, tile, error);
    pthread_mutex_unlock(&tiles->lock);
    cel_image_destroy(image);
    return status;
}

static void
free_chain(void *first)
{
    for (cel_tile_t *tile = first, *next; tile; tile = next) {
        next = tile->next;
        cel_image_destroy(tile->image);
        free(tile);
    }
}

void
cel_tiles_finish(cel_tiles_t *tiles)
{
    cel_map_finish(&tiles->by_hash, free_chain);
    pthread_mutex_destroy(&tiles->lock);
}
