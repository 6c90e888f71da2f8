/* Finding the git repository that a file lies in, from the names of files alone. */
#include "base/buffer.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    MAX_GITMODULES_BYTES = 16 << 20
};

/* The length of the top of the nearest repository that holds `length` bytes of `folder`, or 0. */
static size_t
nearest_top(const char *folder, size_t length)
{
    while (length > 0 && !cel_filename_holds(folder, length, ".git"))
        length = cel_filename_parent_length(folder, length);
    return length;
}

/* Whether `line` of a .gitmodules is "path = " and the first `length` bytes of `path`. */
static bool
names_path(const char *line, const char *path, size_t length)
{
    line += strspn(line, " \t");
    if (!cel_scan_word(&line, "path"))
        return false;
    line += strspn(line, " \t=\"");
    if (strncmp(line, path, length) != 0)
        return false;
    line += length;
    return strchr("\n#;", line[strspn(line, "/\" \t\r")]) != NULL;
}

/* `outer` and `inner` are the lengths of two repositories' tops within `folder`. */
static cel_status_t
find_submodule(const char *folder, size_t outer, size_t inner, bool *found, cel_error_t *error)
{
    const cel_context_t anywhere = cel_context_resolve(NULL);
    cel_buffer_t path = {0};
    cel_bytes_t text = {0};

    cel_buffer_printf(&path, "%.*s.gitmodules", (int)outer, folder);
    cel_status_t status =
        path.failed ? CEL_ERROR_MEMORY
                    : cel_file_read(&anywhere, path.data, MAX_GITMODULES_BYTES, &text, NULL);
    *found = false;
    for (const char *line = text.data; line && !*found; line = strchr(line, '\n')) {
        line += *line == '\n';
        *found = names_path(line, folder + outer, inner - outer - 1);
    }
    free(text.data);
    cel_buffer_finish(&path);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

/* Cuts an absolute folder down to the top of its outermost superproject, or to "". */
static cel_status_t
cut_to_top(char *folder, cel_error_t *error)
{
    size_t top = nearest_top(folder, strlen(folder));

    for (bool is_submodule = true; top > 0 && is_submodule;) {
        size_t outer = nearest_top(folder, cel_filename_parent_length(folder, top));
        if (outer == 0)
            break;
        CEL_TRY(find_submodule(folder, outer, top, &is_submodule, error));
        top = is_submodule ? outer : top;
    }
    folder[top] = '\0';
    return CEL_OK;
}

/* Takes the last step off `path`. False if that would not lead to a folder that holds it. */
static bool
step_back(char *path)
{
    size_t length = strlen(path), parent = length ? cel_filename_parent_length(path, length) : 0;
    bool can = length > cel_system_root_length(path) && strcmp(path + parent, "../") != 0 &&
               strcmp(path + parent, "..") != 0;

    path[parent] = '\0';
    return can;
}

cel_status_t
cel_repository_top(const char *path, char **top, cel_error_t *error)
{
    char *given =
        cel_system_use_slashes(cel_file_is_folder(path) ? strdup(path) : cel_filename_folder(path));
    cel_status_t status = given ? CEL_OK : cel_out_of_memory(error);
    char *folder = NULL;

    /* A link that leads out of every repository still belongs to the one that holds the link. */
    while (status == CEL_OK) {
        status = cel_filename_absolute_folder(given, &folder, error);
        if (status == CEL_OK)
            status = cut_to_top(folder, error);
        if (status == CEL_OK && *folder)
            break;
        free(folder);
        folder = NULL;
        if (status == CEL_OK && !step_back(given))
            break;
    }
    if (folder && folder[cel_system_root_length(folder)])
        folder[strlen(folder) - 1] = '\0';
    if (status == CEL_OK)
        *top = folder;
    free(given);
    return status;
}
