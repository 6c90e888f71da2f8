/* JSON text laid out for people and for diffs, with numbers in their shortest exact form. */
#ifndef CEL_FORMAT_JSON_WRITE_H
#define CEL_FORMAT_JSON_WRITE_H

#include "base/buffer.h"

#include <jansson.h>

/* Text that is not UTF-8, as a file name may be, has a "?" for each byte above 127. */
void cel_json_add_string(cel_buffer_t *text, const char *string);

/* `"key": `, after a comma and a space unless it is the first in its object. */
void cel_json_add_key(cel_buffer_t *text, const char *key);

void cel_json_add_numbers(cel_buffer_t *text, const double *numbers, size_t count);

/* Any value, on one line. */
void cel_json_add(cel_buffer_t *text, json_t *json);

/* Starts a line at `depth`, after a comma if an item came before. */
void cel_json_add_line(cel_buffer_t *text, size_t depth);

#endif
