/* Gathering the facts of a map. Each function takes over the JSON that it is given to keep. */
#ifndef CEL_FORMAT_MAP_FACTS_H
#define CEL_FORMAT_MAP_FACTS_H

#include "format/facts.h"
#include "format/map-reader.h"

static inline bool
map_wants_facts(const map_reader_t *reader)
{
    return reader->facts && map_ok(reader);
}

/* The member `key` if it is a string, and otherwise "". Facts never make a map an error. */
const char *cel_editor_string(const json_t *object, const char *key);

/* These add a member to `values`, unless it is null, empty or `usual`. */
void cel_editor_note(map_reader_t *reader, json_t *values, const char *key, json_t *value);
void cel_editor_note_text(map_reader_t *reader, json_t *values, const char *key, const char *text);
void cel_editor_note_number(map_reader_t *reader, json_t *values, const char *key, double number,
                            double usual);

/* A step of the hash of one tile. Manifests store its results, so it must never change. */
static inline uint64_t
map_mix(uint64_t hash, int64_t number)
{
    hash = (hash + (uint64_t)number + 1) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

/* Notes a layer's tiles by the sum of their hashes. The manifest's nodes tell which has changed. */
void cel_editor_note_cells(map_reader_t *reader, json_t *values, uint64_t sum);

void cel_editor_add_fact(map_reader_t *reader, json_t *values, bool is_thing, const char *format,
                         ...) CEL_PRINTF(4, 5);

/* A fact named after `node`, with a box in the node's space. The root must not have moved yet. */
void cel_editor_add_node_fact(map_reader_t *reader, cel_node_t *node, json_t *values, cel_box_t box,
                              bool is_thing);

#endif
