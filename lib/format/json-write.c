#include "format/json-write.h"

#include "base/text.h"

#include <stdlib.h>

static int
add_dumped(const char *bytes, size_t size, void *text)
{
    cel_buffer_add(text, bytes, size);
    return 0;
}

static void
dump(cel_buffer_t *text, const json_t *json)
{
    if (json_dump_callback(json, add_dumped, text, JSON_ENCODE_ANY) != 0)
        text->failed = true;
}

void
cel_json_add_string(cel_buffer_t *text, const char *string)
{
    char *mended = NULL;

    if (!cel_is_utf8(string)) {
        string = mended = strdup(string);
        for (char *at = mended; at && *at; at++)
            if (*at & 0x80)
                *at = '?';
    }
    json_t *json = json_string_nocheck(string);
    dump(text, json);
    json_decref(json);
    free(mended);
}

static bool
follows_item(const cel_buffer_t *text)
{
    return text->size > 0 && !strchr("{[ \n", text->data[text->size - 1]);
}

static void
separate(cel_buffer_t *text)
{
    if (follows_item(text))
        cel_buffer_text(text, ", ");
}

void
cel_json_add_key(cel_buffer_t *text, const char *key)
{
    separate(text);
    cel_json_add_string(text, key);
    cel_buffer_text(text, ": ");
}

void
cel_json_add_numbers(cel_buffer_t *text, const double *numbers, size_t count)
{
    cel_buffer_text(text, "[");
    for (size_t i = 0; i < count; i++) {
        separate(text);
        cel_buffer_number(text, numbers[i]);
    }
    cel_buffer_text(text, "]");
}

void
cel_json_add(cel_buffer_t *text, json_t *json)
{
    const char *key;
    size_t index;
    json_t *member;

    if (json_is_object(json)) {
        cel_buffer_text(text, "{");
        json_object_foreach (json, key, member) {
            cel_json_add_key(text, key);
            cel_json_add(text, member);
        }
        cel_buffer_text(text, "}");
    } else if (json_is_array(json)) {
        cel_buffer_text(text, "[");
        json_array_foreach (json, index, member) {
            separate(text);
            cel_json_add(text, member);
        }
        cel_buffer_text(text, "]");
    } else if (json_is_number(json)) {
        cel_buffer_number(text, json_number_value(json));
    } else {
        dump(text, json);
    }
}

void
cel_json_add_line(cel_buffer_t *text, size_t depth)
{
    cel_buffer_printf(text, "%s\n%*s", follows_item(text) ? "," : "", (int)(2 * depth), "");
}
