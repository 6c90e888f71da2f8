#include "image/patch.h"

#include "geom/box.h"

static cel_rect_t
find_differences(const cel_image_t *first, const cel_image_t *second)
{
    cel_rect_t all = {0};

    for (int y = 0; y < first->height; y++) {
        const uint8_t *a = cel_image_at(first, 0, y), *b = cel_image_at(second, 0, y);
        size_t left = 0, right = (size_t)first->width;
        if (memcmp(a, b, 4 * right) == 0)
            continue;
        while (memcmp(a + 4 * left, b + 4 * left, 4) == 0)
            left++;
        while (memcmp(a + 4 * (right - 1), b + 4 * (right - 1), 4) == 0)
            right--;
        all = cel_rect_union(all, (cel_rect_t){(int)left, y, (int)(right - left), 1});
    }
    return all;
}

cel_status_t
cel_change_find(cel_image_t **last, const cel_image_t *image, cel_pixel_change_t *change,
                cel_error_t *error)
{
    *change = (cel_pixel_change_t){.area = {0, 0, image->width, image->height}};
    if (!*last)
        return cel_image_crop(image, change->area, last, error);
    cel_rect_t area = find_differences(*last, image);
    area = cel_rect_union(area, (cel_rect_t){area.x & ~1, area.y & ~1, 1, 1});
    change->area = area;
    CEL_TRY(cel_image_crop(*last, area, &change->before, error));
    for (int y = area.y; y < area.y + area.height; y++)
        memcpy(cel_image_at(*last, area.x, y), cel_image_at(image, area.x, y),
               4 * (size_t)area.width);
    return CEL_OK;
}

/* Only opaque pixels come through blending as they are, and a few scattered holes compress badly.
 */
static bool
should_blend(const cel_image_t *now, const cel_image_t *before)
{
    size_t size = cel_image_bytes(now), changed = 0;

    for (size_t i = 0; i < size; i += 4) {
        if (memcmp(now->pixels + i, before->pixels + i, 4) == 0)
            continue;
        if (now->pixels[i + 3] != 255)
            return false;
        changed += 4;
    }
    return changed <= size / 2;
}

cel_status_t
cel_patch_cut(const cel_image_t *image, const cel_pixel_change_t *change, bool may_blend,
              cel_patch_t *patch, cel_error_t *error)
{
    cel_image_t *part;

    CEL_TRY(cel_image_crop(image, change->area, &part, error));
    *patch = (cel_patch_t){part, change->area.x, change->area.y,
                           may_blend && change->before && should_blend(part, change->before)};
    if (!change->before || !patch->blends)
        return CEL_OK;
    for (size_t i = 0, size = cel_image_bytes(part); i < size; i += 4)
        if (memcmp(part->pixels + i, change->before->pixels + i, 4) == 0)
            memset(part->pixels + i, 0, 4);
    return CEL_OK;
}

static void
blend(uint8_t *under, const uint8_t *over)
{
    unsigned upper = 255U * over[3], lower = (255U - over[3]) * under[3], total = upper + lower;

    for (int channel = 0; channel < 3; channel++)
        under[channel] =
            (uint8_t)((over[channel] * upper + under[channel] * lower + total / 2) / total);
    under[3] = (uint8_t)((total + 127) / 255);
}

/* For a canvas of 16-bit samples. The only 8-bit patch that it meets is one that clears it. */
static void
apply_deep_row(const cel_patch_t *patch, cel_image_t *canvas, int left, int y, size_t count)
{
    static const uint16_t clear[4] = {0};
    uint16_t *under = cel_image_deep_at(canvas, left, y);
    uint8_t *rounded = cel_image_at(canvas, left, y);

    for (size_t i = 0; i < 4 * count; i += 4) {
        const uint16_t *over =
            patch->image->deep ? cel_image_deep_at(patch->image, left - patch->x, y - patch->y) + i
                               : clear;
        uint64_t upper = UINT64_C(65535) * over[3],
                 lower = (UINT64_C(65535) - over[3]) * under[i + 3], total = upper + lower;
        if (!patch->blends) {
            memcpy(under + i, over, sizeof clear);
        } else if (over[3] > 0) {
            for (size_t at = i; at < i + 3; at++)
                under[at] =
                    (uint16_t)((over[at - i] * upper + under[at] * lower + total / 2) / total);
            under[i + 3] = (uint16_t)((total + 32767) / 65535);
        }
        for (size_t at = i; at < i + 4; at++)
            rounded[at] = cel_round_deep(under[at]);
    }
}

void
cel_patch_apply(const cel_patch_t *patch, cel_image_t *canvas)
{
    cel_rect_t area = cel_rect_intersect(
        (cel_rect_t){patch->x, patch->y, patch->image->width, patch->image->height},
        (cel_rect_t){0, 0, canvas->width, canvas->height});

    for (int y = area.y; y < area.y + area.height; y++) {
        if (canvas->deep) {
            apply_deep_row(patch, canvas, area.x, y, (size_t)area.width);
            continue;
        }
        const uint8_t *from = cel_image_at(patch->image, area.x - patch->x, y - patch->y);
        uint8_t *to = cel_image_at(canvas, area.x, y);
        for (int x = 0; x < area.width; x++, from += 4, to += 4) {
            if (!patch->blends || from[3] == 255)
                memcpy(to, from, 4);
            else if (from[3] > 0)
                blend(to, from);
        }
    }
}
