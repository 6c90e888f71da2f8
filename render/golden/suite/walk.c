#include "golden/suite/walk.h"

#include "base/file.h"
#include "format/importer.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

static int
by_name(const FTSENT **first, const FTSENT **second)
{
    return strcmp((*first)->fts_name, (*second)->fts_name);
}

static bool
is_passed_over(const FTSENT *entry)
{
    const char *name = entry->fts_name;

    if (entry->fts_level == FTS_ROOTLEVEL)
        return false;
    for (size_t i = 0; cel_importer_at(i); i++)
        if (cel_importer_at(i)->is_generated && cel_importer_at(i)->is_generated(entry->fts_path))
            return true;
    return *name == '.' || strcmp(name, "node_modules") == 0;
}

static cel_status_t
visit_entry(FTS *walk, FTSENT *entry, cel_walker_t visit, void *data, cel_error_t *error)
{
    bool unreadable =
        entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS;

    if (is_passed_over(entry)) {
        fts_set(walk, entry, FTS_SKIP);
        return CEL_OK;
    }
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP)
        return CEL_OK;
    errno = entry->fts_errno;
    return visit(data, entry->fts_path, unreadable, error);
}

cel_status_t
cel_walk(const char *top, cel_walker_t visit, void *data, cel_error_t *error)
{
    char *const tops[] = {(char *)top, NULL};
    FTS *walk = fts_open(tops, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    cel_status_t status = CEL_OK;

    if (!walk)
        return cel_file_fail(top, error);
    while (status == CEL_OK) {
        errno = 0;
        FTSENT *entry = fts_read(walk);
        if (!entry) {
            status = errno ? cel_file_fail(top, error) : CEL_OK;
            break;
        }
        status = visit_entry(walk, entry, visit, data, error);
    }
    fts_close(walk);
    return status;
}

bool
cel_is_absent(const char *path)
{
    struct stat facts;

    return lstat(path, &facts) != 0 && (errno == ENOENT || errno == ENOTDIR);
}
