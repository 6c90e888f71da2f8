#ifndef CEL_BASE_BUFFER_H
#define CEL_BASE_BUFFER_H

#include "base/error.h"

/* Growing bytes, which start as all zeros and end in a NUL. A failure sticks until the end. */
typedef struct cel_buffer {
    char *data;
    size_t size, capacity;
    bool failed;
} cel_buffer_t;

/* Room for `size` more bytes, which the caller fills and adds to `buffer->size`; or NULL. */
char *cel_buffer_reserve(cel_buffer_t *buffer, size_t size);

void cel_buffer_add(cel_buffer_t *buffer, const void *data, size_t size);
void cel_buffer_text(cel_buffer_t *buffer, const char *text);
void cel_buffer_printf(cel_buffer_t *buffer, const char *format, ...) CEL_PRINTF(2, 3);
void cel_buffer_truncate(cel_buffer_t *buffer, size_t size);

/* Adds `text` with each escape such as %20 undone. */
void cel_buffer_unescape(cel_buffer_t *buffer, const char *text, size_t size);

/* The shortest decimal that reads back as `number`. */
void cel_buffer_number(cel_buffer_t *buffer, double number);

/* These empty the buffer: into a string to free() (NULL on failure), into `bytes`, or away. */
char *cel_buffer_take_text(cel_buffer_t *buffer);
cel_status_t cel_buffer_take(cel_buffer_t *buffer, cel_bytes_t *bytes, cel_error_t *error);
void cel_buffer_finish(cel_buffer_t *buffer);

#endif
