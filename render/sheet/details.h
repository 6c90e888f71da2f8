/* What is known of a sprite besides its pixels, and the PNG text that takes it from `unpack` to
 * `pack`. */
#ifndef CEL_SHEET_DETAILS_H
#define CEL_SHEET_DETAILS_H

#include <celtree/sheet.h>

/* It starts as all zeros, which says nothing. Lengths are in the pixels of the sprite's image. */
typedef struct cel_sprite_details {
    cel_frame_t frame;     /* only its pivot, duration, slice and padding */
    bool gained_extension; /* its name in a libGDX skin lacks the ".png" of its file */
} cel_sprite_details_t;

/* Encodes a sprite, with its slice, padding and `gained_extension` if it has any. */
cel_status_t cel_encode_sprite(const cel_image_t *image, const cel_sprite_details_t *details,
                               cel_bytes_t *png, cel_error_t *error);

/* What cel_encode_sprite() put in the file at `path`; nothing for any other image. */
cel_sprite_details_t cel_sprite_details_read(const char *path);

/* For an image that is resampled by `scale`. */
void cel_sprite_details_scale(cel_sprite_details_t *details, double scale);

#endif
