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

/* A chunk in a file. Its type and content, which its checksum covers, are side by side. */
typedef struct cel_png_chunk {
    const uint8_t *type, *content, *next;
    size_t size;
} cel_png_chunk_t;

uint32_t cel_png_number_at(const uint8_t *place);

/* False unless a whole chunk starts at `place`. */
bool cel_png_chunk_at(const uint8_t *place, const uint8_t *end, cel_png_chunk_t *chunk);

static inline bool
cel_png_chunk_is(const cel_png_chunk_t *chunk, const char *type)
{
    return memcmp(chunk->type, type, 4) == 0;
}

/* Whether the pixels that we read are the same without it. */
static inline bool
cel_png_chunk_is_aside(const cel_png_chunk_t *chunk)
{
    return chunk->type[0] >= 'a' && !cel_png_chunk_is(chunk, "tRNS");
}

/* Whether its checksum is right. */
bool cel_png_chunk_is_intact(const cel_png_chunk_t *chunk);

/* Finds the first chunk of this type, if it comes before the file's pixels. */
bool cel_png_find_chunk(const uint8_t *data, size_t size, const char *type, cel_png_chunk_t *chunk);

void cel_png_store_number(void *place, uint32_t number);
void cel_png_add_number(cel_buffer_t *bytes, uint32_t number);

/* A chunk's content is added between these two. The first returns `start` for the second. */
size_t cel_png_open_chunk(cel_buffer_t *bytes, const char *type);
void cel_png_close_chunk(cel_buffer_t *bytes, size_t start);

void cel_png_add_chunk(cel_buffer_t *bytes, const char *type, const void *content, size_t size);

/* The signature and IHDR, for 3 or 4 channels of 8 bits. */
void cel_png_add_header(cel_buffer_t *bytes, int width, int height, int channels);
void cel_png_add_any_header(cel_buffer_t *bytes, int width, int height, uint8_t depth,
                            uint8_t type);
void cel_png_add_end(cel_buffer_t *bytes);

#endif
