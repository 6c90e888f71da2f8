/* The CSS filter functions. Each comes to one step: recolour, blur, then perhaps lay it behind. */
#ifndef CEL_FILTER_FILTER_H
#define CEL_FILTER_FILTER_H

#include <celtree/geom.h>

typedef enum cel_filter_kind {
    CEL_FILTER_COLOR,
    CEL_FILTER_BLUR,
    CEL_FILTER_SHADOW
} cel_filter_kind_t;

typedef struct cel_filter {
    cel_filter_kind_t kind;
    /* Colour: straight red, green and blue from 0 to 1 become mix · rgb + shift. */
    float mix[3][3], shift, alpha;
    /* Blur and shadow */
    double sigma;
    cel_point_t offset;
    cel_color_t color;
} cel_filter_t;

/* A shared block. */
typedef struct cel_filter_list {
    const char *source;
    size_t count;
    cel_filter_t items[];
} cel_filter_list_t;

/* Reads "none", or functions such as "blur(2px) sepia(50%)". */
cel_status_t cel_filter_list_parse(const char *text, const cel_filter_list_t **list,
                                   cel_error_t *error);

#endif
