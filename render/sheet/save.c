/* Putting sheets on disk, whole or not at all. */
#include "sheet/sheet.h"

#include "base/file.h"
#include "base/filename.h"

#include <stdlib.h>

/* In the order in which they are put in place. No state between two has a description that names
 * the pixels of another sheet. */
typedef enum step {
    STEP_NOTICES,
    STEP_PAGES,
    STEP_DESCRIPTIONS
} step_t;

static cel_status_t
add_file(cel_file_batch_t *batch, const char *folder, const cel_sheet_file_t *file, step_t step,
         cel_error_t *error)
{
    static const char notice[] = CEL_ATLAS_UNFINISHED "\n";
    char *path = cel_filename_within(folder, file->name);
    bool is_stored;

    if (!path)
        return cel_out_of_memory(error);
    /* An engine imports a file again whenever it is written. */
    cel_status_t status = cel_sheet_file_is_stored(file, path, &is_stored, error);
    if (status != CEL_OK || is_stored) {
        free(path);
        return status;
    }
    if (step != STEP_NOTICES)
        status = cel_file_batch_add(batch, path, file->data, file->size, error);
    else if (cel_file_is_regular(path))
        status = cel_file_batch_add(batch, path, notice, strlen(notice), error);
    free(path);
    return status;
}

static cel_status_t
add_step(cel_file_batch_t *batch, const char *folder, const cel_sheet_t *sheet, step_t step,
         cel_error_t *error)
{
    size_t count = sheet->file_count;

    batch->guard = sheet->guard;
    for (size_t i = 0; i < count; i++) {
        /* The first description links to the others, so it goes first and comes back last. */
        size_t index = step == STEP_DESCRIPTIONS ? count - 1 - i : i;
        if ((cel_sheet_page(sheet, index) != NULL) == (step == STEP_PAGES))
            CEL_TRY(add_file(batch, folder, cel_sheet_file(sheet, index), step, error));
    }
    return CEL_OK;
}

typedef struct closing {
    cel_file_batch_t *batch;
    cel_error_t *error;
    cel_status_t status;
} closing_t;

static void
close_batch(void *data)
{
    closing_t *closing = data;

    closing->status = cel_file_batch_close(closing->batch, CEL_OK, closing->error);
}

static cel_status_t
commit(cel_file_batch_t *batch, const char *inside, cel_error_t *error)
{
    int lock = cel_folder_lock(inside, true);
    closing_t closing = {batch, error, CEL_OK};

    cel_system_run_undisturbed(close_batch, &closing);
    cel_folder_unlock(lock);
    return closing.status;
}

cel_status_t
cel_sheets_save(const cel_sheet_t *const *sheets, size_t count, const char *folder,
                cel_error_t *error)
{
    cel_file_batch_t batch = CEL_GUARDED_BATCH(NULL);
    char *inside = cel_filename_within(folder, ".");
    /* A folder such as new/.. shows its files only once its steps exist. */
    cel_status_t status = inside ? cel_file_make_folders(inside, error) : cel_out_of_memory(error);
    for (size_t i = 0; status == CEL_OK && i < count; i++)
        status = cel_sheet_check_targets(sheets[i], folder, error);
    if (status == CEL_OK)
        cel_folder_tidy(inside);
    for (step_t step = STEP_NOTICES; step <= STEP_DESCRIPTIONS; step++)
        for (size_t i = 0; status == CEL_OK && i < count; i++)
            status = add_step(&batch, folder, sheets[i], step, error);
    status = status == CEL_OK ? commit(&batch, inside, error)
                              : cel_file_batch_close(&batch, status, error);
    for (size_t i = 0; status == CEL_OK && i < count; i++)
        status = cel_sheet_remove_leftovers(sheets[i], folder, error);
    free(inside);
    return status;
}
