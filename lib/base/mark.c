#include "base/mark.h"

#include "base/buffer.h"
#include "base/file.h"

#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    AFTER_HEADER = 33, /* the signature and IHDR */
    WEBP_OPENING = 12, /* before its first chunk */
    WORD = 4           /* a chunk's length, type or checksum */
};

#define KEYWORD "Software"
#define WEBP_TYPE "CELT"
#define MAKER "celtree "

/* The chunk's type, keyword and text, up to the purpose. */
static const char opening[] = "tEXt" KEYWORD "\0" MAKER;

static void
put_word(char *at, size_t word)
{
    for (int i = 0; i < WORD; i++)
        at[i] = (char)(word >> (24 - 8 * i));
}

cel_status_t
cel_png_add_text(cel_bytes_t *png, const char *keyword, const char *text, cel_error_t *error)
{
    const size_t keyword_size = strlen(keyword) + 1, length = keyword_size + strlen(text),
                 added = WORD + WORD + length + WORD;
    char *data = realloc(png->data, png->size + added + 1);

    if (!data)
        return cel_out_of_memory(error);
    char *chunk = data + AFTER_HEADER, *type = chunk + WORD;
    memmove(chunk + added, chunk, png->size - AFTER_HEADER);
    put_word(chunk, length);
    snprintf(type, WORD + length + 1, "tEXt%s%c%s", keyword, '\0', text);
    put_word(type + WORD + length, libdeflate_crc32(0, type, WORD + length));
    *png = (cel_bytes_t){data, png->size + added};
    data[png->size] = '\0';
    return CEL_OK;
}

static bool
is_webp(const void *start, size_t size)
{
    return size >= WEBP_OPENING && memcmp(start, "RIFF", WORD) == 0 &&
           memcmp((const char *)start + 2 * WORD, "WEBP", WORD) == 0;
}

static uint32_t
little_word(const void *place)
{
    const uint8_t *at = place;

    return (uint32_t)at[3] << 24 | (uint32_t)at[2] << 16 | (uint32_t)at[1] << 8 | at[0];
}

static void
add_little(cel_buffer_t *bytes, size_t number, int size)
{
    for (int i = 0; i < size; i++)
        cel_buffer_add(bytes, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

/* Only a WebP that opens with a VP8X chunk may have further ones. */
static void
add_features(cel_buffer_t *bytes, const char *picture)
{
    const uint32_t side = 0x3fff, alpha_flag = 0x10;
    bool is_lossless = memcmp(picture, "VP8L", WORD) == 0;
    uint32_t bits = little_word(picture + 2 * WORD + (is_lossless ? 1 : 6));

    cel_buffer_text(bytes, "VP8X");
    add_little(bytes, 10, WORD);
    add_little(bytes, is_lossless && bits >> 28 & 1 ? alpha_flag : 0, WORD);
    add_little(bytes, (bits & side) - !is_lossless, 3);
    add_little(bytes, (bits >> (is_lossless ? 14 : 16) & side) - !is_lossless, 3);
}

static cel_status_t
add_webp_text(cel_bytes_t *webp, const char *text, cel_error_t *error)
{
    const char *chunks = webp->data + WEBP_OPENING;
    size_t length = strlen(text);
    cel_buffer_t bytes = {0};
    cel_bytes_t marked;

    cel_buffer_add(&bytes, webp->data, WEBP_OPENING);
    if (memcmp(chunks, "VP8X", WORD) != 0)
        add_features(&bytes, chunks);
    cel_buffer_add(&bytes, chunks, webp->size - WEBP_OPENING);
    cel_buffer_text(&bytes, WEBP_TYPE);
    add_little(&bytes, length, WORD);
    cel_buffer_add(&bytes, text, length + length % 2);
    CEL_TRY(cel_buffer_take(&bytes, &marked, error));
    for (int i = 0; i < WORD; i++)
        marked.data[WORD + i] = (char)((marked.size - 2 * WORD) >> 8 * i);
    free(webp->data);
    *webp = marked;
    return CEL_OK;
}

static bool
read_webp_mark(const char *path, char purpose[CEL_MARK_SIZE])
{
    FILE *file = cel_system_open(path);
    char header[2 * WORD], text[sizeof MAKER + CEL_MARK_SIZE] = "";
    long skip = WEBP_OPENING;

    /* A page has a few chunks, and an animation one for each frame. */
    for (int i = 0; file && i < 8 && fseek(file, skip, SEEK_CUR) == 0 &&
                    fread(header, sizeof header, 1, file) == 1;
         i++) {
        uint32_t length = little_word(header + WORD) & INT32_MAX >> 1;
        skip = (long)length + length % 2;
        if (memcmp(header, WEBP_TYPE, WORD) == 0 && length < sizeof text - 1) {
            text[fread(text, 1, length, file)] = '\0';
            break;
        }
    }
    if (file)
        fclose(file);
    memcpy(purpose, text + strlen(MAKER), CEL_MARK_SIZE);
    return strncmp(text, MAKER, strlen(MAKER)) == 0;
}

cel_status_t
cel_mark_add(cel_bytes_t *file, const char *purpose, cel_error_t *error)
{
    char text[sizeof MAKER - 1 + CEL_MARK_SIZE];

    snprintf(text, sizeof text, MAKER "%s", purpose);
    return is_webp(file->data, file->size) ? add_webp_text(file, text, error)
                                           : cel_png_add_text(file, KEYWORD, text, error);
}

bool
cel_mark_read(const char *path, char purpose[CEL_MARK_SIZE])
{
    const size_t opening_size = sizeof opening - 1, offset = AFTER_HEADER + WORD + opening_size;
    uint8_t start[AFTER_HEADER + WORD + sizeof opening + CEL_MARK_SIZE];
    size_t size = cel_file_peek(path, start, sizeof start), length = 0;

    if (is_webp(start, size))
        return read_webp_mark(path, purpose);
    if (size < offset || memcmp(start + AFTER_HEADER + WORD, opening, opening_size) != 0)
        return false;
    for (int i = 0; i < WORD; i++)
        length = length << 8 | start[AFTER_HEADER + i];
    length = length + WORD - opening_size;
    if (length >= CEL_MARK_SIZE)
        return false;
    /* A file that was cut short is still ours. */
    length = length < size - offset ? length : size - offset;
    memcpy(purpose, start + offset, length);
    purpose[length] = '\0';
    return true;
}

bool
cel_mark_is(const char *path, const char *purpose)
{
    char found[CEL_MARK_SIZE];

    return cel_mark_read(path, found) && strncmp(found, purpose, CEL_MARK_SIZE - 1) == 0;
}

cel_status_t
cel_mark_remove(cel_guard_t *guard, const char *path, const char *purpose, cel_error_t *error)
{
    if (!cel_mark_is(path, purpose) || cel_file_is_link(path) ||
        cel_guard_check(guard, path, NULL) != CEL_OK)
        return CEL_OK;
    return cel_guard_remove(guard, path, error);
}
