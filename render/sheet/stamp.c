#include "sheet/stamp.h"

#include "image/image.h"
#include "sheet/companions.h"

#include <stdlib.h>

enum {
    /* Enough for bilinear filtering and the first mipmaps. Further colour only swells the PNG. */
    BLEED_DISTANCE = 4,
    FAR = UINT8_MAX
};

typedef struct bleed {
    cel_image_t *page;
    cel_rect_t box;
    /* From each pixel of the box to a visible one, with a rim of FAR all round. */
    uint8_t *distances;
    ptrdiff_t stride;
} bleed_t;

static void
copy_picture(cel_image_t *page, cel_rect_t box, const cel_image_t *picture, cel_turn_t turn)
{
    for (int v = 0; v < picture->height; v++) {
        if (turn == CEL_TURN_NONE) {
            memcpy(cel_image_at(page, box.x, box.y + v), cel_image_at(picture, 0, v),
                   4 * (size_t)picture->width);
            continue;
        }
        for (int u = 0; u < picture->width; u++) {
            uint8_t *pixel = turn == CEL_TURN_CLOCKWISE
                                 ? cel_image_at(page, box.x + box.width - 1 - v, box.y + u)
                                 : cel_image_at(page, box.x + v, box.y + box.height - 1 - u);
            memcpy(pixel, cel_image_at(picture, u, v), 4);
        }
    }
}

static uint8_t *
distance_at(const bleed_t *bleed, int x, int y)
{
    return bleed->distances + (y + 1) * bleed->stride + x + 1;
}

/* Lets a pixel take the colour of the nearest of four neighbours, those that `way` points back to.
 */
static void
pull_colour(const bleed_t *bleed, int x, int y, int way)
{
    static const int neighbours[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    uint8_t *distance = distance_at(bleed, x, y);

    for (int i = 0; i < 4; i++) {
        int u = x - way * neighbours[i][0], v = y - way * neighbours[i][1];
        int through = *distance_at(bleed, u, v) + 1;
        if (through >= *distance || through > BLEED_DISTANCE)
            continue;
        *distance = (uint8_t)through;
        memcpy(cel_image_at(bleed->page, bleed->box.x + x, bleed->box.y + y),
               cel_image_at(bleed->page, bleed->box.x + u, bleed->box.y + v), 3);
    }
}

/* A distance transform in two sweeps, which carries colours along. */
static cel_status_t
bleed_inside(cel_image_t *page, cel_rect_t box, cel_error_t *error)
{
    size_t size = (size_t)(box.width + 2) * (size_t)(box.height + 2);
    bleed_t bleed = {page, box, malloc(size), box.width + 2};

    if (!bleed.distances)
        return cel_out_of_memory(error);
    memset(bleed.distances, FAR, size);
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            if (cel_image_at(page, box.x + x, box.y + y)[3] > 0)
                *distance_at(&bleed, x, y) = 0;
            else
                pull_colour(&bleed, x, y, 1);
        }
    }
    for (int y = box.height - 1; y >= 0; y--)
        for (int x = box.width - 1; x >= 0; x--)
            if (*distance_at(&bleed, x, y) > 1)
                pull_colour(&bleed, x, y, -1);
    free(bleed.distances);
    return CEL_OK;
}

/* Repeats the edge outwards: whole for the extrusion, and then as colour alone in the padding. */
static void
extend_edges(cel_image_t *page, cel_rect_t box, int extrude, int padding)
{
    int before = extrude + MIN(padding / 2, BLEED_DISTANCE),
        after = extrude + MIN((padding + 1) / 2, BLEED_DISTANCE);
    int last_x = box.x + box.width - 1, last_y = box.y + box.height - 1;

    for (int y = MAX(box.y - before, 0); y <= MIN(last_y + after, page->height - 1); y++) {
        int v = MIN(MAX(y, box.y), last_y);
        for (int x = MAX(box.x - before, 0); x <= MIN(last_x + after, page->width - 1); x++) {
            int u = MIN(MAX(x, box.x), last_x);
            if (u == x && v == y)
                x = last_x;
            else
                memcpy(cel_image_at(page, x, y), cel_image_at(page, u, v),
                       MAX(abs(x - u), abs(y - v)) <= extrude ? 4 : 3);
        }
    }
}

/* For a sprite that has no normal map: it faces the viewer. */
static void
flatten(cel_image_t *image)
{
    for (size_t i = 0, size = cel_image_bytes(image); i < size; i += 4)
        memcpy(image->pixels + i, (const uint8_t[]){128, 128, 255}, 3);
}

cel_status_t
cel_stamp_placement(const cel_packer_t *packer, const cel_sprite_place_t *placement, int companion,
                    cel_image_t *page, cel_error_t *error)
{
    const cel_packed_picture_t *picture = placement->picture,
                               *map = companion ? picture->traits.maps[companion - 1] : NULL;
    cel_frame_t frame = {0};
    cel_image_t *pixels;

    if (companion && !map && !cel_is_normal_suffix(packer->options.companions[companion - 1]))
        return CEL_OK;
    CEL_TRY(cel_picture_expand(map ? map : picture, &pixels, error));
    if (companion && !map)
        flatten(pixels);
    cel_sprite_place_locate(packer, placement, &frame);
    copy_picture(page, frame.region, pixels, frame.turn);
    cel_image_destroy(pixels);
    if (!companion)
        CEL_TRY(bleed_inside(page, frame.region, error));
    extend_edges(page, frame.region, picture->traits.extrude, packer->options.padding);
    return CEL_OK;
}
