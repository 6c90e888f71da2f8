/* The span loops in plain C. Two channels at a time share a word, 16 bits each. */
#include "paint/span.h"

enum {
    PAIR = 0x00ff00ff,
    HALVES = 0x00800080
};

/* Takes 256ths of `to`. */
static uint32_t
mix(uint32_t from, uint32_t to, uint32_t amount)
{
    uint32_t even = (from & PAIR) * (256 - amount) + (to & PAIR) * amount + HALVES;
    uint32_t odd = (from >> 8 & PAIR) * (256 - amount) + (to >> 8 & PAIR) * amount + HALVES;

    return (even >> 8 & PAIR) | (odd & ~(uint32_t)PAIR);
}

static uint32_t
scale_pair(uint32_t pair, uint32_t level)
{
    pair = (pair & PAIR) * level + HALVES;
    return (pair + (pair >> 8 & PAIR)) >> 8 & PAIR;
}

static uint32_t
over(uint32_t source, uint32_t backdrop, uint32_t weight)
{
    source = mix(0, source, weight);
    uint32_t rest = 255 - (source >> 24);
    return source + (scale_pair(backdrop, rest) | scale_pair(backdrop >> 8, rest) << 8);
}

static float
smaller(float a, float b)
{
    return a < b ? a : b;
}

static float
larger(float a, float b)
{
    return a > b ? a : b;
}

/* How much of a pixel lies between two opposite edges. */
static float
coverage(float at, float size, float sharpness)
{
    return larger(smaller(at * sharpness, 0.5F) + smaller((size - at) * sharpness, 0.5F), 0);
}

static uint32_t
sample(const cel_sampler_t *sampler, float u, float v)
{
    const cel_texels_t *texels = &sampler->texels;

    u = smaller(larger(u - sampler->shift_u, 0), (float)(texels->width - 1));
    v = smaller(larger(v - sampler->shift_v, 0), (float)(texels->height - 1));
    if (sampler->nearest)
        return texels->pixels[(size_t)v * (size_t)texels->stride + (size_t)u];
    uint32_t x = (uint32_t)lrintf(u * 256), y = (uint32_t)lrintf(v * 256);
    const uint32_t *above = texels->pixels + (size_t)(y >> 8) * (size_t)texels->stride + (x >> 8),
                   *below = above + texels->stride;
    return mix(mix(above[0], above[1], x & 255), mix(below[0], below[1], x & 255), y & 255);
}

void
cel_span_sample(uint32_t *pixels, int count, const cel_sampler_t *sampler, float u, float v,
                int skipped)
{
    for (int i = 0; i < count; i++) {
        float at_u = u + (float)(skipped + i) * sampler->step_u,
              at_v = v + (float)(skipped + i) * sampler->step_v, weight = sampler->weight;
        if (sampler->soft_edges)
            weight *= coverage(at_u, (float)sampler->texels.width, sampler->sharpness_u) *
                      coverage(at_v, (float)sampler->texels.height, sampler->sharpness_v);
        pixels[i] = over(sample(sampler, at_u, at_v), pixels[i], (uint32_t)lrintf(weight));
    }
}

void
cel_span_sum(uint16_t *weights, int count, const int32_t *cells)
{
    int32_t sum = 0;

    for (int i = 0; i < count; i++) {
        sum += cells[i];
        uint32_t weight = (uint32_t)(abs(sum) + 128) >> 8;
        weights[i] = (uint16_t)(weight < 256 ? weight : 256);
    }
}

void
cel_span_color(uint32_t *pixels, int count, const uint16_t *weights, uint32_t color)
{
    for (int i = 0; i < count; i++)
        if (weights[i] > 0)
            pixels[i] = over(color, pixels[i], weights[i]);
}

void
cel_span_colors(uint32_t *pixels, int count, const uint16_t *weights, const uint32_t *colors)
{
    for (int i = 0; i < count; i++)
        pixels[i] = over(colors[i], pixels[i], weights[i]);
}

void
cel_span_blend(uint32_t *pixels, int count, const uint32_t *texels, uint32_t weight)
{
    for (int i = 0; i < count; i++)
        pixels[i] = over(texels[i], pixels[i], weight);
}
