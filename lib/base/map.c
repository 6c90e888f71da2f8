#include "base/map.h"

#include <stdlib.h>
#include <time.h>

struct cel_map_entry {
    cel_map_entry_t *next;
    void *value;
    uint64_t hash;
    size_t key_size;
    char key[];
};

static uint64_t
mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t
cel_hash(const void *data, size_t size)
{
    const char *bytes = data;
    uint64_t hash = size, word;

    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash, word);
    }
    word = 0;
    memcpy(&word, bytes, size);
    return mix(mix(hash, word), 0);
}

static cel_map_entry_t *
find(const cel_map_t *map, const void *key, size_t key_size, uint64_t hash)
{
    cel_map_entry_t *entry =
        map->bucket_count ? map->buckets[hash & (map->bucket_count - 1)] : NULL;

    while (entry && (entry->hash != hash || entry->key_size != key_size ||
                     memcmp(entry->key, key, key_size) != 0))
        entry = entry->next;
    return entry;
}

void *
cel_map_get(const cel_map_t *map, const void *key, size_t key_size)
{
    const cel_map_entry_t *entry = find(map, key, key_size, cel_hash(key, key_size));

    return entry ? entry->value : NULL;
}

static void
link_entry(cel_map_t *map, cel_map_entry_t *entry)
{
    cel_map_entry_t **bucket = &map->buckets[entry->hash & (map->bucket_count - 1)];

    entry->next = *bucket;
    *bucket = entry;
}

static bool
grow(cel_map_t *map)
{
    cel_map_t larger = {NULL, map->bucket_count ? map->bucket_count * 2 : 16, map->count};

    larger.buckets = calloc(larger.bucket_count, sizeof(cel_map_entry_t *));
    if (!larger.buckets)
        return false;
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (cel_map_entry_t *entry = map->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(&larger, entry);
        }
    }
    free(map->buckets);
    *map = larger;
    return true;
}

bool
cel_map_put(cel_map_t *map, const void *key, size_t key_size, void *value)
{
    uint64_t hash = cel_hash(key, key_size);
    cel_map_entry_t *entry = find(map, key, key_size, hash);

    if (!entry) {
        if (map->count == map->bucket_count && !grow(map))
            return false;
        entry = malloc(sizeof *entry + key_size);
        if (!entry)
            return false;
        entry->hash = hash;
        entry->key_size = key_size;
        memcpy(entry->key, key, key_size);
        link_entry(map, entry);
        map->count++;
    }
    entry->value = value;
    return true;
}

void
cel_map_drop_if(cel_map_t *map, bool (*drop)(void *value, void *data), void *data)
{
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (cel_map_entry_t **link = &map->buckets[i]; *link;) {
            cel_map_entry_t *entry = *link;
            if (drop(entry->value, data)) {
                *link = entry->next;
                free(entry);
                map->count--;
            } else {
                link = &entry->next;
            }
        }
    }
}

void
cel_map_finish(cel_map_t *map, void (*release)(void *value))
{
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (cel_map_entry_t *entry = map->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            if (release)
                release(entry->value);
            free(entry);
        }
    }
    free(map->buckets);
    *map = (cel_map_t){0};
}

uint64_t
cel_fresh_identity(const void *object)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return cel_hash((uint64_t[]){(uintptr_t)object, (uint64_t)now.tv_sec, (uint64_t)now.tv_nsec},
                    3 * sizeof(uint64_t));
}
