/* A linear or radial gradient, a row of pixels at a time. */
#ifndef CEL_PAINT_RASTER_GRADIENT_ROW_H
#define CEL_PAINT_RASTER_GRADIENT_ROW_H

#include "paint/drawing.h"

enum {
    CEL_MOST_RAMPS = 15
};

/* The way from one stop to the next. */
typedef struct cel_ramp {
    float start, steepness;
    float change[4];
} cel_ramp_t;

typedef struct cel_gradient_rows {
    /* From the device: to the offset as x, or for circles to the first one's centre as the origin.
     */
    cel_matrix_t from_device;
    bool is_radial;
    cel_point_t drift;     /* of the centre, from offset 0 to 1 */
    double radius, growth; /* at 0, and from there to 1 */
    float first[4];        /* alpha from 0 to 1, then red, green and blue to 255 */
    size_t ramp_count;
    cel_ramp_t ramps[CEL_MOST_RAMPS];
} cel_gradient_rows_t;

/* False for a paint that must be left to Cairo. */
bool cel_gradient_rows_init(cel_gradient_rows_t *rows, const cel_paint_t *paint,
                            cel_matrix_t to_device, double alpha);

/* Writes premultiplied colours, up to a multiple of 8. */
void cel_gradient_row(const cel_gradient_rows_t *rows, uint32_t *colors, int x, int y, int count,
                      bool avx2);

#endif
