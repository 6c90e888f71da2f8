/* The chunks of a PNG that say what its values mean. */
#ifndef CEL_IMAGE_PNG_PROFILE_H
#define CEL_IMAGE_PNG_PROFILE_H

#include "image/png.h"
#include "image/profile.h"

bool cel_png_chunk_is_of_profile(const cel_png_chunk_t *chunk);

/* The one that Chromium follows. `profile` must start as NULL, and stays so for sRGB. */
cel_status_t cel_png_read_profile(const uint8_t *data, size_t size, const cel_profile_t **profile,
                                  cel_error_t *error);

/* Adds the chunks for an RGB file. sRGB needs none, and a PNG cannot hold a CMYK profile. */
cel_status_t cel_png_add_profile(cel_buffer_t *bytes, const cel_profile_t *profile,
                                 cel_error_t *error);

#endif
