/* Filling in the results of shots, whatever they are compared with. */
#include "golden/suite/suite.h"

#include "base/clock.h"
#include "base/parallel.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

cel_status_t
cel_shot_say(cel_shot_t *shot, cel_error_t *error, const char *format, ...)
{
    char words[2 * sizeof error->message];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    free((char *)shot->message);
    shot->message = strdup(words);
    return shot->message ? CEL_OK : cel_out_of_memory(error);
}

static void
note_problem(cel_shot_t *shot, const cel_error_t *problem)
{
    if (problem)
        shot->status = cel_shot_say(shot, NULL, "%s", problem->message) == CEL_OK
                           ? problem->status
                           : CEL_ERROR_MEMORY;
    if (shot->status != CEL_OK) {
        shot->outcome = CEL_OUTCOME_ERROR;
        shot->cause_count = 0;
    }
}

static void
check_entry(cel_test_run_t *run, cel_shot_entry_t *entry)
{
    const cel_source_t *source = entry->actual.source;
    const cel_error_t *problem = source->problem;
    double start = cel_seconds();
    cel_error_t error;

    if (!problem && entry->shot.status == CEL_OK && cel_shot_check(run, entry, &error) != CEL_OK)
        problem = &error;
    note_problem(&entry->shot, problem);
    /* A broken scene has not said what it draws. */
    if (problem && source->path && !source->given && cel_test_run_writes_pictures(run) &&
        (!entry->actual.settings || entry->actual.settings == source->shots.items)) {
        const cel_context_t context = cel_source_context(source, run->context);
        cel_guard_mentioned_files(&context, source->path, NULL);
    }
    entry->shot.seconds = cel_seconds() - start;
}

static cel_status_t
commit_at(void *data, size_t index, int worker, cel_error_t *error)
{
    cel_test_run_t *run = data;
    cel_shot_entry_t *entry = &run->suite->entries.items[index];
    cel_error_t problem;

    (void)worker, (void)error;
    if (cel_shot_commit(run, entry, &problem) != CEL_OK)
        note_problem(&entry->shot, &problem);
    return CEL_OK;
}

static cel_status_t
check_at(void *data, size_t index, int worker, cel_error_t *error)
{
    cel_test_run_t *run = data;

    (void)worker, (void)error;
    check_entry(run, &run->suite->entries.items[index]);
    if (run->options.progress) {
        pthread_mutex_lock(&run->lock);
        run->options.progress(run->options.progress_data, ++run->finished,
                              run->suite->entries.count);
        pthread_mutex_unlock(&run->lock);
    }
    return CEL_OK;
}

cel_status_t
cel_shots_check(cel_test_run_t *run, cel_error_t *error)
{
    size_t count = run->suite->entries.count;
    int jobs = cel_job_count(run->options.jobs);

    run->jobs_per_shot = count > 0 && count < (size_t)jobs ? jobs / (int)count : 1;
    CEL_TRY(cel_parallel_for(count, jobs, check_at, run, error));
    CEL_TRY(cel_suite_regroup(run->suite, error));
    return run->options.update || run->options.upgrade
               ? cel_parallel_for(count, jobs, commit_at, run, error)
               : CEL_OK;
}

void
cel_shot_entry_finish(cel_shot_entry_t *entry)
{
    const cel_shot_t *shot = &entry->shot;
    const char *const owned[] = {shot->name,    shot->scene,      shot->golden,
                                 shot->message, shot->old_golden, entry->accept};

    for (size_t i = 0; i < CEL_COUNT(owned); i++)
        free((char *)owned[i]);
    cel_blame_finish(&entry->blame);
}
