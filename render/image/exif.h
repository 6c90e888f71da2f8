/* How a photograph's stored pixels are mirrored and turned for display. */
#ifndef CEL_IMAGE_EXIF_H
#define CEL_IMAGE_EXIF_H

#include "image/image.h"

/* From a stored position: first mirror, then swap x and y. */
typedef struct cel_orientation {
    bool mirror_x, mirror_y, swap;
} cel_orientation_t;

/* Reads EXIF data from its TIFF header on. False when it has no valid orientation. */
bool cel_exif_orientation(const uint8_t *data, size_t size, cel_orientation_t *orientation);

/* Puts the pixels of stored row number `row` in their places in the `upright` image. */
void cel_orient_row(cel_orientation_t orientation, const uint8_t *pixels, int row,
                    cel_image_t *upright);

#endif
