#include "base/file.h"

#include "base/filename.h"

/* A stopped process must not hold the others up for good. */
enum {
    MAX_WAIT_MS = 10000
};

int
cel_folder_lock(const char *path, bool exclusive)
{
    char folder[CEL_PATH_MAX];

    snprintf(folder, sizeof folder, "%.*s.", (int)(cel_filename_base(path) - path), path);
    return cel_system_lock_folder(folder, exclusive, MAX_WAIT_MS);
}

void
cel_folder_unlock(int lock)
{
    if (lock >= 0)
        cel_system_unlock_folder(lock);
}
