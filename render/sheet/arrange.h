/* Deciding each sprite's page and its place there. */
#ifndef CEL_SHEET_ARRANGE_H
#define CEL_SHEET_ARRANGE_H

#include "sheet/packer.h"

/* A tile in a page. Its piece includes the extrusion. */
typedef struct cel_slot {
    const cel_tile_t *tile;
    cel_piece_t piece;
    size_t page;
} cel_slot_t;

typedef struct cel_page_plan {
    int width, height;
    size_t first_slot, slot_count;
} cel_page_plan_t;

typedef struct cel_arrangement {
    CEL_ARRAY(cel_page_plan_t) pages;
    CEL_ARRAY(cel_slot_t) slots;
    size_t *slot_of_sprite;
} cel_arrangement_t;

/* Both take a packer with sorted sprites, and an empty arrangement with room in `slot_of_sprite`.
 */
cel_status_t cel_arrange_packed(const cel_packer_t *packer, cel_arrangement_t *arrangement,
                                cel_error_t *error);
cel_status_t cel_arrange_grid(const cel_packer_t *packer, cel_arrangement_t *arrangement,
                              cel_error_t *error);

static inline cel_piece_t
cel_piece_of(const cel_packer_t *packer, const cel_tile_t *tile)
{
    int border = 2 * packer->options.extrude;

    return (cel_piece_t){.width = cel_image_width(tile->image) + border,
                         .height = cel_image_height(tile->image) + border};
}

/* Sets the frame's page, region and turn. */
static inline void
cel_slot_locate(const cel_packer_t *packer, const cel_slot_t *slot, cel_frame_t *frame)
{
    const cel_image_t *tile = slot->tile->image;
    int extrude = packer->options.extrude;

    frame->page = slot->page;
    frame->turn = slot->piece.turned ? packer->format->turn : CEL_TURN_NONE;
    cel_frame_place(frame, (cel_rect_t){slot->piece.x + extrude, slot->piece.y + extrude,
                                        cel_image_width(tile), cel_image_height(tile)});
}

#endif
