#include "image/png.h"

#include <libdeflate.h>

enum {
    CHUNK_FRAME_SIZE = 12
};

uint32_t
cel_png_number_at(const uint8_t *place)
{
    return (uint32_t)place[0] << 24 | (uint32_t)place[1] << 16 | (uint32_t)place[2] << 8 | place[3];
}

bool
cel_png_chunk_at(const uint8_t *place, const uint8_t *end, cel_png_chunk_t *chunk)
{
    if (end - place < CHUNK_FRAME_SIZE)
        return false;
    size_t size = cel_png_number_at(place);
    if (size > (size_t)(end - place - CHUNK_FRAME_SIZE))
        return false;
    *chunk = (cel_png_chunk_t){place + 4, place + 8, place + CHUNK_FRAME_SIZE + size, size};
    return true;
}

bool
cel_png_chunk_is_intact(const cel_png_chunk_t *chunk)
{
    return libdeflate_crc32(0, chunk->type, chunk->size + 4) ==
           cel_png_number_at(chunk->content + chunk->size);
}

bool
cel_png_find_chunk(const uint8_t *data, size_t size, const char *type, cel_png_chunk_t *chunk)
{
    chunk->next = data + CEL_PNG_SIGNATURE_SIZE;
    while (cel_png_chunk_at(chunk->next, data + size, chunk) && !cel_png_chunk_is(chunk, "IDAT")) {
        if (cel_png_chunk_is(chunk, type))
            return true;
    }
    return false;
}

void
cel_png_store_number(void *place, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        ((uint8_t *)place)[i] = (uint8_t)(number >> (24 - 8 * i));
}

void
cel_png_add_number(cel_buffer_t *bytes, uint32_t number)
{
    uint8_t digits[4];

    cel_png_store_number(digits, number);
    cel_buffer_add(bytes, digits, sizeof digits);
}

size_t
cel_png_open_chunk(cel_buffer_t *bytes, const char *type)
{
    size_t start = bytes->size;

    cel_png_add_number(bytes, 0);
    cel_buffer_text(bytes, type);
    return start;
}

void
cel_png_close_chunk(cel_buffer_t *bytes, size_t start)
{
    if (bytes->failed)
        return;
    size_t length = bytes->size - start - 8;
    cel_png_store_number(bytes->data + start, (uint32_t)length);
    cel_png_add_number(bytes, libdeflate_crc32(0, bytes->data + start + 4, length + 4));
}

void
cel_png_add_chunk(cel_buffer_t *bytes, const char *type, const void *content, size_t size)
{
    size_t start = cel_png_open_chunk(bytes, type);

    cel_buffer_add(bytes, content, size);
    cel_png_close_chunk(bytes, start);
}

void
cel_png_add_header(cel_buffer_t *bytes, int width, int height, int channels)
{
    cel_png_add_any_header(bytes, width, height, 8, channels == 3 ? CEL_PNG_RGB : CEL_PNG_RGBA);
}

void
cel_png_add_any_header(cel_buffer_t *bytes, int width, int height, uint8_t depth, uint8_t type)
{
    const uint8_t format[5] = {depth, type};

    cel_buffer_text(bytes, CEL_PNG_SIGNATURE);
    size_t start = cel_png_open_chunk(bytes, "IHDR");
    cel_png_add_number(bytes, (uint32_t)width);
    cel_png_add_number(bytes, (uint32_t)height);
    cel_buffer_add(bytes, format, sizeof format);
    cel_png_close_chunk(bytes, start);
}

void
cel_png_add_end(cel_buffer_t *bytes)
{
    cel_png_close_chunk(bytes, cel_png_open_chunk(bytes, "IEND"));
}
