/* Files and folders on Linux and macOS. */
#include "base/system/system.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

bool
cel_system_is_separator(char c)
{
    return c == '/';
}

size_t
cel_system_root_length(const char *path)
{
    return *path == '/';
}

char *
cel_system_use_slashes(char *path)
{
    return path;
}

static bool
describe(const struct stat *facts, cel_file_info_t *info)
{
    *info = (cel_file_info_t){.kind = S_ISREG(facts->st_mode)    ? CEL_FILE_REGULAR
                                      : S_ISDIR(facts->st_mode)  ? CEL_FILE_FOLDER
                                      : S_ISLNK(facts->st_mode)  ? CEL_FILE_LINK
                                      : S_ISFIFO(facts->st_mode) ? CEL_FILE_PIPE
                                                                 : CEL_FILE_DEVICE,
                              .permissions = facts->st_mode & 0777,
                              .id = {(uint64_t)facts->st_dev, facts->st_ino},
                              .size = (uint64_t)facts->st_size,
                              .modified = facts->st_mtim.tv_sec,
                              .modified_nanoseconds = facts->st_mtim.tv_nsec,
                              .changed = facts->st_ctime};
    return true;
}

bool
cel_system_examine(const char *path, cel_file_info_t *info)
{
    struct stat facts;

    return stat(path, &facts) == 0 && describe(&facts, info);
}

bool
cel_system_examine_link(const char *path, cel_file_info_t *info)
{
    struct stat facts;

    return lstat(path, &facts) == 0 && describe(&facts, info);
}

bool
cel_system_list(const char *folder, cel_name_taker_t take, void *data)
{
    DIR *listing = opendir(folder);
    const struct dirent *entry;

    if (!listing)
        return false;
    do {
        errno = 0;
        entry = readdir(listing);
    } while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                       take(data, entry->d_name)));
    int cause = entry ? ENOMEM : errno;
    closedir(listing);
    errno = cause;
    return cause == 0;
}

bool
cel_system_real_path(const char *path, char real[CEL_PATH_MAX])
{
    return realpath(path, real) != NULL;
}

bool
cel_system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool
cel_system_remove_folder(const char *path)
{
    return rmdir(path) == 0;
}

bool
cel_system_remove(const char *path)
{
    return unlink(path) == 0;
}

bool
cel_system_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

FILE *
cel_system_open(const char *path)
{
    return fopen(path, "rbe");
}

int
cel_system_create(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

int
cel_system_open_device(const char *path)
{
    return open(path, O_WRONLY | O_CLOEXEC);
}

#define DESCRIPTORS "/proc/self/fd/"

int
cel_system_create_unnamed(const char *folder)
{
#ifdef O_TMPFILE
    if (access(DESCRIPTORS, X_OK) == 0)
        return open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
#endif
    (void)folder;
    errno = ENOTSUP;
    return -1;
}

bool
cel_system_give_name(int unnamed, const char *path)
{
    char link[sizeof DESCRIPTORS + 16];

    snprintf(link, sizeof link, DESCRIPTORS "%d", unnamed);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

void
cel_system_set_permissions(int file, unsigned permissions)
{
    fchmod(file, (mode_t)permissions);
}

bool
cel_system_write(int file, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        /* macOS refuses 2 GB at once. */
        ssize_t written = write(file, (const char *)data + done, MIN(size - done, 1 << 30));
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool
cel_system_close(int file)
{
    return close(file) == 0;
}

const char *
cel_system_scratch_folder(void)
{
    const char *folder = getuid() == geteuid() ? getenv("TMPDIR") : NULL;

    return folder && *folder ? folder : "/tmp";
}

int
cel_system_create_scratch(const char *folder)
{
    char path[CEL_PATH_MAX];

    snprintf(path, sizeof path, "%s/celtree-XXXXXX", folder);
    int file = mkostemp(path, O_CLOEXEC);
    if (file >= 0)
        unlink(path);
    return file;
}

bool
cel_system_seek(int file, uint64_t offset)
{
    return lseek(file, (off_t)offset, SEEK_SET) >= 0;
}

void *
cel_system_map(int file, uint64_t offset, size_t size)
{
    void *view = mmap(NULL, size, PROT_READ, MAP_SHARED, file, (off_t)offset);

    return view == MAP_FAILED ? NULL : view;
}

void
cel_system_rest_map(void *view, size_t size)
{
    madvise(view, size, MADV_DONTNEED);
}

void
cel_system_unmap(void *view, size_t size)
{
    munmap(view, size);
}

int
cel_system_lock_folder(const char *path, bool exclusive, unsigned milliseconds)
{
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    for (unsigned waited = 0; lock >= 0 && waited < milliseconds; waited++) {
        if (flock(lock, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            break;
        cel_system_sleep(1);
    }
    return lock;
}

void
cel_system_unlock_folder(int lock)
{
    /* Closing is not enough if the caller's program has forked meanwhile. */
    flock(lock, LOCK_UN);
    close(lock);
}

/* The mark is a lock on the byte of the folder whose offset is the process id. */
int
cel_system_mark_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

#ifdef __linux__
    struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = getpid(), .l_len = 1};
    if (folder >= 0)
        fcntl(folder, F_OFD_SETLK, &lock);
#endif
    return folder;
}

bool
cel_system_is_marked_by(int folder, int process)
{
#ifdef __linux__
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = process, .l_len = 1};

    return fcntl(folder, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
#else
    (void)folder;
    (void)process;
    return false;
#endif
}

#endif
