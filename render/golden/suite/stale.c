/* Goldens that no shot has. Each is judged by its own manifest, and in doubt it stays. */
#include "golden/suite/suite.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/guard.h"
#include "golden/suite/layout.h"
#include "golden/suite/pair.h"
#include "golden/suite/walk.h"

#include <stdlib.h>

typedef struct stale_search {
    cel_test_run_t *run;
    bool prunes;
    cel_map_t seen;
    cel_map_t broken; /* the folders of goldens that a broken scene has */
} stale_search_t;

/* A picture and a manifest, of which at least one exists. */
typedef struct pair {
    char *golden, *manifest_path, *folder;
    cel_manifest_t manifest;
} pair_t;

cel_status_t
cel_scene_of_manifest(const char *path, const cel_manifest_t *manifest, char **scene,
                      cel_error_t *error)
{
    char *folder = cel_filename_folder(path),
         *whole = folder ? cel_filename_append(folder, manifest->scene_file) : NULL;
    cel_status_t status =
        whole ? cel_filename_absolute(whole, scene, error) : cel_out_of_memory(error);

    free(folder);
    free(whole);
    return status;
}

/* A scene that exists has disowned a golden only if this run read it and would look for it here. */
static cel_status_t
is_disowned(const cel_test_run_t *run, const pair_t *pair, bool *disowned, cel_error_t *error)
{
    char *absolute = NULL;
    cel_status_t status =
        cel_scene_of_manifest(pair->manifest_path, &pair->manifest, &absolute, NULL);

    if (status == CEL_OK) {
        const cel_source_t *source = cel_source_at(run, absolute);
        *disowned = source ? !source->is_in_doubt && strcmp(source->goldens, pair->folder) == 0
                           : cel_is_absent(absolute);
    }
    free(absolute);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

/* Whether a picture without a manifest lies where only goldens do, and is no broken scene's. */
static bool
passes_for_golden(const stale_search_t *search, const pair_t *pair)
{
    static const char ending[] = "/" CEL_GOLDEN_FOLDER "/";
    const cel_test_run_t *run = search->run;
    size_t length = strlen(pair->folder);
    bool in_golden_folder =
        length >= strlen(ending) && strcmp(pair->folder + length - strlen(ending), ending) == 0;

    return (run->goldens || in_golden_folder) && !cel_is_absent(pair->golden) &&
           !cel_map_get(&search->broken, pair->folder, length);
}

/* A picture that a link brings in from outside the repository is not shown. */
static cel_status_t
keep_picture(cel_test_run_t *run, const char *path, cel_bytes_t *png, cel_error_t *error)
{
    cel_source_t owner = {0};
    cel_image_t *image = NULL;

    for (size_t i = 0; i < run->folders.count && !owner.repository; i++)
        if (i + 1 == run->folders.count ||
            strncmp(path, run->folders.items[i], strlen(run->folders.items[i])) == 0)
            CEL_TRY(cel_source_confine(&owner, run->folders.items[i], error));
    const cel_context_t context = cel_golden_context(run, &owner);
    cel_status_t status = cel_image_load(&context, path, &image, NULL);
    free(owner.repository);
    if (status != CEL_OK)
        return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
    status = cel_picture_store_encode(&run->suite->pictures, image, run->options.jobs, png, error);
    cel_image_destroy(image);
    return status;
}

static cel_status_t
record(cel_test_run_t *run, const char *path, cel_stale_state_t state, cel_error_t *error)
{
    cel_stale_t stale = {.state = state};

    if (run->options.keep_pictures)
        CEL_TRY(keep_picture(run, path, &stale.picture, error));
    stale.golden = strdup(cel_test_run_shorten(run, path));
    if (stale.golden && CEL_PUSH(run->suite->stale, stale))
        return CEL_OK;
    free((char *)stale.golden);
    return cel_out_of_memory(error);
}

static cel_status_t
check_pair(stale_search_t *search, pair_t *pair, cel_error_t *error)
{
    cel_test_run_t *run = search->run;
    cel_status_t status =
        cel_manifest_load(&run->golden_context, pair->manifest_path, &pair->manifest, NULL);
    bool disowned = false, own = false;

    if (status == CEL_ERROR_MEMORY)
        return cel_out_of_memory(error);
    if (status != CEL_OK)
        return passes_for_golden(search, pair) ? record(run, pair->golden, CEL_STALE_FOREIGN, error)
                                               : CEL_OK;
    if (*pair->manifest.scene_file)
        CEL_TRY(is_disowned(run, pair, &disowned, error));
    if (!disowned)
        return CEL_OK;
    const cel_golden_pair_t files = {&run->golden_context, run->context.guard, pair->golden,
                                     pair->manifest_path};
    CEL_TRY(cel_golden_pair_is_own(&files, &own, error));
    /* A scene may draw it. */
    own = own && cel_guard_check(files.guard, pair->golden, NULL) == CEL_OK;
    if (!own || !search->prunes)
        return record(run, pair->golden, own ? CEL_STALE_PRUNABLE : CEL_STALE_FOREIGN, error);
    CEL_TRY(record(run, pair->golden, CEL_STALE_PRUNED, error));
    return cel_golden_pair_remove(&files, error);
}

/* Where case is ignored, a shot's golden may be listed under another spelling. */
static bool
is_respelled_golden(cel_test_run_t *run, const char *path)
{
    const char *golden = cel_guard_output_like(run->context.guard, cel_test_run_shorten(run, path));

    return golden && cel_file_is_same(golden, path);
}

static cel_status_t
check_once(stale_search_t *search, pair_t *pair, cel_error_t *error)
{
    size_t length = strlen(pair->golden);

    if (cel_map_get(&search->run->golden_owners, pair->golden, length) ||
        cel_map_get(&search->seen, pair->golden, length) ||
        is_respelled_golden(search->run, pair->golden))
        return CEL_OK;
    if (!cel_map_put(&search->seen, pair->golden, length, search))
        return cel_out_of_memory(error);
    int lock = cel_folder_lock(pair->golden, search->prunes);
    cel_status_t status = check_pair(search, pair, error);
    cel_folder_unlock(lock);
    return status;
}

static cel_status_t
visit_file(void *data, const char *path, bool unreadable, cel_error_t *error)
{
    const char *extension = cel_filename_extension(path);

    if (unreadable || (strcmp(extension, CEL_GOLDEN_EXTENSION) != 0 &&
                       strcmp(extension, CEL_MANIFEST_EXTENSION) != 0))
        return CEL_OK;
    pair_t pair = {
        .golden = cel_filename_with_extension(path, CEL_GOLDEN_EXTENSION),
        .manifest_path = cel_filename_with_extension(path, CEL_MANIFEST_EXTENSION),
        .folder = cel_filename_folder(path),
    };
    cel_status_t status = pair.golden && pair.manifest_path && pair.folder
                              ? check_once(data, &pair, error)
                              : cel_out_of_memory(error);
    cel_manifest_finish(&pair.manifest);
    free(pair.golden);
    free(pair.manifest_path);
    free(pair.folder);
    return status;
}

/* Goldens lie in the folder itself, unless it has a mirror or is among a Cocos project's assets. */
cel_status_t
cel_goldens_walk(const cel_test_run_t *run, cel_walker_t visit, void *data, cel_error_t *error)
{
    for (size_t i = 0; i < run->folders.count; i++) {
        const char *folder = run->folders.items[i];
        char *goldens = cel_layout_goldens(run->goldens, folder, folder);
        cel_status_t status =
            goldens ? cel_walk(goldens, visit, data, error) : cel_out_of_memory(error);
        free(goldens);
        CEL_TRY(status);
        if (!run->goldens)
            CEL_TRY(cel_walk(folder, visit, data, error));
    }
    return CEL_OK;
}

/* A misspelt key may be why a scene seems to lack a shot. */
static bool
note_doubts(stale_search_t *search)
{
    cel_test_run_t *run = search->run;

    for (size_t i = 0; i < run->suite->entries.count; i++) {
        const cel_shot_entry_t *entry = &run->suite->entries.items[i];
        run->sources.items[entry->actual.source - run->sources.items].is_in_doubt |=
            entry->has_warned || entry->shot.status != CEL_OK;
    }
    for (size_t i = 0; i < run->sources.count; i++) {
        cel_source_t *source = &run->sources.items[i];
        source->is_in_doubt |= source->problem || source->warning;
        if (source->problem &&
            !cel_map_put(&search->broken, source->goldens, strlen(source->goldens), source))
            return false;
    }
    return true;
}

cel_status_t
cel_stale_find(cel_test_run_t *run, cel_error_t *error)
{
    const cel_suite_options_t *options = &run->options;
    bool is_partial = options->filter_count > 0 || options->shard_count > 1 ||
                      run->folders.count == 0 || run->suite->emptiness;
    stale_search_t search = {.run = run, .prunes = options->prune && !is_partial};

    if (options->prune && is_partial)
        cel_warn(&run->context, "not-pruned", NULL,
                 "nothing is pruned: that takes a run of every scene in a folder, "
                 "without a filter or shards");
    if (options->filter_count > 0 || options->shard > 1)
        return CEL_OK;
    cel_status_t status = note_doubts(&search) ? cel_goldens_walk(run, visit_file, &search, error)
                                               : cel_out_of_memory(error);
    cel_map_finish(&search.broken, NULL);
    cel_map_finish(&search.seen, NULL);
    return status;
}
