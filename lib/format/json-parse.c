/* From JSON text to a tree. */
#include "format/json.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "format/json-scan.h"

#include <math.h>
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
open_value(builder_t *builder, json_t *value)
{
    if (!add_value(builder, value) || !CEL_PUSH(builder->open, value))
        return false;
    if (builder->open.count > MAX_DEPTH)
        cel_error_set(&builder->problem, CEL_ERROR_LIMIT,
                      "past the limit on nesting depth, which is %d for JSON and by default 400 "
                      "for nodes",
                      MAX_DEPTH);
    return builder->open.count <= MAX_DEPTH;
}

static bool
check_text(builder_t *builder, const char *text, size_t length)
{
    if (strlen(text) != length)
        return refuse(builder, "JSON: ", "a string cannot hold \\u0000");
    return cel_is_utf8(text) || refuse(builder, "a file saved as UTF-8", "");
}

static bool
add_key(builder_t *builder, const char *key)
{
    builder->key.size = 0;
    cel_buffer_text(&builder->key, key);
    if (!json_object_get(builder->open.items[builder->open.count - 1], key))
        return !builder->key.failed;
    if (!builder->keeps_repeats) {
        cel_error_set(&builder->problem, CEL_ERROR_FORMAT,
                      "expected JSON: duplicate object key \"%s\"", key);
        return false;
    }
    cel_buffer_printf(&builder->key, "%c%zu", CEL_JSON_REPEAT, ++builder->repeat_count + 1);
    return !builder->key.failed;
}

static bool
add_number(builder_t *builder, const char *text)
{
    double number = strtod(text, NULL);

    return isfinite(number) ? add_value(builder, json_real(number))
                            : refuse(builder, "JSON: ", "a number is too large");
}

static bool
add_token(void *data, cel_json_token_t token, const char *text, size_t length)
{
    builder_t *builder = data;

    switch (token) {
    case CEL_JSON_NULL:
        return add_value(builder, json_null());
    case CEL_JSON_FALSE:
    case CEL_JSON_TRUE:
        return add_value(builder, json_boolean(token == CEL_JSON_TRUE));
    case CEL_JSON_NUMBER:
        return add_number(builder, text);
    case CEL_JSON_STRING:
        return check_text(builder, text, length) &&
               add_value(builder, json_stringn_nocheck(text, length));
    case CEL_JSON_KEY:
        return check_text(builder, text, length) && add_key(builder, text);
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
parse(const char *text, size_t size, const char *file, bool keeps_repeats, json_t **json,
      cel_error_t *error)
{
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0, offset;
    builder_t builder = {.keeps_repeats = keeps_repeats};

    *json = NULL;
    if (size == mark)
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: expected JSON, but it is empty", file);
    if (size >= 2 && ((text[0] == '\0') != (text[1] == '\0') || (uint8_t)text[0] >= 0xfe))
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: expected a file saved as UTF-8, not UTF-16",
                        file);
    char *scratch = malloc(size + 1);
    if (!scratch)
        return cel_out_of_memory(error);
    locale_t previous = cel_locale_enter();
    const char *fault =
        cel_json_scan(text + mark, size - mark, scratch, add_token, &builder, &offset);
    cel_locale_leave(previous);
    free(scratch);
    free(builder.open.items);
    cel_buffer_finish(&builder.key);
    if (!fault) {
        *json = builder.root;
        return CEL_OK;
    }
    json_decref(builder.root);
    bool is_at_end = offset >= size - mark;
    if (*fault)
        refuse(&builder, "JSON: ", is_at_end ? "the file ends too soon" : fault);
    offset -= is_at_end;
    return report(&builder.problem, text + mark, offset, file, error);
}

cel_status_t
cel_json_parse(const char *text, size_t size, const char *file, json_t **json, cel_error_t *error)
{
    return parse(text, size, file, false, json, error);
}

cel_status_t
cel_json_parse_lenient(const char *text, size_t size, const char *file, json_t **json,
                       cel_error_t *error)
{
    return parse(text, size, file, true, json, error);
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
