/* How a photograph's stored pixels are mirrored and turned for display. */
#ifndef CEL_IMAGE_EXIF_H
#define CEL_IMAGE_EXIF_H

#include "image/image.h"

/* From a stored position: first mirror, then swap x and y. */
typedef struct cel_orientation {
    bool mirror_x, mirror_y, swap;
} cel_orientation_t;

static inline bool
cel_orientation_turns(cel_orientation_t orientation)
{
    return orientation.mirror_x || orientation.mirror_y || orientation.swap;
}

/* Reads EXIF data from its TIFF header on. False when it has no valid orientation. */
bool cel_exif_orientation(const uint8_t *data, size_t size, cel_orientation_t *orientation);

/* Puts stored row number `row` in its place in `upright`, with its 16-bit samples if any. */
void cel_orient_row(cel_orientation_t orientation, const uint8_t *pixels, const uint16_t *deep,
                    int row, cel_image_t *upright);

#endif
