#include "golden/suite/walk.h"

#include "base/filename.h"
#include "base/folder.h"
#include "format/importer.h"

#include <errno.h>
#include <stdlib.h>

static bool
is_passed_over(const char *path)
{
    for (size_t i = 0; cel_importer_at(i); i++)
        if (cel_importer_at(i)->is_generated && cel_importer_at(i)->is_generated(path))
            return true;
    return strcmp(cel_filename_base(path), "node_modules") == 0;
}

static cel_status_t
visit_entry(const char *path, cel_walker_t visit, void *data, cel_error_t *error)
{
    cel_file_info_t facts;

    if (is_passed_over(path))
        return CEL_OK;
    if (!cel_system_examine_link(path, &facts))
        return visit(data, path, true, error);
    return facts.kind == CEL_FILE_FOLDER ? cel_walk(path, visit, data, error)
                                         : visit(data, path, false, error);
}

cel_status_t
cel_walk(const char *top, cel_walker_t visit, void *data, cel_error_t *error)
{
    cel_strings_t names = {0};
    cel_status_t status = cel_folder_list(top, &names, NULL);

    if (status != CEL_OK)
        status =
            status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : visit(data, top, true, error);
    for (size_t i = 0; status == CEL_OK && i < names.count; i++) {
        char *path = cel_filename_within(top, names.items[i]);
        status = path ? visit_entry(path, visit, data, error) : cel_out_of_memory(error);
        free(path);
    }
    cel_strings_finish(&names);
    return status;
}

bool
cel_is_absent(const char *path)
{
    cel_file_info_t facts;

    return !cel_system_examine_link(path, &facts) && (errno == ENOENT || errno == ENOTDIR);
}
