/* The operators of Porter and Duff, and the blend modes that need no division, in integers. */
#ifndef CEL_PAINT_LOOPS_OPERATORS_H
#define CEL_PAINT_LOOPS_OPERATORS_H

#include "paint/loops/pixels.h"

VECTOR pairs_t
source_at(const uint32_t *colors, int x, int count, cel_blending_t mix)
{
    (void)count;
    pairs_t source =
        split(mix.is_flat ? (words_t){0} + colors[0] : load_first(colors + x, count - x));

    return mix.alpha < 256 ? fade(source, (halves_t){0} + mix.alpha) : source;
}

/* Each caller gives constants, and gets a loop without the tests. */
VECTOR void
over_span(uint32_t *restrict pixels, int count, const uint16_t *weights, const uint32_t *colors,
          cel_blending_t mix)
{
    for (int x = 0; x < count; x += LANES) {
        pairs_t source = source_at(colors, x, count, mix);
        if (weights)
            source = fade(source, load_first_weights(weights + x, count - x));
        store_first(pixels + x, count - x, over(source, load_first(pixels + x, count - x)));
    }
}

/* Most of a layer or a photograph is clear or opaque, and needs no arithmetic. */
VECTOR void
over_picture(uint32_t *restrict pixels, int count, const uint32_t *colors)
{
    const cel_blending_t whole = {.alpha = 256};
    const int step = 4 * LANES;
    int x = 0;

    for (; x + step <= count; x += step) {
        const words_t a = load(colors + x), b = load(colors + x + LANES),
                      c = load(colors + x + 2 * LANES), d = load(colors + x + 3 * LANES);
        if (!lanes_of((a & b & c & d) >> 24 != 255))
            memcpy(pixels + x, colors + x, sizeof *pixels * 4 * LANES);
        else if (lanes_of((a | b | c | d) != 0))
            over_span(pixels + x, step, NULL, colors + x, whole);
    }
    over_span(pixels + x, count - x, NULL, colors + x, whole);
}

LOOP void
over_row(uint32_t *pixels, int count, const uint16_t *weights, const uint32_t *colors,
         cel_blending_t mix)
{
    const uint32_t color = colors[0];

    if (mix.alpha < 256 && !mix.is_flat && !weights)
        over_span(pixels, count, NULL, colors, (cel_blending_t){.alpha = mix.alpha & 255});
    else if (mix.alpha < 256)
        over_span(pixels, count, weights, colors, mix);
    else if (!mix.is_flat && weights)
        over_span(pixels, count, weights, colors, (cel_blending_t){.alpha = 256});
    else if (!mix.is_flat)
        over_picture(pixels, count, colors);
    else if (weights)
        over_span(pixels, count, weights, &color, (cel_blending_t){.alpha = 256, .is_flat = true});
    else if (color >> 24 < 255)
        over_span(pixels, count, NULL, &color, (cel_blending_t){.alpha = 256, .is_flat = true});
    else
        for (int x = 0; x < count; x += LANES)
            store_first(pixels + x, count - x, (words_t){0} + color);
}

/* Small sprites have short rows, where a call for each would take as long as the pixels. */
LOOP void
texels_over(uint32_t *pixels, size_t stride, const cel_texels_t *shared)
{
    const cel_texels_t texels = *shared;
    const uint32_t *colors = texels.pixels;

    for (int y = 0; y < texels.height; y++, pixels += stride, colors += texels.stride) {
        if (!texels.opaque) {
            over_picture(pixels, texels.width, colors);
            continue;
        }
        for (int x = 0; x < texels.width; x += LANES)
            store_first(pixels + x, texels.width - x, load_first(colors + x, texels.width - x));
    }
}

/* In this file `s` and `b` are channels of the source and the backdrop, `sa` and `ba` their alphas.
 */

VECTOR halves_t
hard_light_whole(halves_t s, halves_t sa, halves_t b, halves_t ba)
{
    const halves_t lightens = (halves_t)((shorts_t)(s + s) > (shorts_t)sa);

    return (lightens & (sa * ba - 2 * (sa - s) * (ba - b))) | (~lightens & 2 * s * b);
}

/*
 * The result times 255. Its terms may wrap, but their sum does not. `colors` masks out the alpha
 * channel, in the modes whose formula does not suit it.
 */
VECTOR halves_t
combine(cairo_operator_t blend, halves_t s, halves_t sa, halves_t b, halves_t ba, halves_t colors)
{
    const halves_t both = s * 255 + b * 255, apart = s * (ba ^ 255) + b * (sa ^ 255),
                   darker = lesser_halves(s * ba, b * sa);

    switch ((int)blend) {
    /* clang-format off */
    case CAIRO_OPERATOR_IN:         return s * ba;
    case CAIRO_OPERATOR_OUT:        return s * (ba ^ 255);
    case CAIRO_OPERATOR_ATOP:       return s * ba + b * (sa ^ 255);
    case CAIRO_OPERATOR_DEST_OVER:  return s * (ba ^ 255) + b * 255;
    case CAIRO_OPERATOR_DEST_IN:    return b * sa;
    case CAIRO_OPERATOR_DEST_OUT:   return b * (sa ^ 255);
    case CAIRO_OPERATOR_DEST_ATOP:  return s * (ba ^ 255) + b * sa;
    case CAIRO_OPERATOR_XOR:        return apart;
    case CAIRO_OPERATOR_MULTIPLY:   return apart + s * b;
    case CAIRO_OPERATOR_SCREEN:     return both - s * b;
    case CAIRO_OPERATOR_OVERLAY:    return apart + hard_light_whole(b, ba, s, sa);
    case CAIRO_OPERATOR_HARD_LIGHT: return apart + hard_light_whole(s, sa, b, ba);
    case CAIRO_OPERATOR_DARKEN:     return apart + darker;
    case CAIRO_OPERATOR_LIGHTEN:    return both - darker;
    case CAIRO_OPERATOR_DIFFERENCE: return both - darker - (darker & colors);
    default:                        return both - s * b - (s * b & colors);
        /* clang-format on */
    }
}

VECTOR pairs_t
composite(cairo_operator_t blend, pairs_t source, pairs_t below)
{
    const halves_t sa = spread_high(source.odd), ba = spread_high(below.odd);

    if (blend == CAIRO_OPERATOR_SOURCE)
        return source;
    return (pairs_t){divide_by_255(combine(blend, source.even, sa, below.even, ba, ~(halves_t){0})),
                     divide_by_255(combine(blend, source.odd, sa, below.odd, ba,
                                           (halves_t)((words_t){0} + 0xffff)))};
}

/* An operator that is unbounded changes a pixel only as far as the weight covers it. */
VECTOR void
composite_span(uint32_t *restrict pixels, int count, const uint16_t *weights,
               const uint32_t *colors, cel_blending_t mix, cairo_operator_t blend)
{
    const bool is_unbounded = cel_blend_is_unbounded(blend);

    for (int x = 0; x < count; x += LANES) {
        const words_t below = load_first(pixels + x, count - x);
        pairs_t source = source_at(colors, x, count, mix);
        if (weights && !is_unbounded)
            source = fade(source, load_first_weights(weights + x, count - x));
        if (blend == CAIRO_OPERATOR_ADD) {
            store_first(pixels + x, count - x,
                        (words_t)capped_bytes((bytes_t)join(source), (bytes_t)below));
            continue;
        }
        pairs_t result = composite(blend, source, split(below));
        if (weights && is_unbounded)
            result = between(split(below), result, load_first_weights(weights + x, count - x));
        store_first(pixels + x, count - x, join(result));
    }
}

/* clang-format off */
#define EACH_OPERATOR(X) \
    X(SOURCE) X(IN) X(OUT) X(ATOP) X(DEST_OVER) X(DEST_IN) X(DEST_OUT) X(DEST_ATOP) X(XOR) X(ADD) \
    X(MULTIPLY) X(SCREEN) X(OVERLAY) X(DARKEN) X(LIGHTEN) X(HARD_LIGHT) X(DIFFERENCE) X(EXCLUSION)
/* clang-format on */
#define COMPOSITE_WITH(name)                                                                       \
    if (mix.blend == CAIRO_OPERATOR_##name)                                                        \
        composite_span(pixels, count, weights, colors, mix, CAIRO_OPERATOR_##name);

LOOP void
composite_row(uint32_t *pixels, int count, const uint16_t *weights, const uint32_t *colors,
              cel_blending_t mix)
{
    EACH_OPERATOR(COMPOSITE_WITH)
}

#endif
