/* The loops for any processor: SSE2 on x86-64, and NEON on Arm. */
#include "paint/loops/table.h"

const cel_loops_t cel_baseline_loops = LOOPS;
