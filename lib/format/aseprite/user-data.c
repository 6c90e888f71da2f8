/* The text, colour and properties that an artist attaches to a layer, cel, tag, slice or tile. */
#include "format/aseprite/facts.h"

#include "base/buffer.h"
#include "format/aseprite/chunks.h"
#include "geom/color.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEEPEST_VALUE = 128 /* as in Aseprite */
};

typedef enum type {
    BOOL = 1,
    INT8,
    UINT8,
    INT16,
    UINT16,
    INT32,
    UINT32,
    INT64,
    UINT64,
    FIXED,
    FLOAT,
    DOUBLE,
    STRING,
    POINT,
    SIZE,
    RECT,
    VECTOR,
    MAP,
    UUID
} type_t;

/* Each reader gives NULL when out of memory. Damage sets `is_short`, which ends the reading. */

static json_t *
read_text(cel_ase_bytes_t *bytes)
{
    char *text = cel_ase_name(bytes);
    json_t *json = text ? json_string_nocheck(text) : NULL;

    free(text);
    return json;
}

static json_t *
read_hex(cel_ase_bytes_t *bytes, size_t size)
{
    cel_buffer_t text = {0};

    for (size_t i = 0; i < size; i++)
        cel_buffer_printf(&text, "%02x", cel_ase_number(bytes, 1));
    json_t *json = text.failed ? NULL : json_stringn(text.data ? text.data : "", text.size);
    cel_buffer_finish(&text);
    return json;
}

static uint64_t
read_bits(cel_ase_bytes_t *bytes, size_t size)
{
    uint64_t low = cel_ase_number(bytes, size < 4 ? size : 4);

    return size > 4 ? low | (uint64_t)cel_ase_number(bytes, 4) << 32 : low;
}

/* Aseprite saves an integer in the smallest type that holds it. One past 2^53 becomes a string. */
static json_t *
read_integer(cel_ase_bytes_t *bytes, type_t type)
{
    size_t size = (size_t)1 << (type - INT8) / 2;
    uint64_t bits = read_bits(bytes, size), sign = UINT64_C(1) << (8 * size - 1);
    bool is_negative = (type - INT8) % 2 == 0 && bits & sign;
    uint64_t magnitude = is_negative ? 2 * sign - bits : bits;

    if (magnitude <= UINT64_C(1) << 53)
        return json_real(is_negative ? -(double)magnitude : (double)magnitude);
    char text[24];
    snprintf(text, sizeof text, "%s%" PRIu64, is_negative ? "-" : "", magnitude);
    return json_string(text);
}

static json_t *
read_real(cel_ase_bytes_t *bytes, type_t type)
{
    uint64_t bits = read_bits(bytes, type == DOUBLE ? 8 : 4);
    double number = (int32_t)bits / 65536.0;
    float single;

    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    if (type == DOUBLE)
        memcpy(&number, &bits, sizeof number);
    number = type == FLOAT ? single : number;
    return isfinite(number) ? json_real(number)
                            : json_string(isnan(number) ? "NaN"
                                          : number > 0  ? "inf"
                                                        : "-inf");
}

static json_t *read_value(cel_ase_bytes_t *bytes, uint32_t type, int depth);

/* With a `type` of 0, each item says its own. */
static json_t *
read_items(cel_ase_bytes_t *bytes, uint32_t count, uint32_t type, int depth)
{
    json_t *list = json_array();

    for (; list && count > 0 && !bytes->is_short; count--) {
        uint32_t own = type ? type : cel_ase_number(bytes, 2);
        if (json_array_append_new(list, read_value(bytes, own, depth + 1)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *
read_map(cel_ase_bytes_t *bytes, int depth)
{
    json_t *map = json_object();

    for (uint32_t count = cel_ase_number(bytes, 4); map && count > 0 && !bytes->is_short; count--) {
        char *key = cel_ase_name(bytes);
        uint32_t type = cel_ase_number(bytes, 2);
        if (json_object_set_new_nocheck(map, key, read_value(bytes, type, depth + 1)) != 0) {
            json_decref(map);
            map = NULL;
        }
        free(key);
    }
    return map;
}

static json_t *
read_value(cel_ase_bytes_t *bytes, uint32_t type, int depth)
{
    if (type < BOOL || type > UUID || depth > DEEPEST_VALUE) {
        bytes->is_short = true;
        return json_null();
    }
    if (type == BOOL)
        return json_boolean(cel_ase_number(bytes, 1));
    if (type <= DOUBLE)
        return (type <= UINT64 ? read_integer : read_real)(bytes, (type_t)type);
    if (type == STRING)
        return read_text(bytes);
    if (type <= RECT)
        return read_items(bytes, type == RECT ? 4 : 2, INT32, depth);
    if (type == VECTOR) {
        uint32_t count = cel_ase_number(bytes, 4);
        return read_items(bytes, count, cel_ase_number(bytes, 2), depth);
    }
    return type == MAP ? read_map(bytes, depth) : read_hex(bytes, 16);
}

/* An extension's properties go under its name, since its number depends on the others. */
static bool
add_properties(cel_ase_bytes_t *bytes, const json_t *extensions, json_t *values)
{
    cel_ase_take(bytes, 4);
    for (uint32_t count = cel_ase_number(bytes, 4); count > 0 && !bytes->is_short; count--) {
        uint32_t id = cel_ase_number(bytes, 4);
        char number[16];
        snprintf(number, sizeof number, "%u", id);
        const char *name = json_string_value(json_object_get(extensions, number));
        json_t *map = read_map(bytes, 0);
        if (map && json_object_size(map) == 0)
            json_decref(map);
        else if (json_object_set_new_nocheck(values,
                                             !id    ? CEL_FACT_CUSTOM
                                             : name ? name
                                                    : number,
                                             map) != 0)
            return false;
    }
    return true;
}

bool
cel_ase_note_color(json_t *values, cel_color_t color)
{
    char text[CEL_COLOR_TEXT_SIZE];

    cel_color_format(color, text);
    return color.a == 0 || json_object_set_new(values, "color", json_string(text)) == 0;
}

bool
cel_ase_note_user_data(json_t *values, const cel_ase_note_t *note, const json_t *extensions)
{
    cel_ase_bytes_t bytes = {note->data, note->size, false};
    uint32_t flags = cel_ase_number(&bytes, 4);
    json_t *text = flags & 1 ? read_text(&bytes) : json_string("");
    bool noted =
        text && (json_string_length(text) == 0 || json_object_set(values, "text", text) == 0);

    json_decref(text);
    if (flags & 2) {
        uint32_t bits = cel_ase_number(&bytes, 4);
        noted &= cel_ase_note_color(values, cel_rgba((uint8_t)bits, (uint8_t)(bits >> 8),
                                                     (uint8_t)(bits >> 16), (uint8_t)(bits >> 24)));
    }
    if (flags & 4)
        noted &= add_properties(&bytes, extensions, values);
    /* What a later Aseprite may write is still compared, as bytes. */
    if (bytes.is_short && bytes.left > 0)
        noted &= json_object_set_new(values, "unread", read_hex(&bytes, bytes.left)) == 0;
    return noted;
}

json_t *
cel_ase_list_extensions(const cel_ase_t *ase)
{
    cel_ase_bytes_t bytes = {ase->external_files.data, ase->external_files.size, false};
    json_t *names = json_object();
    uint32_t count = bytes.at ? cel_ase_number(&bytes, 4) : 0;

    for (uint32_t i = 0; names && i < count && !bytes.is_short; i++) {
        char number[16];
        cel_ase_take(&bytes, i == 0 ? 8 : 0);
        snprintf(number, sizeof number, "%u", cel_ase_number(&bytes, 4));
        cel_ase_take(&bytes, 8);
        if (json_object_set_new(names, number, read_text(&bytes)) != 0) {
            json_decref(names);
            return NULL;
        }
    }
    return names;
}
