#include "image/large-buffer.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20
};

cel_large_buffer_t
cel_large_buffer_allocate(size_t size)
{
    bool is_large = size >= HUGE_PAGE / 2 && size < SIZE_MAX / 2;
    size_t whole_pages = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    uint8_t *allocation = malloc(is_large ? whole_pages + HUGE_PAGE : size);

    if (!allocation || !is_large)
        return (cel_large_buffer_t){allocation, allocation};
    uint8_t *aligned = allocation + (-(uintptr_t)allocation & (HUGE_PAGE - 1));
#ifdef MADV_HUGEPAGE
    madvise(aligned, whole_pages, MADV_HUGEPAGE);
#endif
    return (cel_large_buffer_t){aligned, allocation};
}
