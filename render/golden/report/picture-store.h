/* The encoded pictures of a run, however many: past a budget they lie in a temporary file. */
#ifndef CEL_GOLDEN_REPORT_PICTURE_STORE_H
#define CEL_GOLDEN_REPORT_PICTURE_STORE_H

#include <celtree/image.h>

#include "base/error.h"
#include "base/memory.h"

/* It starts as all zeros. Threads may add to it at once. */
typedef struct cel_picture_store {
    CEL_ARRAY(void *) blocks; /* in memory */
    size_t bytes_in_memory;
    CEL_ARRAY(cel_bytes_t) windows;     /* the mapped parts of the file */
    int file;                           /* 0 until it is needed, and then its descriptor + 1 */
    uint64_t window_start, window_used; /* of the last window */
} cel_picture_store_t;

/* `kept` receives a copy, which lasts as long as the store. */
cel_status_t cel_picture_store_add(cel_picture_store_t *store, const void *png, size_t size,
                                   cel_bytes_t *kept, cel_error_t *error);
cel_status_t cel_picture_store_encode(cel_picture_store_t *store, const cel_image_t *image,
                                      int jobs, cel_bytes_t *kept, cel_error_t *error);

/* Lets the system take back the memory in which it read the file. */
void cel_picture_store_rest(const cel_picture_store_t *store);

void cel_picture_store_finish(cel_picture_store_t *store);

#endif
