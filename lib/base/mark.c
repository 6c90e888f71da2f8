#include "base/mark.h"

#include "base/file.h"

#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    AFTER_HEADER = 33, /* the signature and IHDR */
    WORD = 4           /* a chunk's length, type or checksum */
};

#define KEYWORD "Software"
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

cel_status_t
cel_mark_add(cel_bytes_t *png, const char *purpose, cel_error_t *error)
{
    char text[sizeof MAKER - 1 + CEL_MARK_SIZE];

    snprintf(text, sizeof text, MAKER "%s", purpose);
    return cel_png_add_text(png, KEYWORD, text, error);
}

bool
cel_mark_read(const char *path, char purpose[CEL_MARK_SIZE])
{
    const size_t opening_size = sizeof opening - 1, offset = AFTER_HEADER + WORD + opening_size;
    uint8_t start[AFTER_HEADER + WORD + sizeof opening + CEL_MARK_SIZE];
    size_t size = cel_file_peek(path, start, sizeof start), length = 0;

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
