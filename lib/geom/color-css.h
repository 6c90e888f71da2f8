/* CSS's colours, in the space that they were written in. */
#ifndef CEL_GEOM_COLOR_CSS_H
#define CEL_GEOM_COLOR_CSS_H

#include "base/buffer.h"
#include "geom/color.h"

/* The first three are the legacy ones. */
typedef enum cel_space {
    CEL_SPACE_RGB,
    CEL_SPACE_HSL,
    CEL_SPACE_HWB,
    CEL_SPACE_LAB,
    CEL_SPACE_LCH,
    CEL_SPACE_OKLAB,
    CEL_SPACE_OKLCH,
    CEL_SPACE_SRGB,
    CEL_SPACE_SRGB_LINEAR,
    CEL_SPACE_P3,
    CEL_SPACE_A98,
    CEL_SPACE_PROPHOTO,
    CEL_SPACE_REC2020,
    CEL_SPACE_XYZ_D50,
    CEL_SPACE_XYZ,
    CEL_SPACE_COUNT
} cel_space_t;

/* Each is defined from its `base`, and all in the end from XYZ. */
typedef struct cel_color_space {
    const char *name;
    const char *letters; /* its channels' names, where 'h' is a hue in degrees */
    double full[3];      /* what 100% stands for */
    bool is_function;    /* it is written as name(), not inside color() */
    cel_space_t base;
    void (*to_base)(double channels[3]), (*from_base)(double channels[3]);
    const double (*matrix)[3]; /* if any, it follows `to_base` */
} cel_color_space_t;

extern const cel_color_space_t cel_color_spaces[CEL_SPACE_COUNT];

/* The last channel is alpha, from 0 to 1. One that is `none` is NaN. */
typedef struct cel_css_color {
    cel_space_t space;
    double channels[4];
} cel_css_color_t;

static inline bool
cel_css_color_is_legacy(const cel_css_color_t *color)
{
    return color->space <= CEL_SPACE_HWB;
}

/* Takes exactly what a browser's canvas does; cel_color_parse() forgives some slips. */
bool cel_css_color_parse(const char *text, cel_css_color_t *color);

/* The same for a colour amid other text, with those slips forgiven. */
bool cel_scan_color(const char **cursor, cel_color_t *color);

void cel_css_color_convert(cel_css_color_t *color, cel_space_t space);

/* What lies outside sRGB is clipped, as in browsers. */
cel_color_t cel_css_color_levels(cel_css_color_t color);

/* These add a colour as a canvas gives it back: a legacy one, and any other. */
void cel_color_serialize(cel_color_t color, cel_buffer_t *text);
void cel_css_color_serialize(const cel_css_color_t *color, cel_buffer_t *text);

#endif
