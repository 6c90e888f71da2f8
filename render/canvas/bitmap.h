#ifndef CEL_CANVAS_BITMAP_H
#define CEL_CANVAS_BITMAP_H

#include <celtree/canvas.h>

#include "paint/assets/assets.h"

/* As cel_bitmap_create(), but takes over `image`, even on failure, and converts it in place. */
cel_status_t cel_bitmap_adopt(cel_image_t *image, cel_bitmap_t **bitmap, cel_error_t *error);

#endif
