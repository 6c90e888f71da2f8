#include "paint/assets/mipmap.h"

#include "image/twins.h"

struct cel_mipmaps {
    cel_cache_t levels;
};

/* It is also a level's key, so it has no padding. */
typedef struct request {
    const uint32_t *pixels;
    const cel_texture_t *texture;
    int width, height, stride, level;
} request_t;

enum {
    LANES = 16,
    WHOLE = 256 /* weight */
};

/* Two channels of a pixel, each with room to be summed or weighted. */
#define PAIR 0x00ff00ffU

bool
cel_texture_allow_mipmaps(cel_texture_t *texture)
{
    texture->mipmaps = malloc(sizeof *texture->mipmaps);
    if (!texture->mipmaps)
        return false;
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

static int
half(int side)
{
    return (side + 1) / 2;
}

int
cel_mipmap_level(cel_texels_t texels, cel_matrix_t matrix)
{
    if (!texels.texture)
        return 0;
    double shown_width = texels.width * sqrt(matrix.a * matrix.a + matrix.b * matrix.b),
           shown_height = texels.height * sqrt(matrix.c * matrix.c + matrix.d * matrix.d);
    const double slack = 0.5; /* the sizes shown are rounded to whole pixels */
    int level = 0;
    for (int width = texels.width, height = texels.height;
         (width > 1 || height > 1) && half(width) + slack > shown_width &&
         half(height) + slack > shown_height;
         width = half(width), height = half(height))
        level++;
    return level;
}

/* `share` of WHOLE is the second's. One axis rounds and the other does not, so levels do not pale.
 */
CEL_INLINE uint32_t
mix(uint32_t first, uint32_t second, uint32_t share, bool rounds)
{
    const uint32_t rest = WHOLE - share, rounding = rounds ? 0x00800080 : 0;
    uint32_t low = (first & PAIR) * rest + (second & PAIR) * share + rounding,
             high = (first >> 8 & PAIR) * rest + (second >> 8 & PAIR) * share + rounding;

    return (low >> 8 & PAIR) | (high & ~PAIR);
}

/* Loops of a fixed length become vectors, so both rows are padded to a multiple of LANES. */
CEL_INLINE void
mix_pairs(uint32_t *restrict out, const uint32_t *restrict pairs, const uint32_t *restrict shares,
          size_t count)
{
    for (size_t done = 0; done < count; done += LANES)
        for (size_t i = 0; i < LANES; i++)
            out[done + i] =
                mix(pairs[2 * (done + i)], pairs[2 * (done + i) + 1], shares[done + i], false);
}

CEL_INLINE void
mix_rows(uint32_t *restrict out, const uint32_t *restrict upper, const uint32_t *restrict lower,
         uint32_t share, size_t count)
{
    size_t done = 0;

    for (; done + LANES <= count; done += LANES)
        for (size_t i = 0; i < LANES; i++)
            out[done + i] = mix(upper[done + i], lower[done + i], share, true);
    for (; done < count; done++)
        out[done] = mix(upper[done], lower[done], share, true);
}

/* Where the centre of texel `index` of the halved side lies past texel 2 * index, in WHOLEs. */
static int
offset_of(int index, int side)
{
    return side % 2 ? WHOLE / 2 - (2 * index + 1) * (WHOLE / 2) / half(side) : WHOLE / 2;
}

/*
 * Bilinear sampling at the centres of the smaller texels. On an odd side these drift back, so from
 * the middle on each lies between texels 2i - 1 and 2i. `room` holds four padded rows of `to`.
 */
CEL_INLINE void
halve(cel_texels_t from, cel_texture_t *to, uint32_t *room, size_t padded)
{
    uint32_t *shares = room, *narrow = room + padded, *wide = room + 2 * padded;
    size_t width = (size_t)to->texels.width, ahead = 0;

    for (size_t x = 0; x < width; x++) {
        int offset = offset_of((int)x, from.width);
        shares[x] = (uint32_t)(offset < 0 ? offset + WHOLE : offset);
        ahead += offset >= 0;
    }
    for (int y = 0; y < to->texels.height; y++) {
        int offset = offset_of(y, from.height);
        const uint32_t *upper = from.pixels + (size_t)(2 * y - (offset < 0)) * (size_t)from.stride;
        mix_rows(wide, upper, offset ? upper + from.stride : upper,
                 (uint32_t)(offset < 0 ? offset + WHOLE : offset), (size_t)from.width);
        if (ahead < width)
            memmove(wide + 2 * ahead, wide + 2 * ahead - 1, 2 * (width - ahead) * sizeof *wide);
        mix_pairs(narrow, wide, shares, width);
        memcpy(to->pixels + (size_t)y * width, narrow, width * sizeof *narrow);
    }
}

CEL_DEFINE_TWINS(halve, (cel_texels_t from, cel_texture_t *to, uint32_t *room, size_t padded),
                 (from, to, room, padded))

static cel_status_t
make_level(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const request_t *request = data;
    cel_texels_t from = {request->pixels,
                         request->width,
                         request->height,
                         request->stride,
                         request->texture->texels.opaque,
                         request->texture};
    const cel_texture_t *larger = NULL;

    if (request->level > 1) {
        larger = cel_mipmap_get(from, request->level - 1);
        if (!larger)
            return cel_out_of_memory(error);
        from = larger->texels;
    }
    size_t padded = (size_t)half(from.width) + LANES;
    uint32_t *room = calloc(4 * padded, sizeof *room);
    cel_texture_t *made = room ? cel_texture_create(half(from.width), half(from.height)) : NULL;
    if (made) {
        CEL_TWIN(halve, cel_use_avx2())(from, made, room, padded);
        made->texels.opaque = from.opaque;
        *block = made;
        *bytes = cel_texture_bytes(made);
    }
    free(room);
    cel_shared_release(larger);
    return made ? CEL_OK : cel_out_of_memory(error);
}

const cel_texture_t *
cel_mipmap_get(cel_texels_t texels, int level)
{
    request_t request = {texels.pixels, texels.texture, texels.width,
                         texels.height, texels.stride,  level};
    const cel_buffer_t key = {.data = (char *)&request, .size = sizeof request};
    const void *block = NULL;

    cel_cache_get(&texels.texture->mipmaps->levels, &key, make_level, &request, &block, NULL);
    return block;
}
