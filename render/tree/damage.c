/*
 * Items are paired in order, and every item without an equal partner is damage. Any pairing that
 * keeps the order is right; a better one only finds less damage.
 */
#include "tree/damage.h"

enum {
    LOOKAHEAD = 64
};

/* A baked layer spreads any change in it, so it counts as one item with all that it holds. */
static size_t
unit_size(const cel_item_t *item)
{
    return cel_item_is_baked(item) ? 1 + item->descendants : 1;
}

static bool
are_equal(const cel_item_t *first, const cel_item_t *second)
{
    size_t size = unit_size(first);

    if (size != unit_size(second))
        return false;
    for (size_t i = 0; i < size; i++)
        if (memcmp((const char *)&first[i], (const char *)&second[i],
                   offsetof(cel_item_t, descendants)) != 0)
            return false;
    return true;
}

static bool
same_source(const cel_item_t *first, const cel_item_t *second)
{
    return first->node == second->node && first->kind == second->kind;
}

static bool
comes_soon(const cel_snapshot_t *snapshot, size_t index, const cel_item_t *wanted)
{
    for (int step = 0; step < LOOKAHEAD && index < snapshot->items.count;
         step++, index += unit_size(&snapshot->items.items[index]))
        if (same_source(&snapshot->items.items[index], wanted))
            return true;
    return false;
}

static void
pass_over(const cel_item_t *item, size_t *index, const cel_damage_sink_t *sink)
{
    sink->changed(sink->data, item->bounds);
    *index += unit_size(item);
}

void
cel_snapshot_compare(const cel_snapshot_t *before, const cel_snapshot_t *after,
                     const cel_damage_sink_t *sink)
{
    size_t i = 0, j = 0;

    while (i < before->items.count && j < after->items.count) {
        const cel_item_t *old = &before->items.items[i], *new = &after->items.items[j];
        if (are_equal(old, new)) {
            if (cel_item_is_baked(old))
                sink->kept(sink->data, i, j);
            i += unit_size(old);
            j += unit_size(new);
            continue;
        }
        bool was_added = !same_source(old, new) && comes_soon(after, j, old);
        bool was_removed = !same_source(old, new) && !was_added && comes_soon(before, i, new);
        if (!was_added)
            pass_over(old, &i, sink);
        if (!was_removed)
            pass_over(new, &j, sink);
    }
    while (i < before->items.count)
        pass_over(&before->items.items[i], &i, sink);
    while (j < after->items.count)
        pass_over(&after->items.items[j], &j, sink);
}
