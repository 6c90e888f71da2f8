/*
 * Memory for pixels. The system takes longer to supply fresh pages than we take to draw on them,
 * so the last few large blocks that were given back, 64 MB at most, wait here for another use.
 */
#ifndef CEL_IMAGE_POOL_H
#define CEL_IMAGE_POOL_H

#include <stddef.h>

/* At least `size` bytes, which hold anything; NULL when out of memory. Any thread may call these.
 */
void *cel_pool_take(size_t size);

/* Accepts NULL. */
void cel_pool_give(void *bytes);

#endif
