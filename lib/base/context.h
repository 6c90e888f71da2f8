#ifndef CEL_BASE_CONTEXT_H
#define CEL_BASE_CONTEXT_H

#include "base/error.h"

/* Copies a caller's options, of whatever version, over `known`, which holds the defaults. */
void cel_options_read(void *known, size_t known_size, const void *given);

/* A caller's context, which may be NULL, with every default filled in. */
cel_context_t cel_context_resolve(const cel_context_t *given);

/* The functions below take a resolved context. */

void cel_warn(const cel_context_t *context, const char *format, ...) CEL_PRINTF(2, 3);

/* Refuses a size past the side limit or the memory limit. `what` is "frame", "image" and so on. */
cel_status_t cel_check_size(const cel_context_t *context, const char *what, double width,
                            double height, cel_error_t *error);

cel_status_t cel_check_memory(const cel_context_t *context, double bytes, cel_error_t *error);
cel_status_t cel_check_nodes(const cel_context_t *context, uint64_t count, cel_error_t *error);
cel_status_t cel_check_depth(const cel_context_t *context, uint64_t depth, cel_error_t *error);
cel_status_t cel_check_frames(const cel_context_t *context, uint64_t count, cel_error_t *error);

#endif
