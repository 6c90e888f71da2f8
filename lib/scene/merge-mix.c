/* Aseprite's blend modes. Its exports are matched to the bit, so every rounding matters. */
#include "scene/merge.h"

#include <stdlib.h>

typedef struct pixel {
    int rgb[3], alpha;
} pixel_t;

const char *
cel_mix_blend(cel_mix_t mix)
{
    static const char *const blends[] = {
        "source-over", "multiply",   "screen",     "overlay",    "darken",     "lighten",
        "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion",
        "hue",         "saturation", "color",      "luminosity", "lighter"};

    return mix < CEL_COUNT(blends) ? blends[mix] : NULL;
}

static int
screen(int under, int top)
{
    return under + top - cel_mix_times(under, top);
}

static int
hard_light(int backdrop, int light)
{
    return light < 128 ? cel_mix_times(backdrop, 2 * light) : screen(backdrop, 2 * light - 255);
}

static int
divide(int part, int whole)
{
    return part == 0 ? 0 : part >= whole ? 255 : (part * 255 + whole / 2) / whole;
}

static int
soft_light(double under, double top)
{
    double lightest = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    double result = top <= 0.5 ? under - (1 - 2 * top) * under * (1 - under)
                               : under + (2 * top - 1) * (lightest - under);

    return (int)floor(result * 255 + 0.5);
}

static int
mix_channel(cel_mix_t mix, int under, int top)
{
    switch (mix) {
    case CEL_MIX_MULTIPLY:
        return cel_mix_times(under, top);
    case CEL_MIX_SCREEN:
        return screen(under, top);
    case CEL_MIX_OVERLAY:
        return hard_light(top, under);
    case CEL_MIX_DARKEN:
        return under < top ? under : top;
    case CEL_MIX_LIGHTEN:
        return under > top ? under : top;
    case CEL_MIX_DODGE:
        return divide(under, 255 - top);
    case CEL_MIX_BURN:
        return 255 - divide(255 - under, top);
    case CEL_MIX_HARD_LIGHT:
        return hard_light(under, top);
    case CEL_MIX_SOFT_LIGHT:
        return soft_light(under / 255.0, top / 255.0);
    case CEL_MIX_DIFFERENCE:
        return abs(under - top);
    case CEL_MIX_EXCLUSION:
        return under + top - 2 * cel_mix_times(under, top);
    case CEL_MIX_ADD:
        return under + top < 255 ? under + top : 255;
    case CEL_MIX_SUBTRACT:
        return under > top ? under - top : 0;
    case CEL_MIX_DIVIDE:
        return divide(under, top);
    case CEL_MIX_NORMAL:
    case CEL_MIX_HUE:
    case CEL_MIX_SATURATION:
    case CEL_MIX_COLOR:
    case CEL_MIX_LUMINOSITY:
    case CEL_MIX_REPLACE:
        break;
    }
    return top;
}

static double
luminosity(const double rgb[3])
{
    return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2];
}

static int
lowest(const double rgb[3])
{
    int rest = rgb[1] < rgb[2] ? 1 : 2;

    return rgb[0] < rgb[rest] ? 0 : rest;
}

static int
highest(const double rgb[3])
{
    int rest = rgb[1] > rgb[2] ? 1 : 2;

    return rgb[0] > rgb[rest] ? 0 : rest;
}

static void
copy_saturation(double rgb[3], const double model[3])
{
    double saturation = model[highest(model)] - model[lowest(model)];
    double low = rgb[lowest(rgb)], range = rgb[highest(rgb)] - low;

    for (int i = 0; i < 3; i++)
        rgb[i] = range > 0 ? (rgb[i] - low) * saturation / range : 0;
}

static void
copy_luminosity(double rgb[3], const double model[3])
{
    double shift = luminosity(model) - luminosity(rgb);

    for (int i = 0; i < 3; i++)
        rgb[i] += shift;
    double grey = luminosity(rgb), low = rgb[lowest(rgb)], high = rgb[highest(rgb)];
    for (int i = 0; i < 3; i++) {
        if (low < 0 && grey > low)
            rgb[i] = grey + (rgb[i] - grey) * grey / (grey - low);
        if (high > 1 && high > grey)
            rgb[i] = grey + (rgb[i] - grey) * (1 - grey) / (high - grey);
    }
}

/* `top`, in the colour that it has where it lies on something opaque. */
static pixel_t
recolor(cel_mix_t mix, pixel_t under, pixel_t top)
{
    double below[3], above[3], result[3];

    if (mix < CEL_MIX_HUE || mix > CEL_MIX_LUMINOSITY) {
        for (int i = 0; i < 3; i++)
            top.rgb[i] = mix_channel(mix, under.rgb[i], top.rgb[i]);
        return top;
    }
    for (int i = 0; i < 3; i++) {
        below[i] = under.rgb[i] / 255.0;
        above[i] = top.rgb[i] / 255.0;
        result[i] = mix == CEL_MIX_HUE || mix == CEL_MIX_COLOR ? above[i] : below[i];
    }
    if (mix == CEL_MIX_HUE || mix == CEL_MIX_SATURATION)
        copy_saturation(result, mix == CEL_MIX_HUE ? below : above);
    copy_luminosity(result, mix == CEL_MIX_LUMINOSITY ? above : below);
    for (int i = 0; i < 3; i++)
        top.rgb[i] = (int)(255 * result[i]);
    return top;
}

static pixel_t
over(pixel_t under, pixel_t top)
{
    under.alpha = screen(under.alpha, top.alpha);
    for (int i = 0; i < 3; i++)
        under.rgb[i] += (top.rgb[i] - under.rgb[i]) * top.alpha / under.alpha;
    return under;
}

/* The plain result moves towards the blended one twice, the further the more solid the two are. */
static pixel_t
blend(cel_mix_t mix, pixel_t under, pixel_t top)
{
    pixel_t result = over(under, top);

    if (mix == CEL_MIX_NORMAL)
        return result;
    pixel_t blended = over(under, recolor(mix, under, top));
    for (int i = 0; i < 3; i++) {
        int *channel = &result.rgb[i];
        *channel += cel_mix_times(blended.rgb[i] - *channel, under.alpha);
        *channel += cel_mix_times(blended.rgb[i] - *channel, cel_mix_times(under.alpha, top.alpha));
    }
    return result;
}

void
cel_mix_row(uint8_t *under, const uint8_t *top, size_t count, cel_mix_t mix, int opacity)
{
    bool replaces = mix == CEL_MIX_REPLACE && opacity == 255;

    mix = mix == CEL_MIX_REPLACE ? CEL_MIX_NORMAL : mix;
    for (; count > 0; count--, under += 4, top += 4) {
        pixel_t pixel = {{top[0], top[1], top[2]}, cel_mix_times(top[3], opacity)};
        /* Only all zeros leave what is under them: a clear entry of a palette erases it. */
        if (replaces ? (top[0] | top[1] | top[2] | top[3]) == 0 : pixel.alpha == 0)
            continue;
        if (!replaces && under[3] > 0 && (pixel.alpha < 255 || mix != CEL_MIX_NORMAL))
            pixel = blend(mix, (pixel_t){{under[0], under[1], under[2]}, under[3]}, pixel);
        for (int i = 0; i < 3; i++)
            under[i] = (uint8_t)(pixel.alpha ? pixel.rgb[i] : 0);
        under[3] = (uint8_t)pixel.alpha;
    }
}
