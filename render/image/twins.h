/* Loops over a fixed number of lanes, which the compiler turns into vectors. */
#ifndef CEL_IMAGE_TWINS_H
#define CEL_IMAGE_TWINS_H

#include "image/cpu.h"

#define CEL_INLINE static inline __attribute__((always_inline))

#if !CEL_HAVE_AVX2
#define CEL_AVX2
#endif

/* Compiles the inline function `name` twice, and CEL_TWIN() picks one. Both give the same bytes. */
#define CEL_DEFINE_TWINS(name, parameters, arguments)                                              \
    static void name##_portable parameters                                                         \
    {                                                                                              \
        name arguments;                                                                            \
    }                                                                                              \
    CEL_AVX2 static void name##_avx2 parameters                                                    \
    {                                                                                              \
        name arguments;                                                                            \
    }

#define CEL_TWIN(name, avx2) ((avx2) ? name##_avx2 : name##_portable)

#endif
