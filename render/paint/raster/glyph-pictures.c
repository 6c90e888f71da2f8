/* Colour glyphs, sampled once for each size and part of a pixel. */
#include "paint/raster/glyphs.h"

#include "paint/raster/mask-store.h"
#include "paint/raster/scratch.h"

/* It has no padding. */
typedef struct picture_key {
    uint64_t identity;
    uint64_t smoothing;
    cel_box_t box; /* from the corner of the pixel that has the glyph's origin */
} picture_key_t;

typedef struct kept_picture {
    picture_key_t key;
    uint32_t pixels[];
} kept_picture_t;

/* False after a failure. */
static bool
sample(const cel_drawing_t *drawing, cel_target_t *target, cel_texels_t texels,
       kept_picture_t *kept)
{
    const cel_rect_t area = cel_box_pixels(kept->key.box), all = {0, 0, area.width, area.height};
    const cel_drawing_t plain = {drawing->content, .alpha = 1, .smoothing = drawing->smoothing,
                                 .blend = CAIRO_OPERATOR_OVER};
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)kept->pixels, CAIRO_FORMAT_ARGB32,
                                            area.width, area.height, 4 * area.width);
    cel_target_t inner = {cairo_create(surface), all, all, .direct = true, .raster = target->raster,
                          .avx2 = target->avx2};

    memset(kept->pixels, 0, (size_t)(area.width * area.height) * sizeof *kept->pixels);
    cel_paint_picture(&plain, &inner, texels, cel_box_move(kept->key.box, -area.x, -area.y));
    if (inner.failure || cairo_status(inner.cr) != CAIRO_STATUS_SUCCESS)
        target->failure = CEL_PAINT_NO_MEMORY;
    cairo_destroy(inner.cr);
    cairo_surface_destroy(surface);
    return !target->failure;
}

/* NULL after a failure. */
static const kept_picture_t *
find_picture(const cel_drawing_t *drawing, cel_target_t *target, cel_texels_t texels,
             const picture_key_t *wanted)
{
    const uint64_t key = cel_mask_store_key(wanted, sizeof *wanted, CEL_STORED_PICTURE);
    const cel_rect_t area = cel_box_pixels(wanted->box);

    if (!cel_target_hold_masks(target))
        return NULL;
    const kept_picture_t *found = cel_mask_store_find(target->raster->masks, key);
    if (found && memcmp((const char *)&found->key, (const char *)wanted, sizeof *wanted) == 0)
        return found;
    kept_picture_t *added = NULL;
    while (!added && !target->failure)
        added = cel_target_reserve_mask(target, sizeof *added + (size_t)(area.width * area.height) *
                                                                    sizeof *added->pixels);
    if (!added)
        return NULL;
    added->key = *wanted;
    if (!sample(drawing, target, texels, added))
        return NULL;
    cel_mask_store_add(target->raster->masks, added, key);
    return added;
}

void
cel_paint_kept_picture(const cel_drawing_t *drawing, cel_target_t *target,
                       const cel_picture_t *picture, int x, int y, cel_box_t box)
{
    const cel_rect_t ink = target->ink, area = cel_box_pixels(box);
    cel_compositor_t compositor;

    x += area.x;
    y += area.y;
    target->ink = cel_rect_intersect(ink, (cel_rect_t){x, y, area.width, area.height});
    const kept_picture_t *kept =
        cel_rect_is_empty(target->ink)
            ? NULL
            : find_picture(drawing, target, picture->texture->texels,
                           &(picture_key_t){picture->identity, drawing->smoothing, box});
    if (kept && cel_compositor_begin(&compositor, target, drawing->blend)) {
        cel_compositor_place(&compositor,
                             (cel_texels_t){kept->pixels, area.width, area.height, area.width}, x,
                             y, (uint16_t)(drawing->alpha * 256 + 0.5));
        cel_compositor_fill(&compositor, target->ink);
    }
    target->ink = ink;
}
