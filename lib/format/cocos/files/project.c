#include "format/cocos/files/project.h"

#include "base/buffer.h"
#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/folder.h"
#include "base/memory.h"
#include "base/text.h"
#include "format/cocos/files/field.h"
#include "format/json.h"
#include "format/load-cache.h"

#include <pthread.h>
#include <stdlib.h>

static void
finish_index(void *index)
{
    cel_map_finish(&((cocos_index_t *)index)->names, free);
}

/* Cuts `path` after the project's assets folder. One inside it of that name has a .meta file. */
static bool
cut_at_assets(char *path)
{
    char meta[CEL_PATH_MAX + sizeof ".meta"];

    for (char *base; path[cel_system_root_length(path)]; base[base > path ? -1 : 0] = '\0') {
        base = path + (cel_filename_base(path) - path);
        snprintf(meta, sizeof meta, "%s.meta", path);
        if (strcmp(base, "assets") == 0 && cel_file_exists(meta, NULL) != CEL_OK)
            return true;
    }
    return false;
}

cel_status_t
cel_cocos_project_find(const char *folder, cocos_project_t *project, cel_error_t *error)
{
    char path[CEL_PATH_MAX];

    CEL_TRY(cel_file_real_path(folder, path, error));
    project->found = cut_at_assets(path);
    /* A folder that is linked into a project is in it by name only. */
    if (!project->found && !strstr(folder, "..")) {
        snprintf(path, sizeof path, "%s", folder);
        project->found = cut_at_assets(cel_system_use_slashes(path));
    }
    return cel_file_real_path(project->found ? path : folder, project->assets, error);
}

typedef struct search {
    const cocos_project_t *project;
    const cel_context_t *context;
    cocos_index_t *index;
    cel_map_t seen; /* folders, by device and inode, since links can loop */
    CEL_ARRAY(char *) folders;
} search_t;

/* Of two assets with one uuid the first by name wins, however the disk lists them. */
static bool
add_asset(search_t *search, const char *uuid, const char *meta_path)
{
    const char *below = meta_path + strlen(search->project->assets);
    char *other = cel_map_get(&search->index->names, uuid, strlen(uuid));

    below += *below == '/';
    char *name = strndup(below, strlen(below) - strlen(".meta"));
    if (name && other && strcmp(other, name) < 0) {
        free(name);
        return true;
    }
    if (!name || !cel_map_put(&search->index->names, uuid, strlen(uuid), name)) {
        free(name);
        return false;
    }
    free(other);
    return true;
}

/* These are false only when out of memory: an asset that cannot be read is missing once used. */

static bool
read_meta(search_t *search, const char *path)
{
    cel_error_t problem, *kept = &search->index->problem;
    json_t *meta = NULL;

    cel_status_t status = cel_json_load(search->context, path, &meta, &problem);
    if (status == CEL_ERROR_MEMORY)
        return false;
    if (status != CEL_OK && (kept->status == CEL_OK || strcmp(problem.message, kept->message) < 0))
        *kept = problem;
    const char *uuid = cel_cocos_text(meta, "uuid", NULL);
    bool done = !uuid || add_asset(search, uuid, path);
    json_decref(meta);
    return done;
}

static bool
queue_folder(search_t *search, const char *path, const cel_file_info_t *facts)
{
    if (cel_map_get(&search->seen, &facts->id, sizeof facts->id))
        return true;
    char *copy = strdup(path);
    if (copy && CEL_PUSH(search->folders, copy))
        return cel_map_put(&search->seen, &facts->id, sizeof facts->id, copy);
    free(copy);
    return false;
}

static bool
read_entry(search_t *search, const char *folder, const char *name)
{
    char path[CEL_PATH_MAX];
    cel_file_info_t facts;

    if (!cel_is_utf8(name) || snprintf(path, sizeof path, "%s/%s", folder, name) >= CEL_PATH_MAX)
        return true;
    if (strcmp(cel_filename_extension(name), ".meta") == 0)
        return read_meta(search, path);
    if (!search->project->found || !cel_system_examine_link(path, &facts))
        return true;
    if (facts.kind == CEL_FILE_LINK &&
        (cel_file_check_inside(search->context, path, NULL) != CEL_OK ||
         !cel_system_examine(path, &facts)))
        return true;
    return facts.kind != CEL_FILE_FOLDER || queue_folder(search, path, &facts);
}

static bool
read_folder(search_t *search, const char *path)
{
    cel_strings_t names = {0};
    bool done = cel_folder_list(path, &names, NULL) != CEL_ERROR_MEMORY;

    for (size_t i = 0; done && i < names.count; i++)
        done = read_entry(search, path, names.items[i]);
    cel_strings_finish(&names);
    return done;
}

static cocos_index_t *
create_index(const cocos_project_t *project, const cel_context_t *context)
{
    search_t search = {.project = project,
                       .context = context,
                       .index = cel_shared_create(sizeof(cocos_index_t), finish_index)};
    cel_file_info_t facts;

    if (!search.index)
        return NULL;
    bool done = !cel_system_examine(project->assets, &facts) ||
                queue_folder(&search, project->assets, &facts);
    for (size_t i = 0; i < search.folders.count; i++) {
        done = done && read_folder(&search, search.folders.items[i]);
        free(search.folders.items[i]);
    }
    free(search.folders.items);
    cel_map_finish(&search.seen, NULL);
    if (done)
        return search.index;
    cel_shared_release(search.index);
    return NULL;
}

cel_status_t
cel_cocos_project_index(const cocos_project_t *project, const cel_context_t *context,
                        cel_load_cache_t *cache, const cocos_index_t **index, cel_error_t *error)
{
    cel_buffer_t key = {0};

    cel_buffer_printf(&key, "%s%c%s", project->assets, '\0', context->root ? context->root : "");
    pthread_mutex_lock(&cache->lock);
    cocos_index_t *found = key.failed ? NULL : cel_map_get(&cache->indexes, key.data, key.size);
    if (!found && !key.failed) {
        found = create_index(project, context);
        if (found && !cel_map_put(&cache->indexes, key.data, key.size, found)) {
            cel_shared_release(found);
            found = NULL;
        }
    }
    pthread_mutex_unlock(&cache->lock);
    cel_buffer_finish(&key);
    *index = found;
    return found ? CEL_OK : cel_out_of_memory(error);
}

bool
cel_cocos_is_generated(const char *path)
{
    static const char *const generated[] = {"library", "temp", "build", NULL};
    size_t length = (size_t)(cel_filename_base(path) - path);

    return cel_word_index(generated, path + length) >= 0 &&
           cel_filename_holds(path, length, "assets/") &&
           cel_filename_holds(path, length, "settings/v2/");
}
char *
cel_cocos_project_beside_assets(const cocos_project_t *project, const char *name,
                                const char *folder)
{
    const char *assets = project->assets;
    size_t length = strlen(assets);
    cel_buffer_t path = {0};
    bool is_inside = strncmp(folder, assets, length) == 0 && folder[length] == '/';
    /* A folder that is only linked into the project goes by its own name. */
    const char *below =
        folder + (is_inside ? length + 1 : cel_filename_parent_length(folder, strlen(folder)));

    cel_buffer_printf(&path, "%.*s%s/%s", (int)cel_filename_parent_length(assets, length), assets,
                      name, below);
    return cel_buffer_take_text(&path);
}
