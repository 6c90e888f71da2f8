#include "image/pool.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    LEAST_KEPT_SIZE = 256 << 10, /* malloc() itself reuses smaller blocks */
    MOST_KEPT_BYTES = 64 << 20
};

typedef struct block {
    alignas(max_align_t) size_t size;
    struct block *older;
} block_t;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static block_t *newest;

/* Frees the blocks that do not fit in `room`, the oldest first. */
static void
keep_within(size_t room)
{
    block_t **link = &newest;

    pthread_mutex_lock(&lock);
    for (; *link && (*link)->size <= room; link = &(*link)->older)
        room -= (*link)->size;
    block_t *rest = *link;
    *link = NULL;
    pthread_mutex_unlock(&lock);
    for (block_t *block; (block = rest); free(block))
        rest = block->older;
}

static block_t *
take_kept(size_t size)
{
    block_t **link = &newest;

    pthread_mutex_lock(&lock);
    while (*link && ((*link)->size < size || (*link)->size - size > size / 3))
        link = &(*link)->older;
    block_t *block = *link;
    if (block)
        *link = block->older;
    pthread_mutex_unlock(&lock);
    return block;
}

static block_t *
create_block(size_t size)
{
    block_t *block = size < SIZE_MAX / 2 ? malloc(sizeof *block + size) : NULL;

    if (block)
        block->size = size;
    return block;
}

void *
cel_pool_take(size_t size)
{
    block_t *block = size >= LEAST_KEPT_SIZE ? take_kept(size) : NULL;

    if (!block)
        block = create_block(size);
    if (!block)
        keep_within(0);
    return block ? block + 1 : NULL;
}

void
cel_pool_give(void *bytes)
{
    if (!bytes)
        return;
    block_t *block = (block_t *)bytes - 1;
    if (block->size < LEAST_KEPT_SIZE || block->size > MOST_KEPT_BYTES) {
        free(block);
        return;
    }
    pthread_mutex_lock(&lock);
    block->older = newest;
    newest = block;
    pthread_mutex_unlock(&lock);
    keep_within(MOST_KEPT_BYTES);
}

/* At exit, or when the library is unloaded. */
__attribute__((destructor)) static void
empty_pool(void)
{
    keep_within(0);
}
