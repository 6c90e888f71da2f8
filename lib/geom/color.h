#ifndef CEL_GEOM_COLOR_H
#define CEL_GEOM_COLOR_H

#include <celtree/geom.h>

enum {
    CEL_COLOR_TEXT_SIZE = 10
};

/* "#rrggbb", with "aa" unless it is opaque. */
void cel_color_format(cel_color_t color, char text[CEL_COLOR_TEXT_SIZE]);

cel_color_t cel_color_mix(cel_color_t from, cel_color_t to, double t);

/* `name` is in lower case. */
bool cel_color_named(const char *name, cel_color_t *color);

/* The same for those that a page would choose: `currentcolor`, and the system's. */
bool cel_color_of_page(const char *name, cel_color_t *color);

/* A number and a CSS angle unit, as radians. */
bool cel_scan_angle(const char **cursor, double *radians);

static inline bool
cel_color_equal(cel_color_t a, cel_color_t b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

#endif
