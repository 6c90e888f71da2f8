#include "golden/report/picture-store.h"

#include "base/file.h"

#include <pthread.h>
#include <stdlib.h>

#define MEMORY_BUDGET ((size_t)128 << 20)
#define WINDOW_SIZE ((size_t)64 << 20)

/* One for all stores, since a store starts as zeros and is held only for a copy. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static cel_status_t
add_to_memory(cel_picture_store_t *store, const void *png, size_t size, cel_bytes_t *kept,
              cel_error_t *error)
{
    char *copy = CEL_RESERVE(store->blocks, 1) ? malloc(size + 1) : NULL;

    if (!copy)
        return cel_out_of_memory(error);
    memcpy(copy, png, size);
    copy[size] = '\0';
    store->blocks.items[store->blocks.count++] = copy;
    store->bytes_in_memory += size;
    *kept = (cel_bytes_t){copy, size};
    return CEL_OK;
}

static cel_status_t
file_failure(cel_error_t *error)
{
    return cel_error_in(error, cel_file_fail(cel_system_scratch_folder(), error),
                        "the report's pictures cannot be kept");
}

static cel_status_t
open_window(cel_picture_store_t *store, size_t least, cel_error_t *error)
{
    size_t count = store->windows.count, size = (least / WINDOW_SIZE + 1) * WINDOW_SIZE;
    uint64_t start = count > 0 ? store->window_start + store->windows.items[count - 1].size : 0;

    if (!store->file)
        store->file = cel_system_create_scratch(cel_system_scratch_folder()) + 1;
    if (!store->file)
        return file_failure(error);
    if (!CEL_RESERVE(store->windows, 1))
        return cel_out_of_memory(error);
    void *window = cel_system_map(store->file - 1, start, size);
    if (!window)
        return file_failure(error);
    store->windows.items[store->windows.count++] = (cel_bytes_t){window, size};
    store->window_start = start;
    store->window_used = 0;
    return CEL_OK;
}

/* It is not written through the window, where a full disk would be a signal. */
static cel_status_t
add_to_file(cel_picture_store_t *store, const char *png, size_t size, cel_bytes_t *kept,
            cel_error_t *error)
{
    size_t count = store->windows.count;

    if (count == 0 || store->window_used + size > store->windows.items[count - 1].size)
        CEL_TRY(open_window(store, size, error));
    if (!cel_system_seek(store->file - 1, store->window_start + store->window_used) ||
        !cel_system_write(store->file - 1, png, size))
        return file_failure(error);
    *kept = (cel_bytes_t){store->windows.items[store->windows.count - 1].data + store->window_used,
                          size};
    store->window_used += size;
    return CEL_OK;
}

cel_status_t
cel_picture_store_add(cel_picture_store_t *store, const void *png, size_t size, cel_bytes_t *kept,
                      cel_error_t *error)
{
    pthread_mutex_lock(&lock);
    cel_status_t status = store->bytes_in_memory + size <= MEMORY_BUDGET
                              ? add_to_memory(store, png, size, kept, error)
                              : add_to_file(store, png, size, kept, error);
    pthread_mutex_unlock(&lock);
    return status;
}

cel_status_t
cel_picture_store_encode(cel_picture_store_t *store, const cel_image_t *image, int jobs,
                         cel_bytes_t *kept, cel_error_t *error)
{
    cel_png_options_t options = cel_png_options_defaults();
    cel_bytes_t png;

    options.jobs = jobs;
    CEL_TRY(cel_image_encode(image, &options, &png, error));
    cel_status_t status = cel_picture_store_add(store, png.data, png.size, kept, error);
    free(png.data);
    return status;
}

void
cel_picture_store_rest(const cel_picture_store_t *store)
{
    for (size_t i = 0; i < store->windows.count; i++)
        cel_system_rest_map(store->windows.items[i].data, store->windows.items[i].size);
}

void
cel_picture_store_finish(cel_picture_store_t *store)
{
    for (size_t i = 0; i < store->blocks.count; i++)
        free(store->blocks.items[i]);
    for (size_t i = 0; i < store->windows.count; i++)
        cel_system_unmap(store->windows.items[i].data, store->windows.items[i].size);
    if (store->file)
        cel_system_close(store->file - 1);
    free(store->blocks.items);
    free(store->windows.items);
}
