#include "golden/suite/pair.h"

#include "base/file.h"
#include "base/filename.h"
#include "golden/blame/manifest.h"
#include "golden/suite/walk.h"

/* Beside a golden a damaged manifest is still ours, unless it is a link to another file. */
static cel_status_t
check_manifest(const cel_golden_pair_t *pair, cel_error_t *error)
{
    bool is_link = cel_file_is_link(pair->manifest);
    char start[256] = "";

    if (is_link)
        CEL_TRY(cel_file_check_inside(pair->context, pair->manifest, error));
    if (!is_link && !(cel_file_has_content(pair->manifest) && cel_is_absent(pair->golden)))
        return CEL_OK;
    cel_file_peek(pair->manifest, start, sizeof start - 1);
    return strstr(start, CEL_MANIFEST_KEY)
               ? CEL_OK
               : CEL_FAIL(error, CEL_ERROR_IO,
                          "%s: is not a manifest, so a manifest cannot replace it", pair->manifest);
}

/* A kill between the renames leaves the old picture, and a manifest with the hash of another. */
cel_status_t
cel_golden_pair_write(const cel_golden_pair_t *pair, cel_bytes_t png, cel_bytes_t manifest,
                      cel_error_t *error)
{
    if (manifest.data)
        CEL_TRY(check_manifest(pair, error));
    cel_file_batch_t files = CEL_GUARDED_BATCH(pair->guard);
    cel_status_t status = manifest.data ? cel_file_batch_add(&files, pair->manifest, manifest.data,
                                                             manifest.size, error)
                                        : CEL_OK;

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
    CEL_TRY(check_manifest(pair, error));
    int lock = cel_folder_lock(pair->golden, true);
    cel_image_t *stored = NULL;
    cel_status_t status = cel_image_load(pair->context, pair->golden, &stored, error);

    if (stored && strcmp(cel_digest_pixels(stored).text, cel_digest_pixels(pixels).text) == 0)
        status = cel_guard_write(pair->guard, pair->manifest, manifest.data, manifest.size, error);
    cel_image_destroy(stored);
    cel_folder_unlock(lock);
    return status;
}

cel_status_t
cel_golden_pair_is_own(const cel_golden_pair_t *pair, bool *is_own, cel_error_t *error)
{
    cel_image_t *image = NULL;
    cel_manifest_t manifest;
    cel_status_t status = cel_manifest_load(pair->context, pair->manifest, &manifest, NULL);

    *is_own = status == CEL_OK && cel_is_absent(pair->golden);
    if (status == CEL_OK && !*is_own)
        status = cel_image_load(pair->context, pair->golden, &image, NULL);
    if (image)
        *is_own = cel_manifest_describes(&manifest, image);
    cel_image_destroy(image);
    cel_manifest_finish(&manifest);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

/* The manifest goes last, since it is the proof that the picture is ours. */
cel_status_t
cel_golden_pair_remove(const cel_golden_pair_t *pair, cel_error_t *error)
{
    CEL_TRY(cel_guard_remove(pair->guard, pair->golden, error));
    return cel_guard_remove(pair->guard, pair->manifest, error);
}
