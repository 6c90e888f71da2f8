#ifndef CEL_BASE_SORT_H
#define CEL_BASE_SORT_H

#include <stddef.h>
#include <string.h>

/* As qsort(), but equal items keep their order, so that every system gives the same result. */
void cel_sort(void *items, size_t count, size_t size,
              int (*compare)(const void *first, const void *second));

/* For items that are pointers to strings. */
static inline int
cel_compare_texts(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

#endif
