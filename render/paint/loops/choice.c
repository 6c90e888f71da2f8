/* Which build of the loops suits a row. */
#include "paint/loops/loops.h"

#include <pthread.h>

#if CEL_HAVE_AVX2
static cel_loops_t widest_loops;

static void
find_widest_loops(void)
{
    widest_loops = cel_avx2_loops;
    if (cel_system_has_avx512())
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
