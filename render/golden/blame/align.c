/*
 * Which node became which. Among the children of two partners, the sure pairs are made first: equal
 * runs at both ends, then unique names, then unique equal subtrees. The rest pair by likeness.
 */
#include "golden/blame/manifest.h"

#include "base/memory.h"
#include "scene/node.h"

#include <stdlib.h>

/* Past this many possible pairs, scoring them all would take too long. */
enum {
    MOST_PAIRS = 1 << 20,
    MOST_SKIPPED = 4
};

typedef CEL_ARRAY(cel_node_record_t *) siblings_t;

static void
pair(cel_node_record_t *old, cel_node_record_t *new)
{
    old->partner = new;
    new->partner = old;
}

static bool
list_children(const cel_node_record_t *parent, siblings_t *children)
{
    children->count = 0;
    CEL_FOR_EACH_CHILD (child, parent->node)
        if (!CEL_PUSH(*children, cel_record_of(child)))
            return false;
    return true;
}

static void
drop_paired(siblings_t *siblings)
{
    size_t kept = 0;

    for (size_t i = 0; i < siblings->count; i++)
        if (!siblings->items[i]->partner)
            siblings->items[kept++] = siblings->items[i];
    siblings->count = kept;
}

static void
pair_equal_ends(siblings_t *old, siblings_t *new)
{
    size_t shorter = old->count < new->count ? old->count : new->count, head = 0;

    for (; head < shorter && old->items[head]->hash == new->items[head]->hash; head++)
        pair(old->items[head], new->items[head]);
    for (size_t tail = 1; head + tail <= shorter; tail++) {
        if (old->items[old->count - tail]->hash != new->items[new->count - tail]->hash)
            break;
        pair(old->items[old->count - tail], new->items[new->count - tail]);
    }
}

/* A key of 0 pairs with nothing. */
typedef uint64_t (*key_of_t)(const cel_node_record_t *record);

static uint64_t
name_key(const cel_node_record_t *record)
{
    const char *name = cel_node_name(record->node);

    return *name ? cel_hash(name, strlen(name)) : 0;
}

static uint64_t
subtree_key(const cel_node_record_t *record)
{
    return record->hash;
}

/* A key that several records share leads to `index` itself. */
static bool
index_by(const siblings_t *siblings, key_of_t key_of, cel_map_t *index)
{
    for (size_t i = 0; i < siblings->count; i++) {
        uint64_t key = key_of(siblings->items[i]);
        void *holder = cel_map_get(index, &key, sizeof key) ? (void *)index : siblings->items[i];
        if (key && !cel_map_put(index, &key, sizeof key, holder))
            return false;
    }
    return true;
}

static bool
pair_unique(siblings_t *old, siblings_t *new, key_of_t key_of)
{
    cel_map_t olds = {0}, news = {0};

    drop_paired(old);
    drop_paired(new);
    bool indexed = index_by(old, key_of, &olds) && index_by(new, key_of, &news);
    for (size_t i = 0; indexed && i < new->count; i++) {
        uint64_t key = key_of(new->items[i]);
        void *holder = cel_map_get(&olds, &key, sizeof key);
        if (holder && holder != &olds && cel_map_get(&news, &key, sizeof key) != &news)
            pair(holder, new->items[i]);
    }
    cel_map_finish(&olds, NULL);
    cel_map_finish(&news, NULL);
    return indexed;
}

/* Hashing each property once keeps the comparison of every pair cheap. */
static bool
hash_properties(const siblings_t *siblings, cel_hashed_property_t **block)
{
    size_t total = 1;
    const char *key;
    json_t *value;

    for (size_t i = 0; i < siblings->count; i++)
        total += json_object_size(siblings->items[i]->properties);
    cel_hashed_property_t *next = *block = malloc(total * sizeof **block);
    for (size_t i = 0; next && i < siblings->count; i++) {
        cel_node_record_t *record = siblings->items[i];
        record->hashed = next;
        record->name_hash = name_key(record);
        json_object_foreach (record->properties, key, value)
            if (strcmp(key, "name") != 0)
                *next++ = (cel_hashed_property_t){cel_hash(key, strlen(key)), cel_json_hash(value)};
        record->hashed_count = (size_t)(next - record->hashed);
    }
    return next != NULL;
}

/* 0 for two nodes that cannot be one. A node may change its name only if it changes nothing else.
 */
static float
likeness(const cel_node_record_t *old, const cel_node_record_t *new)
{
    size_t shared = 0, all = old->hashed_count + new->hashed_count;

    if (old->node->kind != new->node->kind)
        return 0;
    for (const cel_hashed_property_t *a = old->hashed; a < old->hashed + old->hashed_count; a++) {
        for (const cel_hashed_property_t *b = new->hashed; b < new->hashed + new->hashed_count;
             b++) {
            all -= a->key == b->key;
            shared += a->key == b->key && a->value == b->value;
        }
    }
    bool same_below = old->hash_below == new->hash_below;
    if (old->name_hash != new->name_hash && (shared < all || !same_below))
        return 0;
    float fraction = (float)(shared + 1 + same_below) / (float)(all + 2);
    /* Squared, one close pair outweighs two loose ones. */
    return fraction * fraction;
}

/* The pairing that keeps both orders and has the greatest likeness in all. */
static bool
pair_alike(const siblings_t *old, const siblings_t *new)
{
    size_t stride = new->count + 1;
    float *best = calloc((old->count + 1) * stride, sizeof *best);

    if (!best)
        return false;
    for (size_t i = old->count; i-- > 0;) {
        for (size_t j = new->count; j-- > 0;) {
            float *cell = &best[i * stride + j];
            float paired = cell[stride + 1] + likeness(old->items[i], new->items[j]);
            float apart = cell[1] > cell[stride] ? cell[1] : cell[stride];
            *cell = paired > apart ? paired : apart;
        }
    }
    for (size_t i = 0, j = 0; i < old->count && j < new->count;) {
        const float *cell = &best[i * stride + j];
        float score = likeness(old->items[i], new->items[j]), paired = cell[stride + 1] + score;
        if (score > 0 && paired >= *cell)
            pair(old->items[i++], new->items[j++]);
        else if (cell[stride] >= cell[1])
            i++;
        else
            j++;
    }
    free(best);
    return true;
}

/* For long lists: each step skips the few nodes on one side that leave the best pair. */
static void
pair_nearby(const siblings_t *old, const siblings_t *new)
{
    for (size_t i = 0, j = 0; i < old->count && j < new->count; i++, j++) {
        size_t best_i = i, best_j = j;
        float best = 0;
        for (size_t step = 0; step <= 2 * MOST_SKIPPED; step++) {
            size_t skipped = (step + 1) / 2, a = step % 2 ? i + skipped : i,
                   b = step % 2 ? j : j + skipped;
            float score =
                a < old->count && b < new->count ? likeness(old->items[a], new->items[b]) : 0;
            if (score > best) {
                best = score;
                best_i = a;
                best_j = b;
            }
        }
        i = best_i;
        j = best_j;
        if (best > 0)
            pair(old->items[i], new->items[j]);
    }
}

static bool
pair_the_rest(siblings_t *old, siblings_t *new)
{
    drop_paired(old);
    drop_paired(new);
    if (old->count == 0 || new->count == 0)
        return true;
    cel_hashed_property_t *olds = NULL, *news = NULL;
    bool paired = hash_properties(old, &olds) && hash_properties(new, &news);
    if (paired && old->count <= MOST_PAIRS / new->count)
        paired = pair_alike(old, new);
    else if (paired)
        pair_nearby(old, new);
    free(olds);
    free(news);
    return paired;
}

/* The longest run whose partners are still in order has stayed, and the others have moved. */
static bool
mark_reordered(const siblings_t *new)
{
    /* Both hold positions from 1: where the best run of each length ends, and what each follows. */
    size_t *ends = calloc(2 * (new->count + 1), sizeof *ends), longest = 0;

    if (!ends)
        return false;
    size_t *follows = ends + new->count + 1;
    for (size_t at = 1; at <= new->count; at++) {
        cel_node_record_t *record = new->items[at - 1];
        size_t low = 0, high = longest;
        if (!record->partner)
            continue;
        while (low < high) {
            size_t middle = (low + high + 1) / 2;
            if (new->items[ends[middle] - 1]->partner < record->partner)
                low = middle;
            else
                high = middle - 1;
        }
        record->reordered = true;
        follows[at] = ends[low];
        ends[low + 1] = at;
        longest += low == longest;
    }
    for (size_t at = ends[longest]; at > 0; at = follows[at])
        new->items[at - 1]->reordered = false;
    free(ends);
    return true;
}

static bool
pair_children(const cel_node_record_t *parent, siblings_t *old, siblings_t *new)
{
    cel_node_record_t *old_mask = cel_record_of(cel_node_mask(parent->partner->node)),
                      *new_mask = cel_record_of(cel_node_mask(parent->node));

    if (old_mask && new_mask)
        pair(old_mask, new_mask);
    if (!list_children(parent->partner, old) || !list_children(parent, new))
        return false;
    if (old->count == 0 || new->count == 0)
        return true;
    pair_equal_ends(old, new);
    return pair_unique(old, new, name_key) && pair_unique(old, new, subtree_key) &&
           pair_the_rest(old, new) && list_children(parent, new) && mark_reordered(new);
}

bool
cel_manifest_align(cel_manifest_t *old, cel_manifest_t *new)
{
    siblings_t olds = {0}, news = {0};
    bool aligned = true;

    pair(&old->records[0], &new->records[0]);
    for (size_t i = 0; i < new->record_count &&aligned; i++)
        if (new->records[i].partner)
            aligned = pair_children(&new->records[i], &olds, &news);
    free(olds.items);
    free(news.items);
    return aligned;
}
