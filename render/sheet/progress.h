/* A count of finished work that several threads report to a caller's callback. */
#ifndef CEL_SHEET_PROGRESS_H
#define CEL_SHEET_PROGRESS_H

#include <pthread.h>
#include <stdint.h>

typedef struct cel_progress {
    void (*report)(void *data, uint64_t done, uint64_t total);
    void *data;
    uint64_t done, total;
    pthread_mutex_t lock;
} cel_progress_t;

#define CEL_PROGRESS(options, count)                                                               \
    {                                                                                              \
        (options).progress, (options).progress_data, 0, (count), PTHREAD_MUTEX_INITIALIZER         \
    }

static inline void
cel_progress_step(cel_progress_t *progress)
{
    if (!progress->report)
        return;
    pthread_mutex_lock(&progress->lock);
    progress->report(progress->data, ++progress->done, progress->total);
    pthread_mutex_unlock(&progress->lock);
}

#endif
