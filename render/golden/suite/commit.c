/*
 * Replacing and removing expected files. It waits until every shot has been checked, since only
 * then is it known which files the run reads.
 */
#include "golden/suite/suite.h"

#include "base/file.h"
#include "base/filename.h"
#include "golden/suite/layout.h"
#include "golden/suite/pair.h"

#include <stdlib.h>

static cel_status_t
commit_pair(const cel_golden_pair_t *pair, const cel_update_t *update, cel_error_t *error)
{
    bool is_own = true;

    if (cel_file_is_link(pair->golden))
        CEL_TRY(cel_golden_pair_is_own(pair, &is_own, error));
    if (!is_own)
        return CEL_FAIL(error, CEL_ERROR_IO,
                        "%s: is a link to a picture that celtree did not record, so it stays",
                        pair->golden);
    return cel_golden_pair_write(pair, update->picture, update->manifest, error);
}

static cel_status_t
commit_golden(cel_test_run_t *run, const cel_shot_entry_t *entry, cel_error_t *error)
{
    const cel_context_t context = cel_golden_context(run, entry->actual.source);
    const char *golden = entry->shot.golden, *old = entry->shot.old_golden;
    char *manifest = cel_filename_with_extension(golden, CEL_MANIFEST_EXTENSION),
         *old_manifest = cel_filename_with_extension(old ? old : "", CEL_MANIFEST_EXTENSION);
    cel_guard_t *guard = run->context.guard;
    cel_status_t status = manifest && old_manifest
                              ? commit_pair(&(cel_golden_pair_t){&context, guard, golden, manifest},
                                            &entry->update, error)
                              : cel_out_of_memory(error);

    if (status == CEL_OK && old) {
        int lock = cel_folder_lock(old, true);
        status =
            cel_golden_pair_remove(&(cel_golden_pair_t){&context, guard, old, old_manifest}, error);
        cel_folder_unlock(lock);
    }
    free(manifest);
    free(old_manifest);
    return status;
}

/* Refuses a link anywhere in `path` after its first `trusted` bytes. */
static cel_status_t
refuse_links(const char *path, size_t trusted, bool spares_last, cel_error_t *error)
{
    char *start = strdup(path);
    cel_status_t status = start ? CEL_OK : cel_out_of_memory(error);

    for (size_t end = trusted + 1; status == CEL_OK && end <= strlen(path) - spares_last; end++) {
        if (path[end] && path[end] != '/')
            continue;
        start[end] = '\0';
        if (cel_file_is_link(start))
            status = CEL_FAIL(error, CEL_ERROR_IO, "%s: is a link, which an update does not follow",
                              start);
        start[end] = path[end];
    }
    free(start);
    return status;
}

static cel_status_t
commit_file(cel_test_run_t *run, const cel_shot_entry_t *entry, cel_error_t *error)
{
    const cel_source_t *expected = entry->expected.source;
    const cel_bytes_t picture = entry->update.picture;
    cel_guard_t *guard = run->context.guard;

    CEL_TRY(refuse_links(expected->path, expected->folder_length, !picture.data, error));
    return picture.data ? cel_guard_write(guard, expected->path, picture.data, picture.size, error)
                        : cel_guard_remove(guard, expected->path, error);
}

cel_status_t
cel_shot_commit(cel_test_run_t *run, cel_shot_entry_t *entry, cel_error_t *error)
{
    if (!entry->update.is_due)
        return CEL_OK;
    cel_status_t status =
        entry->expected.source ? commit_file(run, entry, error) : commit_golden(run, entry, error);
    cel_picture_store_rest(&run->updates);
    return status;
}

cel_status_t
cel_shot_plan_update(cel_test_run_t *run, cel_shot_entry_t *entry, cel_bytes_t picture,
                     cel_bytes_t manifest, cel_error_t *error)
{
    cel_update_t *update = &entry->update;

    if (picture.data)
        CEL_TRY(cel_picture_store_add(&run->updates, picture.data, picture.size, &update->picture,
                                      error));
    if (manifest.data)
        CEL_TRY(cel_picture_store_add(&run->updates, manifest.data, manifest.size,
                                      &update->manifest, error));
    update->is_due = true;
    return CEL_OK;
}
