/* The blends of the form source · A + backdrop · B + source · backdrop · C, which one loop does. */
#include "paint/span.h"

#include "image/twins.h"

enum {
    LANES = 8
};

/* A is `source` + `source_by_alpha` · the backdrop's alpha, and B likewise. */
typedef struct formula {
    int8_t source, source_by_alpha, backdrop, backdrop_by_alpha, product;
} formula_t;

static const formula_t formulas[] = {
    [CAIRO_OPERATOR_ATOP] = {0, 1, 1, -1, 0},     [CAIRO_OPERATOR_DEST_OVER] = {1, -1, 1, 0, 0},
    [CAIRO_OPERATOR_DEST_OUT] = {0, 0, 1, -1, 0}, [CAIRO_OPERATOR_XOR] = {1, -1, 1, -1, 0},
    [CAIRO_OPERATOR_ADD] = {1, 0, 1, 0, 0},       [CAIRO_OPERATOR_MULTIPLY] = {1, -1, 1, -1, 1},
    [CAIRO_OPERATOR_SCREEN] = {1, 0, 1, 0, -1},
};

bool
cel_can_span(const cel_drawing_t *drawing, const cel_target_t *target)
{
    return cel_target_is_quick(target) &&
           (drawing->blend == CAIRO_OPERATOR_OVER ||
            (drawing->blend < CEL_COUNT(formulas) && formulas[drawing->blend].backdrop));
}

CEL_INLINE uint32_t
blend_channel(uint32_t pixel, uint32_t color, int shift, float weight, float a, float b, float c)
{
    float source = (float)(int32_t)(color >> shift & 255) * weight,
          backdrop = (float)(int32_t)(pixel >> shift & 255);
    int32_t level = (int32_t)(source * (a + backdrop * c) + backdrop * b + 0.5F);

    return (uint32_t)(level < 255 ? level : 255) << shift;
}

CEL_INLINE void
blend_lanes(uint32_t *restrict pixels, const uint16_t *restrict weights,
            const uint32_t *restrict colors, formula_t formula)
{
    const float a_base = formula.source, a_rate = (float)formula.source_by_alpha / 255,
                b_base = formula.backdrop, b_rate = (float)formula.backdrop_by_alpha / 255,
                c = (float)formula.product / 255;
    int32_t wide[LANES];

    for (int lane = 0; lane < LANES; lane++)
        wide[lane] = weights[lane];
    for (int lane = 0; lane < LANES; lane++) {
        uint32_t pixel = pixels[lane], color = colors[lane];
        float weight = (float)wide[lane] / 256, a = a_base + a_rate * (float)(int32_t)(pixel >> 24),
              b = b_base + b_rate * (float)(int32_t)(color >> 24) * weight;
        pixels[lane] = blend_channel(pixel, color, 0, weight, a, b, c) |
                       blend_channel(pixel, color, 8, weight, a, b, c) |
                       blend_channel(pixel, color, 16, weight, a, b, c) |
                       blend_channel(pixel, color, 24, weight, a, b, c);
    }
}

CEL_INLINE void
blend_row(uint32_t *pixels, int count, const uint16_t *weights, const uint32_t *colors,
          formula_t formula)
{
    uint32_t rest[LANES] = {0};

    for (; count >= LANES; count -= LANES, pixels += LANES, weights += LANES, colors += LANES)
        blend_lanes(pixels, weights, colors, formula);
    memcpy(rest, pixels, (size_t)count * sizeof *pixels);
    blend_lanes(rest, weights, colors, formula);
    memcpy(pixels, rest, (size_t)count * sizeof *pixels);
}

CEL_DEFINE_TWINS(blend_row,
                 (uint32_t * pixels, int count, const uint16_t *weights, const uint32_t *colors,
                  formula_t formula),
                 (pixels, count, weights, colors, formula))

void
cel_span_composite(const cel_target_t *target, cairo_operator_t blend, uint32_t *pixels, int count,
                   const uint16_t *weights, const uint32_t *colors)
{
    if (blend == CAIRO_OPERATOR_OVER)
        (target->avx2 ? cel_span_colors_avx2 : cel_span_colors)(pixels, count, weights, colors);
    else
        CEL_TWIN(blend_row, target->avx2)(pixels, count, weights, colors, formulas[blend]);
}
