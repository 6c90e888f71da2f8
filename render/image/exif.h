/* How a photograph's stored pixels are mirrored and turned for display. */
#ifndef CEL_IMAGE_EXIF_H
#define CEL_IMAGE_EXIF_H

#include <celtree/base.h>

/* From a stored position: first mirror, then swap x and y. */
typedef struct cel_orientation {
    bool mirror_x, mirror_y, swap;
} cel_orientation_t;

/* Reads a JPEG's APP1 segment. False when it is not EXIF or has no valid orientation. */
bool cel_exif_orientation(const uint8_t *segment, size_t size, cel_orientation_t *orientation);

#endif
