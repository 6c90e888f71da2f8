#include "base/filename.h"
#include "base/guard.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

cel_status_t
cel_file_fail(const char *path, cel_error_t *error)
{
    int cause = errno;

    if (cause == ENOMEM)
        return cel_out_of_memory(error);
    if (cause == ENOENT)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "%s: no such file or folder", path);
    return CEL_FAIL(error, CEL_ERROR_IO, "%s: %s", path, strerror(cause));
}

cel_status_t
cel_file_real_path(const char *path, char real[PATH_MAX], cel_error_t *error)
{
    return realpath(*path ? path : ".", real) ? CEL_OK : cel_file_fail(path, error);
}

/* The real path of as much of `path` as exists, and a slash if that is not all of it. */
static cel_status_t
real_start(const char *path, char real[PATH_MAX + 1], cel_error_t *error)
{
    char start[PATH_MAX];

    if (realpath(*path ? path : ".", real))
        return CEL_OK;
    if (errno == ENOMEM || strlen(path) >= sizeof start)
        return cel_file_fail(path, error);
    memcpy(start, path, strlen(path) + 1);
    for (char *slash; (slash = strrchr(start, '/')); *slash = '\0') {
        slash[1] = '\0';
        if (realpath(start, real))
            break;
    }
    if (!strchr(start, '/'))
        CEL_TRY(cel_file_real_path("", real, error));
    memcpy(real + strlen(real), "/", 2);
    return CEL_OK;
}

static bool
starts_with_folder(const char *real, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);

    return *folder == '/' && strncmp(real, folder, length) == 0 &&
           (real[length] == '/' || real[length] == '\0');
}

/* `start` may be NULL, which stands for no folder. */
static bool
lies_in(const char *real, const char *start, const char *rest)
{
    char folder[PATH_MAX], real_folder[PATH_MAX];

    return start && snprintf(folder, sizeof folder, "%s%s", start, rest) < PATH_MAX &&
           realpath(folder, real_folder) && starts_with_folder(real, real_folder);
}

static bool
is_in_font_folder(const char *real)
{
    const char *home = getenv("HOME");
    const char *const folders[][2] = {
        {"/usr/share", "/fonts"},
        {"/usr/local/share", "/fonts"},
        {home, "/.fonts"},
        {home, "/.local/share/fonts"},
        {home, "/Library/Fonts"},
        {getenv("XDG_DATA_HOME"), "/fonts"},
        {"/Library", "/Fonts"},
        {"/System/Library", "/Fonts"},
        {getenv("WINDIR"), "/Fonts"},
    };

    for (size_t i = 0; i < CEL_COUNT(folders); i++)
        if (lies_in(real, folders[i][0], folders[i][1]))
            return true;
    return false;
}

/* Packages put links in the font folders to fonts that they keep elsewhere. */
static bool
is_machine_font(const char *path, const char *real)
{
    char folder[PATH_MAX], real_folder[PATH_MAX];

    snprintf(folder, sizeof folder, "%.*s.", (int)(cel_filename_base(path) - path), path);
    return is_in_font_folder(real) || (cel_file_is_link(path) && realpath(folder, real_folder) &&
                                       is_in_font_folder(real_folder));
}

cel_status_t
cel_file_check_inside(const cel_context_t *context, const char *path, cel_error_t *error)
{
    const char *root = context->root;
    char real_root[PATH_MAX], real[PATH_MAX + 1];

    if (!root)
        return CEL_OK;
    /* Refusing missing files alike keeps a scene from learning what exists outside. */
    CEL_TRY(real_start(path, real, error));
    /* A root that is a real path already, as a repository's top is, need not be resolved. */
    if (starts_with_folder(real, root))
        return CEL_OK;
    CEL_TRY(cel_file_real_path(root, real_root, error));
    if (starts_with_folder(real, real_root) ||
        (context->allows_font_folders && is_machine_font(path, real)))
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_IO, "%s: is outside the root folder %s", path, root);
}

cel_status_t
cel_file_identify(const cel_context_t *context, const char *path, char real[PATH_MAX],
                  cel_error_t *error)
{
    CEL_TRY(cel_guard_watch_path(context->guard, path, error));
    cel_status_t status = cel_file_real_path(path, real, error);
    /* A cache may spare the caller the read itself. */
    if (status == CEL_OK)
        return cel_guard_add_input(context->guard, path, error);
    CEL_TRY(cel_file_check_inside(context, path, error));
    return status;
}

static cel_status_t
examine(const cel_context_t *context, const char *path, struct stat *facts, cel_error_t *error)
{
    CEL_TRY(cel_file_check_inside(context, path, error));
    CEL_TRY(cel_guard_watch_path(context->guard, path, error));
    if (stat(path, facts) != 0)
        return cel_file_fail(path, error);
    /* A pipe would block for ever, and a device may never end. */
    if (!S_ISREG(facts->st_mode))
        return CEL_FAIL(error, CEL_ERROR_IO, "%s: expected a regular file, not a %s", path,
                        S_ISDIR(facts->st_mode) ? "folder" : "pipe or device");
    return cel_guard_note(context->guard, path, facts, error);
}

cel_status_t
cel_file_check(const cel_context_t *context, const char *path, cel_error_t *error)
{
    struct stat facts;

    return examine(context, path, &facts, error);
}

cel_status_t
cel_file_check_size(const char *path, uint64_t size, uint64_t limit, cel_error_t *error)
{
    if (size <= limit)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_LIMIT, "%s: is past the file size limit of %.6g MB", path,
                    (double)limit / (1 << 20));
}

cel_status_t
cel_file_read(const cel_context_t *context, const char *path, uint64_t limit, cel_bytes_t *bytes,
              cel_error_t *error)
{
    struct stat facts = {0};

    CEL_TRY(examine(context, path, &facts, error));
    CEL_TRY(cel_file_check_size(path, (uint64_t)facts.st_size, limit, error));
    FILE *file = fopen(path, "rbe");
    if (!file)
        return cel_file_fail(path, error);
    char *data = malloc((size_t)facts.st_size + 1);
    size_t size = data ? fread(data, 1, (size_t)facts.st_size, file) : 0;
    cel_status_t status = CEL_OK;
    if (!data) {
        status = cel_out_of_memory(error);
    } else if (ferror(file)) {
        status = cel_file_fail(path, error);
        free(data);
    } else {
        data[size] = '\0';
        *bytes = (cel_bytes_t){data, size};
    }
    fclose(file);
    return status;
}

size_t
cel_file_peek(const char *path, void *start, size_t size)
{
    FILE *file = cel_file_has_content(path) ? fopen(path, "rbe") : NULL;

    if (!file)
        return 0;
    size = fread(start, 1, size, file);
    fclose(file);
    return size;
}

bool
cel_file_is_folder(const char *path)
{
    struct stat facts;

    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool
cel_file_is_link(const char *path)
{
    struct stat facts;

    return lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode);
}

bool
cel_file_has_content(const char *path)
{
    struct stat facts;

    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 0;
}

bool
cel_file_is_same(const char *first, const char *second)
{
    struct stat a, b;

    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
