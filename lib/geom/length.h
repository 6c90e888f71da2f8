/* CSS's lengths and other numbers with units, and calc(), min(), max() and clamp() of them. */
#ifndef CEL_GEOM_LENGTH_H
#define CEL_GEOM_LENGTH_H

#include <celtree/base.h>

/* A browser's font size, in pixels, until a page sets another. */
#define CEL_DEFAULT_EM 16

typedef enum cel_quantity {
    CEL_QUANTITY_NUMBER,
    CEL_QUANTITY_PERCENTAGE, /* as a fraction */
    CEL_QUANTITY_ANGLE,      /* in degrees */
    CEL_QUANTITY_LENGTH,     /* in pixels */
    CEL_QUANTITY_FONT_SIZE   /* a length, or a percentage of `em` */
} cel_quantity_t;

/* Whether `c` may be part of a CSS name, such as a unit. */
bool cel_continues_name(char c);

/* Takes a finite quantity of that kind, or nothing. `em` is the size of the font in force. */
bool cel_scan_quantity(const char **cursor, cel_quantity_t kind, double em, double *value);

/* The same for a length, which needs no unit if it is 0. */
bool cel_scan_length(const char **cursor, double em, double *pixels);

#endif
