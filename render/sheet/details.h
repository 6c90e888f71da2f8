/*
 * What is known of a sprite besides its pixels, and the PNG text that takes it from `unpack` to
 * `pack`.
 */
#ifndef CEL_SHEET_DETAILS_H
#define CEL_SHEET_DETAILS_H

#include <celtree/sheet.h>

#include "format/atlas/atlas.h"

/* A sprite's place in a tag. */
typedef struct cel_tag_use {
    char *name;
    size_t position;
    cel_playback_t playback;
    const cel_user_data_t *user_data; /* held */
} cel_tag_use_t;

typedef CEL_ARRAY(cel_tag_use_t) cel_tags_t;

/* Adds a copy of `use`, whose name follows `length` bytes of `prefix`. False when out of memory. */
bool cel_tags_add(cel_tags_t *tags, const char *prefix, size_t length, cel_tag_use_t use);
void cel_tags_finish(cel_tags_t *tags);

/* Adds each frame's places in the animations, after `prefix`, to lists `stride` bytes apart. */
cel_status_t cel_atlas_list_tags(const cel_atlas_t *atlas, const char *prefix, cel_tags_t *first,
                                 size_t stride, cel_error_t *error);

/* It starts as all zeros, which says nothing. Lengths are in the pixels of the sprite's image. */
typedef struct cel_sprite_details {
    cel_frame_t frame;     /* only its pivot, duration, slices, padding, scale and index */
    bool has_own_pivot;    /* which its author gave it */
    bool gained_extension; /* its name in a libGDX skin lacks the ".png" of its file */
} cel_sprite_details_t;

cel_sprite_details_t cel_sprite_details_of(const cel_frame_t *frame);

/* Encodes a sprite with its details and tags. Its file lies `depth` folders below the top one. */
cel_status_t cel_encode_sprite(const cel_image_t *image, const cel_sprite_details_t *details,
                               const cel_tags_t *tags, size_t depth, cel_bytes_t *png,
                               cel_error_t *error);

/*
 * What cel_encode_sprite() put in the file at `path`; nothing for any other image. Tags gain the
 * folders that the sprite's `name` has gained. Release the details' slices, even after a failure.
 */
cel_status_t cel_sprite_details_read(const char *path, const char *name,
                                     cel_sprite_details_t *details, cel_tags_t *tags,
                                     cel_error_t *error);

/* Fills `frame` for an image that is resampled by `scale`. It holds its slices even on failure. */
cel_status_t cel_sprite_details_scale(const cel_sprite_details_t *details, double scale,
                                      cel_frame_t *frame, cel_error_t *error);

void cel_insets_scale(cel_insets_t *insets, double scale);

/* How many slashes it has. */
size_t cel_name_depth(const char *name);

#endif
