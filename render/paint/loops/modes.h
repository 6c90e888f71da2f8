/* The blend modes of Compositing and Blending Level 1 that divide, in floats. */
#ifndef CEL_PAINT_LOOPS_MODES_H
#define CEL_PAINT_LOOPS_MODES_H

#include "paint/loops/pixels.h"

/* In this file `s` and `b` are channels of the source and the backdrop, `sa` and `ba` their alphas.
 * A mode's result is multiplied by both alphas, which spares most of them a division. */

#define TINY 1e-10F

VECTOR floats_t
soft_light(floats_t s, floats_t sa, floats_t b, floats_t ba)
{
    floats_t level = b * (1 / greater(ba, all(TINY))), push = s + s - sa;

    if (!lanes_of(push > 0))
        return b * sa + push * (b - b * level);
    floats_t lighter =
        choose(level <= 0.25F, ((16 * level - 12) * level + 4) * level, square_root(level));

    return b * sa + push * choose(push <= 0, b - b * level, lighter * ba - b);
}

VECTOR floats_t
mix_channel(cairo_operator_t mode, floats_t s, floats_t sa, floats_t b, floats_t ba)
{
    if (mode == CAIRO_OPERATOR_COLOR_DODGE)
        return sa * lesser(b * (sa / greater(sa - s, all(TINY))), ba);
    if (mode == CAIRO_OPERATOR_COLOR_BURN)
        return sa * (ba - lesser((ba - b) * (sa / greater(s, all(TINY))), ba));
    return soft_light(s, sa, b, ba);
}

VECTOR floats_t
lowest(channels_t color)
{
    return lesser(lesser(color.rgb[0], color.rgb[1]), color.rgb[2]);
}

VECTOR floats_t
highest(channels_t color)
{
    return greater(greater(color.rgb[0], color.rgb[1]), color.rgb[2]);
}

VECTOR floats_t
luminosity(channels_t color)
{
    return 0.3F * color.rgb[0] + 0.59F * color.rgb[1] + 0.11F * color.rgb[2];
}

VECTOR channels_t
with_saturation(channels_t color, channels_t model)
{
    floats_t low = lowest(color),
             scale = (highest(model) - lowest(model)) / greater(highest(color) - low, all(TINY));

    FOR_EACH_COLOR (i)
        color.rgb[i] = (color.rgb[i] - low) * scale;
    return color;
}

/* The colour is drawn towards grey as far as it must be to stay between 0 and its alpha. */
VECTOR channels_t
with_luminosity(channels_t color, channels_t model)
{
    floats_t own = luminosity(color), level = luminosity(model);
    floats_t scale =
        lesser(lesser(level / greater(own - lowest(color), all(TINY)),
                      (color.alpha - level) / greater(highest(color) - own, all(TINY))),
               all(1));

    FOR_EACH_COLOR (i)
        color.rgb[i] = level + (color.rgb[i] - own) * scale;
    return color;
}

VECTOR channels_t
mix_colors(cairo_operator_t mode, channels_t source, channels_t below)
{
    channels_t s = {source.alpha * below.alpha}, b = s;

    if (mode < CAIRO_OPERATOR_HSL_HUE) {
        FOR_EACH_COLOR (i)
            s.rgb[i] = mix_channel(mode, source.rgb[i], source.alpha, below.rgb[i], below.alpha);
        return s;
    }
    FOR_EACH_COLOR (i) {
        s.rgb[i] = source.rgb[i] * below.alpha;
        b.rgb[i] = below.rgb[i] * source.alpha;
    }
    return mode == CAIRO_OPERATOR_HSL_HUE          ? with_luminosity(with_saturation(s, b), b)
           : mode == CAIRO_OPERATOR_HSL_SATURATION ? with_luminosity(with_saturation(b, s), b)
           : mode == CAIRO_OPERATOR_HSL_COLOR      ? with_luminosity(s, b)
                                                   : with_luminosity(b, s);
}

/* Coverage scales the change, so that the mode sees a colour that no weight has rounded. */
VECTOR words_t
mix_pixels(cairo_operator_t mode, channels_t source, channels_t below, floats_t share)
{
    const channels_t mixed = mix_colors(mode, source, below);
    const floats_t bare = 255 - below.alpha;

    FOR_EACH_COLOR (i)
        below.rgb[i] += (mixed.rgb[i] + source.rgb[i] * bare - below.rgb[i] * source.alpha) * share;
    below.alpha += source.alpha * bare * share;
    return pack_clamped(below);
}

/*
 * One colour over opaque pixels, as when a photograph is tinted. Both alphas are then the same for
 * every pixel, so most of the arithmetic leaves the loop, and no result leaves the range. Gives how
 * many pixels it did.
 */
VECTOR int
tint_span(uint32_t *restrict pixels, int count, uint32_t color, floats_t share,
          cairo_operator_t mode)
{
    const channels_t source = unpack((words_t){0} + color);
    int x = 0;

    for (; x + LANES <= count && !lanes_of(load(pixels + x) >> 24 != 255); x += LANES) {
        channels_t below = unpack(load(pixels + x));
        below.alpha = all(255);
        const channels_t mixed = mix_colors(mode, source, below);
        FOR_EACH_COLOR (i)
            below.rgb[i] += (mixed.rgb[i] - below.rgb[i] * source.alpha) * share;
        store(pixels + x, pack(below));
    }
    return x;
}

VECTOR void
mix_span(uint32_t *restrict pixels, int count, const uint16_t *weights, const uint32_t *colors,
         cel_blending_t mix, cairo_operator_t mode)
{
    const floats_t alpha = all((float)mix.alpha / (256 * 255));

    for (int x = mix.is_flat && !weights ? tint_span(pixels, count, colors[0], alpha, mode) : 0;
         x < count; x += LANES) {
        const words_t source =
            mix.is_flat ? (words_t){0} + colors[0] : load_first(colors + x, count - x);
        if (!lanes_of(source != 0))
            continue;
        floats_t share = alpha;
        if (weights)
            share *=
                to_floats((ints_t)load_first_weights(weights + x, count - x) >> 16) * (1.0F / 256);
        store_first(
            pixels + x, count - x,
            mix_pixels(mode, unpack(source), unpack(load_first(pixels + x, count - x)), share));
    }
}

#if LANES == 16
/* Sets the bytes of `result` that are `chosen` to what `levels` has for those of `pixels`. */
VECTOR native_t
look_up(native_t result, __mmask64 chosen, native_t pixels, const native_t levels[4])
{
    const native_t low = _mm512_permutex2var_epi8(levels[0], pixels, levels[1]),
                   high = _mm512_permutex2var_epi8(levels[2], pixels, levels[3]);

    return _mm512_mask_mov_epi8(result, chosen,
                                _mm512_mask_mov_epi8(low, _mm512_movepi8_mask(pixels), high));
}
#endif

/* Of the modes that treat each channel alone, those that were measured to be slower than curves. */
#define BIT(name) (1U << CAIRO_OPERATOR_##name)
#define CURVED_BLENDS                                                                              \
    (BIT(SOFT_LIGHT) | (LANES == 8 ? 0 : BIT(COLOR_DODGE) | BIT(COLOR_BURN)) |                     \
     (LANES == 16 ? BIT(OVERLAY) | BIT(HARD_LIGHT) : 0))

LOOP int
apply_curves(uint32_t *restrict pixels, int count, const cel_curves_t *restrict curves)
{
    int x = 0;

#if LANES == 16
    native_t levels[3][4];
#pragma GCC unroll 12
    for (size_t i = 0; i < 12; i++)
        levels[i / 4][i % 4] = (native_t)load(curves->levels[i / 4] + i % 4 * sizeof(native_t));
    for (; x + LANES <= count && !lanes_of(load(pixels + x) >> 24 != 255); x += LANES) {
        const native_t old = (native_t)load(pixels + x);
        native_t result = old;
        FOR_EACH_COLOR (i)
            result = look_up(result, UINT64_C(0x1111111111111111) << i, old, levels[i]);
        store(pixels + x, (words_t)result);
    }
#else
    for (uint8_t *pixel = (uint8_t *)pixels; x < count && pixel[3] == 255; x++, pixel += 4)
        FOR_EACH_COLOR (i)
            pixel[i] = curves->levels[i][pixel[i]];
#endif
    return x;
}

/* clang-format off */
#define EACH_MODE(X) \
    X(COLOR_DODGE) X(COLOR_BURN) X(SOFT_LIGHT) \
    X(HSL_HUE) X(HSL_SATURATION) X(HSL_COLOR) X(HSL_LUMINOSITY)
/* clang-format on */
#define MIX_IN_MODE(name)                                                                          \
    if (mix.blend == CAIRO_OPERATOR_##name)                                                        \
        mix_span(pixels, count, weights, colors, mix, CAIRO_OPERATOR_##name);

LOOP void
mix_modes_row(uint32_t *pixels, int count, const uint16_t *weights, const uint32_t *colors,
              cel_blending_t mix)
{
    EACH_MODE(MIX_IN_MODE)
}

#endif
