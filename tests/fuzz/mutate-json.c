/* Changing bytes mostly breaks JSON, so most of the time this changes one value instead. */
#include "base/memory.h"

#include <jansson.h>
#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

/* Where a value is held: under `key` in an object, or at `index` in an array. */
typedef struct slot {
    json_t *holder, *value;
    const char *key;
    size_t index;
} slot_t;

typedef struct draw {
    unsigned *seed;
    size_t seen;
    slot_t chosen;
} draw_t;

static size_t
below(unsigned *seed, size_t limit)
{
    return (size_t)rand_r(seed) % limit;
}

/* Gives every value below `slot` the same chance. */
static void
offer(draw_t *draw, slot_t slot)
{
    const char *key;
    json_t *value;
    size_t index;

    if (slot.holder && below(draw->seed, ++draw->seen) == 0)
        draw->chosen = slot;
    json_object_foreach (slot.value, key, value)
        offer(draw, (slot_t){slot.value, value, key, 0});
    json_array_foreach (slot.value, index, value)
        offer(draw, (slot_t){slot.value, value, NULL, index});
}

static slot_t
any_slot(json_t *top, unsigned *seed)
{
    draw_t draw = {seed};

    offer(&draw, (slot_t){.value = top});
    return draw.chosen;
}

static json_t *
changed(const json_t *value, unsigned *seed)
{
    static const double edges[] = {0,       1e-320,       1e-160, 1e-9, 1e-3, 0.5,   255,    32768,
                                   8388608, 2147483648.0, 1e12,   1e19, 1e39, 1e160, 1.7e308};
    double sign = below(seed, 4) ? 1 : -1;
    char text[256];

    if (json_is_boolean(value))
        return json_boolean(json_is_false(value));
    if (json_is_string(value)) {
        size_t length = (size_t)snprintf(text, sizeof text, "%.200s", json_string_value(value));
        return json_stringn(text, LLVMFuzzerMutate((uint8_t *)text, length, sizeof text));
    }
    if (below(seed, 3) == 0)
        return json_integer((json_int_t)below(seed, 40));
    return json_real(sign * edges[below(seed, CEL_COUNT(edges))]);
}

static void
mutate(slot_t slot, slot_t other, unsigned *seed)
{
    size_t way = below(seed, 8);

    if (way == 0 && slot.key)
        json_object_del(slot.holder, slot.key);
    else if (way == 0)
        json_array_remove(slot.holder, slot.index);
    else if (way <= 2 && slot.key && other.key)
        json_object_set_new(slot.holder, other.key, json_deep_copy(other.value));
    else if (way <= 2 && !slot.key)
        json_array_append_new(slot.holder, json_deep_copy(slot.value));
    else {
        json_t *value = way == 3 ? json_deep_copy(other.value) : changed(slot.value, seed);
        if (slot.key)
            json_object_set_new(slot.holder, slot.key, value);
        else
            json_array_set_new(slot.holder, slot.index, value);
    }
}

size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    json_t *top = below(&seed, 6) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    slot_t slot = any_slot(top, &seed);

    if (!slot.holder) {
        json_decref(top);
        return LLVMFuzzerMutate(data, size, capacity);
    }
    mutate(slot, any_slot(top, &seed), &seed);
    size_t needed = json_dumpb(top, (char *)data, capacity, JSON_COMPACT);
    json_decref(top);
    return needed < capacity ? needed : capacity;
}
