#include "anim/ease.h"

#include "base/memory.h"

#include <math.h>

static const struct {
    const char *name;
    cel_ease_t ease;
} named[] = {
    {"linear", {CEL_EASE_LINEAR, 0, 0, 0, 0}},
    {"step", {CEL_EASE_STEP, 0, 0, 0, 0}},
    {"ease", {CEL_EASE_BEZIER, 0.25, 0.1, 0.25, 1}},
    {"ease-in", {CEL_EASE_BEZIER, 0.42, 0, 1, 1}},
    {"ease-out", {CEL_EASE_BEZIER, 0, 0, 0.58, 1}},
    {"ease-in-out", {CEL_EASE_BEZIER, 0.42, 0, 0.58, 1}},
};

bool
cel_ease_parse(const char *name, cel_ease_t *ease)
{
    for (size_t i = 0; i < CEL_COUNT(named); i++) {
        if (strcmp(named[i].name, name) == 0) {
            *ease = named[i].ease;
            return true;
        }
    }
    return false;
}

const char *
cel_ease_name(const cel_ease_t *ease)
{
    for (size_t i = 0; i < CEL_COUNT(named); i++) {
        const cel_ease_t *known = &named[i].ease;
        if (ease->kind == known->kind &&
            (ease->kind != CEL_EASE_BEZIER || (ease->x1 == known->x1 && ease->y1 == known->y1 &&
                                               ease->x2 == known->x2 && ease->y2 == known->y2)))
            return named[i].name;
    }
    return NULL;
}

bool
cel_ease_is_valid(const cel_ease_t *ease)
{
    if (ease->kind != CEL_EASE_BEZIER)
        return ease->kind == CEL_EASE_LINEAR || ease->kind == CEL_EASE_STEP;
    return ease->x1 >= 0 && ease->x1 <= 1 && ease->x2 >= 0 && ease->x2 <= 1 && isfinite(ease->y1) &&
           isfinite(ease->y2);
}

static double
bezier(double first, double second, double t)
{
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
}

static double
solve_bezier(const cel_ease_t *ease, double x)
{
    double low = 0, high = 1;

    for (int i = 0; i < 48; i++) {
        double middle = (low + high) / 2;
        if (bezier(ease->x1, ease->x2, middle) < x)
            low = middle;
        else
            high = middle;
    }
    return bezier(ease->y1, ease->y2, low);
}

double
cel_ease_apply(const cel_ease_t *ease, double progress)
{
    switch (ease->kind) {
    case CEL_EASE_STEP:
        return 0;
    case CEL_EASE_BEZIER:
        return solve_bezier(ease, progress);
    case CEL_EASE_LINEAR:
        break;
    }
    return progress;
}
