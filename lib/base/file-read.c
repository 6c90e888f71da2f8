#include "base/filename.h"
#include "base/guard.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

cel_status_t
cel_file_fail(const char *path, cel_error_t *error)
{
    int cause = errno;

    if (cause == ENOMEM)
        return cel_out_of_memory(error);
    if (cause == ENOENT)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "%s: no such file or folder", path);
    if (cause == EILSEQ)
        return CEL_FAIL(error, CEL_ERROR_IO, "%s: this system allows no file of that name", path);
    return CEL_FAIL(error, CEL_ERROR_IO, "%s: %s", path, strerror(cause));
}

cel_status_t
cel_file_real_path(const char *path, char real[CEL_PATH_MAX], cel_error_t *error)
{
    return cel_system_real_path(*path ? path : ".", real) ? CEL_OK : cel_file_fail(path, error);
}

/* The real path of as much of `path` as exists, and a slash if that is not all of it. */
static cel_status_t
real_start(const char *path, char real[CEL_PATH_MAX + 1], cel_error_t *error)
{
    char start[CEL_PATH_MAX];

    if (cel_system_real_path(*path ? path : ".", real))
        return CEL_OK;
    if (errno == ENOMEM || strlen(path) >= sizeof start)
        return cel_file_fail(path, error);
    memcpy(start, path, strlen(path) + 1);
    size_t length = strlen(start);
    do {
        length = cel_filename_parent_length(start, length);
        start[length] = '\0';
    } while (length > 0 && !cel_system_real_path(start, real));
    if (length == 0 && cel_system_root_length(path) > 0)
        return cel_file_fail(path, error);
    if (length == 0)
        CEL_TRY(cel_file_real_path("", real, error));
    memcpy(real + strlen(real), "/", 2);
    return CEL_OK;
}

static bool
starts_with_folder(const char *real, const char *folder)
{
    size_t length = strlen(folder);

    if (cel_system_root_length(folder) == 0)
        return false;
    length -= folder[length - 1] == '/';
    return strncmp(real, folder, length) == 0 && (real[length] == '/' || real[length] == '\0');
}

static bool
is_in_font_folder(const char *real)
{
    char folder[CEL_PATH_MAX], real_folder[CEL_PATH_MAX];

    for (size_t i = 0; cel_system_font_folder(i, folder); i++)
        if (*folder && cel_system_real_path(folder, real_folder) &&
            starts_with_folder(real, real_folder))
            return true;
    return false;
}

/* Packages put links in the font folders to fonts that they keep elsewhere. */
static bool
is_machine_font(const char *path, const char *real)
{
    char folder[CEL_PATH_MAX], real_folder[CEL_PATH_MAX];

    snprintf(folder, sizeof folder, "%.*s.", (int)(cel_filename_base(path) - path), path);
    return is_in_font_folder(real) ||
           (cel_file_is_link(path) && cel_system_real_path(folder, real_folder) &&
            is_in_font_folder(real_folder));
}

cel_status_t
cel_file_check_inside(const cel_context_t *context, const char *path, cel_error_t *error)
{
    const char *root = context->root;
    char real_root[CEL_PATH_MAX], real[CEL_PATH_MAX + 1];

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
cel_file_identify(const cel_context_t *context, const char *path, char real[CEL_PATH_MAX],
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
examine(const cel_context_t *context, const char *path, cel_file_info_t *facts, cel_error_t *error)
{
    CEL_TRY(cel_file_check_inside(context, path, error));
    CEL_TRY(cel_guard_watch_path(context->guard, path, error));
    if (!cel_system_examine(path, facts))
        return cel_file_fail(path, error);
    /* A pipe would block for ever, and a device may never end. */
    if (facts->kind != CEL_FILE_REGULAR)
        return CEL_FAIL(error, CEL_ERROR_IO, "%s: expected a regular file, not a %s", path,
                        facts->kind == CEL_FILE_FOLDER ? "folder" : "pipe or device");
    return cel_guard_note(context->guard, path, facts, error);
}

cel_status_t
cel_file_check(const cel_context_t *context, const char *path, cel_error_t *error)
{
    cel_file_info_t facts;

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
    cel_file_info_t facts = {0};

    CEL_TRY(examine(context, path, &facts, error));
    CEL_TRY(cel_file_check_size(path, facts.size, limit, error));
    FILE *file = cel_system_open(path);
    if (!file)
        return cel_file_fail(path, error);
    char *data = malloc((size_t)facts.size + 1);
    size_t size = data ? fread(data, 1, (size_t)facts.size, file) : 0;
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
    FILE *file = cel_file_has_content(path) ? cel_system_open(path) : NULL;

    if (!file)
        return 0;
    size = fread(start, 1, size, file);
    fclose(file);
    return size;
}

bool
cel_file_is_regular(const char *path)
{
    cel_file_info_t facts;

    return cel_system_examine(path, &facts) && facts.kind == CEL_FILE_REGULAR;
}

bool
cel_file_is_folder(const char *path)
{
    cel_file_info_t facts;

    return cel_system_examine(path, &facts) && facts.kind == CEL_FILE_FOLDER;
}

bool
cel_file_is_link(const char *path)
{
    cel_file_info_t facts;

    return cel_system_examine_link(path, &facts) && facts.kind == CEL_FILE_LINK;
}

bool
cel_file_has_content(const char *path)
{
    cel_file_info_t facts;

    return cel_system_examine(path, &facts) && facts.kind == CEL_FILE_REGULAR && facts.size > 0;
}

bool
cel_file_is_same(const char *first, const char *second)
{
    cel_file_info_t a, b;

    return cel_system_examine(first, &a) && cel_system_examine(second, &b) &&
           a.id.device == b.id.device && a.id.number == b.id.number;
}
