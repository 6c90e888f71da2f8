/* Clearing the temporary files that a kill left. */
#include "base/file.h"

#include "base/map.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum {
    REMEMBERED_FOLDERS = 4096,
    DAY = 24 * 60 * 60
};

/* A folder that is forgotten is only listed again. */
static bool
is_first_visit(const cel_file_info_t *folder)
{
    static _Atomic uint64_t visited[REMEMBERED_FOLDERS];
    uint64_t hash = cel_hash(&folder->id, sizeof folder->id);

    return atomic_exchange(&visited[hash % REMEMBERED_FOLDERS], hash) != hash;
}

/* The process that made a temporary file, or 0 for any other name. */
static int
owner_of(const char *name)
{
    char *rest;

    if (strncmp(name, CEL_TEMPORARY_PREFIX, strlen(CEL_TEMPORARY_PREFIX)) != 0)
        return 0;
    long long owner = strtoll(name + strlen(CEL_TEMPORARY_PREFIX), &rest, 10);
    if (owner <= 0 || owner > INT_MAX || *rest != '-')
        return 0;
    return strcmp(rest + 1 + strspn(rest + 1, "0123456789"), ".tmp") == 0 ? (int)owner : 0;
}

typedef struct sweep {
    const char *path;
    int folder;
} sweep_t;

static bool
remove_if_abandoned(void *data, const char *name)
{
    const sweep_t *sweep = data;
    int owner = owner_of(name);
    char path[CEL_PATH_MAX];
    cel_file_info_t facts;

    if (owner == 0 || cel_system_is_marked_by(sweep->folder, owner) ||
        snprintf(path, sizeof path, "%s/%s", sweep->path, name) >= CEL_PATH_MAX)
        return true;
    /* The owner's number may have passed to another process. */
    if (cel_system_has_ended(owner) ||
        (cel_system_examine_link(path, &facts) && time(NULL) - facts.modified > DAY))
        cel_system_remove(path);
    return true;
}

int
cel_folder_enter(const char *path)
{
    sweep_t sweep = {path, cel_system_mark_folder(path)};
    cel_file_info_t facts;

    if (cel_system_examine(path, &facts) && is_first_visit(&facts))
        cel_system_list(path, remove_if_abandoned, &sweep);
    return sweep.folder;
}

void
cel_folder_tidy(const char *path)
{
    int folder = cel_folder_enter(path);

    if (folder >= 0)
        cel_system_close(folder);
}
