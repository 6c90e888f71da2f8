/* Deciding each sprite's page and its place there. */
#ifndef CEL_SHEET_ARRANGE_H
#define CEL_SHEET_ARRANGE_H

#include "sheet/packer.h"

/* A picture in a page. Its piece includes the extrusion. */
typedef struct cel_sprite_place {
    const cel_packed_picture_t *picture;
    cel_piece_t piece;
    size_t page;
} cel_sprite_place_t;

typedef struct cel_page_plan {
    int width, height;
    size_t first_placement, placement_count;
} cel_page_plan_t;

typedef struct cel_arrangement {
    CEL_ARRAY(cel_page_plan_t) pages;
    CEL_ARRAY(cel_sprite_place_t) placements;
    size_t *placement_of_sprite;
} cel_arrangement_t;

/* Both take a packer with sorted sprites, and an empty arrangement with room in
 * `placement_of_sprite`.
 */
cel_status_t cel_arrange_packed(const cel_packer_t *packer, cel_arrangement_t *arrangement,
                                cel_error_t *error);
cel_status_t cel_arrange_grid(const cel_packer_t *packer, cel_arrangement_t *arrangement,
                              cel_error_t *error);

static inline cel_piece_t
cel_piece_of(const cel_packed_picture_t *picture)
{
    int border = 2 * picture->traits.extrude;

    return (cel_piece_t){.width = picture->width + border, .height = picture->height + border};
}

/* Sets the frame's page, region and turn. */
static inline void
cel_sprite_place_locate(const cel_packer_t *packer, const cel_sprite_place_t *placement,
                        cel_frame_t *frame)
{
    const cel_packed_picture_t *picture = placement->picture;
    int extrude = picture->traits.extrude;

    frame->page = placement->page;
    frame->turn = placement->piece.turned ? packer->format->turn : CEL_TURN_NONE;
    cel_frame_place(frame, (cel_rect_t){placement->piece.x + extrude, placement->piece.y + extrude,
                                        picture->width, picture->height});
}

#endif
