/* Growing arrays, and blocks with several owners. */
#ifndef CEL_BASE_MEMORY_H
#define CEL_BASE_MEMORY_H

#include <celtree/base.h>

#include "base/system/standard.h"

#define CEL_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* An array that starts as all zeros; its owner frees `items`. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define CEL_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `extra` more items; false when out of memory. */
#define CEL_RESERVE(array, extra)                                                                  \
    ((array).count + (extra) <= (array).capacity ||                                                \
     cel_grow(&(array).items, &(array).capacity, (array).count + (extra),                          \
              sizeof(__typeof__(*(array).items))))

/* Appends one item; false when out of memory. */
#define CEL_PUSH(array, ...)                                                                       \
    (CEL_RESERVE(array, 1) && ((array).items[(array).count++] = __VA_ARGS__, true))

bool cel_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);

/* A block at a multiple of `alignment`, a power of two, or NULL. Only cel_aligned_free() frees it.
 */
void *cel_aligned_alloc(size_t alignment, size_t size);
void cel_aligned_free(void *block);

/*
 * A zeroed block with one owner, or NULL. Owners may be on any thread, so a block must not change
 * while it has several. `finish`, if any, runs before the last owner frees it.
 */
void *cel_shared_create(size_t size, void (*finish)(void *block));
const char *cel_shared_text(const char *text);

/* Both accept NULL. */
void cel_shared_retain(const void *block);
void cel_shared_release(const void *block);

bool cel_shared_is_sole(const void *block);

#endif
