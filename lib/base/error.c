#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

static bool
continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* A long message loses its middle: the file comes first and the reason last. */
static void
store_message(cel_error_t *error, const char *text)
{
    size_t length = strlen(text), head = sizeof error->message / 2 - 4, tail = length - head;

    if (length < sizeof error->message) {
        memcpy(error->message, text, length + 1);
        return;
    }
    while (head > 0 && continues_character(text[head]))
        head--;
    while (continues_character(text[tail]))
        tail++;
    snprintf(error->message, sizeof error->message, "%.*s...%s", (int)head, text, text + tail);
}

enum {
    DRAFT_SIZE = 16384
};

void
cel_error_set(cel_error_t *error, cel_status_t status, const char *format, ...)
{
    char draft[DRAFT_SIZE];
    va_list arguments;

    if (!error)
        return;
    va_start(arguments, format);
    cel_vformat(draft, sizeof draft, format, arguments);
    va_end(arguments);
    error->status = status;
    store_message(error, draft);
}

void
cel_error_prefix(cel_error_t *error, const char *format, ...)
{
    char draft[DRAFT_SIZE];
    va_list arguments;

    if (!error)
        return;
    va_start(arguments, format);
    cel_vformat(draft, sizeof draft - sizeof error->message - 2, format, arguments);
    va_end(arguments);
    size_t length = strlen(draft);
    snprintf(draft + length, sizeof draft - length, ": %s", error->message);
    store_message(error, draft);
}

const char *
cel_status_text(cel_status_t status)
{
    static const char *const texts[] = {
        [CEL_OK] = "success",
        [CEL_ERROR_MEMORY] = "out of memory",
        [CEL_ERROR_ARGUMENT] = "a value is of the wrong type or out of range",
        [CEL_ERROR_CYCLE] = "a node or file would contain itself",
        [CEL_ERROR_SINGULAR] = "a matrix has no inverse",
        [CEL_ERROR_NOT_FOUND] = "not found",
        [CEL_ERROR_IO] = "a file could not be read or written",
        [CEL_ERROR_FORMAT] = "a file's content is not what was expected",
        [CEL_ERROR_LIMIT] = "past a limit",
        [CEL_ERROR_DRAW] = "Cairo failed",
        [CEL_ERROR_CANCELLED] = "cancelled",
        [CEL_ERROR_DIFFERENT] = "the image does not match its golden",
    };

    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
