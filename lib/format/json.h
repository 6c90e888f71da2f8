/* Reading JSON with errors that say where. */
#ifndef CEL_FORMAT_JSON_H
#define CEL_FORMAT_JSON_H

#include "base/error.h"

#include <jansson.h>

/* Where a value lies, as a chain on the stack. The chain's top has no parent and names the file. */
typedef struct cel_place {
    const struct cel_place *parent;
    const char *key; /* NULL for an array's item */
    size_t index;
} cel_place_t;

#define CEL_PLACE_FILE(file) (&(cel_place_t){NULL, (file), 0})
#define CEL_PLACE_KEY(parent, key) (&(cel_place_t){(parent), (key), 0})
#define CEL_PLACE_ITEM(parent, index) (&(cel_place_t){(parent), NULL, (index)})

/* Passes `status` on; a failure's message gains "file: root.children[2].fill: ". */
cel_status_t cel_error_at(cel_error_t *error, cel_status_t status, const cel_place_t *place);

/* The same for a call that was given a value from the file, whose refusal is then the file's fault.
 */
static inline cel_status_t
cel_json_blame(cel_error_t *error, cel_status_t status, const cel_place_t *place)
{
    if (status == CEL_ERROR_ARGUMENT || status == CEL_ERROR_NOT_FOUND)
        status = CEL_ERROR_FORMAT;
    if (status != CEL_OK && error)
        error->status = cel_error_at(error, status, place);
    return status;
}

/* Warns through a resolved context, with the same prefix. */
void cel_warn_at(const cel_context_t *context, const char *code, const cel_place_t *place,
                 const char *text);

/* Records "expected WHAT, not 3". `found` is NULL for a missing key. */
void cel_json_report(const json_t *found, const cel_place_t *place, const char *what,
                     cel_error_t *error);

static inline cel_status_t
cel_json_expected(const json_t *found, const cel_place_t *place, const char *what,
                  cel_error_t *error)
{
    cel_json_report(found, place, what, error);
    return CEL_ERROR_FORMAT;
}

/* Whether `key` is a note for people or other tools: "$schema", "//..." or "x-...". */
bool cel_json_is_note(const char *key);

/* Warns of each key of `object` that is neither a note nor in the NULL-terminated `known`. */
void cel_json_check_keys(const cel_context_t *context, json_t *object, const cel_place_t *place,
                         const char *const *known);

/* A whole number from `low` to `high`. */
cel_status_t cel_json_integer(const json_t *json, const cel_place_t *place, int low, int high,
                              int *integer, cel_error_t *error);

/* Exactly `count` numbers. `what` shows their form, as in "[x, y]". */
cel_status_t cel_json_numbers(const json_t *json, const cel_place_t *place, const char *what,
                              double *numbers, size_t count, cel_error_t *error);

/*
 * Every number is read as a real. A byte-order mark, comments and trailing commas are skipped, and
 * a repeated key is an error.
 */
cel_status_t cel_json_parse(const char *text, size_t size, const char *file, json_t **json,
                            cel_error_t *error);

/* As above, but a repeated key is kept, with CEL_JSON_REPEAT and a number added to it. */
#define CEL_JSON_REPEAT '\x1f'
cel_status_t cel_json_parse_lenient(const char *text, size_t size, const char *file, json_t **json,
                                    cel_error_t *error);

/* Reads a file within the root and size limit of a resolved context. */
cel_status_t cel_json_load(const cel_context_t *context, const char *file, json_t **json,
                           cel_error_t *error);

#endif
