#ifndef CEL_BASE_SYSTEM_PAGES_H
#define CEL_BASE_SYSTEM_PAGES_H

#include <stddef.h>

/* For bytes that this thread writes next: one call for their pages costs less than a fault each. */
void cel_system_supply_pages(void *bytes, size_t size);

#endif
