#include "paint/assets/texture.h"

#include "base/parallel.h"
#include "format/picture-file.h"
#include "image/convert.h"
#include "image/cpu.h"
#include "image/frame.h"
#include "image/image.h"
#include "paint/assets/bitmap.h"
#include "paint/assets/mipmap.h"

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

static void
finish_texture(void *block)
{
    cel_texture_t *texture = block;

    cel_mipmaps_destroy(texture->mipmaps);
    cel_shared_release(texture->exact);
    cel_shared_release(texture->jpeg);
}

cel_texture_t *
cel_texture_create(int width, int height)
{
    cel_texture_t *texture = cel_shared_create(block_size(width, height), finish_texture);

    if (!texture)
        return NULL;
    *texture = (cel_texture_t){
        .texels = {texture->pixels, width, height, width, false}, .pivot = {NAN, NAN}, .scale = 1};
    return texture;
}

size_t
cel_texture_bytes(const cel_texture_t *texture)
{
    return block_size(texture->texels.width, texture->texels.height) +
           (texture->exact ? cel_image_bytes(texture->exact) : 0);
}

void
cel_texture_keep_exact(cel_texture_t *texture, const cel_image_t *image)
{
    for (size_t i = 3; i < cel_image_bytes(image); i += 4) {
        if (image->pixels[i] != 0 && image->pixels[i] != 255) {
            cel_shared_retain(image);
            texture->exact = image;
            return;
        }
    }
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

static cel_status_t
make_conversion(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const size_t tables = 1 << 17; /* about what Little CMS keeps */
    const cel_conversion_t *conversion;

    CEL_TRY(cel_conversion_create(data, &conversion, error));
    *block = conversion;
    *bytes = conversion->transform ? tables : 0;
    return CEL_OK;
}

/* The images of one project mostly share a profile. `conversion` stays NULL if nothing changes. */
static cel_status_t
find_conversion(cel_lookup_t *lookup, const cel_profile_t *profile,
                const cel_conversion_t **conversion, cel_error_t *error)
{
    cel_buffer_t *key = cel_lookup_key(lookup, 'c');
    const void *block;

    cel_buffer_add(key, profile, sizeof *profile + profile->size);
    CEL_TRY(cel_cache_get(&lookup->assets->derived, key, make_conversion, (void *)profile, &block,
                          error));
    if (((const cel_conversion_t *)block)->transform)
        *conversion = block;
    else
        cel_shared_release(block);
    return CEL_OK;
}

static bool
is_recolored(const cel_sprite_t *sprite)
{
    return sprite->tint.set || sprite->grayscale;
}

enum {
    CHUNK = 2048,
    PIXELS_PER_TASK = 64 * CHUNK
};

typedef struct filling {
    cel_texture_t *texture;
    const cel_image_t *image;
    const cel_sprite_t *sprite;
    const cel_conversion_t *conversion; /* or NULL */
} filling_t;

static cel_status_t
fill_part(void *data, size_t index, int worker, cel_error_t *error)
{
    const filling_t *filling = data;
    const size_t first = index * PIXELS_PER_TASK,
                 end = MIN(first + PIXELS_PER_TASK, cel_image_bytes(filling->image) / 4);
    const bool avx2 = cel_use_avx2();
    uint8_t recolored[4 * CHUNK];

    (void)worker, (void)error;
    for (size_t done = first; done < end; done += CHUNK) {
        size_t size = MIN(end - done, CHUNK);
        const uint8_t *rgba = filling->image->pixels + 4 * done;
        if (filling->conversion || is_recolored(filling->sprite))
            rgba = memcpy(recolored, rgba, 4 * size);
        if (filling->conversion)
            cel_conversion_apply(filling->conversion, recolored, size);
        if (is_recolored(filling->sprite))
            recolor(recolored, size, filling->sprite);
        cel_premultiply(filling->texture->pixels + done, rgba, size, avx2);
    }
    return CEL_OK;
}

static void
fill_texture(filling_t filling)
{
    const cel_brush_t *tint = &filling.sprite->tint;
    size_t task_count = cel_image_bytes(filling.image) / 4 / PIXELS_PER_TASK + 1;

    cel_parallel_for(task_count, task_count > 2 ? 0 : 1, fill_part, &filling, NULL);
    filling.texture->texels.opaque =
        (!tint->set || tint->color.a == 255) &&
        cel_find_opacity(cel_image_block(filling.image), 0) == CEL_OPAQUE;
}

static void
note_source(cel_texture_t *texture, const cel_image_t *image, const cel_sprite_t *sprite,
            bool is_bitmap)
{
    /* A viewer might follow a profile that the sprite ignores. */
    texture->jpeg = sprite->stored_colors && image->profile ? NULL : image->jpeg;
    cel_shared_retain(texture->jpeg);
    if (!is_bitmap && cel_picture_is_imported(sprite->atlas ? sprite->atlas : sprite->image))
        cel_texture_keep_exact(texture, image);
}

static cel_texture_t *
create_from(const request_t *request, const cel_image_t *image, const cel_conversion_t *conversion)
{
    const int borders[] = {request->slice.top, request->slice.right, request->slice.bottom,
                           request->slice.left};
    cel_texture_t *texture = cel_texture_create(image->width, image->height);

    if (!texture || !cel_texture_allow_mipmaps(texture)) {
        cel_shared_release(texture);
        return NULL;
    }
    fill_texture((filling_t){texture, image, request->sprite, conversion});
    if (!conversion && !is_recolored(request->sprite))
        note_source(texture, image, request->sprite,
                    cel_scene_bitmap(request->lookup->scene, request->sprite->image));
    for (size_t i = 0; i < 4; i++)
        texture->slice[i] = cel_max(0, borders[i]);
    texture->pivot = request->pivot;
    texture->scale = request->scale;
    return texture;
}

static cel_status_t
make_texture(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    request_t *request = data;
    cel_lookup_t *lookup = request->lookup;
    const cel_image_t *image = NULL;
    const cel_conversion_t *conversion = NULL;
    cel_status_t status = read_source(request, &image, error);

    if (status == CEL_OK)
        status = cel_assets_check_memory(lookup->assets, lookup->scene,
                                         (double)cel_image_bytes(image), error);
    if (status == CEL_OK && image->profile && !request->sprite->stored_colors)
        status = find_conversion(lookup, image->profile, &conversion, error);
    if (status == CEL_OK && !(*block = create_from(request, image, conversion)))
        status = cel_out_of_memory(error);
    if (status == CEL_OK)
        *bytes = cel_texture_bytes(*block);
    cel_shared_release(conversion);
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
    const uint8_t looks[] = {
        sprite->tint.set,     tint.r, tint.g, tint.b, tint.a, sprite->grayscale, sprite->rotated,
        sprite->stored_colors};
    const void *block = NULL;

    *texture = NULL;
    if (sprite->atlas && sprite->image)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected \"image\" or \"atlas\", not both");
    if (sprite->atlas ? !sprite->frame : !sprite->image)
        return CEL_OK;
    if (sprite->source && cel_rect_is_empty(to_rect(sprite->source)))
        return CEL_OK;

    /* A canvas's nodes have no tint and no source, and only a pattern's margin is a trim. */
    const cel_bitmap_t *bitmap = cel_scene_bitmap(lookup->scene, sprite->image);
    if (bitmap && !sprite->trim) {
        cel_shared_retain(*texture = bitmap->texture);
        return CEL_OK;
    }
    cel_buffer_t *key = cel_lookup_key(lookup, bitmap ? 'x' : 't');
    cel_buffer_add(key, &lookup->assets->identity, sizeof lookup->assets->identity);
    cel_key_add_text(key, lookup->scene->folder);
    if (bitmap)
        cel_buffer_add(key, &bitmap->identity, sizeof bitmap->identity);
    else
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
