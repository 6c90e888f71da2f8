/*
 * Clearing the temporary files that a kill left. A writer holds a lock on the byte of the folder
 * whose offset is its process id, so it is seen to be alive from another container too.
 */
#include "base/file.h"

#include "base/map.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    REMEMBERED_FOLDERS = 4096,
    DAY = 24 * 60 * 60
};

/* A folder that is forgotten is only listed again. */
static bool
is_first_visit(const struct stat *folder)
{
    static _Atomic uint64_t visited[REMEMBERED_FOLDERS];
    const uint64_t identity[] = {folder->st_dev, folder->st_ino};
    uint64_t hash = cel_hash(identity, sizeof identity);

    return atomic_exchange(&visited[hash % REMEMBERED_FOLDERS], hash) != hash;
}

/* The process that made a temporary file, or 0 for any other name. */
static pid_t
owner_of(const char *name)
{
    char *rest;

    if (strncmp(name, CEL_TEMPORARY_PREFIX, strlen(CEL_TEMPORARY_PREFIX)) != 0)
        return 0;
    long owner = strtol(name + strlen(CEL_TEMPORARY_PREFIX), &rest, 10);
    if (owner <= 0 || owner > INT_MAX || *rest != '-')
        return 0;
    return strcmp(rest + 1 + strspn(rest + 1, "0123456789"), ".tmp") == 0 ? (pid_t)owner : 0;
}

static bool
is_abandoned(int folder, const char *name, pid_t owner)
{
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = owner, .l_len = 1};
    struct stat facts;

    if (fcntl(folder, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK)
        return false;
    if (kill(owner, 0) != 0 && errno == ESRCH)
        return true;
    /* Its number may have passed to another process. */
    return fstatat(folder, name, &facts, AT_SYMLINK_NOFOLLOW) == 0 &&
           time(NULL) - facts.st_mtime > DAY;
}

static void
sweep(const char *path, int folder)
{
    DIR *listing = opendir(path);

    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        pid_t owner = owner_of(entry->d_name);
        if (owner > 0 && is_abandoned(folder, entry->d_name, owner))
            unlinkat(folder, entry->d_name, 0);
    }
    closedir(listing);
}

int
cel_folder_enter(const char *path)
{
    struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = getpid(), .l_len = 1};
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat facts;

    if (folder < 0)
        return -1;
    if (fstat(folder, &facts) == 0 && is_first_visit(&facts))
        sweep(path, folder);
    fcntl(folder, F_OFD_SETLK, &lock);
    return folder;
}

void
cel_folder_tidy(const char *path)
{
    int folder = cel_folder_enter(path);

    if (folder >= 0)
        close(folder);
}
