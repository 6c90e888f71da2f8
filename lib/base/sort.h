#ifndef CEL_BASE_SORT_H
#define CEL_BASE_SORT_H

#include <stddef.h>

/* As qsort(), but equal items keep their order, so that every system gives the same result. */
void cel_sort(void *items, size_t count, size_t size,
              int (*compare)(const void *first, const void *second));

#endif
