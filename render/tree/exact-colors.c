#include "tree/exact-colors.h"

#include "image/convert.h"
#include "image/image.h"
#include "paint/painters.h"

static const cel_texture_t *
exact_texture_of(const cel_item_t *item)
{
    if (item->kind != CEL_ITEM_DRAWING)
        return NULL;
    const cel_drawing_t *drawing = &item->as.drawing;
    cel_kind_t kind = drawing->content->kind;
    const cel_texture_t *texture =
        kind == CEL_KIND_LAYER || kind == CEL_KIND_SPRITE ? drawing->asset.texture : NULL;
    return texture && texture->exact ? texture : NULL;
}

static void
restore_pixel(uint8_t *pixel, const cel_texture_t *texture, cel_point_t place)
{
    const cel_image_t *exact = texture->exact;
    uint32_t drawn;

    if (!(place.x >= 0 && place.x < exact->width && place.y >= 0 && place.y < exact->height))
        return;
    size_t index = (size_t)place.y * (size_t)exact->width + (size_t)place.x;
    cel_premultiply(&drawn, pixel, 1, false);
    if (drawn == texture->pixels[index])
        memcpy(pixel, exact->pixels + 4 * index, 4);
}

static void
restore_item(const cel_item_t *item, const cel_texture_t *texture, cel_rect_t band, uint8_t *rgba)
{
    cel_rect_t area = cel_rect_intersect(item->bounds, band);
    cel_box_t box = cel_drawing_ink(&item->as.drawing);
    cel_matrix_t placement = {.a = (box.right - box.left) / texture->texels.width,
                              .d = (box.bottom - box.top) / texture->texels.height,
                              .tx = box.left,
                              .ty = box.top},
                 to_texels;

    if (!cel_matrix_invert(cel_matrix_multiply(item->matrix, placement), &to_texels))
        return;
    /* A pixel on the edge between two texels is sampled from the first. */
    to_texels.tx -= cel_nearest_bias(cel_hypot(to_texels.a, to_texels.c));
    to_texels.ty -= cel_nearest_bias(cel_hypot(to_texels.b, to_texels.d));
    for (int y = area.y; y < area.y + area.height; y++) {
        uint8_t *row = rgba + 4 * (size_t)(y - band.y) * (size_t)band.width;
        for (int x = area.x; x < area.x + area.width; x++)
            if (row[4 * x + 3] != 0 && row[4 * x + 3] != 255)
                restore_pixel(row + 4 * x, texture,
                              cel_transform(&to_texels, (cel_point_t){x + 0.5, y + 0.5}));
    }
}

void
cel_restore_exact_colors(const cel_bands_t *bands, cel_rect_t band, uint8_t *rgba)
{
    for (size_t i = 0; i < bands->rows.count; i++) {
        const cel_item_rows_t *rows = &bands->rows.items[i];
        if (rows->bottom <= band.y || rows->top >= band.y + band.height) {
            i += rows->descendants;
            continue;
        }
        const cel_texture_t *texture = exact_texture_of(&bands->walk.items[i]);
        if (texture)
            restore_item(&bands->walk.items[i], texture, band, rgba);
    }
}
