/* The processor is asked directly, since not every toolchain has __builtin_cpu_supports(). */
#include "base/system/system.h"

#include <stdatomic.h>

typedef enum level {
    UNKNOWN,
    BASELINE,
    AVX2,
    AVX512
} level_t;

#ifdef __x86_64__

#include <cpuid.h>

static bool
has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

static level_t
ask(void)
{
    /* The registers that the system saves between threads. */
    const unsigned avx_registers = 0x06, avx512_registers = 0xe6;
    unsigned a, b, c, d, saved;

    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX))
        return BASELINE;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!has_all(saved, avx_registers) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
        !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2))
        return BASELINE;
    return has_all(saved, avx512_registers) && has_all(c, bit_AVX512VBMI | bit_AVX512VBMI2) &&
                   has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL)
               ? AVX512
               : AVX2;
}

#else

static level_t
ask(void)
{
    return BASELINE;
}

#endif

/* Asking takes microseconds in a virtual machine. */
static level_t
level(void)
{
    static _Atomic level_t known;

    if (atomic_load_explicit(&known, memory_order_relaxed) == UNKNOWN)
        atomic_store_explicit(&known, ask(), memory_order_relaxed);
    return atomic_load_explicit(&known, memory_order_relaxed);
}

bool
cel_system_has_avx2(void)
{
    return level() >= AVX2;
}

bool
cel_system_has_avx512(void)
{
    return level() >= AVX512;
}
