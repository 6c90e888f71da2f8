#ifndef CEL_SHEET_PACKER_H
#define CEL_SHEET_PACKER_H

#include <celtree/sheet.h>

#include "base/memory.h"
#include "format/atlas/write.h"
#include "image/profile.h"
#include "sheet/cut.h"
#include "sheet/details.h"
#include "sheet/layout.h"
#include "sheet/pictures.h"

typedef struct cel_sheet_sprite {
    char *name;
    char *file;         /* that it was read from, or NULL */
    char *group;        /* the animation that it may belong to, or else a copy of its name */
    const char *number; /* its place in the group, inside `name`; NULL if it has none */
    size_t clip;        /* the same above 0 for the frames of one clip */
    bool loops, has_own_pivot;
    cel_tags_t tags;
    const cel_packed_picture_t *picture;
    const cel_profile_t *profile; /* held; NULL for sRGB */
    cel_frame_t frame;            /* only its margins, its size and its details */
} cel_sheet_sprite_t;

struct cel_packer {
    cel_pack_options_t options;
    cel_context_t context; /* it always has a guard */
    const cel_format_facts_t *format;
    cel_layout_rules_t rules;
    cel_pictures_t pictures;
    bool has_scenes;
    CEL_ARRAY(cel_sheet_sprite_t) sprites;
};

/* Room for `count` zeroed sprites after the last, which cel_packer_close_batch() must settle. */
cel_status_t cel_packer_open_batch(cel_packer_t *packer, uint64_t count, cel_sheet_sprite_t **batch,
                                   cel_error_t *error);

/* Keeps the batch if `status` is CEL_OK, and drops it otherwise. Returns `status`. */
cel_status_t cel_packer_close_batch(cel_packer_t *packer, size_t count, cel_status_t status);

/* Gives a named sprite its pixels and details. Threads may fill different sprites at once. */
cel_status_t cel_packer_fill(cel_packer_t *packer, cel_sheet_sprite_t *sprite,
                             const cel_image_t *image, const cel_sprite_details_t *details,
                             cel_error_t *error);

/* The same for an image that is still to be resampled by the packer's scale. */
cel_status_t cel_packer_fill_scaled(cel_packer_t *packer, cel_sheet_sprite_t *sprite,
                                    const cel_image_t *image, cel_sprite_details_t details,
                                    cel_error_t *error);

#endif
