/*
 * The functions whose last bit differs between C libraries, and between processors in one library.
 * These use only arithmetic that IEEE 754 defines, so a picture is the same everywhere. Nothing
 * that leads to a pixel may call the C library's own.
 */
#ifndef CEL_GEOM_MATHS_H
#define CEL_GEOM_MATHS_H

#include <celtree/geom.h>

/* The cosine as x, and the sine as y. */
cel_point_t cel_direction(double angle);

static inline double
cel_cos(double angle)
{
    return cel_direction(angle).x;
}

static inline double
cel_sin(double angle)
{
    return cel_direction(angle).y;
}

double cel_tan(double angle);
double cel_asin(double sine);
double cel_atan(double tangent);
double cel_atan2(double y, double x);

double cel_exp(double power);
double cel_pow(double base, double power);
double cel_cbrt(double number);
double cel_hypot(double x, double y);

#endif
