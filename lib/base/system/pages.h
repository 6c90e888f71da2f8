#ifndef CEL_BASE_SYSTEM_PAGES_H
#define CEL_BASE_SYSTEM_PAGES_H

#include <stddef.h>

enum {
    CEL_LARGE_PAGE = 2 << 20
};

/*
 * Says that these bytes are about to be written, so it may clear some. Linux then supplies the
 * whole large pages among them at once, in a tenth of the time that small ones take.
 */
void cel_system_expect_writes(void *bytes, size_t size);

/* For bytes that this thread writes next: one call for their pages is cheaper than a fault for
 * each. */
void cel_system_supply_pages(void *bytes, size_t size);

#endif
