#include "golden/suite/pair.h"

#include "base/file.h"
#include "base/filename.h"
#include "golden/blame/digest.h"

#include <errno.h>
#include <unistd.h>

/* A kill between the renames leaves the old picture, and a manifest with the hash of another. */
cel_status_t
cel_golden_pair_write(const cel_golden_pair_t *pair, cel_bytes_t png, cel_bytes_t manifest,
                      cel_error_t *error)
{
    cel_file_batch_t files = CEL_FILE_BATCH;
    cel_status_t status =
        cel_file_batch_add(&files, pair->manifest, manifest.data, manifest.size, error);

    if (status == CEL_OK)
        status = cel_file_batch_add(&files, pair->golden, png.data, png.size, error);
    int lock = status == CEL_OK ? cel_folder_lock(pair->golden, true) : -1;
    status = cel_file_batch_close(&files, status, error);
    cel_folder_unlock(lock);
    return status;
}

cel_status_t
cel_golden_pair_write_manifest(const cel_golden_pair_t *pair, const cel_image_t *pixels,
                               cel_bytes_t manifest, cel_error_t *error)
{
    int lock = cel_folder_lock(pair->golden, true);
    cel_image_t *stored = NULL;
    cel_status_t status = cel_image_load(pair->context, pair->golden, &stored, error);

    if (stored && strcmp(cel_digest_pixels(stored).text, cel_digest_pixels(pixels).text) == 0)
        status = cel_file_write(pair->manifest, manifest.data, manifest.size, error);
    cel_image_destroy(stored);
    cel_folder_unlock(lock);
    return status;
}

static cel_status_t
remove_file(const char *path, cel_error_t *error)
{
    return unlink(path) == 0 || errno == ENOENT ? CEL_OK : cel_file_fail(path, error);
}

/* The manifest goes last, since it is the proof that the picture is ours. */
cel_status_t
cel_golden_pair_remove(const cel_golden_pair_t *pair, cel_error_t *error)
{
    CEL_TRY(remove_file(pair->golden, error));
    return remove_file(pair->manifest, error);
}
