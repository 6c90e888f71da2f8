/* Changes to a row of coverage. */
#ifndef CEL_PAINT_LOOPS_WEIGHTS_H
#define CEL_PAINT_LOOPS_WEIGHTS_H

#include "paint/loops/vector.h"

/* As many weights as CEL_OVERRUN allows at once. */
typedef uint16_t weights_t __attribute__((vector_size(2 * CEL_OVERRUN), aligned(2), may_alias));

LOOP void
multiply_row(uint16_t *out, int count, const uint16_t *weights, const uint16_t *factors)
{
    for (int x = 0; x < count; x += CEL_OVERRUN) {
        weights_t own = *(const weights_t *)(weights + x),
                  factor = *(const weights_t *)(factors + x);
        /* 256 · 256 wraps to 0, and only then do both have that bit. */
        *(weights_t *)(out + x) = (own * factor + 128) >> 8 | (own & factor & 256);
    }
}

LOOP void
thicken_row(uint16_t *out, int count, const uint16_t *weights, uint16_t thickening)
{
    for (int x = 0; x < count; x += CEL_OVERRUN) {
        const weights_t own = *(const weights_t *)(weights + x), partial = own * (256 - own);
        /* As cel_thicken(), a byte at a time so that the products fit. */
        *(weights_t *)(out + x) =
            own + (((partial >> 8) * thickening + ((partial & 255) * thickening >> 8)) >> 8);
    }
}

/* A vector's lanes of each row. */
VECTOR halves_t
widen(const uint8_t *first, uint16_t first_share, const uint8_t *second, uint16_t second_share)
{
    const halves_t level = load_bytes(first) * first_share + load_bytes(second) * second_share;

    return (level >> 8) + (((level & 255) + (level >> 8) + 128) >> 8);
}

LOOP void
widen_row(uint16_t *restrict weights, int count, const uint8_t *restrict first,
          uint16_t first_share, const uint8_t *restrict second, uint16_t second_share)
{
    enum {
        AT_ONCE = 2 * LANES
    };

    /* The last vector overlaps the one before it. */
    for (int done = 0; count >= AT_ONCE && done < count; done += AT_ONCE) {
        const int x = done < count - AT_ONCE ? done : count - AT_ONCE;
        store(weights + x, (words_t)widen(first + x, first_share, second + x, second_share));
    }
    if (count <= 0 || count >= AT_ONCE)
        return;
    uint8_t rows[2][AT_ONCE] = {0};
    const halves_t few = widen(memcpy(rows[0], first, (size_t)count), first_share,
                               memcpy(rows[1], second, (size_t)count), second_share);
    memcpy(weights, &few, (size_t)count * sizeof *weights);
}

#endif
