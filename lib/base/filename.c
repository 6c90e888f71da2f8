#include "base/filename.h"

#include "base/buffer.h"
#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *
cel_filename_base(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

const char *
cel_filename_extension(const char *path)
{
    const char *base = cel_filename_base(path), *dot = strrchr(base, '.');

    return dot && dot != base ? dot : base + strlen(base);
}

char *
cel_filename_folder(const char *path)
{
    return strndup(path, (size_t)(cel_filename_base(path) - path));
}

char *
cel_filename_join(const char *folder, const char *name)
{
    cel_buffer_t path = {0};

    if (*folder && *name != '/' && *name != '\\') {
        cel_buffer_text(&path, folder);
        if (folder[strlen(folder) - 1] != '/')
            cel_buffer_text(&path, "/");
    }
    size_t start = path.size;
    cel_buffer_text(&path, name);
    for (size_t i = start; i < path.size; i++)
        if (path.data[i] == '\\')
            path.data[i] = '/';
    return cel_buffer_take_text(&path);
}

char *
cel_filename_within(const char *folder, const char *name)
{
    cel_buffer_t path = {0};

    cel_buffer_printf(&path, "%s%s%s", folder, *cel_filename_base(folder) ? "/" : "", name);
    return cel_buffer_take_text(&path);
}

static void
add_steps(cel_buffer_t *steps, const char *from, const char *to)
{
    for (;;) {
        from += *from == '/';
        to += *to == '/';
        size_t length = strcspn(from, "/");
        if (length == 0 || length != strcspn(to, "/") || memcmp(from, to, length) != 0)
            break;
        from += length;
        to += length;
    }
    while (*from) {
        cel_buffer_text(steps, "../");
        from += strcspn(from, "/");
        from += *from == '/';
    }
    if (*to)
        cel_buffer_printf(steps, "%s/", to);
}

cel_status_t
cel_filename_between(const char *from, const char *to, char **steps, cel_error_t *error)
{
    char real_from[PATH_MAX], real_to[PATH_MAX];
    cel_buffer_t way = {0};

    CEL_TRY(cel_file_real_path(from, real_from, error));
    CEL_TRY(cel_file_real_path(to, real_to, error));
    add_steps(&way, real_from, real_to);
    *steps = cel_buffer_take_text(&way);
    return *steps ? CEL_OK : cel_out_of_memory(error);
}

static char *
append(const char *head, size_t length, const char *tail)
{
    cel_buffer_t text = {0};

    cel_buffer_add(&text, head, length);
    cel_buffer_text(&text, tail);
    return cel_buffer_take_text(&text);
}

char *
cel_filename_append(const char *path, const char *tail)
{
    return append(path, strlen(path), tail);
}

char *
cel_filename_with_extension(const char *path, const char *extension)
{
    return append(path, (size_t)(cel_filename_extension(path) - path), extension);
}

size_t
cel_filename_parent_length(const char *path, size_t length)
{
    for (length--; length > 0 && path[length - 1] != '/';)
        length--;
    return length;
}

bool
cel_filename_holds(const char *path, size_t length, const char *name)
{
    char whole[PATH_MAX];

    return snprintf(whole, sizeof whole, "%.*s%s", (int)length, path, name) < PATH_MAX &&
           access(whole, F_OK) == 0;
}

static void
follow_steps(cel_buffer_t *folder, const char *steps)
{
    while (*steps && !folder->failed) {
        size_t length = strcspn(steps, "/");
        if (length == 2 && strncmp(steps, "..", 2) == 0 && folder->size > 1)
            cel_buffer_truncate(folder, cel_filename_parent_length(folder->data, folder->size));
        else if (length > 0 && strncmp(steps, ".", length) != 0)
            cel_buffer_printf(folder, "%.*s/", (int)length, steps);
        steps += length + (steps[length] == '/');
    }
}

cel_status_t
cel_filename_absolute_folder(const char *path, char **folder, cel_error_t *error)
{
    char existing[PATH_MAX], real[PATH_MAX];
    size_t length = strlen(path);
    cel_buffer_t whole = {0};

    while (length > 0 && !cel_filename_holds(path, length, ""))
        length = cel_filename_parent_length(path, length);
    snprintf(existing, sizeof existing, "%.*s", (int)length, path);
    CEL_TRY(cel_file_real_path(existing, real, error));
    cel_buffer_text(&whole, "/");
    follow_steps(&whole, real);
    follow_steps(&whole, path + length);
    *folder = cel_buffer_take_text(&whole);
    return *folder ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_filename_absolute(const char *path, char **file, cel_error_t *error)
{
    char *given = cel_filename_folder(path), *folder = NULL;
    cel_status_t status =
        given ? cel_filename_absolute_folder(given, &folder, error) : cel_out_of_memory(error);

    if (status == CEL_OK) {
        *file = cel_filename_append(folder, cel_filename_base(path));
        status = *file ? CEL_OK : cel_out_of_memory(error);
    }
    free(given);
    free(folder);
    return status;
}
