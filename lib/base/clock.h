#ifndef CEL_BASE_CLOCK_H
#define CEL_BASE_CLOCK_H

#include <time.h>

/* Since some moment in the past. */
static inline double
cel_seconds(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

#endif
