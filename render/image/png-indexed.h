#ifndef CEL_IMAGE_PNG_INDEXED_H
#define CEL_IMAGE_PNG_INDEXED_H

#include <celtree/image.h>

/*
 * A PNG with a palette of at most `colors`, from 2 to 256, and no dithering. If the visible pixels
 * have no more colours, they stay exact. `image` gets the file's pixels.
 */
cel_status_t cel_png_encode_indexed(cel_image_t *image, int colors, bool is_premultiplied,
                                    cel_bytes_t *png, cel_error_t *error);

#endif
