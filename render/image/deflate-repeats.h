/*
 * Deflate with one quick look for an earlier copy at each place. It is our own, because the bytes
 * of the quick libraries depend on the processor or on their version.
 */
#ifndef CEL_IMAGE_DEFLATE_REPEATS_H
#define CEL_IMAGE_DEFLATE_REPEATS_H

#include "image/deflate-code.h"

enum {
    CEL_REPEAT_HASH_BITS = 13,
    CEL_REPEATS_IN_BLOCK = 1 << 14
};

/* Bytes to write as they are, then a copy of earlier ones. */
typedef struct cel_found_repeat {
    uint32_t literals, length, distance;
} cel_found_repeat_t;

/* Working memory, which needs no setting up. */
typedef struct cel_repeat_finder {
    uint16_t places[1 << CEL_REPEAT_HASH_BITS]; /* where each hash was last seen, modulo 65,536 */
    cel_found_repeat_t repeats[CEL_REPEATS_IN_BLOCK];
} cel_repeat_finder_t;

/* Writes blocks that end on a whole byte, and returns their size. `size` is below 4 GB. */
size_t cel_deflate_repeats(cel_repeat_finder_t *finder, const uint8_t *data, size_t size,
                           bool is_last, uint8_t *out);

#endif
