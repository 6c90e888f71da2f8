#ifndef CEL_BASE_PARALLEL_H
#define CEL_BASE_PARALLEL_H

#include "base/error.h"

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

#endif
