#include "geom/color-css.h"

#include "base/memory.h"
#include "base/text.h"
#include "geom/box.h"

#include <stdio.h>

static uint8_t
to_level(double level)
{
    return (uint8_t)(level > 0 ? cel_min(level, 255) + 0.5 : 0);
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

cel_color_t
cel_css_color_levels(cel_css_color_t color)
{
    cel_css_color_convert(&color, CEL_SPACE_RGB);
    return (cel_color_t){to_level(color.channels[0]), to_level(color.channels[1]),
                         to_level(color.channels[2]), to_level(color.channels[3] * 255)};
}

/* The fewest digits that give the same level. */
static double
shortest_alpha(uint8_t level)
{
    double hundredths = round(level / 2.55) / 100;

    return to_level(hundredths * 255) == level ? hundredths : round(level / 0.255) / 1000;
}

void
cel_color_serialize(cel_color_t color, cel_buffer_t *text)
{
    if (color.a == 255)
        cel_buffer_printf(text, "#%02x%02x%02x", color.r, color.g, color.b);
    else
        cel_buffer_printf(text, "rgba(%d, %d, %d, %g)", color.r, color.g, color.b,
                          shortest_alpha(color.a));
}

static void
add_channel(cel_buffer_t *text, const char *before, double channel)
{
    if (isnan(channel))
        cel_buffer_printf(text, "%snone", before);
    else
        cel_buffer_printf(text, "%s%g", before, fabs(channel) < 1e-9 ? 0 : channel);
}

void
cel_css_color_serialize(const cel_css_color_t *color, cel_buffer_t *text)
{
    const cel_color_space_t *space = &cel_color_spaces[color->space];

    cel_buffer_printf(text, space->is_function ? "%s(" : "color(%s ", space->name);
    for (int i = 0; i < 3; i++)
        add_channel(text, i ? " " : "", color->channels[i]);
    if (color->channels[3] != 1)
        add_channel(text, " / ", color->channels[3]);
    cel_buffer_text(text, ")");
}
