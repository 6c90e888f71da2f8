/* The heap of a program linked with --wrap: it counts our blocks, and can refuse one. */
#ifndef CEL_TESTS_FAULTS_FAILING_HEAP_H
#define CEL_TESTS_FAULTS_FAILING_HEAP_H

#include <stdbool.h>

/* Lets this many allocations succeed, and fails the next. */
void heap_fail_after(long successes);

/* Stops failing, and tells whether an allocation was refused. */
bool heap_recover(void);

/* How many blocks of ours, or of Jansson's, have not been freed. */
long heap_live_blocks(void);

#endif
