/*
 * The memory in which all threads keep glyphs' masks. A store only grows, so it is read without a
 * lock. A full store gives way to an empty one, and is freed when its last reader lets go.
 */
#ifndef CEL_PAINT_RASTER_MASK_STORE_H
#define CEL_PAINT_RASTER_MASK_STORE_H

#include "paint/target.h"

#include <stdatomic.h>
#include <string.h>

enum {
    CEL_STORE_BYTES = 12 << 20, /* whose pages cost nothing until they are written */
    CEL_STORE_SLOT_BITS = 16,
    CEL_STORE_PLACE_BITS = 21, /* of an entry's offset, in units of CEL_STORE_ALIGNMENT */
    CEL_STORE_ALIGNMENT = 8,
    CEL_STORE_LOOK_AHEAD = 256, /* the bytes from an entry on that may be prefetched */
    CEL_STORE_OVERRUN = 16      /* the bytes that may be read past an entry */
};

/* The lowest two bits of a key. */
typedef enum cel_stored_kind {
    CEL_STORED_LOOK = 1,
    CEL_STORED_PICTURE = 3 /* a mask's key is even */
} cel_stored_kind_t;

/* A shared block. */
typedef struct cel_mask_store {
    char *bytes;
    _Atomic size_t used, count;
    _Atomic uint64_t slots[1 << CEL_STORE_SLOT_BITS]; /* each is a key, then a place; or 0 */
} cel_mask_store_t;

/* Releases `full`, which may be NULL, and gives another store to release. NULL without memory. */
cel_mask_store_t *cel_mask_store_take(cel_mask_store_t *full);

/* Gives a quick target's raster a store, unless it has one. False once the target has failed. */
bool cel_target_hold_masks(cel_target_t *target);

/*
 * Room for an entry in that store, which is not cleared. NULL if it was full: what was found there
 * is then gone, and the raster has another unless the target has failed.
 */
void *cel_target_reserve_mask(cel_target_t *target, size_t size);

/*
 * For an entry that starts with the words of `data`, which whoever finds it must compare. Unlike
 * in cel_hash(), no word waits for the one before.
 */
static inline uint64_t
cel_mask_store_key(const void *data, size_t size, cel_stored_kind_t kind)
{
    uint64_t sum = 0, factor = 1, word;

#pragma GCC unroll 16
    for (size_t at = 0; at < size; at += sizeof word) {
        memcpy(&word, (const char *)data + at, sizeof word);
        factor *= UINT64_C(0x9e3779b97f4a7c15);
        sum += (word ^ word >> 32) * factor;
    }
    return sum >> (CEL_STORE_PLACE_BITS + 2) << 2 | kind;
}

/* Shows an entry to all threads, in place of any with its key, which is not 0. It must not change.
 */
void cel_mask_store_add(cel_mask_store_t *store, const void *entry, uint64_t key);

/* The first slot that a key may be in. */
static inline size_t
cel_mask_store_home(uint64_t key)
{
    return (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CEL_STORE_SLOT_BITS));
}

/* The slot that has `key`, or else the empty one where it belongs. `*value` is what that holds. */
static inline _Atomic uint64_t *
cel_mask_store_slot(cel_mask_store_t *store, uint64_t key, uint64_t *value)
{
    for (size_t i = cel_mask_store_home(key);; i = (i + 1) % (1 << CEL_STORE_SLOT_BITS)) {
        *value = atomic_load_explicit(&store->slots[i], memory_order_acquire);
        if (*value >> CEL_STORE_PLACE_BITS == key || *value == 0)
            return &store->slots[i];
    }
}

static inline const void *
cel_mask_store_find(cel_mask_store_t *store, uint64_t key)
{
    uint64_t value;

    cel_mask_store_slot(store, key, &value);
    return value ? store->bytes + value % (1 << CEL_STORE_PLACE_BITS) * CEL_STORE_ALIGNMENT : NULL;
}

#endif
