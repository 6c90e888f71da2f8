/* The parts of the PNG format that readers and writers share. */
#ifndef CEL_IMAGE_PNG_H
#define CEL_IMAGE_PNG_H

#include "base/buffer.h"

#define CEL_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum {
    CEL_PNG_SIGNATURE_SIZE = 8,
    CEL_PNG_RGB = 2,
    CEL_PNG_RGBA = 6
};

typedef enum cel_png_filter {
    CEL_PNG_NONE,
    CEL_PNG_SUB,
    CEL_PNG_UP,
    CEL_PNG_AVERAGE,
    CEL_PNG_PAETH
} cel_png_filter_t;

void cel_png_store_number(void *place, uint32_t number);
void cel_png_add_number(cel_buffer_t *bytes, uint32_t number);

/* A chunk's content is added between these two. The first returns `start` for the second. */
size_t cel_png_open_chunk(cel_buffer_t *bytes, const char *type);
void cel_png_close_chunk(cel_buffer_t *bytes, size_t start);

/* The signature and IHDR, for 3 or 4 channels of 8 bits. */
void cel_png_add_header(cel_buffer_t *bytes, int width, int height, int channels);
void cel_png_add_end(cel_buffer_t *bytes);

#endif
