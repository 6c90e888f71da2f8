#include "paint/texture.h"

#include "image/convert.h"
#include "image/cpu.h"
#include "image/frame.h"
#include "image/image.h"

typedef struct request {
    cel_lookup_t *lookup;
    const cel_sprite_t *sprite;
    cel_point_t pivot;
    double scale;
    cel_insets_t slice;
} request_t;

static size_t
block_size(int width, int height)
{
    return sizeof(cel_texture_t) + sizeof(uint32_t) * ((size_t)width * ((size_t)height + 1) + 1);
}

cel_texture_t *
cel_texture_create(int width, int height)
{
    cel_texture_t *texture = cel_shared_create(block_size(width, height), NULL);

    if (texture)
        *texture = (cel_texture_t){.texels = {texture->pixels, width, height, width, false},
                                   .pivot = {NAN, NAN},
                                   .scale = 1};
    return texture;
}

size_t
cel_texture_bytes(const cel_texture_t *texture)
{
    return block_size(texture->texels.width, texture->texels.height);
}

static cel_rect_t
to_rect(const cel_numbers_t *numbers)
{
    return (cel_rect_t){(int)numbers->items[0], (int)numbers->items[1], (int)numbers->items[2],
                        (int)numbers->items[3]};
}

static cel_frame_t
frame_of(const cel_sprite_t *sprite, const cel_image_t *image)
{
    cel_rect_t region =
        sprite->source ? to_rect(sprite->source) : (cel_rect_t){0, 0, image->width, image->height};
    cel_rect_t upright = {0, 0, sprite->rotated ? region.height : region.width,
                          sprite->rotated ? region.width : region.height};
    cel_rect_t trim = sprite->trim ? to_rect(sprite->trim) : upright;

    return (cel_frame_t){.name = "source",
                         .image = sprite->image,
                         .region = region,
                         .turn = sprite->rotated ? CEL_TURN_CLOCKWISE : CEL_TURN_NONE,
                         .left = trim.x,
                         .top = trim.y,
                         .width = trim.width,
                         .height = trim.height};
}

/* Replaces `*image` with one frame of it. */
static cel_status_t
cut(const cel_context_t *context, const cel_frame_t *frame, const cel_image_t **image,
    cel_error_t *error)
{
    cel_image_t *part;

    CEL_TRY(cel_image_from_frame(context, *image, frame, &part, error));
    cel_shared_release(*image);
    *image = part;
    return CEL_OK;
}

static cel_status_t
read_atlas_frame(request_t *request, const cel_image_t **image, cel_error_t *error)
{
    cel_lookup_t *lookup = request->lookup;
    const cel_sprite_t *sprite = request->sprite;
    cel_atlas_t *const *atlas;

    CEL_TRY(cel_lookup_atlas(lookup, sprite->atlas, &atlas, error));
    const cel_frame_t *frame = cel_atlas_find(*atlas, sprite->frame, error);
    cel_status_t status =
        frame ? cel_lookup_image_file(lookup, frame->image, image, error) : CEL_ERROR_NOT_FOUND;
    if (status == CEL_OK) {
        status = cut(&lookup->scene->context, frame, image, error);
        request->pivot = frame->has_pivot ? frame->pivot : request->pivot;
        request->scale = frame->scale;
        request->slice = frame->slice;
    }
    cel_shared_release(atlas);
    return status;
}

/* The caller releases `image` even after a failure. */
static cel_status_t
read_source(request_t *request, const cel_image_t **image, cel_error_t *error)
{
    cel_lookup_t *lookup = request->lookup;
    const cel_sprite_t *sprite = request->sprite;

    if (sprite->atlas)
        CEL_TRY(read_atlas_frame(request, image, error));
    else
        CEL_TRY(cel_lookup_image(lookup, sprite->image, image, error));
    if (!*image || !(sprite->source || sprite->trim || sprite->rotated))
        return CEL_OK;
    cel_frame_t frame = frame_of(sprite, *image);
    frame.image = sprite->atlas ? sprite->frame : sprite->image;
    return cut(&lookup->scene->context, &frame, image, error);
}

static uint8_t
multiply(unsigned a, unsigned b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static void
recolor(uint8_t *rgba, size_t count, const cel_sprite_t *sprite)
{
    cel_color_t tint = sprite->tint.set ? sprite->tint.color : (cel_color_t){255, 255, 255, 255};

    for (; count > 0; count--, rgba += 4) {
        /* CSS's grayscale(). It comes first, so that a tint can colour the grey. */
        if (sprite->grayscale)
            memset(rgba, (2126 * rgba[0] + 7152 * rgba[1] + 722 * rgba[2] + 5000) / 10000, 3);
        rgba[0] = multiply(rgba[0], tint.r);
        rgba[1] = multiply(rgba[1], tint.g);
        rgba[2] = multiply(rgba[2], tint.b);
        rgba[3] = multiply(rgba[3], tint.a);
    }
}

static void
fill_texture(cel_texture_t *texture, const cel_image_t *image, const cel_sprite_t *sprite)
{
    enum {
        CHUNK = 2048
    };
    size_t count = cel_image_bytes(image) / 4;
    bool avx2 = cel_use_avx2();
    uint32_t common_bits = UINT32_MAX;
    uint8_t recolored[4 * CHUNK];

    for (size_t done = 0; done < count; done += CHUNK) {
        size_t size = count - done < CHUNK ? count - done : CHUNK;
        const uint8_t *rgba = image->pixels + 4 * done;
        if (sprite->tint.set || sprite->grayscale) {
            recolor(memcpy(recolored, rgba, 4 * size), size, sprite);
            rgba = recolored;
        }
        cel_premultiply(texture->pixels + done, rgba, size, avx2);
        for (size_t i = 0; i < size; i++)
            common_bits &= texture->pixels[done + i];
    }
    texture->texels.opaque = common_bits >> 24 == 255;
}

static cel_status_t
make_texture(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    request_t *request = data;
    cel_lookup_t *lookup = request->lookup;
    const cel_image_t *image = NULL;
    cel_status_t status = read_source(request, &image, error);

    if (status == CEL_OK)
        status = cel_assets_check_memory(lookup->assets, lookup->scene,
                                         (double)cel_image_bytes(image), error);
    if (status == CEL_OK) {
        cel_texture_t *texture = cel_texture_create(image->width, image->height);
        if (texture) {
            fill_texture(texture, image, request->sprite);
            const int borders[] = {request->slice.top, request->slice.right, request->slice.bottom,
                                   request->slice.left};
            for (size_t i = 0; i < 4; i++)
                texture->slice[i] = cel_max(0, borders[i]);
            texture->pivot = request->pivot;
            texture->scale = request->scale;
            *block = texture;
            *bytes = cel_texture_bytes(texture);
        } else {
            status = cel_out_of_memory(error);
        }
    }
    cel_shared_release(image);
    return status;
}

static void
add_rect(cel_buffer_t *key, const cel_numbers_t *numbers)
{
    cel_buffer_add(key, numbers ? "+" : "-", 1);
    if (numbers)
        cel_buffer_add(key, numbers->items, numbers->count * sizeof(double));
}

cel_status_t
cel_lookup_texture(cel_lookup_t *lookup, const cel_sprite_t *sprite, const cel_texture_t **texture,
                   cel_error_t *error)
{
    cel_color_t tint = sprite->tint.color;
    const uint8_t looks[] = {sprite->tint.set,  tint.r,         tint.g, tint.b, tint.a,
                             sprite->grayscale, sprite->rotated};
    const void *block = NULL;

    *texture = NULL;
    if (sprite->atlas && sprite->image)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected \"image\" or \"atlas\", not both");
    if (sprite->atlas ? !sprite->frame : !sprite->image)
        return CEL_OK;
    if (sprite->source && cel_rect_is_empty(to_rect(sprite->source)))
        return CEL_OK;

    cel_buffer_t *key = cel_lookup_key(lookup, 't');
    cel_buffer_add(key, &lookup->assets->identity, sizeof lookup->assets->identity);
    cel_key_add_text(key, lookup->scene->folder);
    cel_key_add_text(key, sprite->image);
    cel_key_add_text(key, sprite->atlas);
    cel_key_add_text(key, sprite->frame);
    cel_buffer_add(key, looks, sizeof looks);
    add_rect(key, sprite->source);
    add_rect(key, sprite->trim);
    cel_status_t status =
        cel_cache_get(&lookup->assets->derived, key, make_texture,
                      &(request_t){lookup, sprite, {NAN, NAN}, 1, {0}}, &block, error);
    *texture = block;
    return status;
}
