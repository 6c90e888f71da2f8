#ifndef CEL_GEOM_LENGTH_H
#define CEL_GEOM_LENGTH_H

#include <celtree/base.h>

/* A browser's font size, in pixels, until a page sets another. */
#define CEL_DEFAULT_EM 16

/* A CSS length as pixels: 0, or a number and a unit. `em` is the size of the font in force. */
bool cel_scan_length(const char **cursor, double em, double *pixels);

#endif
