#ifndef CEL_BASE_MAP_H
#define CEL_BASE_MAP_H

#include <celtree/base.h>

typedef struct cel_map_entry cel_map_entry_t;

/* A hash table from bytes, which it copies, to pointers. It starts as all zeros. */
typedef struct cel_map {
    cel_map_entry_t **buckets;
    size_t bucket_count, count;
} cel_map_t;

uint64_t cel_hash(const void *data, size_t size);

/* NULL when the key is absent. */
void *cel_map_get(const cel_map_t *map, const void *key, size_t key_size);

/* Adds the key or replaces its value; false when out of memory. */
bool cel_map_put(cel_map_t *map, const void *key, size_t key_size, void *value);

/* Removes each entry for which `drop` returns true. */
void cel_map_drop_if(cel_map_t *map, bool (*drop)(void *value, void *data), void *data);

/* Empties the map, passing each value to `release` if there is one. */
void cel_map_finish(cel_map_t *map, void (*release)(void *value));

/* A number that no other object, living or freed, is likely to have had. */
uint64_t cel_fresh_identity(const void *object);

#endif
