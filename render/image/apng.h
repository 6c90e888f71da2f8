/* An animated PNG is a header, then its frames in order, then an end. */
#ifndef CEL_IMAGE_APNG_H
#define CEL_IMAGE_APNG_H

#include <celtree/image.h>

#include "base/buffer.h"

typedef struct cel_apng {
    int width, height;
    uint32_t frame_count;
    double fps;
    bool loops;
    cel_compression_t compression;
} cel_apng_t;

void cel_apng_add_header(cel_buffer_t *bytes, const cel_apng_t *apng);

/* A frame's bytes depend on no other frame, so threads may encode several at once. */
cel_status_t cel_apng_add_frame(cel_buffer_t *bytes, const cel_apng_t *apng, uint32_t index,
                                const cel_image_t *image, cel_error_t *error);

void cel_apng_add_end(cel_buffer_t *bytes);

#endif
