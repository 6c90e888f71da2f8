/* Memory for a frame's worth of bytes. Faulting it in by small pages takes longer than filling it.
 */
#ifndef CEL_IMAGE_BLOCK_H
#define CEL_IMAGE_BLOCK_H

#include <celtree/base.h>

typedef struct cel_block {
    uint8_t *data;    /* not cleared; NULL when out of memory */
    void *allocation; /* to free() */
} cel_block_t;

cel_block_t cel_block_allocate(size_t size);

#endif
