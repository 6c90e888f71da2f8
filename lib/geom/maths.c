#include "geom/maths.h"

#include "base/memory.h"

#include <math.h>

/* A number as the sum of two, which doubles its digits. */
typedef struct wide {
    double high, low;
} wide_t;

static const wide_t quarter_turn = {1.5707963267948966, 6.123233995736766e-17};

/* The high part has 32 bits, so that whole multiples of it are exact. */
static const wide_t log_of_2 = {0.6931471803691238, 1.9082149292705877e-10};

static inline wide_t
exact_sum(double a, double b)
{
    double sum = a + b, from_b = sum - a;

    return (wide_t){sum, (a - (sum - from_b)) + (b - from_b)};
}

static inline wide_t
halves_of(double a)
{
    double scaled = a * (0x1p27 + 1), high = scaled - (scaled - a);

    return (wide_t){high, a - high};
}

static inline wide_t
exact_product(double a, double b)
{
    wide_t x = halves_of(a), y = halves_of(b);
    double product = a * b;

    return (wide_t){product,
                    x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

/* For numbers below 2^51. */
static inline double
nearest_whole(double number)
{
    return number + 0x1.8p52 - 0x1.8p52;
}

/* terms[0] + terms[1] · x + ... */
static inline double
polynomial(const double *terms, size_t count, double x)
{
    double sum = 0;

#pragma GCC unroll 16
    while (count > 0)
        sum = sum * x + terms[--count];
    return sum;
}

#define SERIES(x, ...)                                                                             \
    polynomial((const double[]){__VA_ARGS__}, CEL_COUNT(((const double[]){__VA_ARGS__})), x)

/* Taylor's series, for at most an eighth of a turn. Its largest terms are summed exactly. */
static inline cel_point_t
near_direction(wide_t angle)
{
    const double x = angle.high;
    const wide_t square = exact_product(x, x), cube = exact_product(square.high, x);
    const double s = square.high, sixth = cube.high * (1.0 / 6);
    /* Six times it, as four and two times, leaves exactly what the division lost. */
    const double lost = (cube.high - 4 * sixth - 2 * sixth + cube.low + square.low * x) * (1.0 / 6);
    wide_t cosine = exact_sum(1, -s / 2), sine = exact_sum(x, -sixth);

    cosine.low += s * s *
                      SERIES(s, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600,
                             -1.0 / 87178291200, 1.0 / 20922789888000, -1.0 / 6402373705728000) -
                  square.low / 2 - angle.low * sine.high;
    sine.low += cube.high * s *
                    SERIES(s, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800,
                           1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000.0) -
                lost + angle.low * cosine.high;
    return (cel_point_t){cosine.high + cosine.low, sine.high + sine.low};
}

cel_point_t
cel_direction(double angle)
{
    /* A quarter turn in three parts, of which the first two have 32 bits. */
    static const double parts[] = {1.5707963267341256, 6.077100506303966e-11,
                                   2.0222662487959506e-21};
    const double turn = 4 * quarter_turn.high;

    if (angle == 0)
        return (cel_point_t){1, angle};
    if (!isfinite(angle))
        return (cel_point_t){NAN, NAN};
    if (fabs(angle) > 1e6) {
        double rest = fmod(angle, turn);
        angle = fmod(rest - (angle - rest) / turn * (4 * quarter_turn.low), turn);
    }
    double quarters = nearest_whole(angle * M_2_PI);
    wide_t rest = exact_sum(angle - quarters * parts[0], -quarters * parts[1]);
    cel_point_t near = near_direction(exact_sum(rest.high, rest.low - quarters * parts[2]));
    if ((int)quarters & 1)
        near = (cel_point_t){-near.y, near.x};
    return (int)quarters & 2 ? (cel_point_t){-near.x, -near.y} : near;
}

double
cel_tan(double angle)
{
    cel_point_t direction = cel_direction(angle);

    return direction.y / direction.x;
}

/* For a tangent from 0 to 1: the nearest eighth's angle, and a series for the rest. */
static wide_t
near_atan(double tangent)
{
    static const wide_t eighths[] = {{0.0, 0.0},
                                     {0.12435499454676144, -3.1253241424539383e-18},
                                     {0.24497866312686414, 1.0698755618734451e-17},
                                     {0.35877067027057225, -2.4623815582638635e-17},
                                     {0.4636476090008061, 2.2698777452961687e-17},
                                     {0.5585993153435624, -5.4556305485916264e-18},
                                     {0.6435011087932844, 1.5834785051444286e-17},
                                     {0.7188299996216245, -2.1478388444456983e-17},
                                     {0.7853981633974483, 3.061616997868383e-17}};
    const int index = (int)(8 * tangent + 0.5);
    const double x = (tangent - index / 8.0) / (1 + tangent * (index / 8.0));
    wide_t angle = exact_sum(eighths[index].high, x);

    angle.low += eighths[index].low + x * x * x *
                                          SERIES(x * x, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9,
                                                 -1.0 / 11, 1.0 / 13, -1.0 / 15);
    return angle;
}

static wide_t
back_from(double quarters, wide_t angle)
{
    wide_t rest = exact_sum(quarters * quarter_turn.high, -angle.high);

    rest.low += quarters * quarter_turn.low - angle.low;
    return rest;
}

double
cel_atan2(double y, double x)
{
    const double across = fabs(x), down = fabs(y);

    if (isnan(x) || isnan(y))
        return NAN;
    wide_t angle = near_atan(down == 0        ? 0
                             : down == across ? 1
                             : down < across  ? down / across
                                              : across / down);
    if (down > across)
        angle = back_from(1, angle);
    if (signbit(x))
        angle = back_from(2, angle);
    return copysign(angle.high + angle.low, y);
}

double
cel_atan(double tangent)
{
    return cel_atan2(tangent, 1);
}

double
cel_asin(double sine)
{
    return cel_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

static double
wide_exp(wide_t power)
{
    if (!(fabs(power.high) < 800))
        return power.high < 0 ? 0 : power.high * INFINITY;
    double twos = nearest_whole(power.high * M_LOG2E),
           x = (power.high - twos * log_of_2.high) + (power.low - twos * log_of_2.low);
    return ldexp(1 + (x + x * x *
                              SERIES(x, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720,
                                     1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800,
                                     1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800)),
                 (int)twos);
}

double
cel_exp(double power)
{
    return wide_exp((wide_t){power, 0});
}

/* For a finite number above 0. Near 1, it is twice the inverse hyperbolic tangent of a ratio. */
static wide_t
wide_log(double number)
{
    int twos;
    double near = frexp(number, &twos);

    if (near < M_SQRT1_2) {
        near *= 2;
        twos--;
    }
    double x = (near - 1) / (near + 1);
    wide_t sum = exact_sum(twos * log_of_2.high, 2 * x);
    return exact_sum(sum.high, sum.low + twos * log_of_2.low +
                                   2 * x * x * x *
                                       SERIES(x * x, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11,
                                              1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21));
}

double
cel_pow(double base, double power)
{
    double product = 1;

    if (power >= 0 && power <= 8 && power == (int)power) {
        for (int i = 0; i < (int)power; i++)
            product *= base;
        return product;
    }
    if (base < 0 && power == floor(power))
        return (fabs(fmod(power, 2)) == 1 ? -1 : 1) * cel_pow(-base, power);
    if (!(base >= 0) || isnan(power))
        return NAN;
    if (base == 0 || base == 1 || isinf(base) || fabs(power) > 1e100)
        return base == 1 ? 1 : (base > 1) == (power > 0) ? INFINITY : 0;
    wide_t logarithm = wide_log(base), scaled = exact_product(logarithm.high, power);
    return wide_exp((wide_t){scaled.high, scaled.low + logarithm.low * power});
}

double
cel_cbrt(double number)
{
    if (number == 0 || !isfinite(number))
        return number;
    double root = copysign(cel_pow(fabs(number), 1.0 / 3), number);
    return root + (number / (root * root) - root) / 3;
}

double
cel_hypot(double x, double y)
{
    double squared = x * x + y * y;

    if (squared > 1e-290 && squared < 1e290)
        return sqrt(squared);
    if (isinf(x) || isinf(y))
        return INFINITY;
    double scale = squared < 1 ? 0x1p600 : 0x1p-600;
    x *= scale;
    y *= scale;
    return sqrt(x * x + y * y) / scale;
}
