#include "format/cocos/clips/curve.h"

#include "format/cocos/clips/easing.h"
#include "geom/box.h"

#include <math.h>

enum {
    LINEAR,
    HOLD,
    CUBIC
};
enum {
    LEFT_WEIGHTED = 1,
    RIGHT_WEIGHTED
};

cocos_curve_t
cel_cocos_curve_of(const cocos_document_t *document, const json_t *channel, double rate)
{
    const json_t *saved = cel_cocos_follow(document, channel, "_curve");
    size_t times = cel_cocos_count(saved, "_times"), values = cel_cocos_count(saved, "_values");

    return (cocos_curve_t){document, saved, times < values ? times : values, rate};
}

/* A time saved with 32 bits would put a key just after its frame, and so show it a frame late. */
double
cel_cocos_curve_time(const cocos_curve_t *curve, size_t key)
{
    double time =
        cel_cocos_as_number(json_array_get(json_object_get(curve->saved, "_times"), key), 0);
    double on_frame = round(time * curve->rate) / curve->rate;

    return fabs(time - on_frame) < 1e-5 ? on_frame : time;
}

static json_t *
key_at(const cocos_curve_t *curve, size_t key)
{
    return cel_cocos_item(curve->document, curve->saved, "_values", key);
}

/* The last key at or before `time`, or else the first. */
static size_t
key_before(const cocos_curve_t *curve, double time)
{
    size_t low = 0, high = curve->count;

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(cel_cocos_curve_time(curve, middle) <= time ? &low : &high) = middle;
    }
    return low;
}

cocos_motion_t
cel_cocos_curve_motion(const cocos_curve_t *curve, double within)
{
    size_t key = key_before(curve, within);
    const json_t *from = key_at(curve, key);
    int mode = cel_cocos_integer(from, "interpolationMode", LINEAR);

    if (!cel_cocos_is(curve->saved, "cc.RealCurve") || key + 1 == curve->count ||
        within < cel_cocos_curve_time(curve, key) || mode == HOLD)
        return COCOS_STILL;
    if (mode == CUBIC)
        return COCOS_CURVED;
    if (cel_cocos_number(from, "value", 0) == cel_cocos_number(key_at(curve, key + 1), "value", 0))
        return COCOS_STILL;
    return cel_cocos_integer(from, "easingMethod", 0) ? COCOS_CURVED : COCOS_STRAIGHT;
}

static double
bezier(double a, double b, double c, double d, double t)
{
    double u = 1 - t;

    return u * u * u * a + 3 * u * u * t * b + 3 * u * t * t * c + t * t * t * d;
}

/* How far along the time axis a key's handle reaches, as a part of the stretch. */
static double
reach(const json_t *key, uint32_t side, const char *weight, double slope, double span)
{
    if (!(cel_cocos_as_bits(json_object_get(key, "tangentWeightMode"), 0) & side))
        return 1.0 / 3;
    return cel_cocos_number(key, weight, 0) * cel_cos(cel_atan(slope)) / span;
}

static double
cubic(const json_t *from, const json_t *to, double span, double ratio)
{
    double start = cel_cocos_number(from, "value", 0), end = cel_cocos_number(to, "value", 0);
    double out = cel_cocos_number(from, "rightTangent", 0),
           in = cel_cocos_number(to, "leftTangent", 0);
    double first = reach(from, RIGHT_WEIGHTED, "rightTangentWeight", out, span),
           last = reach(to, LEFT_WEIGHTED, "leftTangentWeight", in, span);
    double low = 0, high = 1;

    for (int i = 0; i < 48; i++) {
        double middle = (low + high) / 2;
        *(bezier(0, first, 1 - last, 1, middle) < ratio ? &low : &high) = middle;
    }
    return bezier(start, start + out * first * span, end - in * last * span, end,
                  ratio < 1 ? low : 1);
}

json_t *
cel_cocos_curve_value(const cocos_curve_t *curve, double time, double within)
{
    size_t key = key_before(curve, within);
    json_t *from = key_at(curve, key);

    if (!cel_cocos_is(curve->saved, "cc.RealCurve"))
        return from ? json_incref(from) : json_null();
    double start = cel_cocos_number(from, "value", 0),
           span = cel_cocos_curve_time(curve, key + 1) - cel_cocos_curve_time(curve, key);
    if (cel_cocos_curve_motion(curve, within) == COCOS_STILL || span < 1e-9)
        return json_real(start);
    const json_t *to = key_at(curve, key + 1);
    double ratio = cel_clamp((time - cel_cocos_curve_time(curve, key)) / span, 0, 1);
    if (cel_cocos_integer(from, "interpolationMode", LINEAR) == CUBIC)
        return json_real(cubic(from, to, span, ratio));
    ratio = cel_cocos_ease(cel_cocos_integer(from, "easingMethod", 0), ratio);
    return json_real(start * (1 - ratio) + cel_cocos_number(to, "value", 0) * ratio);
}
