#include "base/memory.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    SMALL_BYTES = 1000 /* malloc() has such blocks at hand for each thread, and calloc() does not */
};

bool
cel_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size)
{
    size_t wanted = *capacity ? *capacity * 2 : MIN(8, SMALL_BYTES / item_size);
    void *items;

    if (wanted < needed)
        wanted = needed;
    if (wanted > SIZE_MAX / item_size)
        return false;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, wanted * item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = wanted;
    return true;
}

/* The address that malloc() gave is kept just before the block. */
void *
cel_aligned_alloc(size_t alignment, size_t size)
{
    size_t extra = alignment + sizeof(void *);
    char *whole = size <= SIZE_MAX - extra ? malloc(size + extra) : NULL;

    if (!whole)
        return NULL;
    char *block = whole + extra - ((uintptr_t)whole + extra) % alignment;
    memcpy(block - sizeof whole, &whole, sizeof whole);
    return block;
}

void
cel_aligned_free(void *block)
{
    void *whole = NULL;

    if (block)
        memcpy(&whole, (char *)block - sizeof whole, sizeof whole);
    free(whole);
}

typedef struct header {
    alignas(max_align_t) atomic_size_t owners;
    void (*finish)(void *block);
} header_t;

static header_t *
header_of(const void *block)
{
    return (header_t *)block - 1;
}

void *
cel_shared_create(size_t size, void (*finish)(void *block))
{
    const bool is_small = size < SMALL_BYTES;
    header_t *header = is_small ? malloc(sizeof *header + size) : calloc(1, sizeof *header + size);

    if (!header)
        return NULL;
    if (is_small)
        memset(header + 1, 0, size);
    atomic_init(&header->owners, 1);
    header->finish = finish;
    return header + 1;
}

const char *
cel_shared_text(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = cel_shared_create(size, NULL);

    return copy ? memcpy(copy, text, size) : NULL;
}

void
cel_shared_retain(const void *block)
{
    if (block)
        atomic_fetch_add_explicit(&header_of(block)->owners, 1, memory_order_relaxed);
}

void
cel_shared_release(const void *block)
{
    if (!block)
        return;
    header_t *header = header_of(block);
    if (atomic_fetch_sub_explicit(&header->owners, 1, memory_order_acq_rel) > 1)
        return;
    if (header->finish)
        header->finish(header + 1);
    free(header);
}

bool
cel_shared_is_sole(const void *block)
{
    return atomic_load_explicit(&header_of(block)->owners, memory_order_acquire) == 1;
}
