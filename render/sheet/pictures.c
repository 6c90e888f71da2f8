#include "sheet/pictures.h"

#include "base/context.h"
#include "image/image.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    /* Below this many bytes, setting up a compressor takes longer than the rest. */
    LEAST_DEFLATED = 1 << 14
};

static void
clear_hidden_colour(cel_image_t *image)
{
    for (uint8_t *pixel = image->pixels, *end = pixel + cel_image_bytes(image); pixel < end;
         pixel += 4)
        if (pixel[3] == 0)
            memset(pixel, 0, 4);
}

/* Equal pixels give equal bytes. NULL when out of memory. */
static cel_packed_picture_t *
compact(const cel_image_t *image)
{
    size_t whole = cel_image_bytes(image), size = 0;
    uint8_t *deflated = NULL;

    if (whole >= LEAST_DEFLATED) {
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
        deflated = compressor ? malloc(whole) : NULL;
        if (deflated)
            size =
                libdeflate_deflate_compress(compressor, image->pixels, whole, deflated, whole - 1);
        libdeflate_free_compressor(compressor);
        if (!deflated)
            return NULL;
    }
    cel_packed_picture_t *picture = malloc(sizeof *picture + (size ? size : whole));
    if (picture) {
        *picture = (cel_packed_picture_t){
            .width = image->width, .height = image->height, .size = size ? size : whole};
        memcpy(picture->data, size ? deflated : image->pixels, picture->size);
    }
    free(deflated);
    return picture;
}

cel_status_t
cel_picture_expand(const cel_packed_picture_t *picture, cel_image_t **image, cel_error_t *error)
{
    CEL_TRY(cel_image_reserve(picture->width, picture->height, 0, image, error));
    size_t whole = cel_image_bytes(*image);
    if (picture->size == whole) {
        memcpy((*image)->pixels, picture->data, whole);
        return CEL_OK;
    }
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    bool is_done = decompressor && libdeflate_deflate_decompress(decompressor, picture->data,
                                                                 picture->size, (*image)->pixels,
                                                                 whole, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    if (is_done)
        return CEL_OK;
    cel_image_destroy(*image);
    return cel_out_of_memory(error);
}

static bool
is_same(const cel_packed_picture_t *a, const cel_packed_picture_t *b)
{
    return a->width == b->width && a->height == b->height && a->size == b->size &&
           memcmp(&a->traits, &b->traits, sizeof a->traits) == 0 &&
           memcmp(a->data, b->data, a->size) == 0;
}

/* If `*offered` is new, the set takes it and leaves NULL. */
static cel_status_t
find_or_add(cel_pictures_t *pictures, const cel_context_t *context, uint64_t hash,
            cel_packed_picture_t **offered, const cel_packed_picture_t **picture,
            cel_error_t *error)
{
    cel_packed_picture_t *first = cel_map_get(&pictures->by_hash, &hash, sizeof hash),
                         *added = *offered;

    for (*picture = first; *picture; *picture = (*picture)->next)
        if (is_same(*picture, added))
            return CEL_OK;
    double bytes = pictures->bytes + (double)added->size;
    CEL_TRY(cel_check_memory(context, bytes, error));
    if (!cel_map_put(&pictures->by_hash, &hash, sizeof hash, added))
        return cel_out_of_memory(error);
    added->next = first;
    added->number = pictures->count++;
    pictures->bytes = bytes;
    *offered = NULL;
    *picture = added;
    return CEL_OK;
}

cel_status_t
cel_pictures_intern(cel_pictures_t *pictures, const cel_context_t *context,
                    const cel_image_t *source, cel_rect_t region,
                    const cel_picture_traits_t *traits, const cel_packed_picture_t **picture,
                    cel_error_t *error)
{
    cel_image_t *image;

    CEL_TRY(cel_image_crop(source, region, &image, error));
    if (!traits->is_map)
        clear_hidden_colour(image);
    cel_packed_picture_t *offered = compact(image);
    cel_image_destroy(image);
    if (!offered)
        return cel_out_of_memory(error);
    offered->traits = *traits;
    uint64_t hash = cel_hash(offered->data, offered->size) ^ cel_hash(traits, sizeof *traits);
    pthread_mutex_lock(&pictures->lock);
    cel_status_t status = find_or_add(pictures, context, hash, &offered, picture, error);
    pthread_mutex_unlock(&pictures->lock);
    free(offered);
    return status;
}

static void
free_chain(void *first)
{
    for (cel_packed_picture_t *picture = first, *next; picture; picture = next) {
        next = picture->next;
        free(picture);
    }
}

void
cel_pictures_finish(cel_pictures_t *pictures)
{
    cel_map_finish(&pictures->by_hash, free_chain);
    pthread_mutex_destroy(&pictures->lock);
}
