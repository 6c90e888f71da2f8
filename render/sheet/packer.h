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

#include <stdatomic.h>

/* What a sprite was made from, for name templates, rules and companions. Strings may be NULL. */
typedef struct cel_provenance {
    char *source; /* its file's path below the input, or the name that it was added under */
    char *layer, *slice, *tag;
    uint64_t frame, tag_frame;
    bool has_frame;
    bool needs_frame, needs_tag; /* to tell it from the other sprites of its source */
    int companion;               /* from 1, if it is a map; `source` then lacks the suffix */
} cel_provenance_t;

typedef struct cel_sheet_sprite {
    char *name;
    char *label;        /* its name by the packer's template, or NULL */
    char *file;         /* that it was read from, or NULL */
    char *group;        /* the animation that it may belong to, or else a copy of its name */
    const char *number; /* its place in the group, inside `name`; NULL if it has none */
    size_t clip;        /* the same above 0 for the frames of one clip */
    bool loops, has_own_pivot, has_own_duration;
    cel_provenance_t origin;
    cel_tags_t tags;
    const cel_packed_picture_t *picture; /* a sprite that gets none is dropped from its batch */
    const cel_profile_t *profile;        /* held; NULL for sRGB */
    cel_frame_t frame;                   /* only its margins, its size and its details */
} cel_sheet_sprite_t;

typedef CEL_ARRAY(cel_sheet_sprite_t) cel_sprites_t;

typedef struct cel_packer_rule {
    char *glob;
    cel_sprite_options_t options;
    atomic_bool is_used;
} cel_packer_rule_t;

struct cel_packer {
    cel_pack_options_t options;
    cel_context_t context; /* it always has a guard */
    const cel_format_facts_t *format;
    cel_layout_rules_t rules;
    cel_sampling_t sampling;
    cel_bytes_t template_text;
    cel_pictures_t pictures;
    bool has_scenes;
    size_t clip_count, companion_count;
    size_t step_count; /* of the sprites that were added to an animation by name */
    cel_sprites_t sprites, maps;
    CEL_ARRAY(cel_packer_rule_t) sprite_rules;
    cel_map_t matched;  /* the patterns for layers and tags that have found one, by address */
    const char *folder; /* that rules take files' paths from, with its slash; or NULL */
    const char *source; /* of the scene being added, if it has one besides its name */
};

void cel_sprites_finish(cel_sheet_sprite_t *sprites, size_t count);

/* Room for `count` zeroed sprites after the last, which cel_packer_close_batch() must settle. */
cel_status_t cel_packer_open_batch(cel_packer_t *packer, uint64_t count, cel_sheet_sprite_t **batch,
                                   cel_error_t *error);

/* Keeps the batch if `status` is CEL_OK, and drops it otherwise. Returns `status`. */
cel_status_t cel_packer_close_batch(cel_packer_t *packer, size_t count, cel_status_t status);

/*
 * Gives a named sprite its pixels and details. `image` is still to be resampled by `scale`, and by
 * that of `options`. Threads may fill different sprites at once.
 */
cel_status_t cel_packer_fill(cel_packer_t *packer, cel_sheet_sprite_t *sprite,
                             const cel_image_t *image, cel_sprite_details_t details,
                             const cel_sprite_options_t *options, double scale, cel_error_t *error);

/* The sprite's file or else its name, for a message. */
static inline const char *
cel_sprite_place(const cel_sheet_sprite_t *sprite)
{
    return sprite->file ? sprite->file : sprite->name;
}

#endif
