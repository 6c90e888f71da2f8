/* Memory for a frame's worth of bytes. Faulting it in by small pages takes longer than filling it.
 */
#ifndef CEL_IMAGE_LARGE_BUFFER_H
#define CEL_IMAGE_LARGE_BUFFER_H

#include <celtree/base.h>

typedef struct cel_large_buffer {
    uint8_t *data;    /* not cleared; NULL when out of memory */
    void *allocation; /* to free() */
} cel_large_buffer_t;

cel_large_buffer_t cel_large_buffer_allocate(size_t size);

#endif
