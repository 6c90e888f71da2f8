#include "sheet/companions.h"

#include "base/text.h"
#include "image/image.h"
#include "sheet/names.h"

#include <inttypes.h>

bool
cel_is_normal_suffix(const char *suffix)
{
    suffix += strspn(suffix, "_-. ");
    return strcasecmp(suffix, "n") == 0 || strcasecmp(suffix, "nrm") == 0 ||
           cel_scan_word(&suffix, "norm");
}

/* The same for a sprite and its maps. False when out of memory. */
static bool
make_key(cel_buffer_t *key, const cel_provenance_t *origin)
{
    cel_buffer_truncate(key, 0);
    cel_buffer_printf(key, "%.*s\n%s\n%s\n%s\n%" PRIu64, (int)cel_source_length(origin->source),
                      origin->source, origin->layer ? origin->layer : "",
                      origin->slice ? origin->slice : "", origin->needs_tag ? origin->tag : "",
                      origin->frame);
    return !key->failed;
}

/* Interns `region` of `picture` again, with `traits`. */
static cel_status_t
derive(cel_packer_t *packer, const cel_packed_picture_t *picture, cel_rect_t region,
       const cel_picture_traits_t *traits, const cel_packed_picture_t **derived, cel_error_t *error)
{
    cel_image_t *image;

    CEL_TRY(cel_picture_expand(picture, &image, error));
    cel_status_t status = cel_pictures_intern(&packer->pictures, &packer->context, image, region,
                                              traits, derived, error);
    cel_image_destroy(image);
    return status;
}

static cel_status_t
pair(cel_packer_t *packer, const cel_sheet_sprite_t *map, cel_sheet_sprite_t *sprite,
     cel_error_t *error)
{
    if (!sprite)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "%s: is named as a companion map, but no input gives its sprite, %s",
                        cel_sprite_place(map), map->origin.source);
    if (map->frame.width != sprite->frame.width || map->frame.height != sprite->frame.height)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "%s: a companion map must have the size of its sprite, but this is %dx%d "
                        "and %s is %dx%d",
                        cel_sprite_place(map), map->frame.width, map->frame.height,
                        cel_sprite_place(sprite), sprite->frame.width, sprite->frame.height);
    const cel_packed_picture_t *picture = sprite->picture;
    cel_picture_traits_t traits = picture->traits;
    CEL_TRY(derive(
        packer, map->picture,
        (cel_rect_t){sprite->frame.left, sprite->frame.top, picture->width, picture->height},
        &(cel_picture_traits_t){.is_map = true}, &traits.maps[map->origin.companion - 1], error));
    return derive(packer, picture, (cel_rect_t){0, 0, picture->width, picture->height}, &traits,
                  &sprite->picture, error);
}

static cel_status_t
pair_all(cel_packer_t *packer, cel_map_t *sprites, cel_buffer_t *key, cel_error_t *error)
{
    for (size_t i = 0; i < packer->sprites.count; i++) {
        cel_sheet_sprite_t *sprite = &packer->sprites.items[i];
        if (!make_key(key, &sprite->origin) || !cel_map_put(sprites, key->data, key->size, sprite))
            return cel_out_of_memory(error);
    }
    for (size_t i = 0; i < packer->maps.count; i++) {
        const cel_sheet_sprite_t *map = &packer->maps.items[i];
        if (!make_key(key, &map->origin))
            return cel_out_of_memory(error);
        cel_sheet_sprite_t *sprite = cel_map_get(sprites, key->data, key->size);
        /* A grid's empty cells at the end are dropped, and its map's need not be empty. */
        if (sprite || map->origin.frame == 0 || map->clip)
            CEL_TRY(pair(packer, map, sprite, error));
    }
    return CEL_OK;
}

cel_status_t
cel_packer_pair_companions(cel_packer_t *packer, cel_error_t *error)
{
    cel_map_t sprites = {0};
    cel_buffer_t key = {0};
    cel_status_t status = packer->maps.count > 0 ? pair_all(packer, &sprites, &key, error) : CEL_OK;

    cel_map_finish(&sprites, NULL);
    cel_buffer_finish(&key);
    return status;
}
