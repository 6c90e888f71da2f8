/* Changes to a row of coverage. */
#ifndef CEL_PAINT_LOOPS_WEIGHTS_H
#define CEL_PAINT_LOOPS_WEIGHTS_H

#include "paint/loops/vector.h"
#include "paint/painters.h"

/* As many weights as CEL_OVERRUN allows at once. */
typedef uint16_t weights_t __attribute__((vector_size(2 * CEL_OVERRUN), aligned(2), may_alias));

/* The weights after a row may be those of the next, so they stay as they are. */
VECTOR void
store_weights(uint16_t *weights, int count, weights_t value)
{
    const weights_t numbers = {0, 1, 2, 3, 4, 5, 6, 7}, old = *(weights_t *)weights;

    if (count < CEL_OVERRUN)
        value = old ^ ((old ^ value) & (weights_t)(numbers < (uint16_t)count));
    *(weights_t *)weights = value;
}

LOOP void
multiply_row(uint16_t *weights, int count, const uint16_t *factors)
{
    for (int x = 0; x < count; x += CEL_OVERRUN) {
        weights_t own = *(weights_t *)(weights + x), factor = *(const weights_t *)(factors + x);
        /* 256 · 256 wraps to 0, and only then do both have that bit. */
        store_weights(weights + x, count - x, (own * factor + 128) >> 8 | (own & factor & 256));
    }
}

LOOP void
thicken_row(uint16_t *weights, int count, uint16_t thickening)
{
    for (int x = 0; x < count; x += CEL_OVERRUN) {
        uint16_t thick[CEL_OVERRUN];
        for (int lane = 0; lane < CEL_OVERRUN; lane++)
            thick[lane] = cel_thicken(weights[x + lane], thickening);
        store_weights(weights + x, count - x, *(weights_t *)thick);
    }
}

VECTOR uint16_t
widen(uint8_t first, uint16_t first_share, uint8_t second, uint16_t second_share)
{
    uint16_t level = (uint16_t)(first * first_share + second * second_share);

    return (uint16_t)((level >> 8) + ((uint16_t)((level & 255) + (level >> 8) + 128) >> 8));
}

LOOP void
widen_row(uint16_t *restrict weights, int count, const uint8_t *restrict first,
          uint16_t first_share, const uint8_t *restrict second, uint16_t second_share)
{
    enum {
        AT_ONCE = 16
    };

    for (int x = 0; count < AT_ONCE && x < count; x++)
        weights[x] = widen(first[x], first_share, second[x], second_share);
    /* The last vector overlaps the one before it. */
    for (int done = 0; count >= AT_ONCE && done < count; done += AT_ONCE) {
        ptrdiff_t x = done < count - AT_ONCE ? done : count - AT_ONCE;
        for (ptrdiff_t i = 0; i < AT_ONCE; i++)
            weights[x + i] = widen(first[x + i], first_share, second[x + i], second_share);
    }
}

#endif
