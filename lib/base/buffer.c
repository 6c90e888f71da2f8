#include "base/buffer.h"

#include "base/memory.h"
#include "base/system/system.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

char *
cel_buffer_reserve(cel_buffer_t *buffer, size_t size)
{
    size_t needed = buffer->size + size + 1;

    if (!buffer->failed && needed > buffer->capacity)
        buffer->failed = !cel_grow(&buffer->data, &buffer->capacity, needed < 64 ? 64 : needed, 1);
    return buffer->failed ? NULL : buffer->data + buffer->size;
}

void
cel_buffer_add(cel_buffer_t *buffer, const void *data, size_t size)
{
    char *room = cel_buffer_reserve(buffer, size);

    if (!room)
        return;
    if (size)
        memcpy(room, data, size);
    room[size] = '\0';
    buffer->size += size;
}

void
cel_buffer_text(cel_buffer_t *buffer, const char *text)
{
    cel_buffer_add(buffer, text, strlen(text));
}

void
cel_buffer_printf(cel_buffer_t *buffer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    size_t size = (size_t)cel_vformat(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = cel_buffer_reserve(buffer, size);
    if (!room)
        return;
    va_start(arguments, format);
    cel_vformat(room, size + 1, format, arguments);
    va_end(arguments);
    buffer->size += size;
}

void
cel_buffer_truncate(cel_buffer_t *buffer, size_t size)
{
    if (size >= buffer->size)
        return;
    buffer->size = size;
    buffer->data[size] = '\0';
}

void
cel_buffer_number(cel_buffer_t *buffer, double number)
{
    void *previous = cel_locale_enter();
    char text[32];

    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number == 0 ? 0 : number);
        if (strtod(text, NULL) == number)
            break;
    }
    cel_locale_leave(previous);
    cel_buffer_text(buffer, text);
}

char *
cel_buffer_take_text(cel_buffer_t *buffer)
{
    cel_buffer_add(buffer, "", 0);
    if (buffer->failed) {
        cel_buffer_finish(buffer);
        return NULL;
    }
    char *text = buffer->data;
    *buffer = (cel_buffer_t){0};
    return text;
}

cel_status_t
cel_buffer_take(cel_buffer_t *buffer, cel_bytes_t *bytes, cel_error_t *error)
{
    size_t size = buffer->size;
    char *data = cel_buffer_take_text(buffer);

    if (!data)
        return cel_out_of_memory(error);
    *bytes = (cel_bytes_t){data, size};
    return CEL_OK;
}

void
cel_buffer_finish(cel_buffer_t *buffer)
{
    free(buffer->data);
    *buffer = (cel_buffer_t){0};
}

void
cel_buffer_unescape(cel_buffer_t *buffer, const char *text, size_t size)
{
    const char *end = text + size;

    for (const char *mark; (mark = memchr(text, '%', (size_t)(end - text)));) {
        bool is_code = end - mark > 2 && cel_hex_value(mark[1]) >= 0 && cel_hex_value(mark[2]) >= 0;
        uint8_t byte =
            is_code ? (uint8_t)(16 * cel_hex_value(mark[1]) + cel_hex_value(mark[2])) : '%';
        cel_buffer_add(buffer, text, (size_t)(mark - text));
        cel_buffer_add(buffer, &byte, 1);
        text = mark + (is_code ? 3 : 1);
    }
    cel_buffer_add(buffer, text, (size_t)(end - text));
}
