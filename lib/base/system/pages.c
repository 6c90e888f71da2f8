#include "base/system/pages.h"

#ifdef __linux__
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/*
 * A virtual machine may have lent its free large pages to its host, and then one takes far longer
 * than the small pages would. So the first is timed, and a slow one puts us off for a while.
 */
enum {
    SLOW_NANOSECONDS = 1000000,
    REQUESTS_SKIPPED = 32
};

enum {
    LEAST_SUPPLIED_BYTES = 128 << 10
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

void
cel_system_supply_pages(void *bytes, size_t size)
{
    const int populate_write = 23; /* Linux 5.14; older ones refuse it, and older headers lack it */
    unsigned char is_present = 1;

    if (size < LEAST_SUPPLIED_BYTES)
        return;
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), before = (uintptr_t)bytes % page;
    char *first = (char *)bytes - before;
    if (mincore(first + size / 2 / page * page, 1, &is_present) == 0 && !(is_present & 1))
        madvise(first, before + size, populate_write);
}
#else
void
cel_system_supply_pages(void *bytes, size_t size)
{
    (void)bytes, (void)size;
}

void
cel_system_expect_writes(void *bytes, size_t size)
{
    (void)bytes, (void)size;
}
#endif
