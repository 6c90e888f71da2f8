/* Values to and from JavaScript. */
#include "node/addon/addon.h"

#include <stdlib.h>

bool
call_check(call_t *call, napi_status status)
{
    if (status != napi_ok && call_is_ok(call))
        cel_error_set(&call->error, CEL_ERROR_ARGUMENT, "a value is not of the right type");
    return call_is_ok(call);
}

bool
call_check_canvas(call_t *call, const cel_canvas_t *canvas, cel_status_t status)
{
    if (status != CEL_OK && call_is_ok(call))
        cel_error_set(&call->error, status, "%s", cel_canvas_message(canvas));
    return call_is_ok(call);
}

bool
has_argument(call_t *call, size_t index)
{
    napi_valuetype type;

    return call_check(call, napi_typeof(call->env, call->arguments[index], &type)) &&
           type != napi_undefined;
}

double
number_argument(call_t *call, size_t index)
{
    double number = 0;

    call_check(call, napi_get_value_double(call->env, call->arguments[index], &number));
    return number;
}

int
int_argument(call_t *call, size_t index)
{
    int32_t number = 0;

    call_check(call, napi_get_value_int32(call->env, call->arguments[index], &number));
    return number;
}

/* Each becomes a word joiner, which like a NUL takes no room in text and spoils a keyword. */
static void
replace_nuls(cel_buffer_t *text)
{
    cel_buffer_t replaced = {0};

    for (size_t at = 0; at <= text->size; at += strlen(text->data + at) + 1) {
        cel_buffer_text(&replaced, at > 0 ? "\xe2\x81\xa0" : "");
        cel_buffer_text(&replaced, text->data + at);
    }
    cel_buffer_finish(text);
    *text = replaced;
}

const char *
read_text(call_t *call, napi_value value, cel_buffer_t *room)
{
    enum {
        USUAL_LENGTH = 120,
        LONGEST_CHARACTER = 4
    };
    size_t wanted = USUAL_LENGTH;

    /* Measuring first would double the cost of a short string. */
    for (room->size = 0; cel_buffer_reserve(room, wanted); wanted += LONGEST_CHARACTER) {
        size_t length;
        if (!call_check(call, napi_get_value_string_utf8(call->env, value, room->data, wanted + 1,
                                                         &length)))
            return "";
        if (length + LONGEST_CHARACTER <= wanted) {
            room->size = length;
            break;
        }
        napi_get_value_string_utf8(call->env, value, NULL, 0, &wanted);
    }
    if (!room->failed && strlen(room->data) < room->size)
        replace_nuls(room);
    if (!room->failed)
        return room->data;
    cel_buffer_finish(room);
    cel_out_of_memory(&call->error);
    return "";
}

const char *
text_argument(call_t *call, size_t index)
{
    return call_is_ok(call) ? read_text(call, call->arguments[index], &call->texts[index]) : "";
}

const char *
optional_text(call_t *call, size_t index)
{
    return has_argument(call, index) ? text_argument(call, index) : NULL;
}

static uint8_t *
read_bytes(call_t *call, napi_value value, size_t *size)
{
    napi_typedarray_type type;
    void *data;

    if (call_check(call,
                   napi_get_typedarray_info(call->env, value, &type, size, &data, NULL, NULL)) &&
        call_check(call, type == napi_uint8_array || type == napi_uint8_clamped_array
                             ? napi_ok
                             : napi_invalid_arg))
        return data;
    *size = 0;
    return NULL;
}

uint8_t *
bytes_argument(call_t *call, size_t index, size_t *size)
{
    return read_bytes(call, call->arguments[index], size);
}

cel_image_t *
read_image(call_t *call, napi_value value, int width)
{
    const cel_context_t *context = &call->addon->context;
    size_t size;
    const uint8_t *bytes = read_bytes(call, value, &size);
    cel_image_t *image = NULL;

    if (call_is_ok(call) && width > 0)
        call->error.status = cel_image_create(context, width, (int)(size / 4 / (size_t)width),
                                              bytes, &image, &call->error);
    else if (call_is_ok(call))
        call->error.status = cel_image_decode(context, bytes ? bytes : (const uint8_t *)"", size,
                                              &image, &call->error);
    return image;
}

uint32_t
list_length(call_t *call, napi_value list)
{
    uint32_t count = 0;

    return call_check(call, napi_get_array_length(call->env, list, &count)) ? count : 0;
}

napi_value
list_item(call_t *call, napi_value list, uint32_t index)
{
    napi_value item = NULL;

    call_check(call, napi_get_element(call->env, list, index, &item));
    return item;
}

void
list_append(call_t *call, napi_value list, napi_value item)
{
    call_check(call, napi_set_element(call->env, list, list_length(call, list), item));
}

napi_value
number_value(call_t *call, double number)
{
    napi_value value = NULL;

    call_check(call, napi_create_double(call->env, number, &value));
    return value;
}

napi_value
flag_value(call_t *call, bool flag)
{
    napi_value value = NULL;

    call_check(call, napi_get_boolean(call->env, flag, &value));
    return value;
}

napi_value
text_value(call_t *call, const char *text)
{
    napi_value value = NULL;

    if (text)
        call_check(call, napi_create_string_utf8(call->env, text, NAPI_AUTO_LENGTH, &value));
    return value;
}

napi_value
numbers_value(call_t *call, const double *numbers, size_t count)
{
    napi_value list = NULL;

    call_check(call, napi_create_array_with_length(call->env, count, &list));
    for (uint32_t i = 0; i < count && call_is_ok(call); i++)
        call_check(call, napi_set_element(call->env, list, i, number_value(call, numbers[i])));
    return list;
}

napi_value
buffer_value(call_t *call, cel_bytes_t bytes)
{
    napi_value buffer = NULL;

    if (call_is_ok(call) &&
        napi_create_buffer_copy(call->env, bytes.size, bytes.data, NULL, &buffer) != napi_ok)
        cel_out_of_memory(&call->error);
    free(bytes.data);
    return buffer;
}

napi_value
error_value(napi_env env, const cel_error_t *error)
{
    napi_value message = NULL, value = NULL;

    napi_create_string_utf8(env, error->message, NAPI_AUTO_LENGTH, &message);
    if (error->status == CEL_ERROR_LIMIT || error->status == CEL_ERROR_MEMORY)
        napi_create_range_error(env, NULL, message, &value);
    else if (error->status == CEL_ERROR_ARGUMENT)
        napi_create_type_error(env, NULL, message, &value);
    else
        napi_create_error(env, NULL, message, &value);
    return value;
}
