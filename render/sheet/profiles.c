/* Comparing and opening profiles takes long, so each distinct one is dealt with once. */
#include "sheet/profiles.h"

#include "image/image.h"

static size_t
size_of(const cel_profile_t *profile)
{
    return sizeof *profile + profile->size;
}

static cel_status_t
find_shared(const cel_sprites_t *sprites, cel_map_t *seen, const cel_profile_t **shared,
            cel_error_t *error)
{
    const cel_profile_t *first = sprites->items->profile;
    bool agree;

    CEL_TRY(cel_profiles_agree(first, NULL, &agree, error));
    if (agree)
        return CEL_OK;
    for (size_t i = 1; i < sprites->count; i++) {
        const cel_profile_t *other = sprites->items[i].profile;
        if (!other)
            return CEL_OK;
        if (cel_map_get(seen, other, size_of(other)))
            continue;
        if (!cel_map_put(seen, other, size_of(other), seen))
            return cel_out_of_memory(error);
        CEL_TRY(cel_profiles_agree(first, other, &agree, error));
        if (!agree)
            return CEL_OK;
    }
    *shared = first;
    return CEL_OK;
}

static cel_status_t
convert(cel_packer_t *packer, cel_sheet_sprite_t *sprite, cel_map_t *conversions,
        cel_error_t *error)
{
    const cel_profile_t *profile = sprite->profile;
    const cel_conversion_t *conversion = cel_map_get(conversions, profile, size_of(profile));
    cel_image_t *image;

    if (!conversion) {
        CEL_TRY(cel_conversion_create(profile, &conversion, error));
        if (!cel_map_put(conversions, profile, size_of(profile), (void *)conversion)) {
            cel_shared_release(conversion);
            return cel_out_of_memory(error);
        }
    }
    if (!conversion->transform)
        return CEL_OK;
    CEL_TRY(cel_picture_expand(sprite->picture, &image, error));
    cel_conversion_apply(conversion, image->pixels, cel_image_bytes(image) / 4);
    const cel_packed_picture_t *converted;
    cel_status_t status = cel_pictures_intern(&packer->pictures, &packer->context, image,
                                              (cel_rect_t){0, 0, image->width, image->height},
                                              &sprite->picture->traits, &converted, error);
    cel_image_destroy(image);
    CEL_TRY(status);
    cel_shared_release(profile);
    sprite->profile = NULL;
    sprite->picture = converted;
    return CEL_OK;
}

static void
release(void *conversion)
{
    cel_shared_release(conversion);
}

cel_status_t
cel_packer_settle_profile(cel_packer_t *packer, bool can_hold, const cel_profile_t **profile,
                          cel_error_t *error)
{
    cel_map_t seen = {0}, conversions = {0};

    *profile = NULL;
    cel_status_t status = can_hold ? find_shared(&packer->sprites, &seen, profile, error) : CEL_OK;
    for (size_t i = 0; status == CEL_OK && !*profile && i < packer->sprites.count; i++)
        if (packer->sprites.items[i].profile)
            status = convert(packer, &packer->sprites.items[i], &conversions, error);
    cel_map_finish(&seen, NULL);
    cel_map_finish(&conversions, release);
    return status;
}
