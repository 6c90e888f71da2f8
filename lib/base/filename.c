#include "base/filename.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

const char *
cel_filename_base(const char *path)
{
    const char *base = path + strlen(path), *root_end = path + cel_system_root_length(path);

    while (base > root_end && !cel_system_is_separator(base[-1]))
        base--;
    return base;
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

    if (*folder && cel_system_root_length(name) == 0 && *name != '\\') {
        cel_buffer_text(&path, folder);
        if (!cel_system_is_separator(folder[strlen(folder) - 1]))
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
    bool needs_slash = *folder && !cel_system_is_separator(folder[strlen(folder) - 1]);

    cel_buffer_printf(&path, "%s%s%s", folder, needs_slash ? "/" : "", name);
    return cel_buffer_take_text(&path);
}

bool
cel_filename_has_same_root(const char *first, const char *second)
{
    size_t a = cel_system_root_length(first), b = cel_system_root_length(second);

    a -= a > 0 && first[a - 1] == '/';
    b -= b > 0 && second[b - 1] == '/';
    return a == b && cel_compare_caseless(first, second, a) == 0;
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
    char real_from[CEL_PATH_MAX], real_to[CEL_PATH_MAX];
    cel_buffer_t way = {0};

    CEL_TRY(cel_file_real_path(from, real_from, error));
    CEL_TRY(cel_file_real_path(to, real_to, error));
    if (!cel_filename_has_same_root(real_from, real_to)) {
        *steps = cel_filename_within(real_to, "");
        return *steps ? CEL_OK : cel_out_of_memory(error);
    }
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
    size_t root = cel_system_root_length(path);

    if (length <= root)
        return 0;
    for (length--; length > root && !cel_system_is_separator(path[length - 1]);)
        length--;
    return length;
}

bool
cel_filename_holds(const char *path, size_t length, const char *name)
{
    char whole[CEL_PATH_MAX];
    cel_file_info_t facts;

    return snprintf(whole, sizeof whole, "%.*s%s", (int)length, path, name) < CEL_PATH_MAX &&
           cel_system_examine(whole, &facts);
}

static void
follow_steps(cel_buffer_t *folder, const char *steps)
{
    while (*steps && !folder->failed) {
        size_t length = 0;
        while (steps[length] && !cel_system_is_separator(steps[length]))
            length++;
        if (length == 2 && strncmp(steps, "..", 2) == 0 &&
            folder->size > cel_system_root_length(folder->data))
            cel_buffer_truncate(folder, cel_filename_parent_length(folder->data, folder->size));
        else if (length > 0 && strncmp(steps, ".", length) != 0)
            cel_buffer_printf(folder, "%.*s/", (int)length, steps);
        steps += length + (steps[length] != '\0');
    }
}

cel_status_t
cel_filename_absolute_folder(const char *path, char **folder, cel_error_t *error)
{
    char existing[CEL_PATH_MAX], real[CEL_PATH_MAX];
    size_t length = strlen(path);
    cel_buffer_t whole = {0};

    while (length > 0 && !cel_filename_holds(path, length, ""))
        length = cel_filename_parent_length(path, length);
    if (length == 0 && cel_system_root_length(path) > 0)
        return cel_file_fail(path, error);
    snprintf(existing, sizeof existing, "%.*s", (int)length, path);
    CEL_TRY(cel_file_real_path(existing, real, error));
    cel_buffer_printf(&whole, "%s%s", real, real[strlen(real) - 1] == '/' ? "" : "/");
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

    if (folder) {
        *file = cel_filename_append(folder, cel_filename_base(path));
        status = *file ? CEL_OK : cel_out_of_memory(error);
    }
    free(given);
    free(folder);
    return status;
}
