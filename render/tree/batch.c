#include <celtree/sequence.h>

#include "base/parallel.h"

typedef struct batch {
    cel_batch_task_t task;
    void *data;
    int jobs_per_task;
} batch_t;

static cel_status_t
run_task(void *data, size_t index, int worker, cel_error_t *error)
{
    const batch_t *batch = data;

    (void)worker;
    return batch->task(batch->data, index, batch->jobs_per_task, error);
}

cel_status_t
cel_batch_run(size_t count, int jobs, cel_batch_task_t task, void *data, cel_error_t *error)
{
    int threads = cel_job_count(jobs);
    batch_t batch = {task, data, count > 0 && count < (size_t)threads ? threads / (int)count : 1};

    return cel_parallel_for(count, threads, run_task, &batch, error);
}
