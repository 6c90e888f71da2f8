/* Filling in the results of shots, whatever they are compared with. */
#include "golden/suite/suite.h"

#include "base/parallel.h"

#include <stdlib.h>
#include <time.h>

cel_status_t
cel_shot_say(cel_shot_t *shot, const char *message, cel_error_t *error)
{
    free((char *)shot->message);
    shot->message = message ? strdup(message) : NULL;
    return shot->message || !message ? CEL_OK : cel_out_of_memory(error);
}

void
cel_shot_note_diff(cel_shot_t *shot, const cel_diff_result_t *result)
{
    shot->outcome = result->passed ? CEL_OUTCOME_PASSED : CEL_OUTCOME_DIFFERENT;
    shot->differing = result->differing;
    shot->excused = result->excused;
    shot->max_delta = result->max_delta;
    shot->bounds = result->bounds;
}

static cel_status_t
keep_picture(cel_test_run_t *run, const cel_image_t *image, cel_bytes_t *png, cel_error_t *error)
{
    return image ? cel_picture_store_encode(&run->suite->pictures, image, run->jobs_per_shot, png,
                                            error)
                 : CEL_OK;
}

cel_status_t
cel_shot_keep_pictures(cel_test_run_t *run, cel_shot_t *shot, const cel_image_t *expected,
                       const cel_image_t *actual, const cel_diff_t *diff, cel_error_t *error)
{
    cel_image_t *difference = NULL;

    if (!run->options.keep_pictures)
        return CEL_OK;
    CEL_TRY(keep_picture(run, actual, &shot->actual, error));
    CEL_TRY(keep_picture(run, expected, &shot->expected, error));
    if (diff)
        CEL_TRY(cel_diff_draw(diff, expected, &difference, error));
    cel_status_t status = keep_picture(run, difference, &shot->difference, error);
    cel_image_destroy(difference);
    return status;
}

static double
now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void
check_entry(cel_test_run_t *run, cel_shot_entry_t *entry)
{
    const cel_error_t *problem = entry->source->problem;
    cel_shot_t *shot = &entry->shot;
    double start = now();
    cel_error_t error;

    if (!problem && shot->status == CEL_OK &&
        (run->comparison ? cel_sides_check : cel_shot_check)(run, entry, &error) != CEL_OK)
        problem = &error;
    if (problem)
        shot->status = cel_shot_say(shot, problem->message, NULL) == CEL_OK ? problem->status
                                                                            : CEL_ERROR_MEMORY;
    if (shot->status != CEL_OK) {
        shot->outcome = CEL_OUTCOME_ERROR;
        shot->cause_count = 0;
    }
    shot->seconds = now() - start;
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
    return cel_parallel_for(count, jobs, check_at, run, error);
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
