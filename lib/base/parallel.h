#ifndef CEL_BASE_PARALLEL_H
#define CEL_BASE_PARALLEL_H

#include "base/crew.h"
#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    CEL_MAX_JOBS = 256
};

/* `worker` is below the job count, and no two running tasks share it. */
typedef cel_status_t (*cel_task_t)(void *data, size_t index, int worker, cel_error_t *error);

/* `jobs` if it is above 0, and otherwise the number of cores that this process may use. */
int cel_job_count(int jobs);

/*
 * Runs tasks 0 to count - 1, starting them in order, on up to `jobs` threads with this one among
 * them. After a failure no more start, and the failure with the lowest index is returned.
 */
cel_status_t cel_parallel_for(size_t count, int jobs, cel_task_t task, void *data,
                              cel_error_t *error);

typedef struct cel_work {
    cel_task_t task;
    void *data;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t failure_lock;
    size_t failed_index;
    cel_error_t failure;
    cel_offer_t offer;
    bool is_offered;
} cel_work_t;

/*
 * The same in steps, between which the caller is free. At the end it takes a share of what is left.
 * Up to `helpers` threads, which is less than a job count, may join in. Unless they were started
 * before the end, they start only if the first tasks show the work to be long enough.
 */
void cel_parallel_begin(cel_work_t *work, size_t count, int helpers, cel_task_t task, void *data);
void cel_parallel_start_helpers(cel_work_t *work);
cel_status_t cel_parallel_end(cel_work_t *work, cel_error_t *error);

#endif
