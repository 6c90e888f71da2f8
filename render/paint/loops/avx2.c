/* The same loops, twice as wide. */
#include "image/cpu.h"

#if CEL_HAVE_AVX2
#define CEL_WIDE_VECTORS
#include "paint/loops/table.h"

const cel_loops_t cel_avx2_loops = LOOPS;
#endif
