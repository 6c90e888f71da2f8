#include "base/parallel.h"

#include "base/clock.h"
#include "base/system/system.h"

int
cel_job_count(int jobs)
{
    int count = jobs > 0 ? jobs : cel_system_core_count();

    return count < 1 ? 1 : MIN(count, CEL_MAX_JOBS);
}

/* False if no task was left. */
static bool
run_task(cel_work_t *work, int worker)
{
    const size_t index = atomic_fetch_add(&work->next, 1);
    cel_error_t error;

    if (index >= work->count)
        return false;
    error.message[0] = 0;
    error.status = work->task(work->data, index, worker, &error);
    if (error.status == CEL_OK)
        return true;
    atomic_store(&work->next, work->count);
    pthread_mutex_lock(&work->failure_lock);
    if (index < work->failed_index) {
        work->failed_index = index;
        work->failure = error;
    }
    pthread_mutex_unlock(&work->failure_lock);
    return true;
}

static void
run_tasks(void *work, int worker)
{
    while (run_task(work, worker))
        continue;
}

void
cel_parallel_begin(cel_work_t *work, size_t count, int helpers, cel_task_t task, void *data)
{
    /* Field by field, as clearing it all would take as long as a small task. */
    work->task = task;
    work->data = data;
    work->count = work->failed_index = count;
    work->offer = (cel_offer_t){run_tasks, work, helpers};
    work->is_offered = false;
    atomic_init(&work->next, 0);
    pthread_mutex_init(&work->failure_lock, NULL);
}

static bool
may_offer(const cel_work_t *work)
{
    return !work->is_offered && work->offer.places > 0;
}

void
cel_parallel_start_helpers(cel_work_t *work)
{
    if (!may_offer(work))
        return;
    work->is_offered = true;
    cel_crew_offer(&work->offer);
}

/* Works alone for as long as the tasks that are left promise to be quicker than getting help. */
static void
run_while_quick(cel_work_t *work)
{
    const double seconds_worth_a_thread = 120e-6, start = cel_seconds();

    for (size_t done = 1; done + 1 < work->count && run_task(work, 0); done++) {
        if ((cel_seconds() - start) * (double)(work->count - done) >
            seconds_worth_a_thread * (double)done) {
            cel_parallel_start_helpers(work);
            return;
        }
    }
}

cel_status_t
cel_parallel_end(cel_work_t *work, cel_error_t *error)
{
    if (may_offer(work))
        run_while_quick(work);
    run_tasks(work, 0);
    if (work->is_offered)
        cel_crew_close(&work->offer);
    pthread_mutex_destroy(&work->failure_lock);
    if (work->failed_index == work->count)
        return CEL_OK;
    if (error)
        *error = work->failure;
    return work->failure.status;
}

static int
helpers_for(size_t count, int jobs)
{
    return count > 1 ? (int)MIN((size_t)cel_job_count(jobs), count) - 1 : 0;
}

cel_status_t
cel_parallel_for(size_t count, int jobs, cel_task_t task, void *data, cel_error_t *error)
{
    cel_work_t work;

    cel_parallel_begin(&work, count, helpers_for(count, jobs), task, data);
    cel_parallel_start_helpers(&work);
    return cel_parallel_end(&work, error);
}
