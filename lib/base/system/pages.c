#include "base/system/pages.h"

#ifdef __linux__
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <time.h>

/*
 * A virtual machine may have lent its free large pages to its host, and then one takes far longer
 * than the small pages would. So the first is timed, and a slow one puts us off for a while.
 */
enum {
    SLOW_NANOSECONDS = 1000000,
    REQUESTS_SKIPPED = 32
};

static atomic_int requests_to_skip;

static int64_t
thread_time(void)
{
    struct timespec time = {0};

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

void
cel_system_expect_writes(void *bytes, size_t size)
{
    const size_t skipped = -(uintptr_t)bytes % CEL_LARGE_PAGE;

    if (size < skipped + CEL_LARGE_PAGE || (requests_to_skip > 0 && requests_to_skip-- > 0))
        return;
    char *first = (char *)bytes + skipped;
    const int64_t start = thread_time();
    madvise(first, CEL_LARGE_PAGE, MADV_HUGEPAGE);
    *(volatile char *)first = 0;
    if (thread_time() - start > SLOW_NANOSECONDS)
        requests_to_skip = REQUESTS_SKIPPED;
    else
        madvise(first, (size - skipped) / CEL_LARGE_PAGE * CEL_LARGE_PAGE, MADV_HUGEPAGE);
}
#else
void
cel_system_expect_writes(void *bytes, size_t size)
{
    (void)bytes, (void)size;
}
#endif
