/* Joining the reports of a run's shards. */
#include "golden/report/page.h"

#include "base/context.h"
#include "base/file.h"
#include "base/sort.h"
#include "golden/report/inputs.h"
#include "golden/report/shell.h"
#include "golden/suite/suite.h"

#include <stdlib.h>

enum {
    MOST_NAMED_SHARDS = 10
};

typedef struct shard {
    const char *folder;
    json_t *run;
    int index, count;
    char *command;            /* what decides its results, as text */
    size_t first_shot, shots; /* among the suite's entries */
} shard_t;

typedef struct merge {
    cel_results_reading_t reading;
    cel_suite_t *suite;
    shard_t *shards;
    size_t count;
} merge_t;

/* Machines may differ in their threads. */
static char *
describe_command(const json_t *run)
{
    const json_t *words = json_object_get(run, "command"),
                 *filters = json_object_get(run, "filters");
    cel_buffer_t command = {0};

    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        if (cel_word_is_option(word, "--jobs"))
            i += !strchr(word, '=');
        else
            cel_command_add_word(&command, word);
    }
    for (size_t i = 0; i < json_array_size(filters); i++) {
        cel_command_add_word(&command, "--filter");
        cel_command_add_word(&command, json_string_value(json_array_get(filters, i)));
    }
    return cel_buffer_take_text(&command);
}

static cel_status_t
check_same_run(const shard_t *shard, const shard_t *first, cel_error_t *error)
{
    if (shard->count != first->count)
        cel_error_set(error, CEL_ERROR_ARGUMENT, "it is shard %d/%d, and that is shard %d/%d",
                      shard->index, shard->count, first->index, first->count);
    else if (strcmp(shard->command, first->command) != 0)
        cel_error_set(error, CEL_ERROR_ARGUMENT, "it ran \"%s\", and that ran \"%s\"",
                      shard->command, first->command);
    else if (!json_equal(json_object_get(shard->run, "plan"), json_object_get(first->run, "plan")))
        cel_error_set(error, CEL_ERROR_ARGUMENT, "their scenes differ, as those of two commits do");
    else
        return CEL_OK;
    cel_error_prefix(error, "%s: is not from the same run as %s", shard->folder, first->folder);
    return CEL_ERROR_ARGUMENT;
}

static cel_status_t
read_shard(merge_t *merge, shard_t *shard, cel_error_t *error)
{
    shard->first_shot = merge->suite->entries.count;
    CEL_TRY(cel_results_read(&merge->reading, shard->folder, merge->suite, &shard->run, error));
    shard->shots = merge->suite->entries.count - shard->first_shot;
    shard->index = (int)json_number_value(json_object_get(shard->run, "shard"));
    shard->count = (int)json_number_value(json_object_get(shard->run, "shard_count"));
    shard->command = describe_command(shard->run);
    return shard->command ? check_same_run(shard, merge->shards, error) : cel_out_of_memory(error);
}

static int
by_index(const void *first, const void *second)
{
    const shard_t *a = first, *b = second;

    return a->index != b->index ? a->index - b->index : strcmp(a->folder, b->folder);
}

static cel_status_t
name_missing(const merge_t *merge, cel_error_t *error)
{
    size_t missing = (size_t)merge->shards->count - merge->count, named = 0, next = 0;
    cel_buffer_t list = {0};

    for (int index = 1; named < missing && named < MOST_NAMED_SHARDS; index++) {
        if (next < merge->count && merge->shards[next].index == index)
            next++;
        else
            cel_buffer_printf(&list, "%s%d/%d", named++ ? ", " : "", index, merge->shards->count);
    }
    if (named < missing)
        cel_buffer_printf(&list, " and %zu more", missing - named);
    if (list.failed) {
        cel_buffer_finish(&list);
        return cel_out_of_memory(error);
    }
    cel_error_set(error, CEL_ERROR_NOT_FOUND,
                  missing == 1 ? "shard %s is missing" : "shards %s are missing", list.data);
    cel_buffer_finish(&list);
    return CEL_ERROR_NOT_FOUND;
}

static cel_status_t
check_complete(const merge_t *merge, cel_error_t *error)
{
    for (const shard_t *shard = merge->shards + 1; shard < merge->shards + merge->count; shard++)
        if (shard->index == shard[-1].index)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "shard %d/%d is repeated, in %s and in %s%s",
                            shard->index, shard->count, shard[-1].folder, shard->folder,
                            shard->count == 1 ? "; were they run without --shard?" : "");
    return merge->count < (size_t)merge->shards->count ? name_missing(merge, error) : CEL_OK;
}

/* Shards that share no file can be told apart only by the checkout, if the merge runs in one. */
static cel_status_t
check_inputs(const merge_t *merge, const char *root, cel_digest_cache_t *cache, json_t *seen,
             cel_error_t *error)
{
    for (const shard_t *shard = merge->shards; shard < merge->shards + merge->count; shard++) {
        json_t *inputs = json_object_get(shard->run, "inputs");
        const char *name = cel_inputs_disagreement(inputs, seen);
        if (name)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                            "%s: is not from the same run as the shards before it: %s differs",
                            shard->folder, name);
        CEL_TRY(cel_inputs_find_change(inputs, root, cache, &name, error));
        if (name)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                            "%s: is out of date, since %s has changed; run shard %d/%d again",
                            shard->folder, name, shard->index, shard->count);
        if (json_is_object(inputs) && json_object_update(seen, inputs) != 0)
            return cel_out_of_memory(error);
    }
    return CEL_OK;
}

static cel_status_t
check_current(const merge_t *merge, cel_error_t *error)
{
    cel_digest_cache_t cache = CEL_DIGEST_CACHE_INITIALIZER;
    cel_origin_t here = {0};
    json_t *seen = json_object();
    cel_status_t status = seen ? cel_origin_init(&here, NULL, 0, error) : cel_out_of_memory(error);

    if (status == CEL_OK)
        status = check_inputs(merge, here.root, &cache, seen, error);
    cel_origin_finish(&here);
    cel_digest_cache_finish(&cache);
    json_decref(seen);
    return status;
}

/* Takes the shots back in the turns in which they were dealt. */
static cel_status_t
restore_order(merge_t *merge, cel_error_t *error)
{
    cel_suite_t *suite = merge->suite;
    cel_shot_entry_t *ordered = calloc(suite->entries.count + 1, sizeof *ordered);

    if (!ordered)
        return cel_out_of_memory(error);
    for (size_t turn = 0, taken = 0; taken < suite->entries.count; turn++)
        for (const shard_t *shard = merge->shards; shard < merge->shards + merge->count; shard++)
            if (turn < shard->shots)
                ordered[taken++] = suite->entries.items[shard->first_shot + turn];
    free(suite->entries.items);
    suite->entries.items = ordered;
    suite->entries.capacity = suite->entries.count + 1;
    return CEL_OK;
}

/* Each shard reads every scene, and so gives some of the same warnings. */
static void
drop_repeated_warnings(cel_suite_t *suite)
{
    cel_warning_t **warnings = suite->warnings.items;
    size_t kept = 0;

    cel_suite_sort_warnings(suite);
    for (size_t i = 0; i < suite->warnings.count; i++) {
        if (kept > 0 && strcmp(warnings[i]->message, warnings[kept - 1]->message) == 0)
            free(warnings[i]);
        else
            warnings[kept++] = warnings[i];
    }
    suite->warnings.count = kept;
}

static cel_status_t
join(merge_t *merge, const char *const *folders, cel_error_t *error)
{
    for (size_t i = 0; i < merge->count; i++) {
        merge->shards[i].folder = folders[i];
        CEL_TRY(read_shard(merge, &merge->shards[i], error));
    }
    cel_sort(merge->shards, merge->count, sizeof *merge->shards, by_index);
    CEL_TRY(check_complete(merge, error));
    CEL_TRY(check_current(merge, error));
    CEL_TRY(restore_order(merge, error));
    CEL_TRY(cel_suite_regroup(merge->suite, error));
    drop_repeated_warnings(merge->suite);
    return cel_results_adopt_run(merge->suite, merge->shards->run, error);
}

cel_status_t
cel_suite_merge(const char *const *folders, size_t folder_count, const cel_merge_options_t *options,
                cel_suite_t **suite, cel_error_t *error)
{
    cel_merge_options_t known = cel_merge_options_defaults();

    if (folder_count == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "there are no reports to merge");
    cel_options_read(&known, sizeof known, options);
    merge_t merge = {.reading = {cel_context_resolve(known.context), known.keep_pictures, NULL},
                     .suite = calloc(1, sizeof *merge.suite),
                     .shards = calloc(folder_count, sizeof *merge.shards),
                     .count = folder_count};
    if (merge.suite)
        merge.suite->guard = merge.reading.context.guard =
            cel_guard_share(merge.reading.context.guard);
    cel_status_t status = merge.suite && merge.suite->guard && merge.shards
                              ? join(&merge, folders, error)
                              : cel_out_of_memory(error);
    for (size_t i = 0; merge.shards && i < folder_count; i++)
        free(merge.shards[i].command);
    free(merge.shards);
    if (status == CEL_OK)
        *suite = merge.suite;
    else
        cel_suite_destroy(merge.suite);
    return status;
}
