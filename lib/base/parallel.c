#include "base/parallel.h"

#include <sched.h>
#include <unistd.h>

static long
core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int
cel_job_count(int jobs)
{
    long count = jobs > 0 ? jobs : core_count();

    return count < 1 ? 1 : (int)(count > CEL_MAX_JOBS ? CEL_MAX_JOBS : count);
}

static void *
run_tasks(void *data)
{
    cel_work_t *work = data;
    int worker = atomic_fetch_add(&work->next_worker, 1);
    cel_error_t error;

    for (size_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;) {
        error.message[0] = 0;
        error.status = work->task(work->data, index, worker, &error);
        if (error.status == CEL_OK)
            continue;
        atomic_store(&work->next, work->count);
        pthread_mutex_lock(&work->failure_lock);
        if (index < work->failed_index) {
            work->failed_index = index;
            work->failure = error;
        }
        pthread_mutex_unlock(&work->failure_lock);
    }
    return NULL;
}

void
cel_parallel_begin(cel_work_t *work, size_t count, int helpers, cel_task_t task, void *data)
{
    /* Field by field, as clearing it all would take as long as a small task. */
    work->task = task;
    work->data = data;
    work->count = work->failed_index = count;
    work->started = 0;
    atomic_init(&work->next, 0);
    atomic_init(&work->next_worker, 0);
    pthread_mutex_init(&work->failure_lock, NULL);
    /* A thread that cannot start only leaves more tasks to the others. */
    while (work->started < helpers && (size_t)work->started < count &&
           pthread_create(&work->threads[work->started], NULL, run_tasks, work) == 0)
        work->started++;
}

cel_status_t
cel_parallel_end(cel_work_t *work, cel_error_t *error)
{
    run_tasks(work);
    while (work->started > 0)
        pthread_join(work->threads[--work->started], NULL);
    pthread_mutex_destroy(&work->failure_lock);
    if (work->failed_index == work->count)
        return CEL_OK;
    if (error)
        *error = work->failure;
    return work->failure.status;
}

cel_status_t
cel_parallel_for(size_t count, int jobs, cel_task_t task, void *data, cel_error_t *error)
{
    const size_t wanted = count > 1 ? (size_t)cel_job_count(jobs) : 1;
    cel_work_t work;

    cel_parallel_begin(&work, count, (int)(wanted < count ? wanted : count) - 1, task, data);
    return cel_parallel_end(&work, error);
}
