#include "faults/failing-heap.h"

#include <errno.h>
#include <jansson.h>
#include <search.h>
#include <stdint.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
char *__real_strdup(const char *text), *__wrap_strdup(const char *text);
char *__real_strndup(const char *text, size_t most), *__wrap_strndup(const char *text, size_t most);
void __real_free(void *block), __wrap_free(void *block);

static long successes_left = -1, live_count;
static bool refused;
static void *live;

void
heap_fail_after(long successes)
{
    successes_left = successes;
    refused = false;
}

bool
heap_recover(void)
{
    successes_left = -1;
    return refused;
}

long
heap_live_blocks(void)
{
    return live_count;
}

static bool
refuses(void)
{
    if (successes_left < 0 || successes_left-- > 0)
        return false;
    errno = ENOMEM;
    refused = true;
    return true;
}

static int
compare_blocks(const void *first, const void *second)
{
    return ((uintptr_t)first > (uintptr_t)second) - ((uintptr_t)first < (uintptr_t)second);
}

static void *
remember(void *block)
{
    if (block && tsearch(block, &live, compare_blocks))
        live_count++;
    return block;
}

static void
forget(void *block)
{
    if (tdelete(block, &live, compare_blocks))
        live_count--;
}

void *
__wrap_malloc(size_t size)
{
    return refuses() ? NULL : remember(__real_malloc(size));
}

void *
__wrap_calloc(size_t count, size_t size)
{
    return refuses() ? NULL : remember(__real_calloc(count, size));
}

void *
__wrap_realloc(void *block, size_t size)
{
    if (refuses())
        return NULL;
    forget(block);
    return remember(__real_realloc(block, size));
}

char *
__wrap_strdup(const char *text)
{
    return refuses() ? NULL : remember(__real_strdup(text));
}

char *
__wrap_strndup(const char *text, size_t most)
{
    return refuses() ? NULL : remember(__real_strndup(text, most));
}

void
__wrap_free(void *block)
{
    forget(block);
    __real_free(block);
}

static void *
counted_malloc(size_t size)
{
    return remember(__real_malloc(size));
}

__attribute__((constructor)) static void
count_json(void)
{
    json_set_alloc_funcs(counted_malloc, __wrap_free);
}
/* NOLINTEND(bugprone-reserved-identifier) */
