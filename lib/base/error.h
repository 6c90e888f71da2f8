#ifndef CEL_BASE_ERROR_H
#define CEL_BASE_ERROR_H

#include <celtree/base.h>

#include "base/system/standard.h"

#define CEL_PRINTF(text, first) __attribute__((format(printf, text, first)))

/* Returns a failing status to the caller. Only for functions that hold nothing to release. */
#define CEL_TRY(call)                                                                              \
    do {                                                                                           \
        cel_status_t tried = (call);                                                               \
        if (tried != CEL_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

/* Every failure with a message passes through here, so one breakpoint catches them. */
void cel_error_set(cel_error_t *error, cel_status_t status, const char *format, ...)
    CEL_PRINTF(3, 4);

/* Puts "place: " before the message. */
void cel_error_prefix(cel_error_t *error, const char *format, ...) CEL_PRINTF(2, 3);

/* Records a failure, and has the value `status`. */
#define CEL_FAIL(error, status, ...) (cel_error_set(error, status, __VA_ARGS__), (status))

static inline cel_status_t
cel_out_of_memory(cel_error_t *error)
{
    return CEL_FAIL(error, CEL_ERROR_MEMORY, "out of memory");
}

/* Passes `status` on, naming `place` in the message if it is a failure. */
static inline cel_status_t
cel_error_in(cel_error_t *error, cel_status_t status, const char *place)
{
    if (status != CEL_OK)
        cel_error_prefix(error, "%s", place);
    return status;
}

#endif
