#include "base/system/pages.h"

#ifdef __linux__
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LEAST_SUPPLIED_BYTES = 128 << 10
};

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
#endif
