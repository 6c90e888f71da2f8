#include "base/file.h"

#include "base/filename.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

/* A stopped process must not hold the others up for good. */
enum {
    MAX_WAIT_MS = 10000
};

int
cel_folder_lock(const char *path, bool exclusive)
{
    char folder[PATH_MAX];

    snprintf(folder, sizeof folder, "%.*s.", (int)(cel_filename_base(path) - path), path);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int waited = 0; lock >= 0 && waited < MAX_WAIT_MS; waited++) {
        if (flock(lock, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            break;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return lock;
}

void
cel_folder_unlock(int lock)
{
    if (lock < 0)
        return;
    /* Closing is not enough if the caller's program has forked meanwhile. */
    flock(lock, LOCK_UN);
    close(lock);
}
