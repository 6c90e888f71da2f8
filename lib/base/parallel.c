#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    MAX_JOBS = 256
};

typedef struct work {
    cel_task_t task;
    void *data;
    size_t count;
    atomic_size_t next;
    atomic_int next_worker;
    pthread_mutex_t failure_lock;
    size_t failed_index;
    cel_error_t failure;
} work_t;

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

    return count < 1 ? 1 : (int)(count > MAX_JOBS ? MAX_JOBS : count);
}

static void *
run_tasks(void *data)
{
    work_t *work = data;
    int worker = atomic_fetch_add(&work->next_worker, 1);
    cel_error_t error = {0};

    for (size_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;) {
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

cel_status_t
cel_parallel_for(size_t count, int jobs, cel_task_t task, void *data, cel_error_t *error)
{
    work_t work = {.task = task,
                   .data = data,
                   .count = count,
                   .failure_lock = PTHREAD_MUTEX_INITIALIZER,
                   .failed_index = count};
    size_t wanted = (size_t)cel_job_count(jobs), started = 0;
    pthread_t threads[MAX_JOBS];

    /* A thread that cannot start only leaves more tasks to the others. */
    while (started + 1 < wanted && started + 1 < count &&
           pthread_create(&threads[started], NULL, run_tasks, &work) == 0)
        started++;
    run_tasks(&work);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    pthread_mutex_destroy(&work.failure_lock);
    if (work.failure.status != CEL_OK && error)
        *error = work.failure;
    return work.failure.status;
}
