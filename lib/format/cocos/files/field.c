#include "format/cocos/files/field.h"

#include "base/text.h"
#include "geom/box.h"

#include <math.h>

double
cel_cocos_as_number(const json_t *value, double fallback)
{
    const char *text = json_string_value(value);
    double number = json_number_value(value);

    if (!json_is_number(value) && !(text && cel_scan_number(&text, &number)))
        return fallback;
    return cel_clamp(number, -0x1p32, 0x1p32);
}

double
cel_cocos_number(const json_t *object, const char *key, double fallback)
{
    return cel_cocos_as_number(json_object_get(object, key), fallback);
}

int
cel_cocos_integer(const json_t *object, const char *key, int fallback)
{
    return (int)cel_clamp(cel_cocos_number(object, key, fallback), INT32_MIN, INT32_MAX);
}

double
cel_cocos_pixels(const json_t *object, const char *key)
{
    return cel_clamp(round(cel_cocos_number(object, key, 0)), 0, 1e5);
}

uint32_t
cel_cocos_as_bits(const json_t *value, uint32_t fallback)
{
    return (uint32_t)(int64_t)cel_cocos_as_number(value, fallback);
}

bool
cel_cocos_flag(const json_t *object, const char *key, bool fallback)
{
    const json_t *value = json_object_get(object, key);

    return json_is_boolean(value) ? json_is_true(value) : cel_cocos_as_number(value, fallback) != 0;
}

const char *
cel_cocos_text(const json_t *object, const char *key, const char *fallback)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : fallback;
}

static uint8_t
channel(const json_t *color, const char *key, uint8_t fallback)
{
    return (uint8_t)lround(cel_clamp(cel_cocos_number(color, key, fallback), 0, 255));
}

cel_color_t
cel_cocos_color(const json_t *object, const char *key, cel_color_t fallback)
{
    const json_t *color = json_object_get(object, key);

    return (cel_color_t){channel(color, "r", fallback.r), channel(color, "g", fallback.g),
                         channel(color, "b", fallback.b), channel(color, "a", fallback.a)};
}

cel_point_t
cel_cocos_point(const json_t *object, const char *key, cel_point_t fallback)
{
    const json_t *point = json_object_get(object, key);

    return (cel_point_t){cel_cocos_number(point, "x", fallback.x),
                         cel_cocos_number(point, "y", fallback.y)};
}

const char *
cel_cocos_uuid(const json_t *object, const char *key)
{
    return cel_cocos_text(json_object_get(object, key), "__uuid__", NULL);
}

bool
cel_cocos_is(const json_t *object, const char *type)
{
    return strcmp(cel_cocos_text(object, "__type__", ""), type) == 0;
}
