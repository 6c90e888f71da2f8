#include "base/filename.h"

#include "base/buffer.h"
#include "base/file.h"

#include <stdlib.h>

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
