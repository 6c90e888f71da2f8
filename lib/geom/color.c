#include "geom/color.h"

#include "base/memory.h"
#include "base/text.h"
#include "geom/box.h"

#include <stdio.h>

static uint8_t
to_level(double level)
{
    return (uint8_t)(cel_clamp(level, 0, 255) + 0.5);
}

void
cel_color_format(cel_color_t color, char text[CEL_COLOR_TEXT_SIZE])
{
    snprintf(text, CEL_COLOR_TEXT_SIZE, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    if (color.a == 255)
        text[7] = '\0';
}

cel_color_t
cel_color_mix(cel_color_t from, cel_color_t to, double t)
{
    return (cel_color_t){
        to_level(from.r + (to.r - from.r) * t), to_level(from.g + (to.g - from.g) * t),
        to_level(from.b + (to.b - from.b) * t), to_level(from.a + (to.a - from.a) * t)};
}

bool
cel_scan_angle(const char **cursor, double *radians)
{
    static const struct {
        const char *name;
        double radians;
    } units[] = {{"deg", M_PI / 180}, {"turn", 2 * M_PI}, {"rad", 1}, {"grad", M_PI / 200}};
    const char *at = *cursor;
    double number;

    if (!cel_scan_number(&at, &number))
        return false;
    for (size_t i = 0; i < CEL_COUNT(units); i++) {
        if (cel_scan_word(&at, units[i].name) && isfinite(number * units[i].radians)) {
            *radians = number * units[i].radians;
            *cursor = at;
            return true;
        }
    }
    return false;
}

static bool
scan_hex(const char **cursor, cel_color_t *color)
{
    size_t length = strspn(*cursor, "0123456789abcdefABCDEF"), width = length > 4 ? 2 : 1;
    uint8_t levels[4] = {0, 0, 0, 255};

    if (length != 3 && length != 4 && length != 6 && length != 8)
        return false;
    for (size_t i = 0; i < length; i++) {
        int c = cel_to_lower((*cursor)[i]), digit = c <= '9' ? c - '0' : c - 'a' + 10;
        levels[i / width] =
            (uint8_t)(i % width == 0 ? digit * 17 : (levels[i / width] & 0xf0) | digit);
    }
    *color = (cel_color_t){levels[0], levels[1], levels[2], levels[3]};
    *cursor += length;
    return true;
}

/* A number, or a percentage of `full`. */
static bool
scan_amount(const char **cursor, double full, double *amount)
{
    if (!cel_scan_number(cursor, amount))
        return false;
    if (cel_scan_word(cursor, "%"))
        *amount = *amount * full / 100;
    return true;
}

/* Three channels and perhaps alpha, with commas or with spaces and a slash, up to the ")". */
static bool
scan_arguments(const char **cursor, bool is_hsl, double channels[4])
{
    bool commas = strchr(*cursor, ',') != NULL;

    channels[3] = 1;
    for (int i = 0; i < 4; i++) {
        cel_scan_space(cursor);
        if (i == 3 && **cursor == ')')
            break;
        if (i > 0 && commas && !cel_scan_word(cursor, ","))
            return false;
        if (i == 3 && !commas && !cel_scan_word(cursor, "/"))
            return false;
        cel_scan_space(cursor);
        double full = is_hsl ? 100 : 255;
        if (i == 0 && is_hsl && cel_scan_angle(cursor, &channels[0]))
            channels[0] *= 180 / M_PI;
        else if (!scan_amount(cursor, i == 3 ? 1 : full, &channels[i]))
            return false;
    }
    cel_scan_space(cursor);
    return cel_scan_word(cursor, ")");
}

static void
hsl_to_rgb(double channels[3])
{
    double twelfths = fmod(channels[0], 360) / 30 + 12;
    double saturation = cel_clamp(channels[1] / 100, 0, 1),
           lightness = cel_clamp(channels[2] / 100, 0, 1);
    double swing = saturation * cel_min(lightness, 1 - lightness);

    for (int i = 0; i < 3; i++) {
        double phase = fmod(twelfths + 8 * i, 12);
        channels[i] = 255 * (lightness - swing * cel_clamp(cel_min(phase - 3, 9 - phase), -1, 1));
    }
}

static bool
scan_color(const char **cursor, cel_color_t *color)
{
    char name[24] = "";
    size_t length = 0;
    double channels[4];

    if (cel_scan_word(cursor, "#"))
        return scan_hex(cursor, color);
    for (;
         length + 1 < sizeof name && cel_to_lower(**cursor) >= 'a' && cel_to_lower(**cursor) <= 'z';
         ++*cursor)
        name[length++] = (char)cel_to_lower(**cursor);
    if (!cel_scan_word(cursor, "("))
        return cel_color_named(name, color);
    int function = cel_word_index((const char *const[]){"rgb", "rgba", "hsl", "hsla", NULL}, name);
    bool is_hsl = function >= 2;
    if (function < 0 || !scan_arguments(cursor, is_hsl, channels))
        return false;
    if (is_hsl)
        hsl_to_rgb(channels);
    *color = (cel_color_t){to_level(channels[0]), to_level(channels[1]), to_level(channels[2]),
                           to_level(channels[3] * 255)};
    return true;
}

bool
cel_color_parse(const char *text, cel_color_t *color)
{
    cel_color_t parsed;

    cel_scan_space(&text);
    if (!scan_color(&text, &parsed))
        return false;
    cel_scan_space(&text);
    if (*text)
        return false;
    *color = parsed;
    return true;
}
