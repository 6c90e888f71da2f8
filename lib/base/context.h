#ifndef CEL_BASE_CONTEXT_H
#define CEL_BASE_CONTEXT_H

#include "base/error.h"

/* Copies a caller's options, of whatever version, over `known`, which holds the defaults. */
void cel_options_read(void *known, size_t known_size, const void *given);

/* The functions below take a resolved context. */

/* `code` is static, and listed in docs/command.md. `file` may be NULL. */
void cel_warn(const cel_context_t *context, const char *code, const char *file, const char *format,
              ...) CEL_PRINTF(4, 5);

/* Gives `warning` to the caller, with its message filled in. */
void cel_warning_give(const cel_context_t *context, cel_warning_t warning);

/* A copy in one block to free(), or NULL. */
cel_warning_t *cel_warning_copy(const cel_warning_t *warning);

static inline bool
cel_context_hears(const cel_context_t *context)
{
    return context->warn || context->on_warning;
}

/* `context`, with its warnings going to `hear` alone. */
static inline cel_context_t
cel_context_diverted(cel_context_t context, void (*hear)(void *data, const cel_warning_t *warning),
                     void *data)
{
    context.warn = NULL;
    context.on_warning = hear;
    context.warn_data = data;
    return context;
}

/* Refuses a size past the side limit or the memory limit. `what` is "frame", "image" and so on. */
cel_status_t cel_check_size(const cel_context_t *context, const char *what, double width,
                            double height, cel_error_t *error);

cel_status_t cel_check_memory(const cel_context_t *context, double bytes, cel_error_t *error);
cel_status_t cel_check_nodes(const cel_context_t *context, uint64_t count, cel_error_t *error);
cel_status_t cel_check_depth(const cel_context_t *context, uint64_t depth, cel_error_t *error);
cel_status_t cel_check_frames(const cel_context_t *context, uint64_t count, cel_error_t *error);

#endif
