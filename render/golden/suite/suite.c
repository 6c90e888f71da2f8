#include "golden/suite/suite.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/sort.h"
#include "format/load-cache.h"
#include "golden/report/inputs.h"
#include "golden/suite/layout.h"
#include "golden/suite/recognize.h"

#include <stdlib.h>

bool
cel_words_add(cel_words_t *words, const char *word)
{
    char *copy = CEL_RESERVE(*words, 1) ? strdup(word) : NULL;

    if (copy)
        words->items[words->count++] = copy;
    return copy != NULL;
}

static bool
add_words(cel_words_t *words, const char *const *given, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!cel_words_add(words, given[i]))
            return false;
    return true;
}

void
cel_words_finish(cel_words_t *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
}

/* Reports outlive the options, and say how to repeat the run. */
static bool
remember_command(cel_suite_t *suite, const cel_suite_options_t *options, const char *verb_name,
                 const char *const *paths, size_t path_count)
{
    const char *const verb[] = {"celtree", verb_name};
    const char *const goldens[] = {"--goldens", options->goldens};

    suite->shard = options->shard;
    suite->shard_count = options->shard_count;
    if (!add_words(&suite->filters, options->filters, options->filter_count))
        return false;
    if (options->command_count > 0)
        return add_words(&suite->command, options->command, options->command_count);
    return add_words(&suite->command, verb, CEL_COUNT(verb)) &&
           add_words(&suite->command, paths, path_count) &&
           add_words(&suite->command, goldens, options->goldens ? CEL_COUNT(goldens) : 0);
}

static cel_status_t
check_options(const cel_suite_options_t *options, cel_error_t *error)
{
    bool is_whole = options->shard == 0 && options->shard_count == 0;

    if (!is_whole && (options->shard < 1 || options->shard > options->shard_count))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "there is no shard %d of %d", options->shard,
                        options->shard_count);
    if (options->time != 0 && !options->animation)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a time needs an animation");
    if (options->also && !cel_search_knows(options->also))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "also: \"%s\" is not a list of formats that a search can add",
                        options->also);
    if (options->goldens && !*options->goldens)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "the folder of goldens has no name");
    return CEL_OK;
}

cel_status_t
cel_test_run_init(cel_test_run_t *run, const cel_suite_options_t *options, const char *verb,
                  const char *const *paths, size_t path_count, cel_error_t *error)
{
    *run = (cel_test_run_t){.options = cel_suite_options_defaults(),
                            .digest_cache = CEL_DIGEST_CACHE_INITIALIZER,
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    cel_options_read(&run->options, sizeof run->options, options);
    CEL_TRY(check_options(&run->options, error));
    run->context = run->golden_context = cel_context_resolve(run->options.context);
    run->golden_context.root = NULL;
    run->golden_context.guard = NULL;
    cel_test_run_listen(run);
    run->jobs_per_shot = 1;
    run->suite = calloc(1, sizeof *run->suite);
    if (run->suite)
        run->suite->guard = run->context.guard = cel_guard_share(run->context.guard);
    run->renderer = cel_renderer_create();
    run->load_cache = cel_load_cache_create_for_shots();
    if (!run->suite || !run->suite->guard || !run->renderer || !run->load_cache ||
        !remember_command(run->suite, &run->options, verb, paths, path_count))
        return cel_out_of_memory(error);
    CEL_TRY(cel_origin_init(&run->suite->origin, run->suite->command.items,
                            run->suite->command.count, error));
    CEL_TRY(cel_filename_absolute_folder("", &run->working_folder, error));
    if (!run->options.goldens)
        return CEL_OK;
    CEL_TRY(cel_test_run_check_named(run, run->options.goldens, error));
    CEL_TRY(cel_filename_absolute_folder(run->options.goldens, &run->goldens, error));
    return cel_repository_top(run->goldens, &run->goldens_repository, error);
}

cel_status_t
cel_test_run_close(cel_test_run_t *run, cel_status_t status, cel_suite_t **suite)
{
    if (status == CEL_OK) {
        cel_suite_sort_warnings(run->suite);
        *suite = run->suite;
    } else {
        cel_suite_destroy(run->suite);
    }
    for (size_t i = 0; i < run->sources.count; i++)
        cel_source_finish(&run->sources.items[i]);
    free(run->sources.items);
    cel_words_finish(&run->folders);
    cel_renames_finish(run);
    free(run->working_folder);
    free(run->goldens);
    free(run->goldens_repository);
    cel_picture_store_finish(&run->updates);
    cel_map_finish(&run->golden_owners, NULL);
    cel_map_finish(&run->warned, NULL);
    cel_listings_finish(run);
    cel_renderer_destroy(run->renderer);
    cel_load_cache_destroy(run->load_cache);
    cel_digest_cache_finish(&run->digest_cache);
    pthread_mutex_destroy(&run->lock);
    return status;
}

static cel_status_t
note_golden(cel_test_run_t *run, const char *golden, cel_error_t *error)
{
    cel_origin_t *origin = &run->suite->origin;

    CEL_TRY(cel_inputs_note(origin, &run->digest_cache, golden, error));
    char *manifest = cel_filename_with_extension(golden, CEL_MANIFEST_EXTENSION);
    cel_status_t status = manifest ? cel_inputs_note(origin, &run->digest_cache, manifest, error)
                                   : cel_out_of_memory(error);
    free(manifest);
    return status;
}

/* Threads read the files in any order, and a report's bytes must not follow that. */
static cel_status_t
note_files_read(cel_test_run_t *run, cel_error_t *error)
{
    CEL_ARRAY(const char *) paths = {0};
    cel_status_t status = CEL_OK;
    const char *path;

    while (status == CEL_OK && (path = cel_guard_input(run->suite->guard, paths.count)))
        status = CEL_PUSH(paths, path) ? CEL_OK : cel_out_of_memory(error);
    cel_sort((void *)paths.items, paths.count, sizeof *paths.items, cel_compare_texts);
    for (size_t i = 0; status == CEL_OK && i < paths.count; i++)
        status = cel_inputs_note(&run->suite->origin, &run->digest_cache, paths.items[i], error);
    free((void *)paths.items);
    return status;
}

/* A golden that could not be read may lie outside the root, so nothing of it is recorded. */
static cel_status_t
note_inputs(cel_test_run_t *run, cel_error_t *error)
{
    CEL_TRY(note_files_read(run, error));
    for (size_t i = 0; i < run->suite->entries.count; i++)
        if (run->suite->entries.items[i].shot.golden_width > 0)
            CEL_TRY(note_golden(run, run->suite->entries.items[i].shot.golden, error));
    return CEL_OK;
}

static cel_status_t
test_paths(cel_test_run_t *run, const char *const *paths, size_t path_count, cel_error_t *error)
{
    CEL_TRY(cel_sources_find(run, paths, path_count, error));
    CEL_TRY(cel_renames_find(run, error));
    cel_sources_tell_of_passed_over(run);
    CEL_TRY(cel_shots_plan(run, cel_sources_offer, error));
    CEL_TRY(cel_shots_check(run, error));
    if (run->options.shard_count > 1)
        CEL_TRY(note_inputs(run, error));
    return cel_stale_find(run, error);
}

cel_status_t
cel_suite_run(const char *const *paths, size_t path_count, const cel_suite_options_t *options,
              cel_suite_t **suite, cel_error_t *error)
{
    cel_test_run_t run;
    cel_status_t status = cel_test_run_init(&run, options, "test", paths, path_count, error);

    if (status == CEL_OK)
        status = test_paths(&run, paths, path_count, error);
    return cel_test_run_close(&run, status, suite);
}

static cel_status_t
test_given(cel_test_run_t *run, const cel_given_shot_t *given, cel_error_t *error)
{
    const cel_source_t source = {.path = "", .given = given};
    const cel_shot_settings_t settings = cel_shot_settings_of_options(&run->options);

    if (!CEL_PUSH(run->suite->entries, (cel_shot_entry_t){.actual = {&source, &settings}}))
        return cel_out_of_memory(error);
    cel_shot_t *shot = &run->suite->entries.items[0].shot;
    shot->name = strdup(given->name);
    shot->scene = strdup("");
    shot->golden = strdup(given->golden);
    return shot->name && shot->scene && shot->golden ? cel_shots_check(run, error)
                                                     : cel_out_of_memory(error);
}

cel_status_t
cel_suite_check_given(const cel_given_shot_t *given, const cel_compare_options_t *options,
                      cel_suite_t **suite, cel_error_t *error)
{
    cel_test_run_t run;
    cel_status_t status = cel_test_run_init(&run, options->suite, "test", NULL, 0, error);

    run.hooks = *options;
    if (status == CEL_OK)
        status = test_given(&run, given, error);
    return cel_test_run_close(&run, status, suite);
}

const char *
cel_test_run_shorten(const cel_test_run_t *run, const char *absolute)
{
    size_t length = strlen(run->working_folder);

    return strncmp(absolute, run->working_folder, length) == 0 ? absolute + length : absolute;
}

void
cel_suite_destroy(cel_suite_t *suite)
{
    if (!suite)
        return;
    for (size_t i = 0; i < suite->entries.count; i++)
        cel_shot_entry_finish(&suite->entries.items[i]);
    for (size_t i = 0; i < suite->stale.count; i++)
        free((char *)suite->stale.items[i].golden);
    for (size_t i = 0; i < suite->warnings.count; i++)
        free(suite->warnings.items[i]);
    free(suite->warnings.items);
    free(suite->entries.items);
    free(suite->stale.items);
    cel_words_finish(&suite->command);
    cel_words_finish(&suite->filters);
    cel_origin_finish(&suite->origin);
    cel_picture_store_finish(&suite->pictures);
    cel_guard_destroy(suite->guard);
    free(suite->accept);
    free(suite);
}
