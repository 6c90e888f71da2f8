/* What a sprite or pattern samples: upright, untrimmed, in sRGB, tinted and premultiplied. */
#ifndef CEL_PAINT_ASSETS_TEXTURE_H
#define CEL_PAINT_ASSETS_TEXTURE_H

#include "kind/sprite.h"
#include "paint/assets/assets.h"

/* A rectangle of ARGB32 texels. One more column and one more row may be read, with no weight. */
typedef struct cel_texels {
    const uint32_t *pixels;
    int width, height, stride; /* the stride is in texels */
    bool opaque;
    const struct cel_texture *texture; /* that they lie in; NULL unless it has mipmaps */
} cel_texels_t;

/* A shared block. */
typedef struct cel_texture {
    cel_texels_t texels;
    cel_point_t pivot;        /* of its atlas frame; NaN for none */
    double scale;             /* that frame's texels to a unit */
    struct cel_svg_file *svg; /* if set, there are no pixels: see svg.h */
    double slice[4];          /* its borders, in the order of a sprite's `slice` */
    struct cel_mipmaps *mipmaps;
    const cel_image_t *exact; /* held: pixel art's straight colours, if some are translucent */
    const cel_bytes_t *jpeg;  /* held: a file that decodes to exactly these texels; or NULL */
    uint32_t pixels[];
} cel_texture_t;

/* Transparent; NULL when out of memory. */
cel_texture_t *cel_texture_create(int width, int height);

size_t cel_texture_bytes(const cel_texture_t *texture);

/* Keeps `image`, which the texture was premultiplied from, if that rounded any of its colours. */
void cel_texture_keep_exact(cel_texture_t *texture, const cel_image_t *image);

/* The caller releases `texture`, which is NULL for a sprite that names no image. */
cel_status_t cel_lookup_texture(cel_lookup_t *lookup, const cel_sprite_t *sprite,
                                const cel_texture_t **texture, cel_error_t *error);

/* The length of a texel, and the pivot that replaces the anchor, as far as `sprite` asks for them.
 */
static inline double
cel_texel_size(const cel_texture_t *texture, const cel_sprite_t *sprite)
{
    return sprite->frame_scale ? 1 / texture->scale : 1;
}

static inline cel_point_t
cel_texture_pivot(const cel_texture_t *texture, const cel_sprite_t *sprite)
{
    return texture && sprite->frame_pivot ? texture->pivot : (cel_point_t){NAN, NAN};
}

/* The borders of a nine-slice; NULL for none. */
static inline const double *
cel_texture_borders(const cel_texture_t *texture, const cel_sprite_t *sprite)
{
    return sprite->slice                    ? sprite->slice->items
           : sprite->frame_slice && texture ? texture->slice
                                            : NULL;
}

/* Zeros for no texture. */
static inline cel_point_t
cel_texture_size(const cel_texture_t *texture, const cel_sprite_t *sprite)
{
    double texel = texture ? cel_texel_size(texture, sprite) : 0;

    if (sprite->crop)
        return (cel_point_t){sprite->crop->items[2] * texel, sprite->crop->items[3] * texel};
    return texture ? (cel_point_t){texture->texels.width * texel, texture->texels.height * texel}
                   : (cel_point_t){0, 0};
}

static inline cel_texels_t
cel_texels_part(cel_texels_t whole, cel_rect_t part)
{
    return (cel_texels_t){whole.pixels + (size_t)part.y * (size_t)whole.stride + part.x,
                          part.width,
                          part.height,
                          whole.stride,
                          whole.opaque,
                          whole.texture};
}

#endif
