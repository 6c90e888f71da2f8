#include "base/folder.h"

#include "base/filename.h"
#include "base/guard.h"
#include "base/sort.h"

#include <stdlib.h>

bool
cel_strings_take(cel_strings_t *strings, char *string)
{
    if (string && CEL_PUSH(*strings, string))
        return true;
    free(string);
    return false;
}

void
cel_strings_finish(cel_strings_t *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
}

static bool
take_unless_hidden(void *names, const char *name)
{
    return *name == '.' || cel_strings_take(names, strdup(name));
}

cel_status_t
cel_folder_list(const char *path, cel_strings_t *names, cel_error_t *error)
{
    if (!cel_system_list(*path ? path : ".", take_unless_hidden, names))
        return cel_file_fail(path, error);
    cel_sort(names->items, names->count, sizeof *names->items, cel_compare_texts);
    return CEL_OK;
}

/* A folder that is being walked, and those that it was reached through. */
typedef struct trail {
    const char *path;
    const struct trail *above;
    size_t top_length;
} trail_t;

static cel_status_t walk(const cel_folder_walker_t *walker, const trail_t *trail,
                         cel_error_t *error);

static cel_status_t
visit(const cel_folder_walker_t *walker, const trail_t *trail, const char *path, cel_error_t *error)
{
    const char *name = path + trail->top_length + strspn(path + trail->top_length, "/");
    cel_file_info_t facts;
    bool exists = cel_system_examine(path, &facts);

    /* A broken link is for the visitor to judge. */
    if (!exists && !cel_file_is_link(path))
        return cel_file_exists(path, error);
    if (!exists || facts.kind != CEL_FILE_FOLDER)
        return walker->visit(walker->data, path, name, error);
    for (const trail_t *above = trail; above; above = above->above)
        if (cel_file_is_same(*above->path ? above->path : ".", path))
            return CEL_OK;
    return walker->enters(walker->data, path, name)
               ? walk(walker, &(trail_t){path, trail, trail->top_length}, error)
               : CEL_OK;
}

static cel_status_t
walk(const cel_folder_walker_t *walker, const trail_t *trail, cel_error_t *error)
{
    cel_strings_t names = {0};

    CEL_TRY(cel_file_check_inside(walker->context, trail->path, error));
    CEL_TRY(cel_guard_watch_path(walker->context->guard, trail->path, error));
    cel_status_t status = cel_folder_list(trail->path, &names, error);
    for (size_t i = 0; status == CEL_OK && i < names.count; i++) {
        char *path = cel_filename_within(trail->path, names.items[i]);
        status = path ? visit(walker, trail, path, error) : cel_out_of_memory(error);
        free(path);
    }
    cel_strings_finish(&names);
    return status;
}

cel_status_t
cel_folder_walk(const cel_folder_walker_t *walker, const char *top, cel_error_t *error)
{
    return walk(walker, &(trail_t){top, NULL, strlen(top)}, error);
}

cel_status_t
cel_file_exists(const char *path, cel_error_t *error)
{
    cel_file_info_t facts;

    return cel_system_examine(path, &facts) ? CEL_OK : cel_file_fail(path, error);
}
