/* Which build of the loops suits a row. */
#include "paint/loops/loops.h"

#include <pthread.h>

#if CEL_HAVE_AVX2
#include <cpuid.h>

static cel_loops_t widest_loops;

/* Asked only where there is AVX2. VBMI2 marks the processors that AVX-512 does not slow down. */
static bool
has_quick_avx512(void)
{
    const unsigned saved_state = 0xe6,
                   parts = bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL;
    unsigned a, b, c, d;

    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & saved_state) == saved_state && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
           (b & parts) == parts && (c & bit_AVX512VBMI2);
}

static void
find_widest_loops(void)
{
    widest_loops = cel_avx2_loops;
    if (has_quick_avx512())
        cel_add_avx512_loops(&widest_loops);
}
#endif

const cel_loops_t *
cel_loops_for_rows(bool avx2, int width)
{
#if CEL_HAVE_AVX2
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    if (avx2 && width >= 3 * CEL_WIDEST_VECTOR / 2) {
        pthread_once(&once, find_widest_loops);
        return &widest_loops;
    }
#endif
    (void)width;
    return cel_loops(avx2);
}
