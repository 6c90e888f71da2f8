#ifndef CELTREE_BASE_H
#define CELTREE_BASE_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#ifdef __GNUC__
#define CEL_API __attribute__((visibility("default")))
#else
#define CEL_API
#endif
#ifdef __cplusplus
#define CEL_BEGIN_DECLS extern "C" {
#define CEL_END_DECLS }
#else
#define CEL_BEGIN_DECLS
#define CEL_END_DECLS
#endif
#define CEL_RETURN_DEFAULTS(type)                                                                  \
    type defaults;                                                                                 \
    memset(&defaults, 0, sizeof defaults);                                                         \
    defaults.size = sizeof defaults;                                                               \
    return defaults
CEL_BEGIN_DECLS
typedef enum cel_status {
    CEL_OK,
    CEL_ERROR_MEMORY,
    CEL_ERROR_ARGUMENT,
    CEL_ERROR_CYCLE,
    CEL_ERROR_SINGULAR,
    CEL_ERROR_NOT_FOUND,
    CEL_ERROR_IO,
    CEL_ERROR_FORMAT,
    CEL_ERROR_LIMIT,
    CEL_ERROR_DRAW,
    CEL_ERROR_CANCELLED,
    CEL_ERROR_DIFFERENT
} cel_status_t;
typedef struct cel_error {
    cel_status_t status;
    char message[1020];
} cel_error_t;
typedef struct cel_bytes {
    char *data;
    size_t size;
} cel_bytes_t;
typedef struct cel_warning {
    const char *code;
    const char *file;
    const char *node;
    const char *text;
    const char *message;
} cel_warning_t;
typedef struct cel_context {
    size_t size;
    const char *root;
    void (*warn)(void *data, const char *message);
    void *warn_data;
    uint64_t max_side;
    uint64_t max_nodes;
    uint64_t max_depth;
    uint64_t max_file_bytes;
    uint64_t max_memory;
    uint64_t max_frames;
    void (*on_warning)(void *data, const cel_warning_t *warning);
} cel_context_t;
static inline cel_context_t
cel_context_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_context_t);
}
CEL_API cel_context_t cel_context_resolve(const cel_context_t *context);
CEL_API const char *cel_status_text(cel_status_t status);
CEL_API const char *cel_version(void);
CEL_API cel_status_t cel_file_write(const char *path, const void *data, size_t size,
                                    cel_error_t *error);
CEL_API char *cel_filename_with_extension(const char *path, const char *extension);
CEL_END_DECLS
#endif
