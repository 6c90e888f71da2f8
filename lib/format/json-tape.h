/*
 * A JSON value as the list of its tokens. Recording one allocates nothing for each value, so a
 * scene's nodes take this form: they can be counted before any is built, their keys can be read in
 * any order, and an included file can be played again for each instance.
 */
#ifndef CEL_FORMAT_JSON_TAPE_H
#define CEL_FORMAT_JSON_TAPE_H

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"
#include "format/json-scan.h"
#include "format/json.h"

/* A value. What an object or array holds follows it. */
typedef struct __attribute__((packed, aligned(4))) cel_entry {
    uint32_t token : 4; /* a cel_json_token_t */
    uint32_t key : 28;  /* for an object's member, the index of its key */
    union __attribute__((packed)) {
        double number;
        uint64_t text;        /* where a string starts in `strings` */
        uint64_t descendants; /* of an object or array */
    };
} cel_entry_t;

typedef struct cel_tape_key {
    uint32_t index;
    size_t depth; /* while recording: that of the innermost open object that has it, or 0 */
    struct cel_tape_key *follower; /* the key that last came next */
    size_t length;
    char name[];
} cel_tape_key_t;

/* A key that was given to an open object, and its `depth` before that. */
typedef struct cel_key_use {
    cel_tape_key_t *key;
    size_t earlier_depth;
} cel_key_use_t;

/* It starts as all zeros. */
typedef struct cel_tape {
    CEL_ARRAY(cel_entry_t) entries;
    CEL_ARRAY(cel_tape_key_t *) keys; /* each distinct one, once */
    cel_map_t keys_by_name;
    cel_tape_key_t *last_key;
    cel_buffer_t strings;
    CEL_ARRAY(size_t) open; /* the objects and arrays around the next value */
    CEL_ARRAY(cel_key_use_t) uses;
} cel_tape_t;

void cel_tape_finish(cel_tape_t *tape);

/* These are false when out of memory. `text` is a string's; a key comes before each member. */
bool cel_tape_add_key(cel_tape_t *tape, const char *name, size_t length, bool *is_repeat);
bool cel_tape_add(cel_tape_t *tape, cel_json_token_t token, double number, const char *text,
                  size_t length);

/*
 * As cel_json_parse(), but the value of the top-level `key` goes on `tape`, and is null in `json`.
 * Finish the tape even after a failure.
 */
cel_status_t cel_json_parse_taping(const char *text, size_t size, const char *file, const char *key,
                                   cel_tape_t *tape, json_t **json, cel_error_t *error);

static inline bool
cel_entry_is(const cel_entry_t *entry, cel_json_token_t token)
{
    return entry && entry->token == token;
}

/* The entry after `entry` and all that it holds. */
static inline const cel_entry_t *
cel_entry_next(const cel_entry_t *entry)
{
    bool holds = entry->token == CEL_JSON_OBJECT || entry->token == CEL_JSON_ARRAY;

    return entry + 1 + (holds ? entry->descendants : 0);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define CEL_FOR_EACH_ENTRY(entry, parent)                                                          \
    for (const cel_entry_t *entry = (parent) + 1, *end_ = cel_entry_next(parent); entry < end_;    \
         entry = cel_entry_next(entry))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline const char *
cel_entry_key(const cel_tape_t *tape, const cel_entry_t *member)
{
    return tape->keys.items[member->key]->name;
}

/* NULL unless `entry` is a string. */
static inline const char *
cel_entry_text(const cel_tape_t *tape, const cel_entry_t *entry)
{
    return cel_entry_is(entry, CEL_JSON_STRING) ? tape->strings.data + entry->text : NULL;
}

/* NULL if the object has no such key. */
const cel_entry_t *cel_entry_member(const cel_tape_t *tape, const cel_entry_t *object,
                                    const char *key);

/* A tree to release; NULL when out of memory. */
json_t *cel_entry_json(const cel_tape_t *tape, const cel_entry_t *entry);

/* As cel_json_expected(). */
cel_status_t cel_entry_expected(const cel_tape_t *tape, const cel_entry_t *found,
                                const cel_place_t *place, const char *what, cel_error_t *error);

/* A lower bound on the bytes that the tape's value takes as text. */
uint64_t cel_tape_least_size(const cel_tape_t *tape);

#endif
