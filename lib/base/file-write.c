#include "base/buffer.h"
#include "base/filename.h"
#include "base/guard.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

cel_status_t
cel_file_make_folders(const char *path, cel_error_t *error)
{
    char *folder = cel_system_use_slashes(cel_filename_folder(path));
    cel_status_t status = CEL_OK;

    if (!folder)
        return cel_out_of_memory(error);
    if (*folder && !cel_file_is_folder(folder)) {
        for (char *slash = strchr(folder + cel_system_root_length(folder), '/');
             slash && status == CEL_OK; slash = strchr(slash + 1, '/')) {
            *slash = '\0';
            if (!cel_system_make_folder(folder) && errno != EEXIST)
                status = cel_file_fail(folder, error);
            *slash = '/';
        }
    }
    free(folder);
    return status;
}

enum {
    MAX_ENTERED_FOLDERS = 64 /* by one batch, which must not use up the process's descriptors */
};

static bool
claim_name(cel_output_t *output, const char *name)
{
    if (output->descriptor >= 0)
        return cel_system_give_name(output->descriptor, name);
    output->descriptor = cel_system_create(name);
    return output->descriptor >= 0;
}

/* Not mkstemp: its files are private, and learning the umask to mend that is not thread-safe. */
static cel_status_t
name_temporary(cel_output_t *output, cel_error_t *error)
{
    static atomic_uint next_number;
    int folder_length = (int)(cel_filename_base(output->path) - output->path);
    cel_status_t status = CEL_OK;

    while (status == CEL_OK) {
        cel_buffer_t text = {0};
        cel_buffer_printf(&text, "%.*s" CEL_TEMPORARY_PREFIX "%d-%u.tmp", folder_length,
                          output->path, cel_system_process_id(), atomic_fetch_add(&next_number, 1));
        char *name = cel_buffer_take_text(&text);
        if (!name)
            return cel_out_of_memory(error);
        if (claim_name(output, name)) {
            output->temporary = name;
            break;
        }
        if (errno != EEXIST)
            status = cel_file_fail(output->path, error);
        free(name);
    }
    return status;
}

/* A file with no name vanishes if the process is killed, but not every file system has them. */
static cel_status_t
open_temporary(cel_output_t *output, cel_error_t *error)
{
    char *folder = cel_filename_folder(output->path);

    if (!folder)
        return cel_out_of_memory(error);
    output->folder = cel_folder_enter(*folder ? folder : ".");
    output->descriptor = cel_system_create_unnamed(*folder ? folder : ".");
    free(folder);
    output->unnamed = output->descriptor >= 0;
    return output->unnamed ? CEL_OK : name_temporary(output, error);
}

static cel_status_t
open_output(cel_output_t *output, const char *path, cel_error_t *error)
{
    cel_file_info_t old;
    bool exists = cel_system_examine(path, &old);
    char real[CEL_PATH_MAX];

    CEL_TRY(cel_guard_reserve(output->guard, path, error));
    /* A path such as new/../art.png leads to a file only once its folders exist. */
    if (!exists) {
        CEL_TRY(cel_file_make_folders(path, error));
        exists = strstr(path, "..") && cel_system_examine(path, &old);
    }
    output->replaces = exists && old.kind == CEL_FILE_REGULAR;
    if (output->replaces)
        CEL_TRY(cel_guard_check(output->guard, path, error));
    /* Replacing what a link points to keeps the link. */
    output->path = strdup(output->replaces && cel_system_real_path(path, real) ? real : path);
    if (!output->path)
        return cel_out_of_memory(error);
    if (exists && !output->replaces) {
        output->descriptor = cel_system_open_device(path);
        return output->descriptor >= 0 ? CEL_OK : cel_file_fail(path, error);
    }
    CEL_TRY(open_temporary(output, error));
    if (exists)
        cel_system_set_permissions(output->descriptor, old.permissions);
    return CEL_OK;
}

static void
forget_names(cel_output_t *output)
{
    if (output->folder >= 0)
        cel_system_close(output->folder);
    free(output->path);
    free(output->temporary);
    *output = (cel_output_t){.descriptor = -1, .folder = -1};
}

cel_status_t
cel_output_open(cel_output_t *output, cel_guard_t *guard, const char *path, cel_error_t *error)
{
    *output = (cel_output_t){.descriptor = -1, .folder = -1, .guard = guard};
    cel_status_t status = open_output(output, path, error);
    if (status != CEL_OK)
        forget_names(output);
    return status;
}

cel_status_t
cel_output_write(cel_output_t *output, const void *data, size_t size, cel_error_t *error)
{
    return cel_system_write(output->descriptor, data, size) ? CEL_OK
                                                            : cel_file_fail(output->path, error);
}

/* After this nothing is left that could need more room. */
static cel_status_t
finish_writing(cel_output_t *output, cel_status_t status, cel_error_t *error)
{
    if (output->unnamed && status == CEL_OK)
        status = name_temporary(output, error);
    if (!cel_system_close(output->descriptor) && status == CEL_OK)
        status = cel_file_fail(output->path, error);
    return status;
}

static cel_status_t
put_in_place(cel_output_t *output, cel_status_t status, cel_error_t *error)
{
    if (output->temporary) {
        if (status == CEL_OK && !cel_system_replace(output->temporary, output->path))
            status = cel_file_fail(output->path, error);
        if (status != CEL_OK)
            cel_system_remove(output->temporary);
    }
    forget_names(output);
    return status;
}

/* False when out of memory. */
static bool
join_batch(cel_file_batch_t *batch, cel_output_t *output)
{
    size_t length = (size_t)(cel_filename_base(output->path) - output->path);

    if (!CEL_RESERVE(batch->files, 1))
        return false;
    if (batch->entered.count < MAX_ENTERED_FOLDERS &&
        !cel_map_get(&batch->entered, output->path, length)) {
        if (!cel_map_put(&batch->entered, output->path, length, batch))
            return false;
    } else if (output->folder >= 0) {
        cel_system_close(output->folder);
        output->folder = -1;
    }
    batch->files.items[batch->files.count++] = *output;
    return true;
}

/* Leaves a finished output to `batch`, or discards it after a failure. */
static cel_status_t
leave_to_batch(cel_file_batch_t *batch, cel_output_t *output, cel_status_t status,
               cel_error_t *error)
{
    pthread_mutex_lock(&batch->lock);
    if (status == CEL_OK && !join_batch(batch, output))
        status = cel_out_of_memory(error);
    pthread_mutex_unlock(&batch->lock);
    return status == CEL_OK ? CEL_OK : put_in_place(output, status, error);
}

/* The file may have been read since the output was opened. */
static cel_status_t
check_again(const cel_output_t *output, cel_status_t status, cel_error_t *error)
{
    return status == CEL_OK && output->replaces
               ? cel_guard_check(output->guard, output->path, error)
               : status;
}

cel_status_t
cel_output_close(cel_output_t *output, cel_status_t status, cel_error_t *error)
{
    cel_file_batch_t *waiting = output->replaces ? cel_guard_waiting(output->guard) : NULL;

    status = finish_writing(output, status, error);
    return waiting ? leave_to_batch(waiting, output, status, error)
                   : put_in_place(output, check_again(output, status, error), error);
}

cel_status_t
cel_file_batch_add(cel_file_batch_t *batch, const char *path, const void *data, size_t size,
                   cel_error_t *error)
{
    cel_output_t output;

    CEL_TRY(cel_output_open(&output, batch->guard, path, error));
    cel_status_t status =
        finish_writing(&output, cel_output_write(&output, data, size, error), error);
    return leave_to_batch(batch, &output, status, error);
}

cel_status_t
cel_file_batch_close(cel_file_batch_t *batch, cel_status_t status, cel_error_t *error)
{
    int folders[MAX_ENTERED_FOLDERS];
    cel_status_t outcome = status;
    size_t count = 0;

    for (size_t i = 0; !batch->is_loose && i < batch->files.count; i++)
        outcome = check_again(&batch->files.items[i], outcome, error);
    for (size_t i = 0; i < batch->files.count; i++) {
        cel_output_t *output = &batch->files.items[i];
        /* Later files rely on it. */
        if (output->folder >= 0)
            folders[count++] = output->folder;
        output->folder = -1;
        cel_status_t own = put_in_place(
            output, batch->is_loose ? check_again(output, status, error) : outcome, error);
        outcome = own == CEL_OK ? outcome : own;
    }
    while (count > 0)
        cel_system_close(folders[--count]);
    free(batch->files.items);
    cel_map_finish(&batch->entered, NULL);
    pthread_mutex_destroy(&batch->lock);
    return outcome;
}

cel_status_t
cel_guard_write(cel_guard_t *guard, const char *path, const void *data, size_t size,
                cel_error_t *error)
{
    cel_output_t output;

    CEL_TRY(cel_output_open(&output, guard, path, error));
    return cel_output_close(&output, cel_output_write(&output, data, size, error), error);
}

cel_status_t
cel_file_write(const char *path, const void *data, size_t size, cel_error_t *error)
{
    return cel_guard_write(NULL, path, data, size, error);
}
