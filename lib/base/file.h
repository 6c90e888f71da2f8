/* Reading files within limits, and replacing them whole. Contexts here are resolved. */
#ifndef CEL_BASE_FILE_H
#define CEL_BASE_FILE_H

#include "base/error.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/system/system.h"

#include <limits.h>
#include <pthread.h>

/* Fails with `path` and the reason in errno. */
cel_status_t cel_file_fail(const char *path, cel_error_t *error);

/* `path` without links or dots. "" is the working folder. */
cel_status_t cel_file_real_path(const char *path, char real[CEL_PATH_MAX], cel_error_t *error);

/* Refuses a file or folder that is outside the context's root, if it has one. */
cel_status_t cel_file_check_inside(const cel_context_t *context, const char *path,
                                   cel_error_t *error);

/*
 * The next three functions record the file in the context's guard.
 *
 * The real path of a file that is about to be read. One outside the root is never "missing".
 */
cel_status_t cel_file_identify(const cel_context_t *context, const char *path,
                               char real[CEL_PATH_MAX], cel_error_t *error);

/* Refuses what is not a regular file inside the context's root. */
cel_status_t cel_file_check(const cel_context_t *context, const char *path, cel_error_t *error);

/* Reads a file that passes cel_file_check() and has at most `limit` bytes. */
cel_status_t cel_file_read(const cel_context_t *context, const char *path, uint64_t limit,
                           cel_bytes_t *bytes, cel_error_t *error);

cel_status_t cel_file_check_size(const char *path, uint64_t size, uint64_t limit,
                                 cel_error_t *error);

/* Up to `size` bytes from the start of a regular file, which does not count as reading it. */
size_t cel_file_peek(const char *path, void *start, size_t size);

/* Another reference to `guard`, or for NULL a new guard. NULL when out of memory. */
cel_guard_t *cel_guard_share(cel_guard_t *guard);

/* Adds the inputs of `other` to `guard`. */
cel_status_t cel_guard_merge(cel_guard_t *guard, cel_guard_t *other, cel_error_t *error);

/* Creates the folders that `path` lies in. */
cel_status_t cel_file_make_folders(const char *path, cel_error_t *error);

/* A temporary file's name is this, the process id, a hyphen, a number and ".tmp". */
#define CEL_TEMPORARY_PREFIX ".celtree-"

/*
 * Marks this process as writing in a folder until the descriptor returned, if not -1, is closed.
 * The first time, it removes the temporary files that dead processes left there.
 */
int cel_folder_enter(const char *path);

/* Removes those temporary files, for a run that may find nothing to write. */
void cel_folder_tidy(const char *path);

/* A file being written under a temporary name, or none. */
typedef struct cel_output {
    int descriptor;
    int folder; /* from cel_folder_enter() */
    char *path, *temporary;
    cel_guard_t *guard;
    bool unnamed, replaces;
} cel_output_t;

/* `guard`, which may be NULL, is asked now and on closing. After success it must be closed. */
cel_status_t cel_output_open(cel_output_t *output, cel_guard_t *guard, const char *path,
                             cel_error_t *error);
cel_status_t cel_output_write(cel_output_t *output, const void *data, size_t size,
                              cel_error_t *error);

/* Puts the file in place if `status` is CEL_OK, and discards it otherwise. Returns the outcome. */
cel_status_t cel_output_close(cel_output_t *output, cel_status_t status, cel_error_t *error);

/* Files that are all written before any is put in place. It must be closed. */
typedef struct cel_file_batch {
    CEL_ARRAY(cel_output_t) files;
    cel_map_t entered; /* the folders for which one of the files holds a descriptor */
    pthread_mutex_t lock;
    cel_guard_t *guard;
    bool is_loose; /* a file that the guard refuses does not keep the others from their places */
} cel_file_batch_t;

#define CEL_GUARDED_BATCH(by)                                                                      \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER, .guard = (by)                                           \
    }

/* Threads may add to one batch at once. */
cel_status_t cel_file_batch_add(cel_file_batch_t *batch, const char *path, const void *data,
                                size_t size, cel_error_t *error);

/* As cel_output_close(), for each file in the order of adding. */
cel_status_t cel_file_batch_close(cel_file_batch_t *batch, cel_status_t status, cel_error_t *error);

/*
 * Locks the folder that `path` lies in against other threads and processes, leaving no file behind.
 * Where that cannot be done within some seconds, the work goes on without.
 */
int cel_folder_lock(const char *path, bool exclusive);
void cel_folder_unlock(int lock);

bool cel_file_is_regular(const char *path);
bool cel_file_is_folder(const char *path);
bool cel_file_is_link(const char *path);

/* Whether it is a regular file that is not empty, so that replacing it would lose something. */
bool cel_file_has_content(const char *path);

/* Whether both exist and are one file. */
bool cel_file_is_same(const char *first, const char *second);

#endif
