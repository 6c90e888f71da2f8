/* From JSON text to a tree, and to a tape. */
#include "format/json.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "format/json-tape.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 2048
};

typedef struct builder {
    json_t *root;
    CEL_ARRAY(json_t *) open; /* the objects and arrays around the next value */
    cel_buffer_t key;
    bool keeps_repeats;
    size_t repeat_count;
    cel_tape_t *tape;
    const char *taped_key;
    bool is_taping;
    cel_error_t problem;
} builder_t;

static bool
refuse(builder_t *builder, const char *what, const char *detail)
{
    cel_error_set(&builder->problem, CEL_ERROR_FORMAT, "expected %s%s", what, detail);
    return false;
}

/* Takes over `value`, which is NULL when out of memory. */
static bool
add_value(builder_t *builder, json_t *value)
{
    json_t *parent = builder->open.count ? builder->open.items[builder->open.count - 1] : NULL;

    if (!parent)
        builder->root = value;
    else if (json_is_array(parent))
        return json_array_append_new(parent, value) == 0;
    else
        return json_object_set_new_nocheck(parent, builder->key.data, value) == 0;
    return value != NULL;
}

static bool
check_depth(builder_t *builder, size_t depth)
{
    if (depth > MAX_DEPTH)
        cel_error_set(&builder->problem, CEL_ERROR_LIMIT,
                      "past the limit on nesting depth, which is %d for JSON and by default 400 "
                      "for nodes",
                      MAX_DEPTH);
    return depth <= MAX_DEPTH;
}

static bool
open_value(builder_t *builder, json_t *value)
{
    return add_value(builder, value) && CEL_PUSH(builder->open, value) &&
           check_depth(builder, builder->open.count);
}

/* Whether every byte is from 1 to 127. Path data is long, so it goes eight at a time. */
static bool
is_plain_ascii(const char *text, size_t length)
{
    const uint64_t ones = UINT64_MAX / 255;
    uint64_t word, bits = 0;

    for (; length >= sizeof word; length -= sizeof word, text += sizeof word) {
        memcpy(&word, text, sizeof word);
        bits |= word | (word - ones);
    }
    for (; length > 0; length--, text++)
        bits |= (uint8_t)(*text | (*text - 1));
    return !(bits & ones << 7);
}

static bool
check_text(builder_t *builder, const char *text, size_t length)
{
    if (is_plain_ascii(text, length))
        return true;
    if (strlen(text) != length)
        return refuse(builder, "JSON: ", "a string cannot hold \\u0000");
    return cel_is_utf8(text) || refuse(builder, "a file saved as UTF-8", "");
}

static bool
refuse_repeat(builder_t *builder, const char *key)
{
    cel_error_set(&builder->problem, CEL_ERROR_FORMAT, "expected JSON: duplicate object key \"%s\"",
                  key);
    return false;
}

static bool
add_key(builder_t *builder, const char *key)
{
    builder->key.size = 0;
    cel_buffer_text(&builder->key, key);
    builder->is_taping =
        builder->tape && builder->open.count == 1 && strcmp(key, builder->taped_key) == 0;
    if (!json_object_get(builder->open.items[builder->open.count - 1], key))
        return !builder->key.failed;
    if (!builder->keeps_repeats)
        return refuse_repeat(builder, key);
    cel_buffer_printf(&builder->key, "%c%zu", CEL_JSON_REPEAT, ++builder->repeat_count + 1);
    return !builder->key.failed;
}

static bool
add_to_tree(builder_t *builder, cel_json_token_t token, double number, const char *text,
            size_t length)
{
    switch (token) {
    case CEL_JSON_NULL:
        return add_value(builder, json_null());
    case CEL_JSON_FALSE:
    case CEL_JSON_TRUE:
        return add_value(builder, json_boolean(token == CEL_JSON_TRUE));
    case CEL_JSON_NUMBER:
        return add_value(builder, json_real(number));
    case CEL_JSON_STRING:
        return add_value(builder, json_stringn_nocheck(text, length));
    case CEL_JSON_KEY:
        return add_key(builder, text);
    case CEL_JSON_OBJECT:
        return open_value(builder, json_object());
    case CEL_JSON_ARRAY:
        return open_value(builder, json_array());
    case CEL_JSON_END:
        builder->open.count--;
        break;
    }
    return true;
}

static bool
add_to_tape(builder_t *builder, cel_json_token_t token, double number, const char *text,
            size_t length)
{
    cel_tape_t *tape = builder->tape;
    bool is_repeat;

    if (token == CEL_JSON_KEY)
        return cel_tape_add_key(tape, text, length, &is_repeat) &&
               (!is_repeat || refuse_repeat(builder, text));
    if (!cel_tape_add(tape, token, number, text, length))
        return false;
    builder->is_taping = tape->open.count > 0;
    return builder->is_taping ? check_depth(builder, builder->open.count + tape->open.count)
                              : add_value(builder, json_null());
}

static bool
add_token(void *data, cel_json_token_t token, const char *text, size_t length)
{
    builder_t *builder = data;
    double number = 0;

    if (token == CEL_JSON_NUMBER && !cel_scan_number(&text, &number))
        return refuse(builder, "JSON: ", "a number is too large");
    if ((token == CEL_JSON_STRING || token == CEL_JSON_KEY) && !check_text(builder, text, length))
        return false;
    return builder->is_taping ? add_to_tape(builder, token, number, text, length)
                              : add_to_tree(builder, token, number, text, length);
}

static cel_status_t
report(const cel_error_t *problem, const char *text, size_t offset, const char *file,
       cel_error_t *error)
{
    size_t line = 1, column = 1;

    if (problem->status == CEL_OK)
        return cel_out_of_memory(error);
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + ((text[i] & 0xc0) != 0x80);
    }
    cel_error_set(error, problem->status, "%s:%zu:%zu: %s", file, line, column, problem->message);
    return problem->status;
}

static cel_status_t
parse(const char *text, size_t size, const char *file, builder_t *builder, json_t **json,
      cel_error_t *error)
{
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0, offset;

    *json = NULL;
    if (size == mark)
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: expected JSON, but it is empty", file);
    if (size >= 2 && ((text[0] == '\0') != (text[1] == '\0') || (uint8_t)text[0] >= 0xfe))
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: expected a file saved as UTF-8, not UTF-16",
                        file);
    char *scratch = malloc(size + CEL_JSON_PADDING);
    if (!scratch)
        return cel_out_of_memory(error);
    const char *fault =
        cel_json_scan(text + mark, size - mark, scratch, add_token, builder, &offset);
    free(scratch);
    free(builder->open.items);
    cel_buffer_finish(&builder->key);
    if (!fault) {
        *json = builder->root;
        return CEL_OK;
    }
    json_decref(builder->root);
    bool is_at_end = offset >= size - mark;
    if (*fault)
        refuse(builder, "JSON: ", is_at_end ? "the file ends too soon" : fault);
    offset -= is_at_end;
    return report(&builder->problem, text + mark, offset, file, error);
}

cel_status_t
cel_json_parse(const char *text, size_t size, const char *file, json_t **json, cel_error_t *error)
{
    return parse(text, size, file, &(builder_t){0}, json, error);
}

cel_status_t
cel_json_parse_lenient(const char *text, size_t size, const char *file, json_t **json,
                       cel_error_t *error)
{
    return parse(text, size, file, &(builder_t){.keeps_repeats = true}, json, error);
}

cel_status_t
cel_json_parse_taping(const char *text, size_t size, const char *file, const char *key,
                      cel_tape_t *tape, json_t **json, cel_error_t *error)
{
    return parse(text, size, file, &(builder_t){.tape = tape, .taped_key = key}, json, error);
}

cel_status_t
cel_json_load(const cel_context_t *context, const char *file, json_t **json, cel_error_t *error)
{
    cel_bytes_t text;

    CEL_TRY(cel_file_read(context, file, context->max_file_bytes, &text, error));
    cel_status_t status = cel_json_parse(text.data, text.size, file, json, error);
    free(text.data);
    return status;
}
