#include "paint/assets/mipmap.h"

#include "paint/assets/shrink.h"

#include <stdatomic.h>
#include <stdlib.h>

struct cel_mipmaps {
    cel_cache_t levels;
    _Atomic uint64_t recent_crops[16]; /* the hashes of some that were asked for lately */
};

/* It is also a copy's key, so it has no padding. */
typedef struct request {
    const uint32_t *pixels;
    const cel_texture_t *texture;
    int width, height, stride;
    cel_mipmap_t mipmap;
} request_t;

enum {
    /* A larger copy may be mostly out of sight, and would be made again at each step of a zoom. */
    MOST_AVERAGED_TEXELS = 1 << 20,
    /* Averaging starts from a level with at least this many texels each way for one of the copy. */
    LEAST_AVERAGED_SPAN = 4
};

bool
cel_texture_allow_mipmaps(cel_texture_t *texture)
{
    texture->mipmaps = malloc(sizeof *texture->mipmaps);
    if (!texture->mipmaps)
        return false;
    *texture->mipmaps = (struct cel_mipmaps){0};
    cel_cache_init(&texture->mipmaps->levels, cel_texture_bytes(texture) + (1 << 16));
    texture->texels.texture = texture;
    return true;
}

void
cel_mipmaps_destroy(struct cel_mipmaps *mipmaps)
{
    if (mipmaps)
        cel_cache_finish(&mipmaps->levels);
    free(mipmaps);
}

/* The last level that is at least so large. */
static int
level_for(cel_texels_t texels, double least_width, double least_height)
{
    const double slack = 0.5; /* the sizes shown are rounded to whole pixels */
    int level = 0;

    for (int width = texels.width, height = texels.height;
         (width > 1 || height > 1) && cel_half(width) + slack > least_width &&
         cel_half(height) + slack > least_height;
         width = cel_half(width), height = cel_half(height))
        level++;
    return level;
}

cel_mipmap_t
cel_mipmap_choose(cel_smoothing_t *smoothing, const cel_target_t *target, cel_texels_t texels,
                  cel_matrix_t matrix)
{
    /* A vector file's viewer does its own shrinking. */
    if (!texels.texture || target->vector || *smoothing == CEL_SMOOTHING_NEAREST)
        return (cel_mipmap_t){0};
    const double across = sqrt(matrix.a * matrix.a + matrix.b * matrix.b),
                 down = sqrt(matrix.c * matrix.c + matrix.d * matrix.d),
                 width = cel_clamp(texels.width * across + 0.5, 1, texels.width),
                 height = cel_clamp(texels.height * down + 0.5, 1, texels.height);
    if (cel_min(across, down) >= 1)
        return (cel_mipmap_t){0};
    const bool averages = *smoothing == CEL_SMOOTHING_HIGH && cel_min(across, down) < 0.5 &&
                          cel_matrix_is_upright(matrix) && width * height <= MOST_AVERAGED_TEXELS;
    *smoothing = CEL_SMOOTHING_BILINEAR;
    return averages
               ? (cel_mipmap_t){.width = (int)width, .height = (int)height}
               : (cel_mipmap_t){level_for(texels, texels.width * across, texels.height * down)};
}

/* The level that a copy is made from. */
static int
parent_of(cel_texels_t texels, cel_mipmap_t mipmap)
{
    return mipmap.level > 0 ? (mipmap.level - 1) / CEL_MOST_HALVINGS * CEL_MOST_HALVINGS
                            : level_for(texels, LEAST_AVERAGED_SPAN * mipmap.width,
                                        LEAST_AVERAGED_SPAN * mipmap.height);
}

static cel_status_t make_copy(void *data, const void **block, size_t *bytes, cel_error_t *error);

/*
 * The levels of many different crops would only push each other, and the copies, out of the cache.
 * So a crop's is kept only when it is asked for again, as in a zoom.
 */
static const cel_texture_t *
get_parent(request_t request, cel_texels_t texels, int level)
{
    struct cel_mipmaps *mipmaps = texels.texture->mipmaps;
    const void *block = NULL;
    size_t bytes;

    request.mipmap = (cel_mipmap_t){level};
    const uint64_t hash = cel_hash(&request, sizeof request);
    if ((texels.width == texels.texture->texels.width &&
         texels.height == texels.texture->texels.height) ||
        atomic_exchange(&mipmaps->recent_crops[hash % CEL_COUNT(mipmaps->recent_crops)], hash) ==
            hash)
        return cel_mipmap_get(texels, request.mipmap);
    make_copy(&request, &block, &bytes, NULL);
    return block;
}

static cel_status_t
make_copy(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const request_t *request = data;
    const cel_mipmap_t mipmap = request->mipmap;
    cel_texels_t from = {request->pixels,
                         request->width,
                         request->height,
                         request->stride,
                         request->texture->texels.opaque,
                         request->texture};
    const int level = parent_of(from, mipmap);
    const cel_texture_t *parent = level > 0 ? get_parent(*request, from, level) : NULL;

    if (level > 0 && !parent)
        return cel_out_of_memory(error);
    from = parent ? parent->texels : from;
    const cel_texture_t *made = mipmap.level > 0
                                    ? cel_texels_halve(from, mipmap.level - level)
                                    : cel_texels_average(from, mipmap.width, mipmap.height);
    cel_shared_release(parent);
    if (!made)
        return cel_out_of_memory(error);
    *block = made;
    *bytes = cel_texture_bytes(made);
    return CEL_OK;
}

const cel_texture_t *
cel_mipmap_get(cel_texels_t texels, cel_mipmap_t mipmap)
{
    request_t request = {texels.pixels, texels.texture, texels.width,
                         texels.height, texels.stride,  mipmap};
    const cel_buffer_t key = {.data = (char *)&request, .size = sizeof request};
    const void *block = NULL;

    cel_cache_get(&texels.texture->mipmaps->levels, &key, make_copy, &request, &block, NULL);
    return block;
}
