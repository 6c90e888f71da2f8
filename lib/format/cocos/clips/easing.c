#include "format/cocos/clips/easing.h"

#include "geom/maths.h"

#include <math.h>
#include <stdbool.h>

enum {
    CONSTANT = 1,
    FIRST_FAMILY,
    SMOOTH = 42,
    FADE
};

/* Each family has these four forms, in this order. */
enum {
    IN,
    OUT,
    IN_OUT,
    OUT_IN,
    FORMS
};
enum {
    QUAD,
    CUBIC,
    QUART,
    QUINT,
    SINE,
    EXPO,
    CIRC,
    ELASTIC,
    BACK,
    BOUNCE
};

static double
bounce_out(double t)
{
    static const double arcs[][3] = {
        {1, 0, 0}, {2, 1.5, 0.75}, {2.5, 2.25, 0.9375}, {2.75, 2.625, 0.984375}};
    int i = 0;

    t *= 2.75;
    while (i < 3 && t >= arcs[i][0])
        i++;
    return (t - arcs[i][1]) * (t - arcs[i][1]) + arcs[i][2];
}

static double
ease_in(int family, int form, double t)
{
    double overshoot = form == IN_OUT ? 1.70158 * 1.525 : 1.70158;

    if (t <= 0 || t >= 1)
        return t;
    switch (family) {
    case SINE:
        return 1 - cel_cos(t * M_PI / 2);
    case EXPO:
        return cel_pow(1024, t - 1);
    case CIRC:
        return 1 - sqrt(1 - t * t);
    case ELASTIC:
        return -cel_pow(1024, t - 1) * cel_sin((t - 1.1) * 5 * M_PI);
    case BACK:
        return t * t * ((overshoot + 1) * t - overshoot);
    case BOUNCE:
        return 1 - bounce_out(1 - t);
    default:
        return cel_pow(t, 2 + family - QUAD);
    }
}

static double
ease_half(int family, int form, bool out, double t)
{
    return out ? 1 - ease_in(family, form, 1 - t) : ease_in(family, form, t);
}

double
cel_cocos_ease(int method, double ratio)
{
    if (method == CONSTANT)
        return 0;
    if (method == SMOOTH)
        return ratio * ratio * (3 - 2 * ratio);
    if (method == FADE)
        return ratio * ratio * ratio * (ratio * (6 * ratio - 15) + 10);
    if (method < FIRST_FAMILY || method > FADE)
        return ratio;
    int family = (method - FIRST_FAMILY) / FORMS, form = (method - FIRST_FAMILY) % FORMS;
    if (form == IN || form == OUT)
        return ease_half(family, form, form == OUT, ratio);
    if (ratio < 0.5)
        return ease_half(family, form, form == OUT_IN, 2 * ratio) / 2;
    return 0.5 + ease_half(family, form, form == IN_OUT, 2 * ratio - 1) / 2;
}
