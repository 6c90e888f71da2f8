#ifndef CEL_GEOM_FINITE_H
#define CEL_GEOM_FINITE_H

#include "base/memory.h"

#include <math.h>

#define CEL_ARE_FINITE(...)                                                                        \
    cel_are_finite((const double[]){__VA_ARGS__}, CEL_COUNT(((const double[]){__VA_ARGS__})))

static inline bool
cel_are_finite(const double *numbers, size_t count)
{
    while (count > 0 && isfinite(numbers[count - 1]))
        count--;
    return count == 0;
}

#endif
