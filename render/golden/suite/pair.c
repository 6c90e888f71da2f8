#include "golden/suite/pair.h"

#include "base/file.h"
#include "base/filename.h"
#include "golden/blame/digest.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

int
cel_golden_lock(const char *golden, bool exclusive)
{
    char folder[PATH_MAX];

    snprintf(folder, sizeof folder, "%.*s.", (int)(cel_filename_base(golden) - golden), golden);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, exclusive ? LOCK_EX : LOCK_SH) != 0 && errno == EINTR)
        continue;
    return lock;
}

void
cel_golden_unlock(int lock)
{
    if (lock < 0)
        return;
    /* Closing is not enough if the caller's program has forked meanwhile. */
    flock(lock, LOCK_UN);
    close(lock);
}

/*
 * Puts the manifest in place, then the picture that waits in `golden`, which it closes. A kill
 * between the two leaves the old picture, and a manifest whose hash of the pixels is another's.
 */
static cel_status_t
replace_both(const cel_golden_pair_t *pair, cel_output_t *golden, cel_bytes_t manifest,
             cel_error_t *error)
{
    cel_bytes_t old = {0};
    cel_status_t found =
        cel_file_read(pair->context, pair->manifest, pair->context->max_file_bytes, &old, NULL);
    cel_status_t written = found == CEL_ERROR_MEMORY ? cel_out_of_memory(error)
                                                     : cel_file_write(pair->manifest, manifest.data,
                                                                      manifest.size, error);
    cel_status_t status = cel_output_close(golden, written, error);

    if (written == CEL_OK && status != CEL_OK) {
        if (found == CEL_OK)
            cel_file_write(pair->manifest, old.data, old.size, NULL);
        else if (found == CEL_ERROR_NOT_FOUND)
            unlink(pair->manifest);
    }
    free(old.data);
    return status;
}

cel_status_t
cel_golden_pair_write(const cel_golden_pair_t *pair, cel_bytes_t png, cel_bytes_t manifest,
                      cel_error_t *error)
{
    cel_output_t golden;

    CEL_TRY(cel_output_open(&golden, pair->golden, error));
    cel_status_t status = cel_output_write(&golden, png.data, png.size, error);
    if (status != CEL_OK)
        return cel_output_close(&golden, status, error);
    int lock = cel_golden_lock(pair->golden, true);
    status = replace_both(pair, &golden, manifest, error);
    cel_golden_unlock(lock);
    return status;
}

cel_status_t
cel_golden_pair_write_manifest(const cel_golden_pair_t *pair, const cel_image_t *pixels,
                               cel_bytes_t manifest, cel_error_t *error)
{
    int lock = cel_golden_lock(pair->golden, true);
    cel_image_t *stored = NULL;
    cel_status_t status = cel_image_load(pair->context, pair->golden, &stored, error);

    if (stored && strcmp(cel_digest_pixels(stored).text, cel_digest_pixels(pixels).text) == 0)
        status = cel_file_write(pair->manifest, manifest.data, manifest.size, error);
    cel_image_destroy(stored);
    cel_golden_unlock(lock);
    return status;
}
